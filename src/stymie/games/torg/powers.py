"""What Torg offers to an encounter's powers, which here are perks, spells and miracles."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.fight import Fight
from stymie.core.grid import within
from stymie.core.moves import Move, Verb
from stymie.core.powers.host import Host, PowerAttack, Support
from stymie.core.powers.moments import (
    DAMAGE,
    DAMAGE_CHANGES,
    DECLARED,
    FAILED,
    HIT,
    MISSED,
    MOVING,
    ROLLING,
    SUCCEEDED,
)
from stymie.core.state import Fighter, Track
from stymie.games.torg.attacks import ATTACK, Attack, Attempt, carry_out
from stymie.games.torg.defense import action_objection, spend_action
from stymie.games.torg.harm import land
from stymie.games.torg.schema import PowerAttackSpec
from stymie.games.torg.sheet import Weapon, ability, sheet
from stymie.games.torg.skills import ABILITIES
from stymie.games.torg.state import SHOCK, WOUNDS

_POINT: Final = 0.12  # about what 1 more skill or damage adds to an attack's worth

_KINDS: Final = ("attack", "close", "ranged", "interaction")
_AFTER: Final = Support(("modifier", "reroll"), _KINDS)
_MOMENTS: Final = frozendict(
    {
        DECLARED: Support(("modifier", "redirect"), _KINDS),
        ROLLING: Support(("modifier",), _KINDS),
        FAILED: _AFTER,
        SUCCEEDED: _AFTER,
        HIT: Support((), (*_KINDS, "good", "outstanding")),
        MISSED: Support((), _KINDS),
        DAMAGE: Support(DAMAGE_CHANGES, ("attack", "close", "ranged")),
        MOVING: Support(),
    }
)


def _rating(who: Fighter, weapon: Weapon) -> int:
    return ability(who, weapon.skill).value + weapon.damage + weapon.piercing


@final
class TorgAttack(PowerAttack):
    def __init__(self, power: Verb, title: str, spec: PowerAttackSpec, reach: int | None) -> None:
        super().__init__(ATTACK.modifiers)
        self.power = power
        self.title = title
        self.spec = spec
        self.reach = reach
        self._by_strength: dict[int, Attack] = {}

    def _verb(self, who: Fighter) -> Attack:
        strength = sheet(who).strength
        if strength not in self._by_strength:
            spec, verb = self.spec, Attack(self.title, "")
            verb.power = self.power
            if spec.against is not None:
                verb.resisted = ABILITIES.index(spec.against)
            if spec.skill is not None:
                damage = int(spec.damage or 0) + (strength if isinstance(spec.damage, str) else 0)
                verb.weapon = Weapon(self.title, spec.skill, damage, spec.piercing)
                verb.harmless = spec.damage is None
            self._by_strength[strength] = verb
        return self._by_strength[strength]

    def _line(self, fight: Fight, move: Move, target: Fighter) -> Move:
        verb = self._verb(move.who)
        line = Move(verb, move.who, target)
        line.modifiers = move.modifiers
        for thing in range(len(sheet(move.who).weapons)):
            line.thing = thing
            if not verb.own_objection(fight, line, target):
                break
        return line

    def objection(self, fight: Fight, move: Move, target: Fighter) -> str:
        if self.reach is not None and not within(fight, move.who, target, self.reach):
            return "the target is past its range"
        verb, line = (
            self._verb(move.who),
            self._line(fight, move, move.target if len(move.more_targets) else target),
        )
        if ability(target, verb.resisted_by(fight, line, target)).immune:
            return "the target is immune to it"
        return ability(move.who, verb.skill(line)).objection or verb.own_objection(
            fight, line, target
        )

    def perform(self, fight: Fight, move: Move) -> None:
        line = self._line(fight, move, move.target)
        line.more_targets = move.more_targets
        carry_out(fight, Attempt(line, held=False))

    def punch(self, who: Fighter, target: Fighter) -> float:
        verb = self._verb(who)
        if verb.weapon is None or verb.harmless:
            return float(not verb.harmless)
        usual = max([_rating(who, weapon) for weapon in sheet(who).weapons])
        return max(1.0 + _POINT * (_rating(who, verb.weapon) - usual), 0.0)


@final
class TorgHost(Host):
    def __init__(self) -> None:
        super().__init__(
            _MOMENTS,
            attack_model=PowerAttackSpec,
            has_actions=True,
            counterattacks=True,
            rising=(SHOCK, WOUNDS),
        )

    def attack(
        self, power: Verb, title: str, spec: PowerAttackSpec, reach: int | None
    ) -> PowerAttack:
        return TorgAttack(power, title, spec, reach)

    def action_objection(self, fight: Fight, who: Fighter) -> str:
        return action_objection(fight, who)

    def spend_action(self, fight: Fight, who: Fighter) -> None:
        spend_action(fight, who)

    def adjusted(self, fight: Fight, who: Fighter, track: Track, change: i64) -> None:
        if track in self.rising and change < 0:
            super().adjusted(fight, who, track, change)
        else:
            land(fight, who, 0, 0)  # only healing can wake anyone
