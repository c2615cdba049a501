"""The whole of the d20 game: its state, and its one rule."""

from typing import Final, cast, final

from mypy_extensions import i64

from stymie.core.changes import changes
from stymie.core.combat.attacks import AttackMethod, ToHit
from stymie.core.combat.checks import Aim, Check, Method
from stymie.core.combat.hits import Hit
from stymie.core.conditions import inflict
from stymie.core.dice import Pool
from stymie.core.errors import StymieError
from stymie.core.fight import Fight
from stymie.core.game import Game
from stymie.core.moves import Move, Technique, Verb
from stymie.core.schema import QuickCheck
from stymie.core.state import ATTACK_TAG, Fighter, Layout, Track
from stymie.core.tactics import Tactic, weakest_foe
from stymie.core.turns import rank
from stymie.games.d20.schema import D20Fighter, D20Rules, PowerAttackSpec, parse_damage

LAYOUT: Final = Layout()
HP: Final = LAYOUT.track("hp", lasting=True, vital=True)
RATTLED: Final = LAYOUT.condition(
    "rattled",
    "very-rattled",
    stacks=True,
    own=changes(modifier=-2, only=ATTACK_TAG),
    titles=("rattled", "rattled"),
)
ATTACKED: Final = LAYOUT.slot("attacked")

D20: Final = Pool(1, 20)
_RATTLING_MARGIN: Final = 5


@final
class Weapon(Technique):
    def __init__(self, name: str, attack: int, damage: str) -> None:
        super().__init__(name, ATTACK_TAG)
        count, sides, bonus = parse_damage(damage)
        self.attack: i64 = attack
        self.dice = Pool(count, sides) if count else None
        self.bonus: i64 = bonus


@final
class Sheet:
    def __init__(self, spec: D20Fighter, rules: D20Rules) -> None:
        self.hp: i64 = spec.hp
        self.defense: i64 = spec.defense
        self.damage = spec.damage
        self.weapon = Weapon("attack", spec.attack, spec.damage)
        self.rattles = rules.rattle


def sheet(who: Fighter) -> Sheet:
    return cast(Sheet, who.sheet)


@final
class _PlainCheck(Method):
    def total(self, fight: Fight, check: Check, aim: Aim) -> i64:
        return fight.log.plus(check.dice, "d20")


@final
class _AttackRoll(ToHit):
    def total(self, fight: Fight, check: Check, aim: Aim) -> i64:
        log = fight.log
        return log.plus(check.dice, "d20") + log.plus(cast(Weapon, aim.technique).attack, "attack")

    def needed(self, fight: Fight, check: Check, aim: Aim) -> i64:
        return fight.log.versus(sheet(aim.defender).defense, "defense")

    def conclude(self, fight: Fight, check: Check, aim: Aim, total: i64, margin: i64) -> i64:
        return 1 if margin >= _RATTLING_MARGIN and sheet(check.doer).rattles else 0


@final
class _Attacking(AttackMethod):
    def __init__(self) -> None:
        super().__init__(_AttackRoll(D20), HP)
        self.keys_model = PowerAttackSpec
        self.line_modifiers = ("", "damage")

    def technique(self, line: Move) -> Technique:
        return sheet(line.who).weapon

    def techniques_for(
        self, who: Fighter, keys: PowerAttackSpec, title: str, reach: int | None
    ) -> list[Technique]:
        bonus = sheet(who).weapon.attack if keys.attack is None else keys.attack
        return [Weapon(title, bonus, keys.damage or sheet(who).damage)]

    def defense(self, fight: Fight, attack: Check, aim: Aim, who: Fighter) -> i64:
        return sheet(who).defense

    def damage(self, fight: Fight, attack: Check, aim: Aim, hit: Hit) -> i64:
        who, weapon, log = hit.doer, cast(Weapon, hit.technique), fight.log
        hit.detail = aim.detail
        dice = weapon.dice
        damage: i64 = 0
        if dice is not None:
            damage = log.plus(fight.roll(who, dice, "damage"), dice.label)
        damage += log.plus(weapon.bonus, "bonus") + log.situational(hit.line, "damage")
        log.explain(who, "damage", hit.victim, damage)
        return damage

    def suffer(self, fight: Fight, hit: Hit, harm: i64) -> None:
        super().suffer(fight, hit, harm)
        if hit.detail and not hit.victim.out:
            inflict(fight, hit.victim, RATTLED)
        hit.detail = 0


ATTACKING: Final = _Attacking()


@final
class Attack(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        return "a turn has one attack" if move.who[ATTACKED] else move.foe_objection()

    def perform(self, fight: Fight, move: Move) -> None:
        move.who[ATTACKED] = 1
        ATTACKING.perform(fight, move)


ATTACK: Final = Attack(
    "attack", "TARGET", summary="Attack a foe.", modifiers=ATTACKING.line_modifiers
)


@final
class FocusFire(Tactic):
    """With one attack to choose from, the plain tactics have nothing to weigh."""

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        return None if who[ATTACKED] else Move(ATTACK, who, weakest_foe(fight, who))


@final
class D20Game(Game):
    def sheet(self, spec: D20Fighter, rules: D20Rules) -> Sheet:
        return Sheet(spec, rules)

    def equip(self, fight: Fight, who: Fighter) -> None:
        who[HP] = sheet(who).hp

    def limit(self, who: Fighter, track: Track) -> int | None:
        return sheet(who).hp

    def survives(self, who: Fighter) -> bool:
        return who[HP] > 0

    def begin_fight(self, fight: Fight) -> None:
        if not fight.listed:
            rank(fight, [fight.roll(who, D20, "initiative") for who in fight.fighters])

    def can_only_end(self, fight: Fight, who: Fighter) -> bool:
        return who[ATTACKED] > 0

    def end_turn(self, fight: Fight, who: Fighter, lost: bool) -> None:
        who[ATTACKED] = 0

    def went_out(self, fight: Fight, who: Fighter) -> None:
        who[ATTACKED] = 0

    def quick_check(self, skill: str, difficulty: int, extras: list[str]) -> QuickCheck:
        if extras:
            raise StymieError(f"A d20 attack has nothing to add, such as {extras[0]}.")
        attacker = {"name": "A", "side": "a", "attack": skill}
        return QuickCheck(
            [attacker, {"name": "B", "side": "b", "defense": difficulty}], "A attack B"
        )


GAME: Final = D20Game(
    "d20",
    "d20, the teaching game",
    rules_model=D20Rules,
    fighter_model=D20Fighter,
    layout=LAYOUT,
    actions=(ATTACK,),
    tactics=dict.fromkeys(("damage-only", "weakest"), FocusFire()),
    attack=ATTACKING,
    check=_PlainCheck(D20),
    action=ATTACKED,
)
