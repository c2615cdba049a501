"""How fighters choose when no person does."""

from typing import Final, cast, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.fight import Fight
from stymie.core.grid import approach, distance, move_to, within
from stymie.core.moves import Move, Technique, Verb
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.tactics import Tactic, weakest_foe
from stymie.games.forum.acts import can_attack, technique
from stymie.games.forum.attacks import (
    ATTACK,
    GROUP_ATTACK,
    JOIN_IN,
    GroupForming,
    could_join,
    widened,
)
from stymie.games.forum.calculation import Calculation, calculation_of
from stymie.games.forum.dice import percent
from stymie.games.forum.interrupts import (
    INTERRUPT,
    MULTITASK_DEFEND,
    MULTITASK_DODGE,
    POWER_THROUGH,
    PULL_PUNCH,
    AttackDeclared,
    Interrupted,
    flinches,
    outspeeds,
)
from stymie.games.forum.positions import MOVE, together
from stymie.games.forum.reactions import DEFEND, DODGE, UnderAttack
from stymie.games.forum.sheet import ForumMove, settings, sheet
from stymie.games.forum.state import ACTS, ATTACK_STAT, HP, PENDING, S_ATTACK, SPEED

_FALLING: Final = 2.0  # what it costs to be put out, as a multiple of the damage
_HALVED_WORTH: Final = 0.7  # of an attack at half base power


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Outlook:
    """What some hits would do to a fighter, under each way of meeting them."""

    def __init__(self, who: Fighter, blows: list[Move], multitasking: bool) -> None:
        self.full: i64 = 0
        self.defended: i64 = 0
        self.dodging = 0.0
        self.all_dodged = 1.0
        self.all_blocked = True
        for blow in blows:
            hit = calculation_of(blow, who)
            hit.multitasking = multitasking
            damage, chance = hit.deal(False), float(percent(hit.dodge_chance())) / 100.0
            self.full += damage
            self.dodging += float(damage) * (1.0 - chance)
            self.all_dodged *= chance
            self.defended += hit.deal(True)
            self.all_blocked = self.all_blocked and hit.is_blocked()
        self.cost_of_defending = _cost(who, self.defended)
        self.cost_of_dodging = self.dodging * (_FALLING if self.full >= who[HP] else 1.0)
        if self.defended >= who[HP] and self.dodging < float(self.full):
            # Any chance is better than a defense that cannot save it.
            self.cost_of_defending = _cost(who, self.full)


def _cost(who: Fighter, damage: i64) -> float:
    return float(damage) * (_FALLING if damage >= who[HP] else 1.0)


def _expected(hit: Calculation) -> float:
    """Its damage, if the target meets it in the better way."""
    dodging = float(hit.deal(False) * (100 - percent(hit.dodge_chance()))) / 100.0
    defended = float(hit.deal(True))
    return defended if defended < dodging else dodging


def _best_move(fight: Fight, verb: Verb, who: Fighter, foe: Fighter) -> Move | None:
    """The hardest-hitting move that reaches, if any does."""
    techniques = sheet(who).techniques
    best: i64 = -1
    most = -1.0
    for place in range(len(techniques)):
        used = techniques[place]
        if within(fight, who, foe, used.range):
            worth = _expected(Calculation(who, used, foe)) if len(techniques) > 1 else 0.0
            if used.area and verb is ATTACK:
                worth *= float(_crowd(fight, who, foe, used.range))
            if worth > most:
                best, most = place, worth
    return None if best < 0 else Move(verb, who, foe, best)


def _crowd(fight: Fight, who: Fighter, foe: Fighter, reach: i64) -> i64:
    count: i64 = 0
    for other in fight.everyone:
        if together(foe, other) and not other.out and within(fight, who, other, reach):
            count += 1
    return count


def _prime_target(fight: Fight, who: Fighter) -> Fighter:
    """The foe in reach with the most menace for its hp; failing that, the nearest."""
    best, most, reach = who, -1e18, sheet(who).reach
    for foe in who.foes:
        if not foe.out:
            if within(fight, who, foe, reach):
                menace = sheet(foe).top_power + max(foe[ATTACK_STAT], foe[S_ATTACK])
                score = float(menace) / float(foe[HP] + 1)
            else:
                score = -float(distance(who, foe))
            if score > most:
                best, most = foe, score
    return best


def _go_for(fight: Fight, who: Fighter, foe: Fighter) -> Move | None:
    attack = _best_move(fight, ATTACK, who, foe)
    if attack is None:
        step = move_to(MOVE, who, approach(fight, who, foe, settings(who).stride))
        return None if MOVE.objection(fight, step) else step
    if not can_attack(who):
        return None
    return widened(fight, attack) if technique(attack).area else attack


def _react(who: Fighter, question: UnderAttack) -> Move:
    outlook = _Outlook(who, question.blows, False)
    dodges = outlook.cost_of_dodging < outlook.cost_of_defending or who.is_banned(DEFEND)
    return Move(DODGE if dodges and not who.is_banned(DODGE) else DEFEND, who)


def _meet_interrupt(fight: Fight, who: Fighter, question: Interrupted) -> Move:
    """Weigh the damage of each choice against the attack that it may save."""
    stake = _expected(calculation_of(question.attack, question.target))
    half = _Outlook(who, question.blows, True)
    best: Verb = MULTITASK_DODGE
    least = half.cost_of_dodging - half.all_dodged * _HALVED_WORTH * stake
    if who.is_banned(MULTITASK_DODGE):
        least = 1e18

    holds = half.all_blocked and half.defended < who[HP]
    cost = half.cost_of_defending - (_HALVED_WORTH * stake if holds else 0.0)
    if cost < least and not who.is_banned(MULTITASK_DEFEND):
        best, least = MULTITASK_DEFEND, cost

    holds = not flinches(who, half.full) and half.full < who[HP]
    cost = _cost(who, half.full) - (stake if holds else 0.0)
    if cost < least and not who.is_banned(POWER_THROUGH):
        best, least = POWER_THROUGH, cost

    pull = Move(PULL_PUNCH, who)
    if not (who.is_banned(PULL_PUNCH) or PULL_PUNCH.objection(fight, pull)):
        whole = _Outlook(who, question.blows, False)
        forgone = stake * float(settings(who).pull_punch_cost) / float(settings(who).attack_cost)
        if min(whole.cost_of_dodging, whole.cost_of_defending) + forgone < least:
            return pull
    return Move(best, who)


class Plain(Tactic):
    """Attacks with every Act, and never interrupts or joins in."""

    def __init__(self, weakest: bool) -> None:
        self.weakest = weakest

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        if not who[ACTS]:
            return None
        foe = weakest_foe(fight, who) if self.weakest else _prime_target(fight, who)
        return _go_for(fight, who, foe)

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        if isinstance(question, UnderAttack):
            return _react(who, question)
        if isinstance(question, Interrupted):
            return _meet_interrupt(fight, who, question)
        return None


@final
class Smart(Plain):
    """Keeps Acts to interrupt slower foes, and brings its group's other Acts forward."""

    def __init__(self) -> None:
        super().__init__(weakest=False)

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        if not who[ACTS] or _lies_in_wait(fight, who):
            return None
        move = _go_for(fight, who, _prime_target(fight, who))
        if move is not None and move.verb is ATTACK and not len(move.more_targets):
            for ally in who.allies:
                if could_join(who, ally) and _would_join(fight, ally):
                    return Move(GROUP_ATTACK, who, move.target, move.thing)
        return move

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        if isinstance(question, AttackDeclared):
            return _interrupt(fight, who, question) if _is_ready(who) else None
        if isinstance(question, GroupForming):
            return _join_in(fight, who, question) if _is_ready(who) else None
        return super().answer(fight, who, question)

    def attack_worth(self, who: Fighter, technique: Technique, target: Fighter) -> float:
        return float(cast(ForumMove, technique).power) / float(max(sheet(who).top_power, 1))

    def hit_chance(self, who: Fighter, technique: Technique, target: Fighter) -> float:
        return 0.8


def _is_ready(who: Fighter) -> bool:
    return can_attack(who) and not who[PENDING]


def _lies_in_wait(fight: Fight, who: Fighter) -> bool:
    """Whether slower foes have attacks to come for each Act that it and its allies keep."""
    if who.is_banned(INTERRUPT):
        return False
    coming: i64 = 0
    prime: Fighter | None = None
    for foe in who.foes:
        if foe.out or foe.acted or foe[SPEED] >= who[SPEED] or not foe[ACTS]:
            continue
        # Interrupting a foe with No Flinch stops nothing, and only draws fire from a better target.
        if sheet(foe).no_flinch:
            prime = _prime_target(fight, who) if prime is None else prime
            if foe is not prime:
                continue
        if within(fight, who, foe, sheet(who).reach):
            coming += foe[ACTS]
    kept = who[ACTS]
    if coming >= kept:
        for ally in who.allies:
            if ally.acted and not ally.out and ally is not who:
                kept += ally[ACTS]
    return coming >= kept


def _would_join(fight: Fight, who: Fighter) -> bool:
    if who.acted or not isinstance(who.tactic.underlying(), Smart) or sheet(who).has_area:
        return False
    return not _lies_in_wait(fight, who)


def _join_in(fight: Fight, who: Fighter, window: GroupForming) -> Move | None:
    target = window.lead.target
    if not together(who, window.lead.who) or not _would_join(fight, who):
        return None
    harm = 0.0
    for attack in window.attacks:
        harm += _expected(calculation_of(attack, target))
    return _best_move(fight, JOIN_IN, who, target) if harm < float(target[HP]) else None


def _interrupt(fight: Fight, who: Fighter, window: AttackDeclared) -> Move | None:
    """One winner stops an attack, so others pile on only with Acts that would go unused."""
    for attack in window.attacks:
        if not outspeeds(who[SPEED], attack):
            continue
        first = _first_post(window, attack)
        if first is None or (who.acted and together(first.who, who) and _is_last(fight, attack)):
            post = _best_move(fight, INTERRUPT, who, attack.who)
            if post is not None:
                return post
    return None


def _first_post(window: AttackDeclared, attack: Move) -> Move | None:
    for post in window.posts:
        if window.named_by(post) is attack:
            return post
    return None


def _is_last(fight: Fight, attack: Move) -> bool:
    """Whether the attacker's side has no other attack to come this round."""
    for other in attack.who.allies:
        if not (other.out or other.acted) and can_attack(other):
            return False
    return True
