"""How a fighter meets the hits of one attacker or a group, and what they do to it."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.combat.attacks import HIT, MISS
from stymie.core.combat.checks import new_check
from stymie.core.combat.hits import Hit, adjust_damage, report_hit, report_miss
from stymie.core.combat.rolling import make_check
from stymie.core.fight import Fight
from stymie.core.journal import Journal, Outcome
from stymie.core.moves import Move, Verb
from stymie.core.questions import Question, Stakes
from stymie.core.state import DAMAGING_TAG, Fighter
from stymie.core.words import listing
from stymie.games.forum.acts import spend, technique
from stymie.games.forum.calculation import Calculation, calculation_of
from stymie.games.forum.dice import CRIT, CRIT_ROLL, DODGE_ROLL
from stymie.games.forum.state import CRIT_TAG, HP, PENDING
from stymie.games.forum.typed import BLOCKED, AwaitingResult, Result


@final
class Stance(Verb):
    """A way to meet a hit. One that is `exposed` risks an Unbreakable Crit."""

    def __init__(
        self,
        name: str,
        summary: str,
        *,
        dodges: bool = False,
        defends: bool = False,
        multitasks: bool = False,
        exposed: bool = False,
    ) -> None:
        kinds = ("", "speed") if dodges else ("", "defense") if defends else ()
        super().__init__(name, summary=summary, modifiers=kinds)
        self.dodges = dodges
        self.defends = defends
        self.multitasks = multitasks
        self.exposed = exposed


TAKE: Final = Stance("take", "When attacked: take the hit.")
DEFEND: Final = Stance("defend", "When attacked: reduce the stat damage.", defends=True)
DODGE: Final = Stance("dodge", "When attacked: roll a d100 to avoid each hit.", dodges=True)
REACTIONS: Final[tuple[Verb, ...]] = (TAKE, DEFEND, DODGE)


@final
class UnderAttack(Question):
    def __init__(self, target: Fighter, blows: list[Move]) -> None:
        super().__init__("reaction", REACTIONS, target, optional=False)
        self.blows = blows

    def stakes(self, fight: Fight, who: Fighter) -> Stakes:
        return stakes_of(self.blows, who)

    def describe(self, fight: Fight) -> str:
        return f"attacked by {names_of(self.blows)}"


def stakes_of(blows: list[Move], target: Fighter, detail: i64 = 0) -> Stakes:
    return Stakes(blows[0].who, target, technique(blows[0]).name, len(blows), detail)


def names_of(blows: list[Move]) -> str:
    return listing([blow.who.name for blow in blows], "and")


@final
class Toll:
    """What a group's hits came to."""

    def __init__(self) -> None:
        self.damage: i64 = 0
        self.all_stopped = True  # each was dodged or blocked


def any_pending(blows: list[Move]) -> bool:
    for blow in blows:
        if blow.who[PENDING]:
            return True
    return False


def attack_normally(fight: Fight, blows: list[Move], target: Fighter) -> None:
    """The target chooses once, for every hit that is still coming."""
    coming = [blow for blow in blows if blow.who[PENDING]]
    reaction = fight.ask(UnderAttack(target, coming)) if coming else None
    if reaction is not None:
        fight.log.tell("{who} chooses to {what}", target, what=reaction.verb.name)
        land(fight, coming, reaction)


def land(fight: Fight, blows: list[Move], reaction: Move) -> Toll:
    """The hits are simultaneous, so the target falls only after the last."""
    target, toll, since = reaction.who, Toll(), fight.checkpoint()
    for count, blow in enumerate(blows):
        if blow.who[PENDING] and not target.out:
            _land_one(fight, blow, reaction, toll)
            fight.merge(since, "hit", count, 2 * toll.damage + int(toll.all_stopped))
    if not target[HP]:
        fight.take_out(target)
    return toll


def _land_one(fight: Fight, blow: Move, reaction: Move, toll: Toll) -> None:
    stance = reaction.verb
    assert isinstance(stance, Stance)
    attacker, target = blow.who, reaction.who
    hit = calculation_of(blow, target)
    hit.multitasking = stance.multitasks
    if len(reaction.modifiers):
        hit.extra_target_speed = reaction.modifier("speed")
        if stance.defends:
            hit.extra_defense = reaction.modifier("") + reaction.modifier("defense")

    typed = None
    if hit.settings.typed:
        typed = fight.ask(AwaitingResult(fight, hit, stance.name, stance.defends))
    if typed is not None and isinstance(typed.verb, Result):
        outcome, blocked = typed.verb.outcome, typed.verb is BLOCKED
        damage = fight.log.plus(typed.number, "typed by the GM")
    else:
        outcome = _roll(fight, hit, blow, reaction, stance)
        damage = 0 if outcome is MISS else _damage(fight.log, hit, blow, stance, outcome)
        blocked = stance.defends and hit.is_blocked()

    # The GM may have removed either of them while the dice were awaited.
    if attacker.out or target.out:
        fight.log.forget_terms()
        return
    fight.check(attacker, hit.used.name, target, damage, outcome)
    toll.all_stopped = toll.all_stopped and (outcome is MISS or blocked)
    landing = Hit(fight.game.attack, blow, hit.used, target)
    if outcome is not MISS:
        landing.damage, landing.degree = damage, outcome.rank
        landing.own_tags = CRIT_TAG if outcome is CRIT else 0
        adjust_damage(fight, landing)
        fight.adjust(target, HP, -landing.damage)
        landing.own_tags |= DAMAGING_TAG if landing.damage else 0
        toll.damage += landing.damage
    if not len(blow.more_targets):
        spend(fight, attacker)
    if outcome is MISS:
        report_miss(fight, landing.method, blow, hit.used, target)
    else:
        report_hit(fight, landing)


def _roll(fight: Fight, hit: Calculation, blow: Move, reaction: Move, stance: Stance) -> Outcome:
    attacker, target, used = hit.attacker, hit.target, hit.used
    if stance.dodges:
        chance = hit.dodge_chance()
        roll = new_check(fight, DODGE_ROLL, target, "dodge", used, chance, reaction, attacker)
        return MISS if make_check(fight, roll).success else HIT
    if stance.exposed:
        chance = hit.crit_chance()
        roll = new_check(fight, CRIT_ROLL, attacker, "Unbreakable Crit", used, chance, blow, target)
        return CRIT if make_check(fight, roll).success else HIT
    return HIT


def _damage(log: Journal, hit: Calculation, blow: Move, stance: Stance, outcome: Outcome) -> i64:
    plain = hit.deal(stance.defends)
    damage = hit.crit_damage() if outcome is CRIT else plain
    if log.listening:
        parts = (
            log.plus(hit.used.power, "base power")
            + log.plus(hit.power - hit.used.power, "Multitask")
            + log.plus(hit.raw_stat_damage, "stat damage")
            + log.plus(hit.stat_damage - hit.raw_stat_damage, stance.name)
            + log.situational(blow)
            + log.situational(blow, "damage")
        )
        log.plus(plain - parts, "damage formula")
        log.plus(damage - plain, "Unbreakable Crit")
    return damage
