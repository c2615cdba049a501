"""Interaction attacks, the table of their results, and the roleplay tests."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.combat.checks import Aim, Check
from stymie.core.combat.rolling import make_check
from stymie.core.conditions import inflict
from stymie.core.fight import Fight
from stymie.core.grid import within
from stymie.core.moves import Move, Verb
from stymie.core.questions import Question, Stakes
from stymie.core.state import Condition, Fighter
from stymie.games.rd6.attacks import Strike
from stymie.games.rd6.defense import ATHLETICS, RESOLVE, Contest, Guard
from stymie.games.rd6.rolls import LAST_ROW, TEST_MODIFIERS, pool_objection
from stymie.games.rd6.sheet import REACH, Ability, Offense, ability, settings, sheet
from stymie.games.rd6.skills import ABILITIES
from stymie.games.rd6.state import DEAD, FALLEN, FATIGUED, LOSE_TURN, SETBACK, STYMIED, UNTRAINED
from stymie.games.rd6.turn import action_objection

# For 1 to 6 Result Points.
_INTIMIDATION: Final = [[STYMIED], [UNTRAINED], [UNTRAINED], [SETBACK], [SETBACK], [LOSE_TURN]]
_TAUNT_OR_TRICK: Final = [[STYMIED], [STYMIED], [UNTRAINED], [UNTRAINED], [SETBACK], [LOSE_TURN]]
_MANEUVER: Final = [
    [FATIGUED],
    [FATIGUED],
    [FATIGUED],
    [STYMIED, FATIGUED],
    [STYMIED, FATIGUED],
    [LOSE_TURN],
]


@final
class Interaction(Strike):
    def __init__(self, name: str, skill: str, guard: Guard, column: list[list[Condition]]) -> None:
        summary = f"An interaction attack: {skill.replace('_', ' ')} against {guard.name}."
        super().__init__(name, "TARGET", summary=summary, modifiers=TEST_MODIFIERS)
        self.offense = Offense(name, ABILITIES.index(skill), guard.place)
        self.guard = guard
        self.column = column

    def skill(self, who: Fighter) -> Ability:
        return ability(who, self.offense.used)

    def technique(self, line: Move) -> Offense:
        return self.offense

    def reaches(self, fight: Fight, who: Fighter, target: Fighter) -> bool:
        return self.guard is RESOLVE or within(fight, who, target, REACH)

    def objection(self, fight: Fight, move: Move) -> str:
        return (
            action_objection(move.who)
            or move.foe_objection()
            or ("" if self.reaches(fight, move.who, move.target) else "the target is out of reach")
            or pool_objection(fight, move, self.skill(move.who), is_action=True)
        )

    def take_effect(self, fight: Fight, who: Fighter, target: Fighter, row: i64) -> None:
        if row > 1 and settings(who).lower_row:
            choice = fight.ask(LowerRow(who, target, self.column, row))
            row = row if choice is None else choice.number
        if row and not target.out:
            for condition in self.column[row - 1]:
                inflict(fight, target, condition)
                if condition is UNTRAINED and not sheet(target).has_ranks:
                    fight.log.tell("{who} has no Ranks to lose", target)
                elif condition is SETBACK:
                    fight.log.tell("The GM says what goes wrong for {who}", target, kind="reminder")


INTERACTIONS: Final = [
    Interaction("intimidate", "intimidation", RESOLVE, _INTIMIDATION),
    Interaction("taunt", "taunt", RESOLVE, _TAUNT_OR_TRICK),
    Interaction("trick", "trick", RESOLVE, _TAUNT_OR_TRICK),
    Interaction("maneuver", "maneuver", ATHLETICS, _MANEUVER),
    Interaction("acrobatics", "acrobatic_trick", ATHLETICS, _MANEUVER),
]


@final
class _Row(Verb):
    def numbers(self, fight: Fight, who: Fighter) -> list[int]:
        return list(range(1, LAST_ROW))


ROW: Final[Verb] = _Row(
    "row", "NUMBER", summary="With lower_row, after an interaction attack: take a lower result."
)
_ROWS: Final = (ROW,)


@final
class LowerRow(Question):
    def __init__(
        self, who: Fighter, target: Fighter, column: list[list[Condition]], earned: i64
    ) -> None:
        super().__init__("row", _ROWS, who)
        self.target = target
        self.column = column
        self.earned = earned

    def objection(self, fight: Fight, move: Move) -> str:
        return "" if 1 <= move.number < self.earned else "it is not a lower row than they earned"

    def stakes(self, fight: Fight, who: Fighter) -> Stakes:
        return Stakes(who, self.target, self.column[self.earned - 1][0].name, self.earned)

    def describe(self, fight: Fight) -> str:
        result = " and ".join([condition.name for condition in self.column[self.earned - 1]])
        return f"a lower row than {self.earned} ({result}) for {self.target.name}"


_ROLEPLAYING: Final = Contest(is_action=False)


@final
class _Roleplay(Verb):
    def __init__(self, name: str, skill: str) -> None:
        summary = f"Roleplay, at any time and for no action: {skill} against resolve."
        super().__init__(name, "TARGET", summary=summary, modifiers=TEST_MODIFIERS, any_time=True)
        self.offense = Offense(name, ABILITIES.index(skill), RESOLVE.place)

    def candidates(self, fight: Fight, who: Fighter) -> list[Move]:
        # An ally can be talked round too, but listing that would crowd the options.
        return [Move(self, who, other) for other in fight.fighters if other.side != who.side]

    def objection(self, fight: Fight, move: Move) -> str:
        if move.who.out:
            return "they are out"
        if move.target is move.who:
            return "the target must be someone else"
        if move.target[FALLEN] == DEAD:
            return "the target is dead"
        return _ROLEPLAYING.skill_objection(fight, move, self.offense)

    def perform(self, fight: Fight, move: Move) -> None:
        aim = Aim(move, self.offense, move.target, self.name)
        test = Check(_ROLEPLAYING, move.who, self.name, aim)
        test.is_aimed = True
        make_check(fight, test)
        if margin := aim.detail:
            told = "The GM says what a margin of {n} wins from {who}"
            fight.log.tell(told, move.target, n=margin, kind="reminder")


ROLEPLAY: Final[tuple[Verb, ...]] = (
    _Roleplay("charm", "charm"),
    _Roleplay("persuade", "charm"),
    _Roleplay("con", "charm"),
    _Roleplay("interrogate", "interrogation"),
)
