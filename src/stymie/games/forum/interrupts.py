"""Interrupting: the window, position, the Speed Check, and the attacker's three choices."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.fight import Fight
from stymie.core.moves import Move, Verb
from stymie.core.questions import Question, Stakes
from stymie.core.state import HIDDEN, Fighter
from stymie.core.words import listing
from stymie.games.forum.acts import TOO_FEW_ACTS, Blow, can_attack, pay, reach_objection, refund
from stymie.games.forum.positions import together
from stymie.games.forum.reactions import (
    Stance,
    any_pending,
    attack_normally,
    land,
    names_of,
    stakes_of,
)
from stymie.games.forum.sheet import settings, sheet
from stymie.games.forum.state import ACTS, HALVED, NOTHING, PENDING, SPEED


@final
class _Interrupt(Blow):
    def candidates(self, fight: Fight, who: Fighter) -> list[Move]:
        attackers = [foe for foe in fight.fighters if who.can_target(foe) and foe[PENDING]]
        return [
            Move(self, who, named, thing)
            for named in (attackers if len(attackers) > 1 else [who])
            for thing in range(len(sheet(who).techniques))
        ]


INTERRUPT: Final[Verb] = _Interrupt(
    "interrupt",
    "[TARGET] [with THING]",
    "When a foe attacks oneself or an ally: spend an Act to strike first, if faster. Against a "
    "group attack, name one attacker.",
)


def speed_in(blow: Move) -> i64:
    return blow.who[SPEED] + blow.modifier("speed")


def outspeeds(speed: i64, attack: Move) -> bool:
    """The Speed Check."""
    if speed == speed_in(attack):
        return settings(attack.who).interrupter_wins_ties
    return speed > speed_in(attack)


def _speed_is_secret(attacker: Fighter) -> bool:
    return settings(attacker).speeds_hidden or attacker[HIDDEN] != 0


@final
class AttackDeclared(Question):
    """`attacks` has the leader's first. `posts` are the interrupts so far, in posting order."""

    def __init__(self, attacks: list[Move]) -> None:
        super().__init__("interrupt", _INTERRUPTING, None)
        self.attacks = attacks
        self.lead = attacks[0]
        self.posts: list[Move] = []

    def asks(self, fight: Fight, who: Fighter) -> bool:
        # The targets of an area attack share a group, and so a side.
        return who.side == self.lead.target.side and not who.out

    def named_by(self, post: Move) -> Move | None:
        """The attack that an interrupt means. It need not be named if it is the only one."""
        if post.target is post.who:
            standing = [attack for attack in self.attacks if attack.who[PENDING]]
            return standing[0] if len(standing) == 1 else None
        for attack in self.attacks:
            if attack.who is post.target and attack.who[PENDING]:
                return attack
        return None

    def objection(self, fight: Fight, move: Move) -> str:
        attack = self.named_by(move)
        if attack is not None:
            return reach_objection(fight, move, attack.who)
        if move.target is move.who:
            return "it is a group attack, so name one attacker"
        return "that one is not attacking"

    def describe(self, fight: Fight) -> str:
        targets = listing([target.name for target in self.lead.targets()], "and")
        return f"an attack on {targets} by {names_of(self.attacks)}"

    def stakes(self, fight: Fight, who: Fighter) -> Stakes:
        return stakes_of(self.attacks, self.lead.target, len(self.posts))

    def concerns(self, fight: Fight) -> list[Fighter]:
        return self.lead.targets()

    def warning(self, fight: Fight) -> str:
        text = ""
        for attack in self.attacks:
            slow = [
                who.name
                for who in fight.fighters
                if self.is_open_to(fight, who)
                and can_attack(who)
                and not (who[PENDING] or who[HIDDEN] or outspeeds(who[SPEED], attack))
            ]
            if slow and not _speed_is_secret(attack.who):
                text += f"; {listing(slow, 'and')} would fail against {attack.who.name}'s Speed"
                text += f" {speed_in(attack)}"
        return text.removeprefix("; ")


_INTERRUPTING: Final = (INTERRUPT,)


@final
class Contest:
    """One attack, and how the interrupts against it stand once the window has closed."""

    def __init__(self, attack: Move) -> None:
        self.attack = attack
        self.posts: list[Move] = []
        self.winners: list[Move] = []
        self.losers: list[Move] = []
        self.caught: list[Fighter] = []  # targets who failed, and whom nobody rescued


def call_for_interrupts(fight: Fight, attacks: list[Move]) -> list[Contest]:
    window = AttackDeclared(attacks)
    contests: list[Contest] = []
    while (post := fight.ask(window)) is not None:
        attack = window.named_by(post)
        assert attack is not None
        fight.log.tell("{who} tries to interrupt {whom}", post.who, attack.who)
        if not outspeeds(speed_in(post), attack) and not _speed_is_secret(attack.who):
            fight.log.tell("{who} is too slow, and is sure to fail", post.who, kind="reminder")
        pay(fight, post.who)
        window.posts.append(post)
        _contest_over(attack, contests).posts.append(post)
    for contest in contests:
        _judge(fight, contest, window.lead)
    return contests


def _contest_over(attack: Move, contests: list[Contest]) -> Contest:
    for contest in contests:
        if contest.attack is attack:
            return contest
    contests.append(Contest(attack))
    return contests[-1]


def _judge(fight: Fight, contest: Contest, lead: Move) -> None:
    if contest.attack.who.out:
        return
    posts = [post for post in contest.posts if post.who[PENDING]]
    for post in posts:
        if not together(posts[0].who, post.who):
            refund(fight, post.who, "not in position with the first to post")
        elif _speed_check(fight, post, contest.attack):
            contest.winners.append(post)
        else:
            contest.losers.append(post)
    if not contest.winners:
        for post in contest.losers:
            if post.who is lead.target or post.who in lead.more_targets:
                refund(fight, post.who, "caught out as the attack's target")
                contest.caught.append(post.who)


def _speed_check(fight: Fight, post: Move, attack: Move) -> bool:
    log, won = fight.log, outspeeds(speed_in(post), attack)
    if log.listening and not _speed_is_secret(attack.who):
        total = log.plus(post.who[SPEED], "speed") + log.situational(post, "speed")
        log.versus(attack.who[SPEED], "speed")
        log.versus(attack.modifier("speed"), "situation")
        log.explain(post.who, "Speed Check", attack.who, total)
    template = "{who} interrupts {whom}" if won else "{who} fails to interrupt {whom}"
    log.tell(template, post.who, attack.who)
    return won


@final
class _PullPunch(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        return "" if move.who[ACTS] >= settings(move.who).pull_punch_cost else TOO_FEW_ACTS


POWER_THROUGH: Final = Stance(
    "power-through", "When interrupted: take it in full, and risk a crit.", exposed=True
)
MULTITASK_DODGE: Final = Stance(
    "multitask dodge",
    "When interrupted: dodge at half Speed, to go on at half base power.",
    dodges=True,
    multitasks=True,
)
MULTITASK_DEFEND: Final = Stance(
    "multitask defend",
    "When interrupted: defend at half the stat, to go on at half base power.",
    defends=True,
    multitasks=True,
)
PULL_PUNCH: Final[Verb] = _PullPunch(
    "pull-punch", summary="When interrupted: spend an Act to stop, and react as usual."
)
CHOICES: Final[tuple[Verb, ...]] = (POWER_THROUGH, MULTITASK_DODGE, MULTITASK_DEFEND, PULL_PUNCH)


@final
class Interrupted(Question):
    def __init__(self, attack: Move, target: Fighter, blows: list[Move]) -> None:
        super().__init__("interrupted", CHOICES, attack.who, optional=False)
        self.attack = attack
        self.target = target
        self.blows = blows

    def stakes(self, fight: Fight, who: Fighter) -> Stakes:
        return stakes_of(self.blows, who)

    def describe(self, fight: Fight) -> str:
        return f"interrupted by {names_of(self.blows)}"


def flinches(who: Fighter, damage: i64) -> bool:
    return damage >= settings(who).flinch_at and not sheet(who).no_flinch


def strike_first(fight: Fight, contest: Contest, target: Fighter) -> None:
    """The winners land, and the attacker's choice decides whether its attack survives."""
    attacker, winners = contest.attack.who, contest.winners
    if not any_pending(winners):
        return
    choice = fight.ask(Interrupted(contest.attack, target, winners))
    if choice is None:
        return
    fight.log.tell("{who} chooses to {what}", attacker, what=choice.verb.name)
    if choice.verb is PULL_PUNCH:
        fight.adjust(attacker, ACTS, -settings(attacker).pull_punch_cost)
        attacker[PENDING] = NOTHING
        attack_normally(fight, winners, attacker)
    else:
        toll = land(fight, winners, choice)
        if not attacker.out:
            _carry_on(fight, attacker, choice.verb is POWER_THROUGH, toll.damage, toll.all_stopped)


def _carry_on(fight: Fight, who: Fighter, powering: bool, damage: i64, all_stopped: bool) -> None:
    if flinches(who, damage) if powering else not all_stopped:
        who[PENDING] = NOTHING
        fight.log.tell("{who}'s attack is stopped", who)
    elif powering:
        fight.log.tell("{who}'s attack goes on", who)
    else:
        who[PENDING] = HALVED
        fight.log.tell("{who}'s attack goes on at half base power", who)
