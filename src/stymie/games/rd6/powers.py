"""What Rd6 offers to an encounter's powers."""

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
from stymie.games.rd6.attacks import ATTACK, REACH, wound
from stymie.games.rd6.defense import (
    DODGE,
    GUARDS,
    Contest,
    declare,
    defense,
    offer_defense,
    report_hit,
)
from stymie.games.rd6.rolls import gather, pool_objection
from stymie.games.rd6.schema import PowerAttackSpec, WeaponSpec
from stymie.games.rd6.sheet import Ability, Weapon, sheet
from stymie.games.rd6.skills import ABILITIES, CLOSE_SKILLS
from stymie.games.rd6.state import USED, WOUNDS
from stymie.games.rd6.turn import action_objection

_DIE: Final = 0.2  # about what one more die adds to an attack's worth

_KINDS: Final = ("attack", "close", "ranged", "interaction")
_BEFORE: Final = Support(("modifier", "dice"), _KINDS)
_AFTER: Final = Support(("modifier", "reroll"), _KINDS)
_MOMENTS: Final = frozendict(
    {
        DECLARED: _BEFORE,
        ROLLING: _BEFORE,
        FAILED: _AFTER,
        SUCCEEDED: _AFTER,
        HIT: Support((), _KINDS),
        MISSED: Support((), _KINDS),
        DAMAGE: Support(DAMAGE_CHANGES, ("attack", "close", "ranged")),
        MOVING: Support(),
    }
)


def _rating(weapon: Weapon) -> int:
    return weapon.skill.dice + weapon.skill.ranks + weapon.dice + weapon.strength_dice


@final
class Rd6Attack(PowerAttack):
    """One roll, which is set against the defense of each target."""

    def __init__(self, title: str, spec: PowerAttackSpec, reach: int | None) -> None:
        super().__init__(ATTACK.modifiers)
        self.guard = next(guard for guard in GUARDS if guard.name == spec.against)
        self.skill: i64 = -1 if spec.skill is None else ABILITIES.index(spec.skill)
        self.reach = reach
        self.weapon: WeaponSpec | None = None
        if spec.damage is not None:
            kind = spec.skill if spec.skill in CLOSE_SKILLS else "shooting"
            self.weapon = WeaponSpec.model_validate(
                {"name": title, "skill": kind, "damage": spec.damage}
            )

    def _own_weapon(self, who: Fighter) -> Weapon | None:
        if self.weapon is None:
            return None
        return Weapon(self.weapon, sheet(who).abilities[self.skill], sheet(who).strength)

    def _means(self, fight: Fight, who: Fighter, target: Fighter) -> tuple[Ability, Weapon | None]:
        if self.skill >= 0:
            return sheet(who).abilities[self.skill], self._own_weapon(who)
        near, weapons = within(fight, who, target, REACH), sheet(who).weapons
        usable = [each for each in weapons if near or not each.close]
        weapon = usable[0] if usable else weapons[0]
        return weapon.skill, weapon

    def objection(self, fight: Fight, move: Move, target: Fighter) -> str:
        used, weapon = self._means(fight, move.who, target)
        if self.reach is not None and not within(fight, move.who, target, self.reach):
            return "the target is past its range"
        if weapon is not None and weapon.close and not within(fight, move.who, target, REACH):
            return "the target is out of reach"
        return pool_objection(fight, move, used, is_action=True)

    def _contest(self, fight: Fight, move: Move, target: Fighter) -> Contest:
        used, weapon = self._means(fight, move.who, move.target)
        line = Move(move.verb, move.who, target)
        line.modifiers = move.modifiers
        in_melee = weapon is not None and weapon.close and self.guard is DODGE
        contest = Contest(line, used, self.guard, in_melee)
        contest.weapon = weapon
        return contest

    def perform(self, fight: Fight, move: Move) -> None:
        # The roll succeeds if it beats anyone, so it is made against the easiest.
        targets = sorted(move.targets(), key=lambda it: int(defense(it, self.guard, False)))
        contests = [self._contest(fight, move, target) for target in targets]
        contests[0].others = tuple(targets[1:])
        if not declare(fight, contests[0]):
            return
        for contest in contests:
            offer_defense(fight, contest)
        for contest, points in zip(contests, _roll_for_all(fight, contests), strict=True):
            if not contest.defender.out:
                _land(fight, contest, points)

    def punch(self, who: Fighter, target: Fighter) -> float:
        weapon = self._own_weapon(who)
        if weapon is None:
            return float(self.skill < 0)
        usual = max([_rating(each) for each in sheet(who).weapons])
        return max(1.0 + _DIE * (_rating(weapon) - usual), 0.0)

    def chance(self, who: Fighter, target: Fighter) -> float:
        used = sheet(who).main_skill if self.skill < 0 else sheet(who).abilities[self.skill]
        spare = used.dice + used.ranks - 2 * (defense(target, self.guard, False) + 1)
        return min(max(0.6 + _DIE * float(spare), 0.0), 1.0)


def _roll_for_all(fight: Fight, contests: list[Contest]) -> list[int]:
    lead, stage = contests[0], fight.stage()
    lead.roll_out(fight, gather(fight, lead.roller, lead.used, lead.line, is_action=True), stage)
    results: list[int] = []
    for contest in contests:
        contest.rolled, contest.up, contest.bought = lead.rolled, lead.up, lead.bought
        contest.boosts = lead.boosts
        results.append(contest.conclude(fight))
    # Every result rises with the one roll, so their sum tells them all apart.
    fight.merge(stage, "resolved", sum(results))
    return results


def _land(fight: Fight, contest: Contest, points: i64) -> None:
    if points:
        if contest.weapon is not None:
            wound(fight, contest, points, fight.stage())
        report_hit(fight, contest)
    elif fight.powers is not None:
        fight.powers.missed(
            fight, contest.roller, contest.defender, contest.tags(), contest.means()
        )


@final
class Rd6Host(Host):
    def __init__(self) -> None:
        super().__init__(
            _MOMENTS,
            attack_model=PowerAttackSpec,
            has_actions=True,
            counterattacks=True,
            rising=(WOUNDS,),
        )

    def attack(
        self, power: Verb, title: str, spec: PowerAttackSpec, reach: int | None
    ) -> PowerAttack:
        return Rd6Attack(title, spec, reach)

    def action_objection(self, fight: Fight, who: Fighter) -> str:
        return action_objection(who)

    def spend_action(self, fight: Fight, who: Fighter) -> None:
        who[USED] += 1

    def affordable(self, fight: Fight, who: Fighter, track: Track) -> i64:
        return super().affordable(fight, who, track) - int(track is WOUNDS)
