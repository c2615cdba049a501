"""What d616 offers to an encounter's powers."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.conditions import clear
from stymie.core.fight import Fight
from stymie.core.moves import Move, Verb
from stymie.core.powers.host import Host, PowerAttack, Support
from stymie.core.powers.moments import (
    DAMAGE,
    DECLARED,
    FAILED,
    GRABBING,
    HIT,
    MISSED,
    MOVING,
    ROLLING,
    SUCCEEDED,
    TRACK_CHANGES,
)
from stymie.core.state import Condition, Fighter, Track
from stymie.games.d616.attack import ATTACK_MODIFIERS, Attack, defense_against
from stymie.games.d616.costs import ability_objection, action_objection, line_objection
from stymie.games.d616.dice import DICE, dice_total, outcome_of
from stymie.games.d616.escapes import seize
from stymie.games.d616.harm import fall_if_due, multiplier
from stymie.games.d616.movement import relocate, stuck_objection
from stymie.games.d616.schema import PowerAttackSpec, ShotSpec, StrikeSpec
from stymie.games.d616.sheet import ABILITIES, Method, score, sheet
from stymie.games.d616.state import ACTION, BLEEDING, FOCUS, HEALTH, HELD, REACTIONS, SPENT, STUNNED
from stymie.games.d616.strikes import distance_objection, resolve

_FOCUS_PER_RANK: Final = 5  # the most that one cost can take
_FACTORS: Final = frozendict(none=0, half=1, regular=1, double=2)
_USUAL_DIE: Final = 4.5  # the Marvel die of a hit, roughly

_KINDS: Final = ("attack", "close", "ranged", *ABILITIES, *[f"against-{it}" for it in ABILITIES])
_BEFORE: Final = ("modifier", "edge", "trouble", "fantastic")
_AFTER: Final = Support((*_BEFORE, "reroll"), _KINDS)
_MOMENTS: Final = frozendict(
    {
        DECLARED: Support((*_BEFORE, "redirect"), _KINDS),
        ROLLING: Support(_BEFORE, (*_KINDS, "trouble")),
        FAILED: _AFTER,
        SUCCEEDED: _AFTER,
        HIT: Support((), (*_KINDS, "fantastic", "damaging")),
        MISSED: Support((), _KINDS),
        DAMAGE: Support(
            (*TRACK_CHANGES, "reduction"), (*_KINDS, "health", "focus", "past-reduction")
        ),
        GRABBING: Support((), ("pinned",)),
        MOVING: Support(),
    }
)


def _chance_of(need: int) -> float:
    spread = DICE.spread()
    pairs = zip(spread.totals, spread.chances, strict=True)
    return sum([p for dice, p in pairs if outcome_of(dice, dice_total(dice) - need).success])


_CHANCES: Final = [_chance_of(need) for need in range(20)]


def _chance(who: Fighter, method: Method, target: Fighter) -> float:
    need = defense_against(method, target) - score(who, method.ability)
    return _CHANCES[min(max(need, 0), len(_CHANCES) - 1)]


def _harm(who: Fighter, method: Method, target: Fighter) -> float:
    """Roughly what share of all that `target` has left it can expect to take."""
    times = multiplier(who, method, target)
    regular = _USUAL_DIE * float(times) + float(score(who, method.ability)) if times > 0 else 0.0
    dealt = regular * float(method.factor) / (2.0 if method.halved else 1.0)
    left = target[HEALTH] if method.harms is HEALTH else target[FOCUS] + sheet(target).focus
    return _chance(who, method, target) * min(max(dealt, 0.0) / float(max(left, 1)), 1.0)


@final
class D616Attack(PowerAttack):
    def __init__(self, title: str, spec: PowerAttackSpec, reach: int | None) -> None:
        super().__init__(ATTACK_MODIFIERS)
        ability = spec.ability or ("melee" if reach is None else "agility")
        keys = {"ability": ability, "defense": spec.defense or ability}
        keys |= spec.model_dump(include={"multiplier", "harms"})
        if reach is None:
            method = Method(title, StrikeSpec.model_validate(keys))
        else:
            method = Method(title, ShotSpec.model_validate({**keys, "range": reach}))
        method.factor = _FACTORS[spec.damage]
        method.fantastic_factor = method.factor + int(spec.fantastic_doubles)
        method.halved = spec.damage == "half"
        self.method = method

    def objection(self, fight: Fight, move: Move, target: Fighter) -> str:
        return (
            ability_objection(move.who, self.method.ability)
            or distance_objection(fight, move.who, self.method, target)
            or line_objection(move)
        )

    def perform(self, fight: Fight, move: Move) -> None:
        resolve(fight, Attack(move, self.method, move.target))

    def punch(self, who: Fighter, target: Fighter) -> float:
        usual = _harm(who, sheet(who).strike, target)
        if sheet(who).shot.range:
            usual = max(usual, _harm(who, sheet(who).shot, target))
        return _harm(who, self.method, target) / max(usual, 0.01)

    def chance(self, who: Fighter, target: Fighter) -> float:
        return _chance(who, self.method, target)


@final
class D616Host(Host):
    def __init__(self) -> None:
        super().__init__(
            _MOMENTS,
            attack_model=PowerAttackSpec,
            has_actions=True,
            counterattacks=True,
            reactions=REACTIONS,
        )

    def attack(
        self, power: Verb, title: str, spec: PowerAttackSpec, reach: int | None
    ) -> PowerAttack:
        return D616Attack(title, spec, reach)

    def impediment(self, who: Fighter) -> str:
        return "they are stunned" if who[STUNNED] else ""

    def action_objection(self, fight: Fight, who: Fighter) -> str:
        return action_objection(who)

    def spend_action(self, fight: Fight, who: Fighter) -> None:
        who[ACTION] = SPENT

    def affordable(self, fight: Fight, who: Fighter, track: Track) -> i64:
        if track is FOCUS:
            return min(who[FOCUS] - 1, _FOCUS_PER_RANK * sheet(who).rank)
        return who[track] - int(track is HEALTH)

    def adjusted(self, fight: Fight, who: Fighter, track: Track, change: i64) -> None:
        if change <= 0:
            fall_if_due(fight, who)  # harm wakes nobody, whatever Health they have
            return
        if track is HEALTH:
            clear(fight, who, BLEEDING)
        super().adjusted(fight, who, track, change)

    def stuck_objection(self, fight: Fight, who: Fighter) -> str:
        return stuck_objection(fight, who)

    def relocate(self, fight: Fight, who: Fighter, x: i64, y: i64) -> None:
        relocate(fight, who, (x, y))

    def impose(
        self, fight: Fight, by: Fighter, who: Fighter, condition: Condition, level: i64, until: i64
    ) -> None:
        if condition is HELD and who.out:
            return
        if condition is HELD and by is not who and not by.out:
            seize(fight, by, who, level, until)
        else:
            super().impose(fight, by, who, condition, level, until)
