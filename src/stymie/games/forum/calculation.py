"""What the table's formulas make of one hit."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.formulas import Formula, Name, Scope
from stymie.core.moves import Move
from stymie.core.state import Fighter
from stymie.games.forum import vocabulary
from stymie.games.forum.acts import technique
from stymie.games.forum.sheet import ForumMove, settings, sheet
from stymie.games.forum.state import (
    ATTACK_STAT,
    DEFENSE,
    HALVED,
    PENDING,
    S_ATTACK,
    S_DEFENSE,
    SPEED,
)


@final
class Calculation(Scope):
    """It changes nothing in the fight."""

    def __init__(self, attacker: Fighter, used: ForumMove, target: Fighter) -> None:
        self.attacker: Final = attacker
        self.used: Final = used
        self.target: Final = target
        self.settings: Final = settings(attacker)
        self.power: i64 = used.power // 2 if attacker[PENDING] == HALVED else used.power
        self.multitasking = False
        # Situational modifiers.
        self.extra_damage: i64 = 0
        self.extra_attacker_speed: i64 = 0
        self.extra_target_speed: i64 = 0
        self.extra_defense: i64 = 0
        # The working of the latest `deal`.
        self.raw_stat_damage: i64 = -1
        self.stat_damage: i64 = 0
        self.damage: i64 = 0
        self._reacting = False

    def deal(self, defending: bool) -> i64:
        """The damage, short of a crit."""
        if self.raw_stat_damage < 0:
            self.raw_stat_damage = self.settings.stat_damage.result(self)
        self.stat_damage = self.raw_stat_damage
        if defending:
            self.stat_damage = self._reaction(self.settings.defended)
        self.damage = max(self.settings.damage.result(self) + self.extra_damage, 0)
        return self.damage

    def is_blocked(self) -> bool:
        """Whether the defense just dealt with is enough for a Multitask."""
        return (self.damage if self.settings.must_block_total else self.stat_damage) == 0

    def dodge_chance(self) -> i64:
        return self._reaction(self.settings.dodge_chance)

    def crit_chance(self) -> i64:
        return self.settings.crit_chance.result(self)

    def crit_damage(self) -> i64:
        """What a crit makes of the damage just dealt."""
        return self.settings.crit_damage.result(self)

    def value(self, name: Name) -> i64:
        if isinstance(name, vocabulary.Stat):
            return self._stat(name)
        code = name.code
        if code == vocabulary.POWER:
            return self.power
        if code == vocabulary.STAT_DAMAGE:
            return self.stat_damage
        special = self.used.special
        if code == vocabulary.MATCHING_ATTACK:
            return self.attacker[S_ATTACK if special else ATTACK_STAT]
        if code == vocabulary.MATCHING_DEFENSE:
            return self._guard(self.target[S_DEFENSE if special else DEFENSE], self.extra_defense)
        if code == vocabulary.SPECIAL:
            return int(special)
        assert code == vocabulary.DAMAGE
        return self.damage

    def _stat(self, stat: vocabulary.Stat) -> i64:
        track = stat.track
        if track is None:
            return sheet(self.target if stat.of_target else self.attacker).fixed_stats[stat.place]
        if not stat.of_target:
            if track is SPEED:
                return max(self.attacker[SPEED] + self.extra_attacker_speed, 0)
            return self.attacker[track]
        if track is SPEED:
            return self._guard(self.target[SPEED], self.extra_target_speed)
        if track is DEFENSE or track is S_DEFENSE:
            return self._guard(self.target[track], self.extra_defense)
        return self.target[track]

    def _reaction(self, formula: Formula) -> i64:
        self._reacting = True
        result = formula.result(self)
        self._reacting = False
        return result

    def _guard(self, stat: i64, extra: i64) -> i64:
        """A reaction's modifiers and halving touch only that reaction's formula."""
        if not self._reacting:
            return stat
        modified = max(stat + extra, 0)
        return modified // 2 if self.multitasking else modified


def calculation_of(blow: Move, target: Fighter) -> Calculation:
    hit = Calculation(blow.who, technique(blow), target)
    if len(blow.modifiers):
        hit.extra_damage = blow.modifier("") + blow.modifier("damage")
        hit.extra_attacker_speed = blow.modifier("speed")
    return hit
