"""What a fighter can do besides attacking, moving and escaping."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.combat.checks import Aim, Check
from stymie.core.combat.rolling import make_check
from stymie.core.conditions import inflict
from stymie.core.fight import Fight
from stymie.core.grid import within
from stymie.core.moves import Move, Verb
from stymie.core.state import DOWN, OUT, Condition, Fighter, Track
from stymie.games.d616.checks import CHECK_MODIFIERS, PlainCheck, plain_check
from stymie.games.d616.costs import (
    ability_objection,
    action_objection,
    karma_objection,
    line_objection,
)
from stymie.games.d616.dice import FANTASTIC_SUCCESS, marvel_die
from stymie.games.d616.harm import match_track
from stymie.games.d616.sheet import (
    ABILITIES,
    AGILITY,
    LOGIC,
    RESILIENCE,
    VIGILANCE,
    are_teammates,
    maximum,
    settings,
    sheet,
)
from stymie.games.d616.state import (
    ABLAZE,
    ACTION,
    BLEEDING,
    DEAD,
    DODGING,
    FOCUS,
    HEALTH,
    HELPED,
    KARMA,
    SHATTERED,
    SPENT,
)

_ROUTINE_TN: Final = 10  # of recovery, and of putting out a fire or a bleed


@final
class _Dodge(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        return action_objection(move.who) or ability_objection(move.who, AGILITY)

    def perform(self, fight: Fight, move: Move) -> None:
        move.who[ACTION] = SPENT
        inflict(fight, move.who, DODGING)


@final
class _Help(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        who, ally = move.who, move.target
        if ally is who or ally.side != who.side or ally.out:
            return "it takes an ally who is still in the fight"
        return action_objection(who)

    def perform(self, fight: Fight, move: Move) -> None:
        move.who[ACTION] = SPENT
        inflict(fight, move.target, HELPED)


def _is_past_recovering(who: Fighter) -> bool:
    return who[DEAD] > 0 or who[SHATTERED] > 0 or who[OUT] > DOWN


@final
class _RecoveryCheck(PlainCheck):
    def __init__(self) -> None:
        super().__init__()
        self.takes_karma, self.while_out = False, True

    def conclude(self, fight: Fight, check: Check, aim: Aim, total: i64, margin: i64) -> i64:
        """What is recovered for each rank."""
        rolled = total if settings(check.doer).recover_by_total else marvel_die(check.dice)
        return max(rolled, 0) if aim.outcome.success else 0


_RECOVERY_CHECK: Final = _RecoveryCheck()


@final
class _Recover(Verb):
    """The speaker pays. The one who recovers, and rolls, is the move's ally."""

    def __init__(self, name: str, form: str, track: Track, summary: str) -> None:
        super().__init__(name, form, summary=summary, modifiers=CHECK_MODIFIERS, while_out=not form)
        self.track = track

    def objection(self, fight: Fight, move: Move) -> str:
        who, patient = move.who, move.ally
        if objection := action_objection(who) or karma_objection(who) or line_objection(move):
            return objection
        if self.form and not are_teammates(who, patient):
            return "it takes someone else who shares one of their teams"
        if _is_past_recovering(patient):
            return "that one is past recovering"
        unhurt = patient[self.track] >= maximum(patient, self.track)
        return "there is nothing to recover" if unhurt else ""

    def perform(self, fight: Fight, move: Move) -> None:
        patient, track, log = move.ally, self.track, fight.log
        move.who[ACTION] = SPENT
        fight.adjust(move.who, KARMA, -1)
        ability = RESILIENCE if track is HEALTH else VIGILANCE
        check = plain_check(fight, patient, "recovery", ability, move, _ROUTINE_TN, _RECOVERY_CHECK)
        outcome = make_check(fight, check)
        if not outcome.success or _is_past_recovering(patient):
            return
        cause = "total x rank" if settings(patient).recover_by_total else "Marvel die x rank"
        amount = log.plus(check.first_aim.detail * sheet(patient).rank, cause)
        amount += log.plus(amount if outcome is FANTASTIC_SUCCESS else 0, "doubled")
        log.explain(patient, "recovery", None, amount)
        fight.adjust(patient, track, min(amount, maximum(patient, track) - patient[track]))
        if track is HEALTH:
            fight.clear(patient, BLEEDING)
        match_track(fight, patient, track)


@final
class _Treat(Verb):
    def __init__(self, name: str, condition: Condition, ability: i64) -> None:
        summary = (
            f"Check {ABILITIES[ability]} against 10 to stop oneself, or anyone in reach, "
            f"being {condition.name}."
        )
        super().__init__(name, "[TARGET]", summary=summary, modifiers=CHECK_MODIFIERS)
        self.condition = condition
        self.ability = ability
        self.needless = f"they are not {condition.name}"
        self.needless_for_other = f"the target is not {condition.name}"

    def objection(self, fight: Fight, move: Move) -> str:
        who, patient = move.who, move.target
        if not patient[self.condition]:
            return self.needless if patient is who else self.needless_for_other
        if not fight.can_harm(patient):
            return "the target is past helping"
        if not within(fight, who, patient, sheet(who).reach):
            return "the target is out of reach"
        return action_objection(who) or ability_objection(who, self.ability) or line_objection(move)

    def is_futile(self, fight: Fight, move: Move) -> bool:
        return move.target.side != move.who.side

    def perform(self, fight: Fight, move: Move) -> None:
        move.who[ACTION] = SPENT
        check = plain_check(fight, move.who, self.name, self.ability, move, _ROUTINE_TN)
        if make_check(fight, check).success:
            fight.clear(move.target, self.condition)


@final
class _Check(Verb):
    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return ABILITIES

    def objection(self, fight: Fight, move: Move) -> str:
        if move.who.out:
            return "they are out"
        return ability_objection(move.who, move.thing) or line_objection(move)

    def perform(self, fight: Fight, move: Move) -> None:
        purpose = f"{ABILITIES[move.thing]} check"
        make_check(fight, plain_check(fight, move.who, purpose, move.thing, move, move.number))


DODGE: Final[Verb] = _Dodge("dodge", summary="Attackers have trouble until the next turn.")
HELP: Final[Verb] = _Help("help", "TARGET", summary="Give an ally an edge on its next check.")
RECOVER_HEALTH: Final[Verb] = _Recover(
    "recover health", "", HEALTH, "Spend 1 Karma on a Resilience check to heal, even unconscious."
)
RECOVERIES: Final[tuple[Verb, ...]] = (
    RECOVER_HEALTH,
    _Recover("recover focus", "", FOCUS, "Spend 1 Karma on a Vigilance check to regain Focus."),
    _Recover("revive", "ALLY", HEALTH, "Pay for a teammate, even unconscious, to recover Health."),
    _Recover("rally", "ALLY", FOCUS, "Pay for a teammate to recover Focus."),
)
DOUSE: Final[Verb] = _Treat("douse", ABLAZE, AGILITY)
STAUNCH: Final[Verb] = _Treat("staunch", BLEEDING, LOGIC)
CHECK: Final[Verb] = _Check(
    "check",
    "THING against NUMBER",
    summary="A plain check of an ability against a TN. It uses no action.",
    thing_kind="ability",
    modifiers=CHECK_MODIFIERS,
    any_time=True,
)
