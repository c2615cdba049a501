"""Making a roll: sizing the pool, the Wild Die, Up, Character Points and Result Points."""

from typing import Final, cast, final

from mypy_extensions import i64

from stymie.core.combat.checks import Aim, Check, Method, new_check, total_of
from stymie.core.combat.reactions import Prompt, Reaction, as_check
from stymie.core.combat.rolling import make_check
from stymie.core.dice import MOST_DICE
from stymie.core.events import Event
from stymie.core.fight import Fight
from stymie.core.journal import Outcome
from stymie.core.moves import Modifier, Move, Technique, Verb
from stymie.core.schema import as_key
from stymie.core.state import OUT, REMOVED, Fighter
from stymie.core.words import suggestion
from stymie.games.rd6.dice import EXPLODES, REPORTED, STOPS, Pools
from stymie.games.rd6.sheet import Ability, Reading, ability, settings
from stymie.games.rd6.skills import ABILITIES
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
_DONE_SPENDING: Final = 1  # a roll's flag


def is_stymied(fight: Fight, who: Fighter) -> bool:
    return who[STYMIED] > 0 and is_acting(fight, who)


def is_untrained(fight: Fight, who: Fighter) -> bool:
    return who[UNTRAINED] > 0 and (is_acting(fight, who) or settings(who).untrained_once)


def _is_for_damage(modifier: Modifier) -> bool:
    return modifier.cause.casefold().partition(" ")[0] == "damage"


def line_dice(fight: Fight, line: Move, for_damage: bool) -> i64:
    """The `+1D` modifiers of a line, or its `+1D damage` ones."""
    dice: i64 = 0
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
    dice += log.plus(-who[WOUNDS], "Wounds")
    return dice if line is None else dice + line_dice(fight, line, for_damage=False)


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
        fight.clear(who, UP)
    return reported // 2


class Rolling(Method):
    """Any roll of a `pool`. Once it is seen, Character Points can buy more dice."""

    def reading(self, who: Fighter) -> Reading:
        return settings(who).sums

    def matters(self, fight: Fight, roll: Check) -> bool:
        """Whether a higher total could change anything."""
        return True

    def describe(self, fight: Fight, roll: Check) -> str:
        return f"{roll.purpose} stands at {total_of(fight, roll, roll.first_aim)}"

    def roll(self, fight: Fight, check: Check) -> None:
        who = check.doer
        check.dice = throw(fight, who, self.reading(who).pools, check.pool, check.purpose)

    def revise(self, fight: Fight, check: Check) -> bool:
        if not check.has(_DONE_SPENDING) and SPENDING.offer(fight, check, check.doer):
            return True
        check.flags = _DONE_SPENDING
        return False

    def add_wild_die(self, fight: Fight, roll: Check, purpose: str, cause: str) -> None:
        who = roll.doer
        roll.add_dice(fight.log, throw(fight, who, self.reading(who).extras, 1, purpose), cause)

    def total(self, fight: Fight, check: Check, aim: Aim) -> i64:
        return check.dice_terms(fight.log, "dice")


def _method(event: Event) -> Rolling:
    return cast(Rolling, as_check(event).method)


@final
class _Spend(Reaction):
    def objection_at(self, fight: Fight, event: Event, move: Move) -> str:
        if not move.who[CHARACTER_POINTS]:
            return "they have no character_points left"
        if event.times_said(self, move.who) >= settings(move.who).points_per_roll:
            return "this roll has had its points_per_roll"
        return "" if _method(event).matters(fight, as_check(event)) else "it would change nothing"

    def react(self, fight: Fight, event: Event, move: Move) -> None:
        fight.adjust(move.who, CHARACTER_POINTS, -1)
        _method(event).add_wild_die(fight, as_check(event), "Character Point", "Character Points")


@final
class _Spending(Prompt):
    def could_be_answered(self, fight: Fight, event: Event) -> bool:
        return event.doer[CHARACTER_POINTS] > 0

    def asks(self, fight: Fight, event: Event, who: Fighter) -> bool:
        return who[OUT] < REMOVED  # the mortally wounded still roll against dying

    def describe(self, fight: Fight, event: Event) -> str:
        return _method(event).describe(fight, as_check(event))


SPEND: Final[Verb] = _Spend(
    "spend", summary="After a roll: a Character Point buys another Wild Die."
)
SPENDING: Final[Prompt] = _Spending("spend", (SPEND,))


class Testing(Rolling):
    """A roll that is read in Successes, against a difficulty."""

    def __init__(self, is_action: bool) -> None:
        super().__init__()
        self.is_action = is_action
        self.changes = ("dice",)
        self.line_modifiers = TEST_MODIFIERS

    def skill_mistake(self, name: str) -> str:
        return "" if as_key(name) in ABILITIES else f"is not a skill. {suggestion(name, ABILITIES)}"

    def skill(self, who: Fighter, name: str) -> Technique:
        return ability(who, ABILITIES.index(as_key(name)))

    def skill_objection(self, fight: Fight, line: Move, technique: Technique) -> str:
        return pool_objection(fight, line, self.ability(line.who, technique), self.is_action)

    def ability(self, who: Fighter, technique: Technique) -> Ability:
        return cast(Ability, technique)

    def reading(self, who: Fighter) -> Reading:
        return settings(who).tests

    def prepare(self, fight: Fight, check: Check) -> None:
        who, used = check.doer, self.ability(check.doer, check.first_aim.technique)
        dice = pool(fight, who, used, check.first_aim.line, self.is_action)
        if fight.log.listening:
            fight.log.explain(who, f"{used.name} dice", None, dice)
        if settings(who).untrained_once:
            fight.clear(who, UNTRAINED)
        check.pool += dice

    def change(self, fight: Fight, check: Check, kind: str, amount: i64, cause: str) -> None:
        check.pool = min(check.pool + amount, MOST_DICE)
        fight.log.tell("{who}: {what}", check.doer, what=f"{amount:+}D ({cause})")

    def roll(self, fight: Fight, check: Check) -> None:
        super().roll(fight, check)
        who = check.doer
        if who[UP] and not is_stymied(fight, who):
            fight.clear(who, UP)
            self.add_wild_die(fight, check, "Up", "Up")

    def reroll(self, fight: Fight, check: Check) -> None:
        who = check.doer
        check.set_dice(throw(fight, who, self.reading(who).pools, check.pool, "re-roll"))

    def total(self, fight: Fight, check: Check, aim: Aim) -> i64:
        pips = self.ability(check.doer, aim.technique).test_pips
        return check.dice_terms(fight.log, "dice") + fight.log.plus(pips, "pips")

    def to_beat(self, aim: Aim) -> i64:
        """In Successes."""
        return aim.difficulty - 1

    def wins_tie(self, who: Fighter) -> bool:
        return False

    def why_needed(self, aim: Aim) -> str:
        return f"difficulty {aim.difficulty}, needing"

    def needed(self, fight: Fight, check: Check, aim: Aim) -> i64:
        rules, log, to_beat = settings(check.doer), fight.log, self.to_beat(aim)
        tie = rules.step * i64(to_beat > 0 and self.wins_tie(check.doer))
        return (
            log.versus((to_beat + 1) * rules.step, self.why_needed(aim) if log.listening else "")
            + log.versus(rules.offset, "success_offset")
            + log.versus(-tie, "a tie is enough")
        )

    def result_points(self, check: Check, aim: Aim, total: i64) -> i64:
        successes, to_beat = settings(check.doer).successes(total), self.to_beat(aim)
        if successes == to_beat and to_beat > 0 and self.wins_tie(check.doer):
            return 1
        return max(successes - to_beat, 0)

    def grade(self, check: Check, aim: Aim, total: i64, margin: i64) -> Outcome:
        return OUTCOMES[min(self.result_points(check, aim, total), LAST_ROW)]

    def conclude(self, fight: Fight, check: Check, aim: Aim, total: i64, margin: i64) -> i64:
        """The Result Points, which may be more than the outcome shows."""
        points = aim.outcome.rank
        if points == LAST_ROW:
            points = self.result_points(check, aim, total)
        if fight.log.listening:
            successes = settings(check.doer).successes(total)
            what = f"{successes} Success{'' if successes == 1 else 'es'}"
            what += f", {points or 'no'} Result Point{'' if points == 1 else 's'}"
            fight.log.tell("{who} has {what}", check.doer, what=what)
        return points

    def degree(self, outcome: Outcome) -> i64:
        return outcome.rank


ACTION_TEST: Final = Testing(is_action=True)
FREE_TEST: Final = Testing(is_action=False)


def passes(
    fight: Fight, method: Testing, line: Move, purpose: str, used: Ability, difficulty: i64
) -> bool:
    test = new_check(fight, method, line.who, purpose, used, difficulty, line)
    return make_check(fight, test).success
