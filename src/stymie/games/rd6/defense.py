"""Passive and active defense, and the test that has to beat them."""

from typing import Final, cast, final

from mypy_extensions import i64

from stymie.core.combat.checks import Aim, Check
from stymie.core.combat.moments import TARGETED
from stymie.core.combat.reactions import Prompt, Reaction, as_check
from stymie.core.combat.rolling import make_roll
from stymie.core.conditions import inflict
from stymie.core.events import Event
from stymie.core.fight import Fight
from stymie.core.moves import Move, Technique, Verb
from stymie.core.state import Condition, Fighter, Slot
from stymie.games.rd6.rolls import ACTION_TEST, TEST_MODIFIERS, Testing, pool_objection
from stymie.games.rd6.sheet import Ability, Offense, ability, settings, sheet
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
        self.raised: Final = raised
        self.value: Final = value

    def skill(self, who: Fighter) -> Ability:
        return cast(Ability, sheet(who).defenses[self.place])


DODGE: Final = Guard("dodge", 0, DODGING, DODGE_GUARD)
RESOLVE: Final = Guard("resolve", 1, RESOLUTE, RESOLVE_GUARD)
ATHLETICS: Final = Guard("athletics", 2, POISED, ATHLETICS_GUARD)
GUARDS: Final = [DODGE, RESOLVE, ATHLETICS]


def passive_defense(target: Fighter, guard: Guard, in_melee: bool) -> i64:
    passive = sheet(target).passive_defenses[guard.place]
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


def guard_against(aim: Aim) -> Guard:
    return GUARDS[cast(Offense, aim.technique).guard]


def defense_against(aim: Aim, who: Fighter) -> i64:
    guard = guard_against(aim)
    return defense(who, guard, cast(Offense, aim.technique).close and guard is DODGE)


@final
class Contest(Testing):
    """A test against a fighter's defense."""

    def ability(self, who: Fighter, technique: Technique) -> Ability:
        return ability(who, cast(Offense, technique).used)

    def to_beat(self, aim: Aim) -> i64:
        return defense_against(aim, aim.defender)

    def wins_tie(self, who: Fighter) -> bool:
        return settings(who).attacker_wins_ties

    def why_needed(self, aim: Aim) -> str:
        kind = "active" if aim.defender[guard_against(aim).raised] else "passive"
        return f"{kind} defense {self.to_beat(aim)}, needing"


def _raise_guard(fight: Fight, line: Move, guard: Guard, bonus: i64) -> None:
    who = line.who
    aim = Aim(line, guard.skill(who), who, "defense roll")
    total = make_roll(fight, Check(ACTION_TEST, who, "active defense", aim))
    who[guard.value] = settings(who).successes(total) + bonus
    counting = "in Successes, with +2 for a full defense" if bonus else "in Successes"
    fight.log.tell("{who}'s active defense is {n}, {what}", who, what=counting, n=who[guard.value])
    inflict(fight, who, guard.raised)


def _guard_objection(fight: Fight, line: Move, guard: Guard) -> str:
    if line.who[guard.raised]:
        return "they are already defending against that"
    return pool_objection(fight, line, guard.skill(line.who), is_action=True)


@final
class _Defend(Reaction):
    """In one's own turn it is a dodge, unless the line names a skill."""

    def __init__(self, name: str, form: str, full: bool, summary: str) -> None:
        super().__init__(name, form, summary=summary, thing_kind="skill", modifiers=TEST_MODIFIERS)
        self.full = full

    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return [guard.name for guard in GUARDS]

    def listed_things(self, fight: Fight, who: Fighter) -> list[int]:
        return [RESOLVE.place, ATHLETICS.place] if self.form else [DODGE.place]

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

    def objection_at(self, fight: Fight, event: Event, move: Move) -> str:
        guard = guard_against(as_check(event).first_aim)
        return _guard_objection(fight, move, guard) or self.objection(fight, move)

    def react(self, fight: Fight, event: Event, move: Move) -> None:
        move.who[OWED] = 1
        _raise_guard(fight, move, guard_against(as_check(event).first_aim), 0)


DEFEND: Final[Verb] = _Defend(
    "defend", "", False, "Use an action to dodge. When attacked: roll the skill that resists it."
)
DEFENSES: Final[tuple[Verb, ...]] = (
    DEFEND,
    _Defend("defend with", "THING", False, "Use an action to defend with resolve or athletics."),
    _Defend("full-defense", "", True, "Use the whole turn to dodge at +2."),
    _Defend("full-defense with", "THING", True, "The same, with resolve or athletics."),
)


@final
class _Defending(Prompt):
    def could_be_answered(self, fight: Fight, event: Event) -> bool:
        for aim in as_check(event).aims:
            if not aim.target[OWED] or is_acting(fight, aim.target):
                return True
        return False

    def describe_to(self, fight: Fight, event: Event, who: Fighter) -> str:
        attack = as_check(event)
        skill = guard_against(attack.first_aim).skill(who).name
        return f"rolling {skill} against {attack.doer.name}'s {attack.purpose}, for an action"

    def handle(self, fight: Fight, event: Event) -> bool:
        for aim in as_check(event).aims:
            self.offer_to_all(fight, event, aim.target)
        return False


DEFENDING: Final = _Defending("defend", (DEFEND,), TARGETED)
