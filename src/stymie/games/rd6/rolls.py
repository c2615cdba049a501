"""Making a roll: sizing the pool, the Wild Die, Up, Character Points and Result Points."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.conditions import clear
from stymie.core.dice import MOST_DICE
from stymie.core.fight import Fight
from stymie.core.journal import Outcome
from stymie.core.moves import Modifier, Move, Verb
from stymie.core.powers.book import Powers
from stymie.core.powers.moments import ROLLING, Boost, Moment, boosted
from stymie.core.questions import Question
from stymie.core.state import OUT, REMOVED, Fighter
from stymie.games.rd6.dice import EXPLODES, REPORTED, STOPS, Pools
from stymie.games.rd6.sheet import Ability, Reading, settings
from stymie.games.rd6.state import CHARACTER_POINTS, STUNNED, STYMIED, UNTRAINED, UP, WOUNDS
from stymie.games.rd6.turn import extra_actions, is_acting

LAST_ROW: Final = 6
MODERATE: Final = 2
# By Result Points.
OUTCOMES: Final = [
    Outcome(str(points) if points else "failure", points, success=points > 0)
    for points in range(LAST_ROW + 1)
]
TEST_MODIFIERS: Final = ("", "d")

SPEND: Final = Verb("spend", summary="After a roll: a Character Point buys another Wild Die.")
_SPENDS: Final = (SPEND,)


def is_stymied(fight: Fight, who: Fighter) -> bool:
    return who[STYMIED] > 0 and is_acting(fight, who)


def is_untrained(fight: Fight, who: Fighter) -> bool:
    return who[UNTRAINED] > 0 and (is_acting(fight, who) or settings(who).untrained_once)


def _is_for_damage(modifier: Modifier) -> bool:
    return modifier.cause.casefold().partition(" ")[0] == "damage"


def line_dice(fight: Fight, line: Move | None, for_damage: bool) -> i64:
    """The `+1D` modifiers of a line, or its `+1D damage` ones."""
    dice: i64 = 0
    if line is not None and len(line.modifiers):
        for modifier in line.modifiers:
            if modifier.kind == "d" and _is_for_damage(modifier) == for_damage:
                dice += fight.log.plus(modifier.value, modifier.cause or "situation")
    return dice


def pool(fight: Fight, who: Fighter, used: Ability, line: Move | None, is_action: bool) -> i64:
    """How many dice a test has."""
    log = fight.log
    dice = log.plus(used.dice, used.attribute)
    dice += log.plus(used.ranks, "Ranks")
    if not used.ranks or is_untrained(fight, who):
        dice += log.plus(-used.ranks, "untrained")
        dice += log.plus(-used.untrained_penalty, "used without Ranks")
    if used.physical:
        dice += log.plus(-who[STUNNED], "stunned")
    if is_action:
        dice += log.plus(-extra_actions(who), "multi-action")
    return dice + log.plus(-who[WOUNDS], "Wounds") + line_dice(fight, line, for_damage=False)


def is_barred(fight: Fight, who: Fighter, used: Ability) -> bool:
    return used.trained_only and (not used.ranks or is_untrained(fight, who))


def pool_objection(fight: Fight, line: Move, used: Ability, is_action: bool) -> str:
    if is_barred(fight, line.who, used):
        return "the skill is trained_only, and they are untrained in it"
    for modifier in line.modifiers:
        if (
            modifier.kind == "d"
            and _is_for_damage(modifier)
            and "damage" not in line.verb.modifiers
        ):
            return "it deals no damage"
    if (
        len(line.modifiers)
        and max(line_dice(fight, line, False), line_dice(fight, line, True)) > MOST_DICE
    ):
        return "a line can add at most 100 dice"
    if pool(fight, line.who, used, line, is_action) < 1:
        return "penalties leave no dice in the pool"
    return ""


def gather(fight: Fight, who: Fighter, used: Ability, line: Move | None, is_action: bool) -> i64:
    """As `pool`, for a test that is now being made."""
    dice = pool(fight, who, used, line, is_action)
    if fight.log.listening:
        fight.log.explain(who, f"{used.name} dice", None, dice)
    if settings(who).untrained_once:
        clear(fight, who, UNTRAINED)
    return dice


def throw(fight: Fight, who: Fighter, pools: Pools, dice: i64, purpose: str) -> i64:
    if dice < 1:
        return 0
    if not is_stymied(fight, who):
        return fight.roll(who, pools.of(dice, EXPLODES), purpose)
    if not who[UP]:
        return fight.roll(who, pools.of(dice, STOPS), purpose)
    reported = fight.roll(who, pools.of(dice, REPORTED), purpose)
    if reported % 2:
        fight.log.tell("{who} is stymied, but Up lets that die be rolled again", who)
        clear(fight, who, UP)
    return reported // 2


@mypyc_attr(acyclic=True)
class Roll(Question):
    """A roll under way, which is also the question of whether to spend on it."""

    def __init__(self, who: Fighter, purpose: str, reading: Reading) -> None:
        super().__init__("spend", _SPENDS, who)
        self.roller = who
        self.purpose = purpose
        self.reading = reading
        self.rolled: i64 = 0
        self.up: i64 = 0
        self.bought: i64 = 0
        self.spent: i64 = 0

    def total(self, fight: Fight) -> i64:
        log = fight.log
        return (
            log.plus(self.rolled, "dice")
            + log.plus(self.up, "Up")
            + log.plus(self.bought, "Character Points")
        )

    def show(self, fight: Fight) -> None:
        """Put a check before the table while it can still be changed."""

    def matters(self, fight: Fight) -> bool:
        """Whether a higher total could change anything."""
        return True

    def asks(self, fight: Fight, who: Fighter) -> bool:
        # The mortally wounded still roll against dying, and may spend on it.
        return who is self.roller and who[OUT] < REMOVED

    def describe(self, fight: Fight) -> str:
        return f"{self.purpose} stands at {self.total(fight)}"

    def objection(self, fight: Fight, move: Move) -> str:
        if not move.who[CHARACTER_POINTS]:
            return "they have no character_points left"
        if self.spent >= settings(move.who).points_per_roll:
            return "this roll has had its points_per_roll"
        return "" if self.matters(fight) else "it would change nothing"

    def make(self, fight: Fight, dice: i64, stage: i64) -> None:
        self.rolled = throw(fight, self.roller, self.reading.pools, dice, self.purpose)
        self.offer_points(fight, stage)

    def offer_points(self, fight: Fight, stage: i64) -> None:
        who = self.roller
        while True:
            if who[CHARACTER_POINTS]:
                fight.merge(stage, self.purpose, self.rolled + self.up + self.bought, self.spent)
            if fight.log.listening:
                self.show(fight)
            if fight.ask(self) is None:
                return
            self.spent += 1
            fight.adjust(who, CHARACTER_POINTS, -1)
            self.bought += throw(fight, who, self.reading.extras, 1, "Character Point")


@mypyc_attr(acyclic=True)
class SkillRoll(Roll):
    """A roll that is read in Successes. `line` holds any situational modifiers."""

    def __init__(self, who: Fighter, purpose: str, used: Ability, line: Move | None) -> None:
        super().__init__(who, purpose, settings(who).tests)
        self.used = used
        self.line = line

    def total(self, fight: Fight) -> i64:
        total = super().total(fight) + fight.log.plus(self.used.test_pips, "pips")
        return total if self.line is None else total + fight.log.situational(self.line)

    def make(self, fight: Fight, dice: i64, stage: i64) -> None:
        who = self.roller
        self.rolled = throw(fight, who, self.reading.pools, dice, self.purpose)
        if who[UP] and not is_stymied(fight, who):
            clear(fight, who, UP)
            self.up = throw(fight, who, self.reading.extras, 1, "Up")
        self.offer_points(fight, stage)


@mypyc_attr(acyclic=True)
class Test(SkillRoll):
    """A roll that has a number of Successes to beat."""

    def __init__(
        self, who: Fighter, purpose: str, used: Ability, line: Move | None, target: Fighter | None
    ) -> None:
        super().__init__(who, purpose, used, line)
        self.target = target
        self.boosts: tuple[Boost, ...] = ()
        self.dice: i64 = 0  # until the pool is sized, those that powers add to it

    def stake(self, event: str) -> Stake:
        return Stake(event, self, [], [], self.purpose)

    def total(self, fight: Fight) -> i64:
        total = super().total(fight)
        return total + boosted(fight.log, self.boosts, self.target) if len(self.boosts) else total

    def to_beat(self, fight: Fight) -> i64:
        """In Successes. It explains itself as part of the total needed."""
        raise NotImplementedError

    def wins_tie(self) -> bool:
        return False

    def result_points(self, fight: Fight, total: i64) -> i64:
        rules, log = settings(self.roller), fight.log
        successes, to_beat = rules.successes(total), self.to_beat(fight)
        log.versus(rules.offset, "success_offset")
        if to_beat > 0 and self.wins_tie():
            log.versus(-rules.step, "a tie is enough")
            if successes == to_beat:
                return 1
        return max(successes - to_beat, 0)

    def show(self, fight: Fight) -> None:
        total = self.total(fight)
        outcome = OUTCOMES[min(self.result_points(fight, total), LAST_ROW)]
        fight.log.preview(self.roller, self.purpose, self.target, total, outcome)

    def resolve(self, fight: Fight, dice: i64) -> i64:
        """Roll it, and return the Result Points, which are 0 for a failure."""
        stage = fight.stage()
        self.roll_out(fight, dice, stage)
        points = self.conclude(fight)
        fight.merge(stage, "resolved", points)
        return points

    def roll_out(self, fight: Fight, dice: i64, stage: i64) -> None:
        if fight.powers is None:
            self.make(fight, dice, stage)
        else:
            self._make_with_powers(fight, fight.powers, dice, stage)

    def _make_with_powers(self, fight: Fight, powers: Powers, dice: i64, stage: i64) -> None:
        stake = self.stake(ROLLING)
        self.dice += dice
        powers.rolling(fight, stake)
        self.make(fight, self.dice, stage)
        while True:
            fight.merge(stage, "before powers", self.rolled + self.up + self.bought, self.spent)
            succeeds = self.result_points(fight, self.total(fight)) > 0
            fight.log.forget_terms()
            stake.stands(succeeds, 0 if succeeds else -1)
            if fight.log.listening:
                self.show(fight)
            if not powers.offer(fight, stake):
                return

    def conclude(self, fight: Fight) -> i64:
        total = self.total(fight)
        points = self.result_points(fight, total)
        fight.check(self.roller, self.purpose, self.target, total, OUTCOMES[min(points, LAST_ROW)])
        if fight.log.listening:
            successes = settings(self.roller).successes(total)
            what = f"{successes} Success{'' if successes == 1 else 'es'}"
            what += f", {points or 'no'} Result Point{'' if points == 1 else 's'}"
            fight.log.tell("{who} has {what}", self.roller, what=what)
        return points


@final
class Stake(Moment):
    """A test, as powers see it."""

    def __init__(
        self, event: str, test: Test, targets: list[Fighter], tags: list[str], means: str
    ) -> None:
        super().__init__(event, test.roller, targets, tags, means)
        self.test = test

    def change(
        self, fight: Fight, change: str, amount: i64, cause: str, victim: Fighter | None
    ) -> None:
        test = self.test
        if change == "modifier":
            test.boosts = (*test.boosts, Boost(amount, cause, victim))
        elif change == "dice":
            test.dice = min(test.dice + amount, MOST_DICE)
            fight.log.tell("{who}: {what}", test.roller, what=f"{amount:+}D ({cause})")
        else:
            test.up = test.bought = 0
            test.rolled = throw(fight, test.roller, test.reading.pools, test.dice, "re-roll")


@final
class DifficultyTest(Test):
    def __init__(
        self, who: Fighter, purpose: str, used: Ability, line: Move | None, difficulty: i64
    ) -> None:
        super().__init__(who, purpose, used, line, None)
        self.difficulty = difficulty

    def to_beat(self, fight: Fight) -> i64:
        if fight.log.listening:
            needed = self.difficulty * settings(self.roller).step
            fight.log.versus(needed, f"difficulty {self.difficulty}, needing")
        return self.difficulty - 1
