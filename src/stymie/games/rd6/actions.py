"""Getting over fatigue, a stun or a setback, and plain tests."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.conditions import inflict
from stymie.core.fight import Fight
from stymie.core.moves import Move, Verb
from stymie.core.state import Fighter
from stymie.games.rd6.rolls import (
    ACTION_TEST,
    FREE_TEST,
    MODERATE,
    TEST_MODIFIERS,
    passes,
    pool_objection,
)
from stymie.games.rd6.sheet import Ability, ability, settings, sheet
from stymie.games.rd6.skills import ABILITIES
from stymie.games.rd6.state import FATIGUED, OWED, SETBACK, STUNNED, USED
from stymie.games.rd6.turn import action_objection, budget_objection


def _passes(fight: Fight, move: Move, purpose: str, used: Ability, difficulty: i64) -> bool:
    """Spend an action on a test."""
    move.who[USED] += 1
    return passes(fight, ACTION_TEST, move, purpose, used, difficulty)


@final
class _Resist(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        who = move.who
        if not who[FATIGUED]:
            return "they are not fatigued"
        return action_objection(who) or pool_objection(fight, move, sheet(who).resist, True)

    def perform(self, fight: Fight, move: Move) -> None:
        who = move.who
        difficulty = settings(who).fatigue_difficulty
        resisted = _passes(fight, move, "test against fatigue", sheet(who).resist, difficulty)
        fight.clear(who, FATIGUED)
        if not resisted:
            inflict(fight, who, STUNNED)


@final
class _Recover(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        who = move.who
        if not who[STUNNED]:
            return "they are not stunned"
        return action_objection(who) or pool_objection(fight, move, sheet(who).fortitude, True)

    def perform(self, fight: Fight, move: Move) -> None:
        if _passes(fight, move, "test to recover", sheet(move.who).fortitude, 1):
            fight.clear(move.who, STUNNED)


@final
class _Fix(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        return budget_objection(move.who) if move.who[SETBACK] else "they have no setback"

    def perform(self, fight: Fight, move: Move) -> None:
        move.who[USED] += 1
        fight.clear(move.who, SETBACK)


def settle_fatigue_and_stun(fight: Fight, who: Fighter) -> None:
    """At the end of a turn that was not lost."""
    if who[FATIGUED]:
        fight.log.tell("{who} did not resist the fatigue", who)
        fight.clear(who, FATIGUED)
        inflict(fight, who, STUNNED)
    elif not who[USED] and not who[OWED]:
        fight.clear(who, STUNNED)


@final
class _Test(Verb):
    def __init__(self) -> None:
        super().__init__(
            "test",
            "THING against NUMBER",
            summary="A plain test that needs this many Successes. It uses no action.",
            thing_kind="skill",
            modifiers=TEST_MODIFIERS,
            any_time=True,
        )
        self.number_names = {"moderate": MODERATE}

    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return ABILITIES

    def objection(self, fight: Fight, move: Move) -> str:
        if move.who.out:
            return "they are out"
        if move.number < 0:
            return "a difficulty cannot be below 0"
        return pool_objection(fight, move, ability(move.who, move.thing), is_action=False)

    def perform(self, fight: Fight, move: Move) -> None:
        used = ability(move.who, move.thing)
        passes(fight, FREE_TEST, move, f"{used.name} test", used, move.number)


RESIST: Final[Verb] = _Resist(
    "resist", summary="When fatigued: an action to avoid a stun.", modifiers=TEST_MODIFIERS
)
RECOVER: Final[Verb] = _Recover(
    "recover", summary="When stunned: an action to shake it off.", modifiers=TEST_MODIFIERS
)
FIX: Final[Verb] = _Fix("fix", summary="After a setback: an action to put it right.")
TEST: Final[Verb] = _Test()
