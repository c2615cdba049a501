"""Interpose and Skulk: changing an attack's target before it is rolled."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from stymie.core.fight import Fight
from stymie.core.grid import beside, within
from stymie.core.moves import Move, Verb
from stymie.core.powers.moments import DECLARED, ONE_REACTION
from stymie.core.questions import Question
from stymie.core.state import Fighter, X, Y
from stymie.games.d616.attack import Aim, Attack
from stymie.games.d616.checks import Stake
from stymie.games.d616.costs import react, reaction_objection
from stymie.games.d616.holds import offer_release
from stymie.games.d616.movement import relocate, stuck_objection
from stymie.games.d616.sheet import settings, sheet

INTERPOSE: Final = Verb("interpose", summary="When someone in reach is attacked: take their place.")
INTERPOSE_FOR: Final = Verb(
    "interpose for", "ALLY", summary="When an attack has several targets: say whose place to take."
)
SKULK: Final = Verb("skulk", "ALLY", summary="When attacked: put someone in reach in one's place.")
SHIELDS: Final = (INTERPOSE, INTERPOSE_FOR, SKULK)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Declared(Question):
    """An attack has its targets, and is yet to be rolled."""

    def __init__(self, attack: Attack) -> None:
        super().__init__("an attack is declared", SHIELDS, None)
        self.attack = attack

    def concerns(self, fight: Fight) -> list[Fighter]:
        return [aim.target for aim in self.attack.aims]

    def describe(self, fight: Fight) -> str:
        attack = self.attack
        targets = ", ".join([aim.target.name for aim in attack.aims])
        return f"{attack.roller.name}'s {attack.purpose} against {targets}"

    def objection(self, fight: Fight, move: Move) -> str:
        own = self._skulking(fight, move) if move.verb is SKULK else self._interposing(fight, move)
        again = ONE_REACTION if self.attack.has_reacted(DECLARED, move.who) else ""
        return own or reaction_objection(move.who) or again or stuck_objection(fight, move.who)

    def covered(self, fight: Fight, move: Move) -> Aim | None:
        """The target in reach whom an Interpose is for. With no name, allies come first."""
        who = move.who
        found: Aim | None = None
        for aim in self.attack.aims:
            meant = move.verb is INTERPOSE or aim.target is move.ally
            near = within(fight, who, aim.target, sheet(who).reach)
            if meant and near and fight.can_harm(aim.target):
                if aim.target.side == who.side:
                    return aim
                found = found or aim
        return found

    def _interposing(self, fight: Fight, move: Move) -> str:
        if move.verb is INTERPOSE_FOR and len(self.attack.aims) == 1:
            return "the attack has one target, so just say interpose"
        if move.verb is INTERPOSE_FOR and not self.attack.is_against(move.ally):
            return "the one named is not a target"
        if unfit := self.attack.shield_objection(move.who):
            return unfit
        return "the target is out of reach" if self.covered(fight, move) is None else ""

    def _skulking(self, fight: Fight, move: Move) -> str:
        who, shield = move.who, move.ally
        if not self.attack.is_against(who):
            return "they are not a target"
        if self.attack.method.close and settings(who).skulk_ranged_only:
            return "the attack is close, and skulk_ranged_only is set"
        if not within(fight, who, shield, sheet(who).reach):
            return "the one to hide behind is out of reach"
        if shield.side != who.side and settings(who).skulk_allies_only:
            return "that is a foe, and skulk_allies_only is set"
        return self.attack.shield_objection(shield)


@final
class Declaration(Stake):
    """The same moment, as powers see it."""

    def __init__(self, attack: Attack) -> None:
        super().__init__(DECLARED, attack)
        self.attack = attack

    def objection(self, fight: Fight, change: str, user: Fighter) -> str:
        if change == "redirect":
            return self.attack.shield_objection(user)
        return super().objection(fight, change, user)

    def redirect(self, fight: Fight, victim: Fighter, shield: Fighter) -> None:
        aim = self.attack.aim_at(victim)
        assert aim is not None
        self.attack.redirect(fight, aim, shield)


def declare(fight: Fight, attack: Attack) -> None:
    """Each new target opens a new window, so a reaction can answer a reaction."""
    attacker = attack.roller
    while not attacker.out:
        window = Declared(attack)
        move = fight.ask(window)
        if move is None:
            return
        who, skulks = move.who, move.verb is SKULK
        aim = attack.aim_at(who) if skulks else window.covered(fight, move)
        assert aim is not None
        react(fight, move)
        offer_release(fight, who, "move")
        if fight.mapped and skulks:
            away_x, away_y = 2 * move.ally[X] - attacker[X], 2 * move.ally[Y] - attacker[Y]
            relocate(fight, who, beside(fight, who, move.ally, away_x, away_y))
        elif fight.mapped:
            relocate(fight, who, beside(fight, who, aim.target, attacker[X], attacker[Y]))
        attack.redirect(fight, aim, move.ally if skulks else who)
