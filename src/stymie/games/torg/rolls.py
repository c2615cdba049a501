"""Making a test: the d20, and all that can be added to it once it is seen."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.conditions import clear
from stymie.core.fight import Fight
from stymie.core.journal import Outcome
from stymie.core.moves import Modifier, Move, Verb
from stymie.core.powers.book import Powers
from stymie.core.powers.moments import ROLLING, Boost, Moment, boosted
from stymie.core.questions import Question
from stymie.core.state import OUT, REMOVED, Fighter
from stymie.games.torg.dice import (
    FAILURE,
    MISHAP,
    MOST_BONUS_DICE,
    SKILLED_DIE,
    SKILLED_POSSIBILITY,
    UNSKILLED_DIE,
    UNSKILLED_POSSIBILITY,
    bonus_for,
    success_level,
)
from stymie.games.torg.drama import CONFUSED, effect_on
from stymie.games.torg.sheet import Ability, rules
from stymie.games.torg.state import DISCONNECTED, DYING, POSSIBILITIES, STYMIED, UP, WOUNDS

TEST_MODIFIERS: Final = ("", "up", "favored")

REROLL: Final = Verb("reroll", summary="After a Favored roll: throw it away.", free=True)
POSSIBILITY: Final = Verb("possibility", summary="After a roll: spend one for another d20.")
CARD: Final = Verb("card", "NUMBER", summary="After a roll: add to the total.", late=True)
CARD_POSSIBILITY: Final = Verb(
    "card possibility", summary="After a roll: another Possibility die, at no cost.", late=True
)
CARD_BONUS_DIE: Final = Verb(
    "card bonus-die", summary="After an attack roll: one more bonus die of damage.", late=True
)
BOOSTS: Final = (POSSIBILITY, CARD, CARD_POSSIBILITY, CARD_BONUS_DIE)
_REROLLS: Final = (REROLL,)
_MOST_POSSIBILITY_CARDS: Final = 2  # a Hero card and a Drama card


def spending_objection(who: Fighter) -> str:
    if not who[POSSIBILITIES]:
        return "they have no possibilities left"
    return "they are disconnected" if who[DISCONNECTED] else ""


@mypyc_attr(acyclic=True)
class Roll(Question):
    """A test under way, which is also the question of whether to add to it."""

    def __init__(self, who: Fighter, purpose: str, skilled: bool, favored: bool) -> None:
        super().__init__("add to the roll", BOOSTS, who)
        self.roller = who
        self.purpose = purpose
        self.skilled = skilled
        self.favored = favored
        self.up = False
        self.can_mishap = True
        self.deals_damage = False
        self.die: i64 = 0
        self.mishap = False
        self.succeeds = False
        self.possibility_spent = False
        self.possibility_cards: i64 = 0
        self.card_bonus: i64 = 0
        self.card_dice: i64 = 0
        self.margin: i64 = 0  # as last reported
        self.boosts: tuple[Boost, ...] = ()

    def judge(self, fight: Fight, final: bool) -> i64:
        """Work the test out as it stands. Results that differ must return different numbers."""
        raise NotImplementedError

    def stake(self, event: str) -> Stake | None:
        """The test as powers see it. One that can neither succeed nor fail is not shown them."""
        return None

    def take_flags(self, modifiers: tuple[Modifier, ...]) -> None:
        for modifier in modifiers:
            if modifier.kind == "up":
                self.up = modifier.value > 0
            elif modifier.kind == "favored":
                self.favored = modifier.value > 0

    def die_bonus(self, fight: Fight) -> i64:
        log = fight.log
        return log.plus(bonus_for(self.die), f"bonus for {self.die}" if log.listening else "")

    def bonus(self, fight: Fight) -> i64:
        return self.die_bonus(fight) + fight.log.plus(self.card_bonus, "card")

    def from_powers(self, fight: Fight, target: Fighter | None) -> i64:
        return boosted(fight.log, self.boosts, target) if len(self.boosts) else 0

    def penalties(self, fight: Fight) -> i64:
        who, log = self.roller, fight.log
        wounds: i64 = 0 if who[DYING] else min(who[WOUNDS], 3)
        stymied = "Very Stymied" if who[STYMIED] > 1 else "Stymied"
        return log.plus(-wounds, "Wounds") + log.plus(-2 * who[STYMIED], stymied)

    def report(
        self, fight: Fight, what: str, target: Fighter | None, total: i64, dn: i64, final: bool
    ) -> Outcome:
        self.margin = total - dn
        outcome = MISHAP if self.mishap else success_level(total - dn)
        if final:
            fight.check(self.roller, what, target, total, outcome)
        else:
            fight.log.preview(self.roller, what, target, total, outcome)
        return outcome

    def asks(self, fight: Fight, who: Fighter) -> bool:
        # Someone who is down still tests against defeat, and may spend on it.
        return who is self.roller and who[OUT] < REMOVED

    def describe(self, fight: Fight) -> str:
        return f"adding to the {self.purpose} roll"

    def objection(self, fight: Fight, move: Move) -> str:
        if self.mishap:
            return "nothing can rescue a mishap"
        if move.verb is POSSIBILITY:
            return "a test takes one" if self.possibility_spent else spending_objection(move.who)
        if move.who.side == fight.party and effect_on(fight, move.who) == CONFUSED:
            return "the heroes are confused this round, and cannot play cards"
        if move.verb is CARD_POSSIBILITY and self.possibility_cards == _MOST_POSSIBILITY_CARDS:
            return "a test takes one Hero card and one Drama card"
        if move.verb is CARD_BONUS_DIE and not self.deals_damage:
            return "this test deals no damage"
        if move.verb is CARD_BONUS_DIE and self.card_dice == MOST_BONUS_DICE:
            return "that is too many bonus dice"
        return ""


@final
class Reroll(Question):
    def __init__(self, roll: Roll) -> None:
        super().__init__("rolling a Favored test again", _REROLLS, roll.roller)
        self.roll = roll

    def asks(self, fight: Fight, who: Fighter) -> bool:
        return self.roll.asks(fight, who)


class Stake(Moment):
    """A test, as powers see it."""

    def __init__(
        self, event: str, roll: Roll, targets: list[Fighter], tags: list[str], means: str
    ) -> None:
        super().__init__(event, roll.roller, targets, tags, means)
        self.roll = roll

    def objection(self, fight: Fight, change: str, user: Fighter) -> str:
        return "nothing can rescue a mishap" if self.roll.mishap else ""

    def change(
        self, fight: Fight, change: str, amount: i64, cause: str, victim: Fighter | None
    ) -> None:
        roll = self.roll
        if change == "reroll":
            _throw(fight, roll, "re-roll")
        else:
            roll.boosts = (*roll.boosts, Boost(amount, cause, victim))


def _throw(fight: Fight, roll: Roll, purpose: str) -> None:
    roll.die = fight.roll(roll.roller, SKILLED_DIE if roll.skilled else UNSKILLED_DIE, purpose)
    roll.mishap = roll.die == 1 and roll.can_mishap


def make(fight: Fight, roll: Roll) -> None:
    who, powers = roll.roller, fight.powers
    stake = None if powers is None else roll.stake(ROLLING)
    if powers is not None and stake is not None:
        powers.rolling(fight, stake)
    stage = fight.stage()
    up = roll.up or who[UP] > 0
    if who[UP] and rules(fight).up_lasts == "test":
        clear(fight, who, UP)

    die = SKILLED_DIE if roll.skilled else UNSKILLED_DIE
    _throw(fight, roll, roll.purpose)
    if not roll.mishap:
        if roll.favored and _offer(fight, roll, Reroll(roll)) is not None:
            fight.merge(stage, "reroll")
            roll.die = fight.roll(who, die, "Favored re-roll")
            fight.merge(stage, "rerolled", roll.die)
        if up:
            fight.merge(stage, "before Up", roll.die)
            roll.die += fight.roll(who, die, "Up")
            fight.merge(stage, "after Up", roll.die)
    _add_to(fight, roll, stage)
    if powers is not None and stake is not None:
        _offer_powers(fight, powers, stake, stage)
    fight.merge(stage, "judged", roll.judge(fight, final=True), roll.card_dice)


def _offer_powers(fight: Fight, powers: Powers, stake: Stake, stage: i64) -> None:
    roll = stake.roll
    while True:
        roll.judge(fight, final=False)
        stake.stands(roll.succeeds, roll.margin)
        if not powers.offer(fight, stake):
            return
        fight.merge(stage, "after a power", roll.die)
        roll.passed = ()
        _add_to(fight, roll, stage)


def _add_to(fight: Fight, roll: Roll, stage: i64) -> None:
    who = roll.roller
    die = SKILLED_POSSIBILITY if roll.skilled else UNSKILLED_POSSIBILITY
    while (move := _offer(fight, roll, roll)) is not None:
        if move.verb is POSSIBILITY:
            roll.possibility_spent = True
            fight.adjust(who, POSSIBILITIES, -1)
            roll.die += fight.roll(who, die, "Possibility")
            fight.merge(stage, "after a Possibility", roll.die)
        elif move.verb is CARD_POSSIBILITY:
            roll.possibility_cards += 1
            roll.die += fight.roll(who, die, "card")
        elif move.verb is CARD_BONUS_DIE:
            roll.card_dice += 1
        else:
            roll.card_bonus += move.number


def _offer(fight: Fight, roll: Roll, question: Question) -> Move | None:
    if fight.log.listening:
        roll.judge(fight, final=False)
    return fight.ask(question)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class SkillTest(Roll):
    """One skill or attribute against a number. `line` holds any situational modifiers."""

    def __init__(
        self, who: Fighter, purpose: str, used: Ability, dn: i64, line: Move | None
    ) -> None:
        super().__init__(who, purpose, used.skilled, used.favored)
        self.used = used
        self.dn = dn
        self.line = line
        self.foe: Fighter | None = None  # whose number the DN is
        self.outcome = FAILURE
        if line is not None:
            self.take_flags(line.modifiers)

    def stake(self, event: str) -> Stake | None:
        return Stake(event, self, [], [], self.purpose)

    def judge(self, fight: Fight, final: bool) -> i64:
        log = fight.log
        total = log.plus(self.used.value, self.used.source)
        total += self.bonus(fight) + self.penalties(fight) + self.from_powers(fight, None)
        if self.line is not None:
            total += log.situational(self.line)
        self.outcome = self.report(
            fight, self.purpose, self.foe, total, log.versus(self.dn, "DN"), final
        )
        self.succeeds = self.outcome.success
        return self.outcome.rank


def skill_test(
    fight: Fight, who: Fighter, purpose: str, used: Ability, dn: i64, line: Move | None
) -> Outcome:
    test = SkillTest(who, purpose, used, dn, line)
    make(fight, test)
    return test.outcome
