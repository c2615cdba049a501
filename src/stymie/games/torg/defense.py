"""Having an action to spend, and spending it on an active defense."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.conditions import clear, inflict
from stymie.core.fight import Fight
from stymie.core.moves import Move, Verb
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.turns import has_turn
from stymie.games.torg.rolls import Roll, make
from stymie.games.torg.sheet import ability
from stymie.games.torg.state import DEFENDING, DYING, GUARD, LOSE_TURN, SPENT, WAITING


def is_holding(fight: Fight, who: Fighter) -> bool:
    return who[WAITING] > 0 and not has_turn(fight, who)


def action_objection(fight: Fight, who: Fighter) -> str:
    if who[SPENT] and not who[DYING] and not is_holding(fight, who):
        return "they have already used their action"
    return ""


def spend_action(fight: Fight, who: Fighter) -> None:
    if is_holding(fight, who):
        clear(fight, who, WAITING)
    else:
        who[SPENT] = 1


@final
class _Defend(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        if move.who[DEFENDING]:
            return "they are already defending"
        if move.who[LOSE_TURN] and fight.actor is not move.who:
            return "they have lost their turn"
        return action_objection(fight, move.who)

    def perform(self, fight: Fight, move: Move) -> None:
        spend_action(fight, move.who)
        move.who[GUARD] = 0
        inflict(fight, move.who, DEFENDING)


DEFEND: Final[Verb] = _Defend(
    "defend", summary="Use the action on an active defense. Also offered when attacked."
)
_DEFENDS: Final = (DEFEND,)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Attacked(Question):
    def __init__(self, attacker: Fighter, targets: list[Fighter]) -> None:
        super().__init__("defend", _DEFENDS, targets[0] if len(targets) == 1 else None)
        self.attacker = attacker
        self.targets = targets

    def asks(self, fight: Fight, who: Fighter) -> bool:
        return not who.out and (who is self.who or who in self.targets)

    def concerns(self, fight: Fight) -> list[Fighter]:
        return self.targets

    def describe(self, fight: Fight) -> str:
        return f"{self.attacker.name} is about to roll"


@final
class DefenseRoll(Roll):
    """Wounds and Stymied do not touch it, a 1 is no Mishap, and it is at least +1 before cards."""

    def __init__(self, who: Fighter) -> None:
        super().__init__(who, "active defense", skilled=True, favored=False)
        self.can_mishap = False

    def judge(self, fight: Fight, final: bool) -> i64:
        log = fight.log
        guard = self.die_bonus(fight)
        guard += log.plus(max(1 - guard, 0), "at least +1")
        guard += log.plus(max(self.card_bonus, 1 - guard), "card")
        self.succeeds = guard > 1
        if final:
            self.roller[GUARD] = guard
            log.explain(self.roller, "active defense", None, guard)
        elif log.listening:
            log.forget_terms()
        return guard


def brace(fight: Fight, attacker: Fighter, targets: list[Fighter]) -> None:
    """Let the targets defend, and roll any active defense that has yet to be rolled."""
    attacked = Attacked(attacker, targets)
    while (move := fight.ask(attacked)) is not None:
        fight.perform(move)
    for target in targets:
        if target[DEFENDING] and not target[GUARD] and not target.out:
            make(fight, DefenseRoll(target))


def guard_of(target: Fighter) -> i64:
    return target[GUARD] if target[DEFENDING] and not target.out else 0


def defense(fight: Fight, target: Fighter, skill: i64) -> i64:
    """The DN of an attack that `skill` resists."""
    log, used = fight.log, ability(target, skill)
    passive = log.versus(used.defense, used.defense_source)
    return passive + log.versus(guard_of(target), "active defense")
