"""The check: three dice, trouble, edges, and then Karma and Help Teammate."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.conditions import clear
from stymie.core.fight import Fight
from stymie.core.journal import Outcome
from stymie.core.moves import Move, Verb
from stymie.core.powers.moments import FAILED, ONE_REACTION, ROLLING, Boost, Moment, boosted
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.games.d616.costs import karma_objection, react, reaction_objection
from stymie.games.d616.dice import (
    DICE,
    FAILURE,
    MARVEL,
    ULTIMATE,
    M,
    best_place,
    dice_total,
    is_fantastic,
    outcome_of,
    reroll_of,
    shown,
    with_face,
)
from stymie.games.d616.sheet import (
    ABILITIES,
    MELEE,
    are_teammates,
    is_bodily,
    score,
    settings,
    sheet,
)
from stymie.games.d616.state import DEMORALIZED, FREE_M, HELD, HELPED, KARMA, PINNED

CHECK_MODIFIERS: Final = ("", "edge", "trouble")


@final
class _Edge(Verb):
    def numbers(self, fight: Fight, who: Fighter) -> list[int]:
        return [1, 2, 3]

    def objection(self, fight: Fight, move: Move) -> str:
        return "" if 1 <= move.number <= 3 else "the dice are 1, 2 (the Marvel die) and 3"


EDGE: Final[Verb] = _Edge(
    "edge",
    "NUMBER",
    summary="After a roll with an edge: re-roll die 1, 2 (the Marvel die) or 3.",
    free=True,
)
SPEND_KARMA: Final = Verb("karma", summary="After one's own roll: spend 1 Karma for an edge.")
MAKE_FANTASTIC: Final = Verb(
    "fantastic", summary="Once in the bonus round, after 6 M 6 on initiative: turn the die to M."
)
HELP_TEAMMATE: Final = Verb("help-teammate", summary="When a teammate fails a check: add an edge.")
TROUBLE: Final = Verb(
    "trouble", summary="When a foe's check succeeds against one: spend 1 Karma to give it trouble."
)
_OWN_REROLLS: Final = (EDGE, SPEND_KARMA, MAKE_FANTASTIC)
_SECOND_CHANCES: Final = (SPEND_KARMA, HELP_TEAMMATE, TROUBLE)


@mypyc_attr(acyclic=True)
class Check(Question):
    """A check under way, which is also the question of how its roller uses an edge."""

    def __init__(self, who: Fighter, purpose: str, ability: i64, line: Move | None) -> None:
        super().__init__("using an edge", _OWN_REROLLS, who)
        self.roller = who
        self.purpose = purpose
        self.ability = ability
        self.line = line  # for its situational modifiers
        self.dice: i64 = 0
        self.edges: i64 = 0  # below 0, trouble
        self.mighty: i64 = 0  # what that power adds
        self.while_out = False  # the roller has a say even if unconscious
        self.takes_karma = True
        self.forced_m = False  # by a power, before the roll
        self.paid_karma: tuple[Fighter, ...] = ()
        self.boosts: tuple[Boost, ...] = ()
        self.reactions: tuple[tuple[str, Fighter], ...] = ()  # to which trigger, and whose

    def has_reacted(self, trigger: str, who: Fighter) -> bool:
        return len(self.reactions) > 0 and (trigger, who) in self.reactions

    def note_reaction(self, trigger: str, who: Fighter) -> None:
        self.reactions = (*self.reactions, (trigger, who))

    def lowest_tn(self) -> i64:
        raise NotImplementedError

    def judge(self, fight: Fight, final: bool) -> i64:
        """Report it as it stands. Results that differ must return different numbers."""
        raise NotImplementedError

    def is_against(self, who: Fighter) -> bool:
        return False

    def targets(self) -> list[Fighter]:
        return []

    def tags(self) -> list[str]:
        """For powers that answer only some checks."""
        return [ABILITIES[self.ability]]

    def margin(self) -> i64:
        total = dice_total(self.dice) + score(self.roller, self.ability) + self.mighty
        if self.line is not None:
            total += self.line.modifier("")
        if len(self.boosts):
            total += boosted(None, self.boosts, None)
        return total - self.lowest_tn()

    def succeeds(self) -> bool:
        return outcome_of(self.dice, self.margin()).success

    def total(self, fight: Fight, target: Fighter | None = None) -> i64:
        log = fight.log
        total = log.plus(
            dice_total(self.dice), f"dice ({shown(self.dice)})" if log.listening else ""
        )
        total += log.plus(score(self.roller, self.ability), ABILITIES[self.ability])
        total += log.plus(self.mighty, "Mighty")
        if len(self.boosts):
            total += boosted(log, self.boosts, target)
        return total if self.line is None else total + log.situational(self.line)

    def report(
        self, fight: Fight, target: Fighter | None, total: i64, tn: i64, final: bool
    ) -> Outcome:
        outcome = outcome_of(self.dice, total - tn)
        if final:
            fight.check(self.roller, self.purpose, target, total, outcome)
        else:
            fight.log.preview(self.roller, self.purpose, target, total, outcome)
        return outcome

    def shift(self, fight: Fight, edges: i64, cause: str) -> None:
        """Add edges, or below 0 trouble."""
        if edges:
            self.edges += edges
            template = "{who}: +{n} edge ({what})" if edges > 0 else "{who}: +{n} trouble ({what})"
            fight.log.tell(template, self.roller, what=cause, n=max(edges, -edges))

    def karma_objection(self, who: Fighter) -> str:
        if not self.takes_karma:
            return "karma cannot be spent on this check"
        if len(self.paid_karma) and who in self.paid_karma:
            return "a check takes 1 karma from each"
        return karma_objection(who)

    def asks(self, fight: Fight, who: Fighter) -> bool:
        return who is self.roller and (fight.can_harm(who) if self.while_out else not who.out)

    def objection(self, fight: Fight, move: Move) -> str:
        if move.verb is SPEND_KARMA:
            return self.karma_objection(move.who)
        if move.verb is EDGE:
            return "" if self.edges > 0 else "they have no edge left"
        if not move.who[FREE_M]:
            return "it takes a 6 M 6 on initiative"
        return "the die already shows M" if is_fantastic(self.dice) else ""

    def describe(self, fight: Fight) -> str:
        edges = f"{self.edges} edge{'' if self.edges == 1 else 's'}"
        return f"the {self.purpose} shows {shown(self.dice)}, with {edges} to use"


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Rolled(Question):
    """The dice have settled, and anyone may yet change them."""

    def __init__(self, check: Check) -> None:
        super().__init__("changing a check", _SECOND_CHANCES, None)
        self.check = check

    def objection(self, fight: Fight, move: Move) -> str:
        check, who = self.check, move.who
        if move.verb is SPEND_KARMA:
            return check.karma_objection(who) if who is check.roller else "it is not their check"
        if move.verb is HELP_TEAMMATE:
            if not are_teammates(who, check.roller):
                return "it takes someone else who shares one of the roller's teams"
            if check.succeeds():
                return "the check has not failed"
            again = check.has_reacted(FAILED, who)
            return reaction_objection(who) or (ONE_REACTION if again else "")
        if who.side == check.roller.side or not check.is_against(who):
            return "it is not a foe's check against them"
        if check.dice == ULTIMATE:
            return "6 M 6 ignores trouble"
        return check.karma_objection(who) if check.succeeds() else "the check has failed"

    def describe(self, fight: Fight) -> str:
        check = self.check
        result = "succeeds" if check.succeeds() else "fails"
        return f"{check.roller.name}'s {check.purpose} shows {shown(check.dice)}, and {result}"


class Stake(Moment):
    """A check, as powers see it."""

    def __init__(self, event: str, check: Check) -> None:
        super().__init__(event, check.roller, check.targets(), check.tags(), check.purpose)
        self.check = check

    def has_reacted(self, who: Fighter) -> bool:
        return self.check.has_reacted(self.event, who)

    def note_reaction(self, who: Fighter) -> None:
        self.check.note_reaction(self.event, who)

    def objection(self, fight: Fight, change: str, user: Fighter) -> str:
        if change == "fantastic" and (self.check.forced_m or is_fantastic(self.check.dice)):
            return "the die already shows M"
        return ""

    def change(
        self, fight: Fight, change: str, amount: i64, cause: str, victim: Fighter | None
    ) -> None:
        check = self.check
        if change == "modifier":
            check.boosts = (*check.boosts, Boost(amount, cause, victim))
        elif change == "reroll":
            check.dice = fight.roll(check.roller, DICE, "re-roll")
        elif change == "fantastic" and check.dice:
            _turn_to_m(fight, check)
        elif change == "fantastic":
            check.forced_m = True
        elif change == "trouble" and check.dice:
            for _ in range(amount):
                _suffer_trouble(fight, check)
        else:
            check.shift(fight, amount if change == "edge" else -amount, cause)
            if check.edges < 0 and not check.dice:
                self.tags = [*self.tags, "trouble"]


def make(fight: Fight, check: Check) -> None:
    _count_own_edges(fight, check)
    stake: Stake | None = None
    if fight.powers is not None:
        stake = Stake(ROLLING, check)
        stake.tags += ["trouble"] if check.edges < 0 else []
        fight.powers.rolling(fight, stake)
    stage = fight.stage()
    check.dice = fight.roll(check.roller, DICE, check.purpose)
    while check.edges < 0:
        check.edges += 1
        _suffer_trouble(fight, check)
        fight.merge(stage, "trouble", check.dice, check.edges)
    if check.forced_m:
        _turn_to_m(fight, check)
    while _change(fight, check) or (stake is not None and _offer_powers(fight, stake)):
        fight.merge(stage, "changed", check.dice, check.edges)
    fight.merge(stage, "judged", check.judge(fight, final=True))


def _count_own_edges(fight: Fight, check: Check) -> None:
    who = check.roller
    if who[HELPED]:
        check.shift(fight, 1, "helped")
        clear(fight, who, HELPED)
    if who[DEMORALIZED]:
        check.shift(fight, -1, "demoralized")
    if who[HELD] == PINNED and is_bodily(check.ability):
        check.shift(fight, -1, "pinned")
    if check.line is not None:
        for modifier in check.line.modifiers:
            if modifier.kind in ("edge", "trouble"):
                edges = modifier.value if modifier.kind == "edge" else -modifier.value
                check.shift(fight, edges, modifier.cause or "situation")


def _change(fight: Fight, check: Check) -> bool:
    """Offer the roller its edges, and then everyone a say. Returns whether anyone spoke."""
    who = check.roller
    if fight.log.listening:
        check.judge(fight, final=False)
    has_say = check.edges > 0 or (who[FREE_M] > 0 and not is_fantastic(check.dice))
    check.passed = ()
    move = fight.ask(check) if has_say else None
    if move is None:
        window = Rolled(check)
        if has_say:
            window.decline(who)
        move = fight.ask(window)
    if move is None:
        return False

    if move.verb is EDGE:
        use_edge(fight, check, move)
    elif move.verb is MAKE_FANTASTIC:
        who[FREE_M] = 0
        _turn_to_m(fight, check)
    elif move.verb is HELP_TEAMMATE:
        react(fight, move)
        check.note_reaction(FAILED, move.who)
        check.shift(fight, 1, move.who.name)
    else:
        check.paid_karma = (*check.paid_karma, move.who)
        fight.adjust(move.who, KARMA, -1)
        if move.verb is TROUBLE:
            _suffer_trouble(fight, check)
        else:
            check.shift(fight, 1, "karma")
    return True


def _offer_powers(fight: Fight, stake: Stake) -> bool:
    assert fight.powers is not None
    stake.stands(stake.check.succeeds(), stake.check.margin())
    return fight.powers.offer(fight, stake)


def _turn_to_m(fight: Fight, check: Check) -> None:
    check.dice = with_face(check.dice, MARVEL, M)
    fight.log.tell("{who} turns the Marvel die to M", check.roller)


def use_edge(fight: Fight, check: Check, move: Move) -> None:
    check.edges -= 1
    _reroll(fight, check, move.number - 1, keep_better=True)


def _suffer_trouble(fight: Fight, check: Check) -> None:
    if check.dice != ULTIMATE:
        place = best_place(check.dice, settings(check.roller).trouble_takes_marvel)
        _reroll(fight, check, place, keep_better=False)


_PURPOSES: Final = [f"{kind} on die {die}" for kind in ("trouble", "edge") for die in (1, 2, 3)]


def _reroll(fight: Fight, check: Check, place: i64, keep_better: bool) -> None:
    if fight.log.listening:
        check.judge(fight, final=False)
    die, purpose = reroll_of(check.dice, place, keep_better), _PURPOSES[3 * keep_better + place]
    check.dice = with_face(check.dice, place, fight.roll(check.roller, die, purpose))


@final
class PlainCheck(Check):
    """An ability against one number, which may be an `opponent`'s defense."""

    def __init__(self, who: Fighter, purpose: str, ability: i64, line: Move, tn: i64) -> None:
        super().__init__(who, purpose, ability, line)
        self.mighty = sheet(who).mighty if ability == MELEE else 0
        self.tn = tn
        self.tn_source = "TN"
        self.opponent: Fighter | None = None
        self.dice_matter = False  # beyond the outcome
        self.outcome = FAILURE

    def lowest_tn(self) -> i64:
        return self.tn

    def is_against(self, who: Fighter) -> bool:
        return who is self.opponent

    def judge(self, fight: Fight, final: bool) -> i64:
        total, tn = self.total(fight), fight.log.versus(self.tn, self.tn_source)
        self.outcome = self.report(fight, self.opponent, total, tn, final)
        return self.dice if self.dice_matter and self.outcome.success else self.outcome.rank
