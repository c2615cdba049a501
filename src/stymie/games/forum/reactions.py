"""How a fighter meets the hits of one attacker or a group, and what they do to it."""

from typing import Final, cast, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.fight import Fight
from stymie.core.journal import Journal, Outcome
from stymie.core.moves import Move, Verb
from stymie.core.powers.book import Powers
from stymie.core.powers.moments import Harm
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.words import listing
from stymie.games.forum.acts import Blow, spend, technique
from stymie.games.forum.dice import CRIT, HIT, MISS, rolls_under
from stymie.games.forum.hits import Hit, hit_of
from stymie.games.forum.state import HP, PENDING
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
@mypyc_attr(acyclic=True, free_list_len=1)
class UnderAttack(Question):
    def __init__(self, target: Fighter, blows: list[Move]) -> None:
        super().__init__("reaction", REACTIONS, target, optional=False)
        self.blows = blows

    def describe(self, fight: Fight) -> str:
        return f"attacked by {names_of(self.blows)}"


def names_of(blows: list[Move]) -> str:
    return listing([blow.who.name for blow in blows], "and")


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Toll:
    """What a group's hits came to."""

    def __init__(self) -> None:
        self.damage: i64 = 0
        self.all_stopped = True  # each was dodged or blocked


def any_pending(blows: list[Move]) -> bool:
    return any(blow.who[PENDING] for blow in blows)


def attack_normally(fight: Fight, blows: list[Move], target: Fighter) -> None:
    """The target chooses once, for every hit that is still coming."""
    coming = [blow for blow in blows if blow.who[PENDING]]
    reaction = fight.ask(UnderAttack(target, coming)) if coming else None
    if reaction is not None:
        fight.log.tell("{who} chooses to {what}", target, what=reaction.verb.name)
        land(fight, coming, reaction)


def land(fight: Fight, blows: list[Move], reaction: Move) -> Toll:
    """The hits are simultaneous, so the target falls only after the last."""
    target, toll, stage = reaction.who, Toll(), fight.stage()
    for count, blow in enumerate(blows):
        if blow.who[PENDING] and not target.out:
            _land_one(fight, blow, reaction, toll)
            fight.merge(stage, "hit", count, 2 * toll.damage + int(toll.all_stopped))
    if not target[HP]:
        fight.take_out(target)
    return toll


def _land_one(fight: Fight, blow: Move, reaction: Move, toll: Toll) -> None:
    stance = reaction.verb
    assert isinstance(stance, Stance)
    attacker, target = blow.who, reaction.who
    hit = hit_of(blow, target)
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
    powers = fight.powers
    if powers is not None:
        harm = Harm(attacker, target, damage, HP, hit.used.tags(), hit.used.name)
        damage = powers.damage(fight, harm)
    fight.adjust(target, HP, -damage)
    if not len(blow.more_targets):
        spend(fight, attacker)
    if powers is not None:
        _tell_powers(fight, powers, blow, target, outcome)
    toll.damage += damage
    toll.all_stopped = toll.all_stopped and (outcome is MISS or blocked)


def _tell_powers(
    fight: Fight, powers: Powers, blow: Move, target: Fighter, outcome: Outcome
) -> None:
    used = technique(blow)
    if outcome is MISS:
        powers.missed(fight, blow.who, target, used.tags(), used.name)
    else:
        tags = used.tags() + ["crit"] * (outcome is CRIT)
        powers.landed(fight, cast(Blow, blow.verb).power, blow.who, target, tags, used.name)


def _roll(fight: Fight, hit: Hit, blow: Move, reaction: Move, stance: Stance) -> Outcome:
    log = fight.log
    if stance.dodges:
        chance = log.plus(hit.dodge_chance(), "dodge formula") + log.situational(reaction)
        if hit.settings.speeds_hidden:
            log.forget_terms()
        else:
            log.explain(hit.target, "dodge chance", hit.attacker, chance)
        return MISS if rolls_under(fight, hit.target, chance, "dodge") else HIT
    if stance.exposed:
        chance = log.plus(hit.crit_chance(), "crit formula") + log.situational(blow, "crit")
        log.explain(hit.attacker, "Unbreakable Crit chance", hit.target, chance)
        return CRIT if rolls_under(fight, hit.attacker, chance, "Unbreakable Crit") else HIT
    return HIT


def _damage(log: Journal, hit: Hit, blow: Move, stance: Stance, outcome: Outcome) -> i64:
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
