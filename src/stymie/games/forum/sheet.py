"""All that never changes about a fighter, with the table's settings baked in."""

from typing import Final, cast, final

from mypy_extensions import i64

from stymie.core.formulas import Formula
from stymie.core.moves import Technique
from stymie.core.state import ATTACK_TAG, Fighter
from stymie.games.forum.schema import ForumFighter, ForumRules, MoveSpec
from stymie.games.forum.state import PHYSICAL_TAG, SPECIAL_TAG
from stymie.games.forum.vocabulary import read_formula


@final
class Settings:
    def __init__(self, rules: ForumRules) -> None:
        self.interrupter_wins_ties: Final = rules.speed_ties == "interrupter"
        self.speeds_hidden: Final = rules.speeds_hidden
        self.must_block_total: Final = rules.multitask_blocks == "total"
        self.typed: Final = rules.results == "typed"
        self.acts: Final[i64] = rules.acts
        self.attack_cost: Final[i64] = rules.attack_cost
        self.pull_punch_cost: Final[i64] = rules.pull_punch_cost
        self.position_cost: Final[i64] = rules.position_cost
        self.reach: Final = rules.reach
        self.stride: Final[i64] = rules.stride
        self.flinch_at: Final[i64] = rules.flinch_at
        self.stat_damage: Final = _formula(rules, "stat_damage")
        self.defended: Final = _formula(rules, "defended")
        self.damage: Final = _formula(rules, "damage")
        self.dodge_chance: Final = _formula(rules, "dodge_chance")
        self.crit_chance: Final = _formula(rules, "crit_chance")
        self.crit_damage: Final = _formula(rules, "crit_damage")


def _formula(rules: ForumRules, name: str) -> Formula:
    return read_formula(name, getattr(rules, name), rules.stats)


@final
class ForumMove(Technique):
    """One of a fighter's `moves`. In the core, a `Move` is a line that someone says."""

    def __init__(self, spec: MoveSpec, usual_reach: int) -> None:
        super().__init__(spec.name, ATTACK_TAG | (SPECIAL_TAG if spec.special else PHYSICAL_TAG))
        self.power: Final[i64] = spec.power
        self.special: Final = spec.special
        self.area: Final = spec.area
        self.range = spec.reach or usual_reach


@final
class Sheet:
    def __init__(self, spec: ForumFighter, rules: ForumRules) -> None:
        self.spec: Final = spec
        self.settings: Final = Settings(rules)
        self.no_flinch: Final = spec.no_flinch
        self.group: Final = spec.group or spec.side
        self.techniques: Final = [ForumMove(move, rules.reach) for move in spec.moves]
        self.stats: Final = {name: spec.stats.get(name, it) for name, it in rules.stats.items()}
        self.fixed_stats: Final = [
            spec.hp,
            *self.stats.values(),
        ]  # max_hp, and then the table's own


def sheet(who: Fighter) -> Sheet:
    return cast(Sheet, who.sheet)


def settings(who: Fighter) -> Settings:
    return sheet(who).settings
