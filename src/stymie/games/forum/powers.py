"""What the forum game offers to an encounter's powers, which here are moves and abilities."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.fight import Fight
from stymie.core.moves import Move, Verb
from stymie.core.powers.host import Host, PowerAttack, Support
from stymie.core.powers.moments import DAMAGE, DECLARED, HIT, MISSED, TRACK_CHANGES
from stymie.core.state import Fighter, Track
from stymie.games.forum.acts import TOO_FEW_ACTS, Blow, can_attack, reach_objection
from stymie.games.forum.attacks import ATTACK, resolve
from stymie.games.forum.schema import MoveSpec, PowerAttackSpec
from stymie.games.forum.sheet import Technique, settings, sheet
from stymie.games.forum.state import ACTS, HP, PENDING, WHOLE

_KINDS: Final = ("attack", "physical", "special")
_MOMENTS: Final = frozendict(
    {
        DECLARED: Support((), _KINDS),
        HIT: Support((), (*_KINDS, "crit")),
        MISSED: Support((), _KINDS),
        DAMAGE: Support(TRACK_CHANGES, _KINDS),
    }
)


@final
class ForumAttack(PowerAttack):
    def __init__(self, power: Verb, title: str, spec: PowerAttackSpec, reach: int | None) -> None:
        super().__init__(ATTACK.modifiers)
        self.power = power
        self.move = MoveSpec(name=title, power=spec.power, special=spec.special, reach=reach)
        self._by_reach: dict[int, Blow] = {}  # the table's usual reach, which is a setting

    def _blow(self, fight: Fight, move: Move) -> Move:
        usual: int = fight.rules.reach
        if usual not in self._by_reach:
            verb = self._by_reach[usual] = Blow(self.power.name, "", "")
            verb.power, verb.technique = self.power, Technique(self.move, fight.rules)
        blow = Move(self._by_reach[usual], move.who, move.target)
        blow.more_targets, blow.modifiers = move.more_targets, move.modifiers
        return blow

    def objection(self, fight: Fight, move: Move, target: Fighter) -> str:
        return reach_objection(fight, self._blow(fight, move), target)

    def perform(self, fight: Fight, move: Move) -> None:
        move.who[PENDING] = WHOLE
        resolve(fight, [self._blow(fight, move)])

    def punch(self, who: Fighter, target: Fighter) -> float:
        return float(self.move.power) / float(max(sheet(who).top_power, 1))

    def chance(self, who: Fighter, target: Fighter) -> float:
        return 0.8


@final
class ForumHost(Host):
    """A power never attacks out of turn, because that is what an Interrupt is."""

    def __init__(self) -> None:
        super().__init__(_MOMENTS, attack_model=PowerAttackSpec, has_actions=True)

    def attack(
        self, power: Verb, title: str, spec: PowerAttackSpec, reach: int | None
    ) -> PowerAttack:
        return ForumAttack(power, title, spec, reach)

    def action_objection(self, fight: Fight, who: Fighter) -> str:
        return "" if can_attack(who) else TOO_FEW_ACTS

    def spend_action(self, fight: Fight, who: Fighter) -> None:
        fight.adjust(who, ACTS, -settings(who).attack_cost)

    def affordable(self, fight: Fight, who: Fighter, track: Track) -> i64:
        return who[track] - int(track is HP)
