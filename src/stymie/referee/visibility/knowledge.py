"""Which fighters, powers and conditions a player may know of."""

from collections.abc import Iterable
from functools import cached_property

from stymie.core.fight import Fight
from stymie.core.moves import Verb
from stymie.core.powers.power import Power
from stymie.core.state import ACTED, HIDDEN, OPEN, OUT, Condition, Fighter, Layout, Slot, X, Y
from stymie.referee.language.names import present
from stymie.referee.session.snapshot import Seat


class Knowledge:
    """What one seat knows now. A seat with no fighters sides with the party.

    `closed` are those whose numbers it may not see, and so include the `hidden`.
    """

    def __init__(self, fight: Fight, seat: Seat) -> None:
        self.fight = fight
        self.seat = seat
        everyone = present(fight)
        self.own = {who for who in everyone if who.name in seat.fighters}
        sides = {who.side for who in self.own} or {fight.party}
        self.hidden = {who for who in everyone if who.hidden} - self.own
        self.foes = {who for who in everyone if who.side not in sides}
        self.closed = {who for who in self.foes if not who[OPEN]} | self.hidden
        self.seen = [who for who in everyone if who not in self.hidden]
        self.allies = [who for who in self.seen if who not in self.foes]

    @property
    def sees_a_foe(self) -> bool:
        return any(not who.out for who in self.foes - self.hidden)

    @cached_property
    def verbs(self) -> list[Verb]:
        """The game's own verbs, and the powers of allies."""
        game, held = self.fight.game, set(powers_of(self.allies))
        unknown: set[Verb] = set()
        if game.powers is not None:
            unknown.update(power for power in game.powers.all if power not in held)
            if not any(game.powers.choose.things(self.fight, who) for who in self.allies):
                unknown.add(game.powers.choose)
        return [verb for verb in game.verbs if verb not in unknown]

    def conditions(self, holders: Iterable[Fighter]) -> list[Condition]:
        """The game's own conditions, those on anyone in sight, and those in `holders`' powers."""
        game = self.fight.game
        if game.powers is None:
            return game.layout.conditions
        specs = [game.powers.specs[power.index] for power in powers_of(holders)]
        named = {name for spec in specs for name in spec.condition}
        named |= {name for spec in specs for it in spec.effects for name in (*it.apply, *it.clear)}
        defined = {passive.condition for passive in game.powers.passives}
        return [
            condition
            for condition in game.layout.conditions
            if condition not in defined
            or not named.isdisjoint(condition.names)
            or any(who[condition] for who in self.seen)
        ]


def powers_of(fighters: Iterable[Fighter]) -> list[Power]:
    return [power for who in fighters for power in who.powers if isinstance(power, Power)]


def closed_slots(layout: Layout) -> list[Slot]:
    """A fighter's numbers: not its place, its conditions, or whom it holds or aims at."""
    return [
        slot
        for slot in layout.fighter_slots
        if not slot.link and slot not in (OUT, ACTED, HIDDEN, X, Y, OPEN)
    ]
