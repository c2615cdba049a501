"""Interpose and Skulk: changing an attack's target before it is rolled."""

from typing import Final, final

from stymie.core.combat.attacks import redirect, shield_objection
from stymie.core.combat.checks import Check
from stymie.core.combat.effects import reaction_objection, stuck_objection
from stymie.core.combat.moments import DECLARED
from stymie.core.combat.reactions import ONE_REACTION, Prompt, Reaction, as_check
from stymie.core.events import Event
from stymie.core.fight import Fight
from stymie.core.grid import beside, within
from stymie.core.moves import Move, Verb
from stymie.core.state import Fighter
from stymie.games.d616.costs import pay_reaction
from stymie.games.d616.holds import offer_release
from stymie.games.d616.movement import relocate
from stymie.games.d616.sheet import settings, sheet
from stymie.games.d616.state import CLOSE_TAG, REACTIONS


@final
class _Interpose(Reaction):
    """Step in front of a target in reach, and be attacked at the lower of the two defenses."""

    def objection_at(self, fight: Fight, event: Event, move: Move) -> str:
        attack = as_check(event)
        if self is _INTERPOSE_FOR and len(attack.aims) == 1:
            return "the attack has one target, so just say interpose"
        if self is _INTERPOSE_FOR and attack.aim_at(move.ally) is None:
            return "the one named is not a target"
        if unfit := shield_objection(attack, move.who):
            return unfit
        if self._covered(fight, attack, move) is None:
            return "the target is out of reach"
        return _mover_objection(fight, attack, move.who)

    def _covered(self, fight: Fight, attack: Check, move: Move) -> Fighter | None:
        """The target in reach whom it is for. With no name, allies come first."""
        who = move.who
        found: Fighter | None = None
        for aim in attack.aims:
            meant = self is INTERPOSE or aim.target is move.ally
            near = within(fight, who, aim.target, sheet(who).reach)
            if meant and near and fight.can_harm(aim.target):
                if aim.target.side == who.side:
                    return aim.target
                found = found or aim.target
        return found

    def react(self, fight: Fight, event: Event, move: Move) -> None:
        who, attack = move.who, as_check(event)
        target = self._covered(fight, attack, move)
        assert target is not None
        pay_reaction(fight, move)
        offer_release(fight, who)
        if fight.mapped:
            relocate(fight, who, beside(fight, who, target, attack.doer.x, attack.doer.y))
        redirect(fight, attack, target, who)


@final
class _Skulk(Reaction):
    """Step behind someone in reach, who is then attacked at the lower of the two defenses."""

    def objection_at(self, fight: Fight, event: Event, move: Move) -> str:
        who, shield, attack = move.who, move.ally, as_check(event)
        if attack.aim_at(who) is None:
            return "they are not a target"
        if attack.first_aim.technique.tags & CLOSE_TAG and settings(who).skulk_ranged_only:
            return "the attack is close, and skulk_ranged_only is set"
        if not within(fight, who, shield, sheet(who).reach):
            return "the one to hide behind is out of reach"
        if shield.side != who.side and settings(who).skulk_allies_only:
            return "that is a foe, and skulk_allies_only is set"
        return shield_objection(attack, shield) or _mover_objection(fight, attack, who)

    def react(self, fight: Fight, event: Event, move: Move) -> None:
        who, shield, attacker = move.who, move.ally, event.doer
        pay_reaction(fight, move)
        offer_release(fight, who)
        if fight.mapped:
            away_x, away_y = 2 * shield.x - attacker.x, 2 * shield.y - attacker.y
            relocate(fight, who, beside(fight, who, shield, away_x, away_y))
        redirect(fight, as_check(event), who, shield)


def _mover_objection(fight: Fight, attack: Check, who: Fighter) -> str:
    again = ONE_REACTION if attack.has_reacted(DECLARED, who) else ""
    return reaction_objection(fight, who) or again or stuck_objection(fight, who)


INTERPOSE: Final = _Interpose(
    "interpose", summary="When someone in reach is attacked: take their place."
)
_INTERPOSE_FOR: Final = _Interpose(
    "interpose for", "ALLY", summary="When an attack has several targets: say whose place to take."
)
SKULK: Final = _Skulk(
    "skulk", "ALLY", summary="When attacked: put someone in reach in one's place."
)
SHIELDS: Final[tuple[Verb, ...]] = (INTERPOSE, _INTERPOSE_FOR, SKULK)


@final
class _Shielding(Prompt):
    def could_answer(self, fight: Fight, event: Event, who: Fighter) -> bool:
        return who[REACTIONS] > 0 and not who.out

    def describe(self, fight: Fight, event: Event) -> str:
        targets = ", ".join([target.name for target in event.victims()])
        return f"{event.doer.name}'s {as_check(event).purpose} against {targets}"


SHIELDING: Final = _Shielding("an attack is declared", SHIELDS, DECLARED)
SHIELDING.asks_again = True  # each new target is a new trigger, so a reaction can answer a reaction
