"""One attack: its method, whom it is aimed at, and the edges and trouble that they give it."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.fight import Fight
from stymie.core.grid import within
from stymie.core.moves import Move
from stymie.core.powers.moments import boosted
from stymie.core.state import LARGEST, Condition, Fighter
from stymie.games.d616.checks import CHECK_MODIFIERS, Check
from stymie.games.d616.dice import FAILURE, MARVEL, face_at, outcome_of
from stymie.games.d616.holds import are_grappling, partner_of
from stymie.games.d616.sheet import ABILITIES, AGILITY, MELEE, Method, defense
from stymie.games.d616.state import (
    BLINDED,
    DODGING,
    PARALYZED,
    PRONE,
    STUNNED,
    SURPRISED,
    UNCONSCIOUS,
)

ATTACK_MODIFIERS: Final = (*CHECK_MODIFIERS, "multiplier", "damage", "lethal", "either")
_AUTOMATIC: Final = -1000 * LARGEST  # a TN that no line's penalties can miss
_DEFENSES: Final = [f"{name} defense" for name in ABILITIES]


def defense_against(method: Method, target: Fighter) -> i64:
    if target[UNCONSCIOUS] or (
        not method.close and method.defense == AGILITY and target[PARALYZED]
    ):
        return min(defense(target, method.defense), 10)
    return defense(target, method.defense)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Aim:
    """One target of an attack. Interpose and Skulk change who that is."""

    def __init__(self, target: Fighter) -> None:
        self.target = target
        self.easiest = target  # of all who have been the target, the one with the lowest defense
        self.bystander: Fighter | None = None  # who grapples with the target, and may be hit
        self.outcome = FAILURE
        self.strays = False  # would hit the bystander


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Attack(Check):
    def __init__(self, move: Move, method: Method, target: Fighter) -> None:
        super().__init__(move.who, method.name, method.ability, move)
        self.move = move
        self.method = method
        self.aims = [Aim(target)]
        for other in move.more_targets:
            self.aims.append(Aim(other))
        self.spared: tuple[Fighter, ...] = ()  # who were targets, and cannot be so again
        self.at_either = move.modifier("either") > 0  # of a grappling pair

    def aim_at(self, who: Fighter) -> Aim | None:
        for aim in self.aims:
            if aim.target is who:
                return aim
        return None

    def redirect(self, fight: Fight, aim: Aim, target: Fighter) -> None:
        self.spared = (*self.spared, aim.target)
        self.reactions = ()  # a new target is a new trigger
        fight.log.tell("{who} is now the target, in place of {whom}", target, aim.target)
        aim.target = target
        if defense_against(self.method, target) < defense_against(self.method, aim.easiest):
            aim.easiest = target

    def tn(self, aim: Aim) -> i64:
        if self.method.close and (aim.target[PARALYZED] or aim.target[UNCONSCIOUS]):
            return _AUTOMATIC
        return defense_against(self.method, aim.easiest)

    def lowest_tn(self) -> i64:
        lowest: i64 = -_AUTOMATIC
        for aim in self.aims:
            lowest = min(lowest, self._needed(aim))
        return lowest

    def _needed(self, aim: Aim) -> i64:
        """The TN, less what powers and conditions add against this target alone."""
        if not len(self.boosts):
            return self.tn(aim)
        narrow = boosted(None, self.boosts, aim.target) - boosted(None, self.boosts, None)
        return self.tn(aim) - narrow

    def targets(self) -> list[Fighter]:
        return [aim.target for aim in self.aims]

    def tags(self) -> list[str]:
        method = self.method
        reach, against = "close" if method.close else "ranged", ABILITIES[method.defense]
        return ["attack", reach, ABILITIES[method.ability], f"against-{against}"]

    def shield_objection(self, who: Fighter) -> str:
        """Why `who` cannot become a target in place of another."""
        if who is self.roller:
            return "the attacker cannot be the target"
        if self.is_against(who):
            return "the attack already targets them"
        if len(self.spared) and who in self.spared:
            return "nobody is the target twice"
        return "that one is out" if who.out else ""

    def is_against(self, who: Fighter) -> bool:
        return self.aim_at(who) is not None

    def judge(self, fight: Fight, final: bool) -> i64:
        # Every hit comes with a higher total, so their count tells them all apart.
        hits: i64 = 0
        for aim in self.aims:
            total, tn = self.total(fight, aim.target), self.tn(aim)
            if fight.log.listening and tn != _AUTOMATIC:
                whose = "" if aim.easiest is aim.target else f"{aim.easiest.name}'s "
                fight.log.versus(tn, whose + _DEFENSES[self.method.defense])
            aim.outcome = self.report(fight, aim.target, total, tn, final)
            if aim.bystander is not None:
                aim.strays = outcome_of(self.dice, total - defense(aim.bystander, AGILITY)).success
            hits += int(aim.outcome.success) + int(aim.strays)
        return 8 * hits + face_at(self.dice, MARVEL) if hits else 0

    def take_aim(self, fight: Fight) -> None:
        """Count the edges and trouble, once the targets are settled."""
        who, method = self.roller, self.method
        if who[PRONE] and method.ability == MELEE:
            self.shift(fight, -1, "prone")
        if who[BLINDED]:
            self.shift(fight, -1, "blinded")
        self._for_any(fight, DODGING, -1, "the target dodges")
        self._for_any(fight, PRONE, 1 if method.close else -1, "the target is prone")
        self._for_any(fight, STUNNED, 1, "the target is stunned")
        self._for_any(fight, BLINDED, 1, "the target is blinded")
        self._for_any(fight, SURPRISED, 1, "the target is surprised")
        if not method.close and not self._is_within_range(fight):
            self.shift(fight, -1, "past its range")
        if self._is_into_a_grab(fight):
            self.shift(fight, 1 if self.at_either else -1, "into a grab")

    def _for_any(self, fight: Fight, condition: Condition, edges: i64, cause: str) -> None:
        for aim in self.aims:
            if aim.target[condition] and not (condition is DODGING and aim.target.out):
                self.shift(fight, edges, cause)
                return

    def _is_within_range(self, fight: Fight) -> bool:
        for aim in self.aims:  # noqa: SIM110 - `all` is slow when compiled
            if not within(fight, self.roller, aim.target, self.method.range):
                return False
        return True

    def _is_into_a_grab(self, fight: Fight) -> bool:
        """Also notes who might be hit by mistake."""
        into = False
        for aim in self.aims:
            partner = partner_of(fight, aim.target)
            outside = not are_grappling(self.roller, aim.target)
            if partner is not None and outside and not self.is_against(partner):
                into, aim.bystander = True, partner
        return into
