"""Passive and active defense, and the test that has to beat them."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.conditions import inflict
from stymie.core.fight import Fight
from stymie.core.moves import Move, Verb
from stymie.core.powers.moments import DECLARED
from stymie.core.questions import Question
from stymie.core.state import Condition, Fighter, Slot
from stymie.games.rd6.rolls import TEST_MODIFIERS, SkillRoll, Stake, Test, gather, pool_objection
from stymie.games.rd6.sheet import Ability, Weapon, settings, sheet
from stymie.games.rd6.state import (
    ATHLETICS_GUARD,
    DODGE_GUARD,
    DODGING,
    LOSE_TURN,
    OWED,
    POISED,
    RESOLUTE,
    RESOLVE_GUARD,
    USED,
)
from stymie.games.rd6.turn import action_objection, extra_actions, is_acting

FULL_DEFENSE_BONUS: Final = 2


@final
class Guard:
    """One of the three things that can be defended, and where its active defense is kept."""

    def __init__(self, name: str, place: i64, raised: Condition, value: Slot) -> None:
        self.name = name
        self.place = place
        self.raised = raised
        self.value = value

    def skill(self, who: Fighter) -> Ability:
        return sheet(who).defenses[self.place]


DODGE: Final = Guard("dodge", 0, DODGING, DODGE_GUARD)
RESOLVE: Final = Guard("resolve", 1, RESOLUTE, RESOLVE_GUARD)
ATHLETICS: Final = Guard("athletics", 2, POISED, ATHLETICS_GUARD)
GUARDS: Final = [DODGE, RESOLVE, ATHLETICS]


def passive_defense(target: Fighter, guard: Guard, in_melee: bool) -> i64:
    passive = guard.skill(target).passive
    return passive + sheet(target).parry if in_melee else passive


def defense(target: Fighter, guard: Guard, in_melee: bool) -> i64:
    """In Successes."""
    passive = passive_defense(target, guard, in_melee)
    if not target[guard.raised]:
        return passive
    active = target[guard.value]
    return active + passive if settings(target).active_adds_passive else active


def forget_lapsed_guards(who: Fighter) -> None:
    for guard in GUARDS:
        if not who[guard.raised]:
            who[guard.value] = 0


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Contest(Test):
    """A test against a fighter's defense."""

    def __init__(self, line: Move, used: Ability, guard: Guard, in_melee: bool) -> None:
        super().__init__(line.who, line.verb.name, used, line, line.target)
        self.defender = line.target
        self.guard = guard
        self.in_melee = in_melee
        self.weapon: Weapon | None = None  # with none, it is an interaction attack
        self.others: tuple[Fighter, ...] = ()  # whom a power's attack sets the same roll against

    def tags(self) -> list[str]:
        if self.weapon is None:
            return ["interaction"]
        return ["attack", "close" if self.weapon.close else "ranged"]

    def means(self) -> str:
        return self.purpose if self.weapon is None else self.weapon.name

    def stake(self, event: str) -> Stake:
        return Stake(event, self, [self.defender, *self.others], self.tags(), self.means())

    def to_beat(self, fight: Fight) -> i64:
        value = defense(self.defender, self.guard, self.in_melee)
        if fight.log.listening:
            kind = "active" if self.defender[self.guard.raised] else "passive"
            needed = (value + 1) * settings(self.roller).step
            fight.log.versus(needed, f"{kind} defense {value}, needing")
        return value

    def wins_tie(self) -> bool:
        return settings(self.roller).attacker_wins_ties


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class DefenseRoll(SkillRoll):
    def __init__(self, line: Move, guard: Guard) -> None:
        super().__init__(line.who, "active defense", guard.skill(line.who), line)
        self.guard = guard


def _raise_guard(fight: Fight, line: Move, guard: Guard, bonus: i64) -> None:
    who, log = line.who, fight.log
    stage = fight.stage()
    roll = DefenseRoll(line, guard)
    roll.make(fight, gather(fight, who, roll.used, line, is_action=True), stage)
    total = roll.total(fight)
    log.explain(who, "defense roll", None, total)
    who[guard.value] = settings(who).successes(total) + bonus
    counting = "in Successes, with +2 for a full defense" if bonus else "in Successes"
    log.tell("{who}'s active defense is {n}, {what}", who, what=counting, n=who[guard.value])
    inflict(fight, who, guard.raised)
    fight.merge(stage, "guarded")


def _guard_objection(fight: Fight, line: Move, guard: Guard) -> str:
    if line.who[guard.raised]:
        return "they are already defending against that"
    return pool_objection(fight, line, guard.skill(line.who), is_action=True)


@final
class _Defend(Verb):
    """In one's own turn it is a dodge, unless the line names a skill."""

    def __init__(self, name: str, form: str, full: bool, summary: str) -> None:
        super().__init__(name, form, summary=summary, thing_kind="skill", modifiers=TEST_MODIFIERS)
        self.full = full

    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return [guard.name for guard in GUARDS]

    def candidates(self, fight: Fight, who: Fighter) -> list[Move]:
        guards = [RESOLVE, ATHLETICS] if self.form else [DODGE]
        return [Move(self, who, who, guard.place) for guard in guards]

    def objection(self, fight: Fight, move: Move) -> str:
        who = move.who
        if not is_acting(fight, who):
            if who[LOSE_TURN]:
                return "they have lost their turn (lose-turn), so have no action to use"
            return "the action of their coming turn is already used" if who[OWED] else ""
        if self.full and (who[USED] or who[OWED] or extra_actions(who)):
            return "it takes all of a turn's actions"
        return action_objection(who) or _guard_objection(fight, move, GUARDS[move.thing])

    def perform(self, fight: Fight, move: Move) -> None:
        move.who[USED] += 1
        _raise_guard(fight, move, GUARDS[move.thing], FULL_DEFENSE_BONUS if self.full else 0)


DEFEND: Final[Verb] = _Defend(
    "defend", "", False, "Use an action to dodge. When attacked: roll the skill that resists it."
)
DEFENSES: Final[tuple[Verb, ...]] = (
    DEFEND,
    _Defend("defend with", "THING", False, "Use an action to defend with resolve or athletics."),
    _Defend("full-defense", "", True, "Use the whole turn to dodge at +2."),
    _Defend("full-defense with", "THING", True, "The same, with resolve or athletics."),
)
_REACTIONS: Final = (DEFEND,)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Attacked(Question):
    def __init__(self, contest: Contest) -> None:
        super().__init__("defend", _REACTIONS, contest.defender)
        self.contest = contest

    def objection(self, fight: Fight, move: Move) -> str:
        return _guard_objection(fight, move, self.contest.guard)

    def describe(self, fight: Fight) -> str:
        contest = self.contest
        skill = contest.guard.skill(contest.defender).name
        return f"rolling {skill} against {contest.roller.name}'s {contest.purpose}, for an action"


def declare(fight: Fight, contest: Contest) -> bool:
    """Returns whether the attack goes ahead, once powers have had their say."""
    fight.actions += 1
    if fight.powers is None:
        return True
    fight.powers.announce(fight, contest.stake(DECLARED))
    return not (contest.roller.out or fight.over)


def offer_defense(fight: Fight, contest: Contest) -> None:
    reaction = fight.ask(Attacked(contest))
    if reaction is not None:
        reaction.who[OWED] = 1
        _raise_guard(fight, reaction, contest.guard, 0)


def strike(fight: Fight, contest: Contest) -> i64:
    """Spend an action on an attack of either kind, and return its Result Points."""
    who = contest.roller
    who[USED] += 1
    if not declare(fight, contest):
        return 0
    offer_defense(fight, contest)
    points = contest.resolve(fight, gather(fight, who, contest.used, contest.line, is_action=True))
    if contest.defender.out:
        return 0
    if not points and fight.powers is not None:
        fight.powers.missed(fight, who, contest.defender, contest.tags(), contest.means())
    return points


def report_hit(fight: Fight, contest: Contest) -> None:
    """Tell the encounter's powers, once the hit has had its effect."""
    if fight.powers is not None and contest.line is not None:
        who, verb = contest.roller, contest.line.verb
        fight.powers.landed(fight, verb, who, contest.defender, contest.tags(), contest.means())
