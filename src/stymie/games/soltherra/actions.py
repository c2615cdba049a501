"""What a fighter can say on a turn. Each turn pays at most 1 AP, and the last AP resolves."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.combat.checks import new_check
from stymie.core.combat.rolling import make_check
from stymie.core.combat.walking import Walk
from stymie.core.fight import Fight
from stymie.core.moves import Modifier, Move, Verb
from stymie.core.state import Fighter
from stymie.games.soltherra.attacks import ATTACK_METHOD, HARMFUL_MODIFIERS, spell_objection
from stymie.games.soltherra.distraction import distract
from stymie.games.soltherra.progress import (
    forget,
    lose,
    name_of,
    obstacle,
    reach_objection,
    time_objection,
)
from stymie.games.soltherra.rolls import ROLLING
from stymie.games.soltherra.sheet import settings, sheet
from stymie.games.soltherra.state import (
    AIMED_AT,
    ATTACKING,
    CASTING,
    DAMAGE_MODIFIER,
    DISTRACTING,
    DOING,
    OWED,
    PAID,
    ROLL_MODIFIER,
    USING,
)

_ALREADY_PAID: Final = "they have paid this step's AP"
_ABANDONS: Final = "{who} abandons the {what}"


def start_objection(fight: Fight, who: Fighter) -> str:
    if who[PAID]:
        return _ALREADY_PAID
    if who[DOING] and not obstacle(fight, who):
        return "they have an action under way, to continue or abandon first"
    return ""


def spend_step(fight: Fight, who: Fighter) -> None:
    """On something that takes 1 AP."""
    lose(fight, who, _ABANDONS)
    who[PAID] = 1


class Action(Verb):
    """Declaring it pays the first AP."""

    def kind(self) -> i64:
        raise NotImplementedError

    def cost(self, move: Move) -> i64:
        raise NotImplementedError

    def own_objection(self, fight: Fight, move: Move) -> str:
        return ""

    def resolve(self, fight: Fight, move: Move) -> None:
        raise NotImplementedError

    def objection(self, fight: Fight, move: Move) -> str:
        return (
            start_objection(fight, move.who)
            or self.own_objection(fight, move)
            or time_objection(fight, move.who, self.kind(), self.cost(move))
        )

    def perform(self, fight: Fight, move: Move) -> None:
        who = move.who
        lose(fight, who, _ABANDONS)
        who[DOING], who[USING], who[OWED] = self.kind(), move.thing, self.cost(move)
        who[AIMED_AT] = 0 if move.target is who else move.target.index + 1
        _pay(fight, move)

    def sequel(self, fight: Fight, move: Move) -> Verb | None:
        return CONTINUE if self.cost(move) > 1 else None


@final
class _Attack(Action):
    def kind(self) -> i64:
        return ATTACKING

    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return [weapon.name for weapon in sheet(who).weapons]

    def cost(self, move: Move) -> i64:
        return sheet(move.who).weapons[move.thing].ap

    def own_objection(self, fight: Fight, move: Move) -> str:
        return move.foe_objection() or reach_objection(fight, move.who, move.thing, move.target)

    def resolve(self, fight: Fight, move: Move) -> None:
        move.technique = sheet(move.who).weapons[move.thing]
        ATTACK_METHOD.perform(fight, move)


@final
class _Cast(Action):
    def kind(self) -> i64:
        return CASTING

    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return [spell.name for spell in sheet(who).spells]

    def cost(self, move: Move) -> i64:
        return sheet(move.who).spells[move.thing].level

    def own_objection(self, fight: Fight, move: Move) -> str:
        return move.foe_objection() or spell_objection(move.who, move.thing)

    def resolve(self, fight: Fight, move: Move) -> None:
        move.technique = sheet(move.who).spells[move.thing]
        ATTACK_METHOD.perform(fight, move)


@final
class _Distract(Action):
    def kind(self) -> i64:
        return DISTRACTING

    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return sheet(who).pairing_names()

    def listed_things(self, fight: Fight, who: Fighter) -> list[int]:
        """Only the approved pairings are listed. The GM approves another by saying it."""
        return list(range(len(sheet(who).distractions)))

    def cost(self, move: Move) -> i64:
        return settings(move.who).distraction_cost

    def resolve(self, fight: Fight, move: Move) -> None:
        distract(fight, move)


@final
class _Continue(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        who = move.who
        if who[DOING] and who[PAID]:
            return _ALREADY_PAID
        if who[DOING] == DISTRACTING and move.modifier("damage"):
            return "a Distraction deals no damage"
        return obstacle(fight, who)

    def perform(self, fight: Fight, move: Move) -> None:
        _pay(fight, move)

    def sequel(self, fight: Fight, move: Move) -> Verb | None:
        return self if move.who[OWED] > 1 else None


def _pay(fight: Fight, line: Move) -> None:
    who = line.who
    target = fight.linked(who[AIMED_AT])
    who[PAID] = 1
    who[OWED] -= 1
    if who[OWED]:
        who[ROLL_MODIFIER] += line.modifier("")
        who[DAMAGE_MODIFIER] += line.modifier("damage")
        if fight.log.listening:
            aim = "" if target is None else " at {whom}"
            template = "{who} pays 1 AP for the {what}" + aim + ", with {n} to go"
            fight.log.tell(template, who, target, name_of(who), who[OWED], kind="action")
        return
    action = ATTACK if who[DOING] == ATTACKING else CAST if who[DOING] == CASTING else DISTRACT
    declared = Move(action, who, target, who[USING])
    declared.modifiers = line.modifiers
    if who[ROLL_MODIFIER] or who[DAMAGE_MODIFIER]:
        declared.modifiers += (
            Modifier(who[ROLL_MODIFIER], "", "declared earlier"),
            Modifier(who[DAMAGE_MODIFIER], "damage", "declared earlier"),
        )
    forget(who)
    action.resolve(fight, declared)


@final
class _Abandon(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        return "" if move.who[DOING] else "they have no action under way"

    def perform(self, fight: Fight, move: Move) -> None:
        lose(fight, move.who, _ABANDONS)

    def is_futile(self, fight: Fight, move: Move) -> bool:
        return move.who[PAID] > 0


@final
class _Move(Walk):
    def spaces_left(self, fight: Fight, who: Fighter) -> i64:
        return sheet(who).speed

    def objection(self, fight: Fight, move: Move) -> str:
        return super().objection(fight, move) or start_objection(fight, move.who)

    def pay(self, fight: Fight, who: Fighter, spaces: i64) -> None:
        spend_step(fight, who)


@final
class _Test(Verb):
    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return sheet(who).pairing_names()

    def listed_things(self, fight: Fight, who: Fighter) -> list[int]:
        return [0]

    def perform(self, fight: Fight, move: Move) -> None:
        pairing = sheet(move.who).pairing(move.thing)
        purpose = f"{pairing.name} test"
        make_check(fight, new_check(fight, ROLLING, move.who, purpose, pairing, move.number, move))


DISTRACT: Final[Action] = _Distract(
    "distract",
    "[with THING]",
    summary="Begin a Distraction with a GIFT+SKILL, to open foes to allies for the round.",
    thing_kind="pairing",
    modifiers=("",),
)
ATTACK: Final[Action] = _Attack(
    "attack",
    "TARGET [with THING]",
    summary="Begin an attack, which lands on its weapon's last AP.",
    modifiers=HARMFUL_MODIFIERS,
)
CAST: Final[Action] = _Cast(
    "cast",
    "THING at TARGET",
    summary="Begin to release a spell, at 1 AP a level. Damage interrupts it.",
    thing_kind="spell",
    modifiers=HARMFUL_MODIFIERS,
)
CONTINUE: Final[Verb] = _Continue(
    "continue", summary="Pay the next AP of the action under way.", modifiers=HARMFUL_MODIFIERS
)
ABANDON: Final[Verb] = _Abandon("abandon", summary="Drop the action under way, with no refund.")
MOVE: Final[Verb] = _Move(
    "On a map: pay 1 AP to move up to their speed.", too_far="it is past their speed"
)
TEST: Final[Verb] = _Test(
    "test",
    "THING against NUMBER",
    summary="Roll a GIFT+SKILL to reach a number of successes. It uses no AP.",
    thing_kind="pairing",
    modifiers=("",),
    any_time=True,
)
