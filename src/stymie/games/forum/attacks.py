"""An attack on a turn, alone, in a group or over an area, and the order of all that follows."""

from typing import Final, final

from stymie.core.combat.attacks import AttackMethod, declare_only
from stymie.core.fight import Fight
from stymie.core.moves import Move, Technique, Verb
from stymie.core.questions import Question, Stakes
from stymie.core.state import Fighter
from stymie.games.forum.acts import (
    ATTACK_MODIFIERS,
    Blow,
    can_attack,
    pay,
    reach_objection,
    refund_unmade,
    spend,
    technique,
)
from stymie.games.forum.dice import Percentile
from stymie.games.forum.interrupts import Contest, call_for_interrupts, strike_first
from stymie.games.forum.positions import group_of, together
from stymie.games.forum.reactions import (
    Stance,
    any_pending,
    attack_normally,
    land,
    names_of,
    stakes_of,
)
from stymie.games.forum.schema import MoveSpec, PowerAttackSpec
from stymie.games.forum.sheet import ForumMove, settings
from stymie.games.forum.state import GROUP, HP, NOTHING, PENDING, WHOLE

_CAUGHT_OUT: Final = Stance("caught out", "Not a choice: the lot of a failed target.", exposed=True)


@final
class _Attacking(AttackMethod):
    """Nothing is rolled to hit, and an attack out of turn is what an Interrupt is."""

    def __init__(self) -> None:
        super().__init__(Percentile(), HP)
        self.keys_model = PowerAttackSpec
        self.line_modifiers = ATTACK_MODIFIERS
        self.rolls_to_hit = self.works_out_of_turn = False

    def technique(self, line: Move) -> Technique:
        return technique(line)

    def techniques_for(
        self, who: Fighter, keys: PowerAttackSpec, title: str, reach: int | None
    ) -> list[Technique]:
        move = MoveSpec(name=title, power=keys.power, special=keys.special, reach=reach)
        return [ForumMove(move, settings(who).reach)]

    def perform(self, fight: Fight, line: Move) -> None:
        line.who[PENDING] = WHOLE
        resolve(fight, [line])


ATTACKING: Final = _Attacking()


def _declared(fight: Fight, attacks: list[Move]) -> list[Move]:
    """One who takes a target's place does so for the whole group's attack."""
    lead = attacks[0]
    for posted in attacks:
        line = lead if posted.who is lead.who else posted.aimed_at(lead.targets())
        declared = declare_only(fight, ATTACKING, line)
        if declared is None:
            posted.who[PENDING] = NOTHING
        elif declared is not line:
            lead = lead.aimed_at(declared.targets())
    return attacks if lead is attacks[0] else [lead, *attacks[1:]]


def resolve(fight: Fight, posted: list[Move]) -> None:
    attacks = _declared(fight, posted)
    lead = attacks[0]
    if lead.who.out or fight.over or not any_pending(attacks):
        return
    contests = call_for_interrupts(fight, attacks)
    for contest in contests:
        strike_first(fight, contest, lead.target)

    if len(lead.more_targets):
        _sweep(fight, lead, contests)
    else:
        _strike(fight, attacks, lead.target, contests)
    refund_unmade(fight, attacks)
    for contest in contests:
        attack_normally(fight, contest.losers, contest.attack.who)
        refund_unmade(fight, contest.posts)


def _sweep(fight: Fight, attack: Move, contests: list[Contest]) -> None:
    """An area attack is one attack, however many it hits."""
    made, since = False, fight.checkpoint()
    for count, target in enumerate(attack.targets()):
        made = made or not target.out
        _strike(fight, [attack], target, contests)
        if not any(contest.losers for contest in contests):
            fight.finish_with(target)
        fight.merge(since, "target", count)
    if made and attack.who[PENDING]:
        spend(fight, attack.who)


def _strike(fight: Fight, attacks: list[Move], target: Fighter, contests: list[Contest]) -> None:
    for contest in contests:
        if target in contest.caught:
            land(fight, [contest.attack], Move(_CAUGHT_OUT, target))
            attacks = [attack for attack in attacks if attack is not contest.attack]
    attack_normally(fight, attacks, target)


def _post(fight: Fight, move: Move) -> None:
    if fight.log.listening:
        for target in move.targets():
            fight.log.tell("{who} aims {what} at {whom}", move.who, target, technique(move).name)
    pay(fight, move.who)


@final
class _Attack(Blow):
    def objection(self, fight: Fight, move: Move) -> str:
        objection = super().objection(fight, move) or move.foe_objection()
        objection = objection or reach_objection(fight, move, move.target)
        for target in move.more_targets:
            if not technique(move).area:
                return "only an area move has several targets"
            if not together(move.target, target):
                return "the targets are not all in one group"
            objection = objection or reach_objection(fight, move, target)
        return objection

    def candidates(self, fight: Fight, who: Fighter) -> list[Move]:
        """Each foe alone, and for an area move as much of each group as is in reach."""
        singles = super().candidates(fight, who)
        sweeps: dict[tuple[int, int], Move] = {}
        for single in singles:
            key = (int(single.thing), int(single.target[GROUP]))
            if technique(single).area and key not in sweeps and not self.objection(fight, single):
                sweeps[key] = widened(fight, Move(self, who, single.target, single.thing))
        return singles + [sweep for sweep in sweeps.values() if sweep.more_targets]

    def perform(self, fight: Fight, move: Move) -> None:
        _post(fight, move)
        resolve(fight, [move])


def widened(fight: Fight, move: Move) -> Move:
    """Add to an area attack everyone else whom it can take in."""
    others = [foe for foe in group_of(fight, move.target) if foe is not move.target]
    move.more_targets = tuple([foe for foe in others if not reach_objection(fight, move, foe)])
    return move


JOIN_IN: Final[Verb] = Blow(
    "join-in", "[with THING]", "When an ally in one's group leads a group attack: add an attack."
)
_JOINING: Final = (JOIN_IN,)


@final
class GroupForming(Question):
    """`attacks` are those posted so far, the leader's first."""

    def __init__(self, lead: Move) -> None:
        super().__init__("group attack", _JOINING, None)
        self.lead = lead
        self.attacks = [lead]

    def asks(self, fight: Fight, who: Fighter) -> bool:
        return who.side == self.lead.who.side and not who.out and not self.lead.target.out

    def objection(self, fight: Fight, move: Move) -> str:
        if not together(self.lead.who, move.who):
            return "they are not in the leader's group"
        return reach_objection(fight, move, self.lead.target)

    def stakes(self, fight: Fight, who: Fighter) -> Stakes:
        return stakes_of(self.attacks, self.lead.target)

    def describe(self, fight: Fight) -> str:
        return f"a group attack on {self.lead.target.name} by {names_of(self.attacks)}"


def could_join(leader: Fighter, ally: Fighter) -> bool:
    in_position = ally is not leader and together(leader, ally) and not ally.out
    return in_position and can_attack(ally) and not ally[PENDING]


@final
class _GroupAttack(Blow):
    def objection(self, fight: Fight, move: Move) -> str:
        objection = super().objection(fight, move) or move.foe_objection()
        if not objection and not any(could_join(move.who, ally) for ally in fight.fighters):
            return "nobody else in their group has the acts to join in"
        return objection or reach_objection(fight, move, move.target)

    def perform(self, fight: Fight, move: Move) -> None:
        _post(fight, move)
        window = GroupForming(move)
        while (joining := fight.ask(window)) is not None:
            fight.log.tell("{who} joins in with {what}", joining.who, what=technique(joining).name)
            pay(fight, joining.who)
            window.attacks.append(joining)
        resolve(fight, window.attacks)


ATTACK: Final[Verb] = _Attack(
    "attack", "TARGETS [with THING]", "Spend an Act to attack a foe, or several with an area move."
)
GROUP_ATTACK: Final[Verb] = _GroupAttack(
    "group-attack", "TARGET [with THING]", "Attack, and call on one's group to join in."
)
