"""The whole of the d20 game: its state, its one rule, and its tactics."""

from typing import Final, cast, final

from mypy_extensions import i64

from stymie.core.conditions import inflict
from stymie.core.dice import Pool
from stymie.core.errors import StymieError
from stymie.core.fight import Fight
from stymie.core.game import Game
from stymie.core.journal import Outcome
from stymie.core.moves import Move, Verb
from stymie.core.schema import QuickCheck
from stymie.core.state import DOWN, OUT, Fighter, Layout, Track
from stymie.core.tactics import Tactic, weakest_foe
from stymie.core.turns import rank
from stymie.games.d20.schema import D20Fighter, D20Rules, parse_damage

LAYOUT: Final = Layout()
HP: Final = LAYOUT.track("hp", lasting=True)
RATTLED: Final = LAYOUT.condition(
    "rattled", "very-rattled", meaning="-2 a level to its attacks", stacks=True
)
ATTACKED: Final = LAYOUT.slot("attacked")

D20: Final = Pool(1, 20)
MISS: Final = Outcome("miss", 0, success=False)
HIT: Final = Outcome("hit", 1, success=True)


@final
class Sheet:
    def __init__(self, spec: D20Fighter, rules: D20Rules) -> None:
        count, sides, bonus = parse_damage(spec.damage)
        self.hp: i64 = spec.hp
        self.defense: i64 = spec.defense
        self.attack: i64 = spec.attack
        self.damage_dice = Pool(count, sides) if count else None
        self.damage_bonus: i64 = bonus
        self.rattles = rules.rattle


def sheet(who: Fighter) -> Sheet:
    return cast(Sheet, who.sheet)


@final
class Attack(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        return "a turn has one attack" if move.who[ATTACKED] else move.foe_objection()

    def perform(self, fight: Fight, move: Move) -> None:
        who, target, log = move.who, move.target, fight.log
        ours = sheet(who)
        who[ATTACKED] = 1
        fight.actions += 1
        stage = fight.stage()
        total = (
            log.plus(fight.roll(who, D20, "attack"), "d20")
            + log.plus(ours.attack, "attack")
            + log.plus(-2 * who[RATTLED], "rattled")
            + log.situational(move)
        )
        margin = total - log.versus(sheet(target).defense, "defense")
        fight.check(who, "attack", target, total, HIT if margin >= 0 else MISS)
        hits, rattles = margin >= 0, ours.rattles and margin >= 5
        fight.merge(stage, "rolled", int(hits), int(rattles))
        if hits:
            _deal_damage(fight, move)
            if rattles and not target.out:
                inflict(fight, target, RATTLED)


def _deal_damage(fight: Fight, move: Move) -> None:
    who, target, log = move.who, move.target, fight.log
    dice = sheet(who).damage_dice
    damage: i64 = 0
    if dice is not None:
        damage = log.plus(fight.roll(who, dice, "damage"), dice.label)
    damage += log.plus(sheet(who).damage_bonus, "bonus") + log.situational(move, "damage")
    log.explain(who, "damage", target, damage)
    fight.adjust(target, HP, -max(damage, 0))
    if not target[HP]:
        fight.take_out(target)


ATTACK: Final = Attack("attack", "TARGET", summary="Attack a foe.", modifiers=("", "damage"))


@final
class FocusFire(Tactic):
    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        return None if who[ATTACKED] else Move(ATTACK, who, weakest_foe(fight, who))


@final
class D20Game(Game):
    def sheet(self, spec: D20Fighter, rules: D20Rules) -> Sheet:
        return Sheet(spec, rules)

    def equip(self, fight: Fight, who: Fighter) -> None:
        who[HP] = sheet(who).hp

    def vitality(self, who: Fighter) -> i64:
        return who[HP]

    def limit(self, who: Fighter, track: Track) -> int | None:
        return sheet(who).hp

    def review(self, fight: Fight, who: Fighter) -> None:
        if not who[HP]:
            fight.take_out(who)
        elif who[OUT] == DOWN:
            fight.bring_back(who)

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
    tactics=dict.fromkeys(("smart", "damage-only", "weakest"), FocusFire()),
)
