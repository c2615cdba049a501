"""A waiting fighter's chance to act before a foe rolls."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.fight import Fight
from stymie.core.moves import Modifier, Move, Verb
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.games.torg.defense import is_holding
from stymie.games.torg.rolls import Roll, SkillTest, make
from stymie.games.torg.sheet import ability
from stymie.games.torg.skills import DEXTERITY
from stymie.games.torg.state import WAITING


@final
class _Interrupt(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        return "" if is_holding(fight, move.who) else "they are not waiting"


INTERRUPT: Final[Verb] = _Interrupt(
    "interrupt", summary="When waiting, and a foe is about to roll: win a Dexterity contest to act."
)


@final
class AboutToStrike(Question):
    def __init__(self, attacker: Fighter, targets: list[Fighter]) -> None:
        super().__init__("interrupt", (INTERRUPT,), None)
        self.attacker = attacker
        self.targets = targets

    def asks(self, fight: Fight, who: Fighter) -> bool:
        return who.can_target(self.attacker) and not who.out

    def concerns(self, fight: Fight) -> list[Fighter]:
        return self.targets

    def describe(self, fight: Fight) -> str:
        return f"{self.attacker.name} is about to roll"


@final
class Reflexes(Roll):
    """The Dexterity total that an interrupter must reach."""

    def __init__(self, who: Fighter) -> None:
        favored = ability(who, DEXTERITY).favored
        super().__init__(who, "Dexterity contest", skilled=True, favored=favored)
        self.total: i64 = 0

    def judge(self, fight: Fight, final: bool) -> i64:
        log = fight.log
        self.total = log.plus(ability(self.roller, DEXTERITY).value, "dexterity")
        self.total += self.bonus(fight) + self.penalties(fight)
        self.succeeds = self.die > 10
        if final:
            log.explain(self.roller, self.purpose, None, self.total)
        elif log.listening:
            log.forget_terms()
        return self.total


def _is_anyone_waiting(fight: Fight) -> bool:
    for fighter in fight.everyone:  # noqa: SIM110 - `any` is slow when compiled
        if fighter[WAITING]:
            return True
    return False


def let_holders_interrupt(
    fight: Fight, attacker: Fighter, targets: list[Fighter], strikes: tuple[Verb, ...]
) -> None:
    if not _is_anyone_waiting(fight):
        return
    window = AboutToStrike(attacker, targets)
    while (move := fight.ask(window)) is not None:
        holder, stage = move.who, fight.stage()
        window.decline(holder)
        reflexes = Reflexes(attacker)
        make(fight, reflexes)
        late = Move(INTERRUPT, holder)
        late.modifiers = (Modifier(-2, "", "waited"),)
        contest = SkillTest(holder, "interrupt", ability(holder, DEXTERITY), reflexes.total, late)
        contest.foe = attacker
        make(fight, contest)
        won = contest.succeeds
        fight.merge(stage, "contest", int(won))
        action = fight.ask(Question("the held action", strikes, holder)) if won else None
        if action is not None:
            fight.perform(action)
