"""Attacks and interaction attacks: one roll, for any number of actions and targets."""

from typing import Final, cast, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.conditions import clear, impose, until_next
from stymie.core.fight import Fight
from stymie.core.grid import within
from stymie.core.moves import Move, Verb
from stymie.core.powers.book import Powers
from stymie.core.powers.moments import DECLARED, Harm
from stymie.core.questions import Question
from stymie.core.state import OPEN, TURN_END, Fighter
from stymie.games.torg.defense import (
    action_objection,
    brace,
    defense,
    guard_of,
    is_holding,
    spend_action,
)
from stymie.games.torg.dice import (
    BONUS_DICE,
    FAILURE,
    GOOD,
    MOST_BONUS_DICE,
    OUTSTANDING,
    STANDARD,
    shock_for,
    wounds_for,
)
from stymie.games.torg.drama import remind_if_approved
from stymie.games.torg.harm import face_defeat, suffer
from stymie.games.torg.interaction import unbalance
from stymie.games.torg.interrupts import let_holders_interrupt
from stymie.games.torg.rolls import TEST_MODIFIERS, Roll, Stake, make
from stymie.games.torg.sheet import Weapon, ability, rules, sheet
from stymie.games.torg.skills import ABILITIES, DODGE
from stymie.games.torg.state import (
    AIMING,
    DEAD,
    DEFEATED,
    DEFENDING,
    DYING,
    MOVED,
    VULNERABLE,
)

REACH: Final = 1


class Strike(Verb):
    """An attack of either kind. The first on a line performs all that are joined to it."""

    def skill(self, move: Move) -> i64:
        raise NotImplementedError

    def resisted_by(self, fight: Fight, move: Move, target: Fighter) -> i64:
        raise NotImplementedError

    def own_objection(self, fight: Fight, move: Move, target: Fighter) -> str:
        raise NotImplementedError

    def objection(self, fight: Fight, move: Move) -> str:
        objection = (
            action_objection(fight, move.who)
            or move.victim_objection(fight)
            or ability(move.who, self.skill(move)).objection
            or self.own_objection(fight, move, move.target)
        )
        for target in move.more_targets:
            objection = objection or self.own_objection(fight, move, target)
        if objection or move.then is None:
            return objection
        if any(_strike(later).skill(later) == self.skill(move) for later in move.then.actions()):
            return "a multi-action cannot use one skill twice; list several targets instead"
        return move.then.verb.objection(fight, move.then)

    def perform(self, fight: Fight, move: Move) -> None:
        who = move.who
        attempt = Attempt(move, held=is_holding(fight, who))
        spend_action(fight, who)
        carry_out(fight, attempt)


def carry_out(fight: Fight, attempt: Attempt) -> None:
    who, powers = attempt.roller, fight.powers
    let_holders_interrupt(fight, who, attempt.targets, STRIKES)
    if powers is not None:
        powers.announce(fight, Aimed(DECLARED, attempt))
    if (who.out or (powers is not None and fight.over)) and not who[DYING]:
        return
    brace(fight, who, attempt.targets)
    make(fight, attempt)
    _pay_for(fight, attempt.line)
    _resolve(fight, attempt)


def _strike(move: Move) -> Strike:
    assert isinstance(move.verb, Strike)
    return move.verb


@final
class Interaction(Strike):
    def __init__(self, name: str, skill: str) -> None:
        summary = f"An interaction attack: {skill} against the foe's {skill}."
        super().__init__(name, "TARGETS", summary=summary, modifiers=TEST_MODIFIERS, joins=True)
        self.used: i64 = ABILITIES.index(skill)

    def skill(self, move: Move) -> i64:
        return self.used

    def resisted_by(self, fight: Fight, move: Move, target: Fighter) -> i64:
        return self.used

    def own_objection(self, fight: Fight, move: Move, target: Fighter) -> str:
        if target.out:
            return "the target is out"
        return "the target is immune to it" if ability(target, self.used).immune else ""


@final
class Attack(Strike):
    def __init__(self, name: str, summary: str) -> None:
        kinds = (*TEST_MODIFIERS, "damage", "bd")
        super().__init__(name, "TARGETS [with THING]", summary=summary, modifiers=kinds, joins=True)
        # For a power's attack.
        self.power: Verb = self
        self.weapon: Weapon | None = None  # in place of one that the fighter carries
        self.resisted: i64 = -1  # the skill that defends, where it is not the usual one
        self.harmless = False

    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return [weapon.name for weapon in sheet(who).weapons]

    def skill(self, move: Move) -> i64:
        return _weapon(move).skill

    def resisted_by(self, fight: Fight, move: Move, target: Fighter) -> i64:
        if self.resisted >= 0:
            return self.resisted
        return defense_against(_weapon(move), target, are_adjacent(fight, move.who, target))

    def own_objection(self, fight: Fight, move: Move, target: Fighter) -> str:
        close = _weapon(move).close
        if self is ALL_OUT and not close:
            return "all-out is for close combat"
        if close and not within(fight, move.who, target, REACH):
            return "the target is out of reach"
        return "that is too many bonus dice" if move.modifier("bd") > MOST_BONUS_DICE else ""


INTERACTIONS: Final = [
    Interaction("intimidate", "intimidation"),
    Interaction("maneuver", "maneuver"),
    Interaction("taunt", "taunt"),
    Interaction("trick", "trick"),
]
ATTACK: Final = Attack("attack", "Attack with a weapon, or bare hands.")
ALL_OUT: Final = Attack("all-out", "A close attack at +4 that leaves the attacker Very Vulnerable.")
STRIKES: Final[tuple[Verb, ...]] = (*INTERACTIONS, ATTACK, ALL_OUT)


def _weapon(move: Move) -> Weapon:
    own = cast(Attack, move.verb).weapon
    return sheet(move.who).weapons[move.thing] if own is None else own


def are_adjacent(fight: Fight, who: Fighter, other: Fighter) -> bool:
    """With no map, a shot is taken to come from a distance."""
    return fight.mapped and within(fight, who, other, REACH)


def defense_against(weapon: Weapon, target: Fighter, adjacent: bool) -> i64:
    return sheet(target).close_defense if weapon.close or (adjacent and weapon.fired) else DODGE


def toughness(fight: Fight, target: Fighter, weapon: Weapon) -> i64:
    log, armor = fight.log, sheet(target).armor
    return (
        log.versus(sheet(target).unarmored, sheet(target).unarmored_source)
        + log.versus(armor, "armor")
        + log.versus(-min(weapon.piercing, armor), "piercing")
    )


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Blow:
    """One action of a line, against one of its targets."""

    def __init__(self, action: Move, target: Fighter) -> None:
        self.action = action
        self.target = target
        self.shielded: Fighter | None = None  # whose place the target has taken
        self.outcome = FAILURE

    def resisted_by(self, fight: Fight, who: Fighter) -> i64:
        return _strike(self.action).resisted_by(fight, self.action, who)

    def _passive_defense(self, fight: Fight, who: Fighter) -> i64:
        return ability(who, self.resisted_by(fight, who)).defense

    def defender(self, fight: Fight) -> Fighter:
        """Whose defense it meets: the lower, where one has stepped in for another."""
        target, other = self.target, self.shielded
        if other is None:
            return target
        lower = self._passive_defense(fight, other) < self._passive_defense(fight, target)
        return other if lower else target

    def dn(self, fight: Fight) -> i64:
        """Without logging its terms."""
        defender = self.defender(fight)
        return self._passive_defense(fight, defender) + guard_of(defender)

    def tags(self) -> list[str]:
        verb = self.action.verb
        if not isinstance(verb, Attack) or verb.harmless:
            return ["interaction"]
        return ["attack", "close" if _weapon(self.action).close else "ranged"]

    def means(self) -> str:
        verb = self.action.verb
        return _weapon(self.action).name if isinstance(verb, Attack) else verb.name


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Attempt(Roll):
    def __init__(self, move: Move, held: bool) -> None:
        purpose = move.verb.name if move.then is None else "multi-action"
        super().__init__(move.who, purpose, skilled=True, favored=True)
        self.line = move
        self.held = held
        self.extra_actions: i64 = -1
        self.blows: list[Blow] = []
        self.targets: list[Fighter] = []
        action: Move | None = move
        while action is not None:
            used = ability(move.who, _strike(action).skill(action))
            self.skilled = self.skilled and used.skilled
            self.favored = self.favored and used.favored
            self.deals_damage = self.deals_damage or isinstance(action.verb, Attack)
            self.extra_actions += 1
            self._aim(action, action.target)
            for target in action.more_targets:
                self._aim(action, target)
            action = action.then
        for blow in self.blows:
            self.take_flags(blow.action.modifiers)

    def _aim(self, action: Move, target: Fighter) -> None:
        self.blows.append(Blow(action, target))
        if target not in self.targets:
            self.targets.append(target)

    def stake(self, event: str) -> Stake | None:
        return Aimed(event, self)

    def judge(self, fight: Fight, final: bool) -> i64:
        # Every result rises with the one roll, so their sum tells them all apart.
        ranks: i64 = 0
        self.succeeds = False
        for blow in self.blows:
            action, target = blow.action, blow.target
            total = self._total(fight, action, target)
            dn = self._dn(fight, blow)
            blow.outcome = self.report(fight, action.verb.name, target, total, dn, final)
            self.succeeds = self.succeeds or blow.outcome.success
            ranks += blow.outcome.rank
        return ranks

    def _dn(self, fight: Fight, blow: Blow) -> i64:
        if len(blow.action.more_targets) and rules(fight).multi_target_dn == "highest":
            hardest = blow
            for other in self.blows:
                if other.action is blow.action and other.dn(fight) > hardest.dn(fight):
                    hardest = other
            if hardest is not blow:
                dn = hardest.dn(fight)
                secret = _is_more_secret(hardest.defender(fight), blow.target)
                fight.log.versus(0 if secret else dn, "highest DN")
                return dn
        defender = blow.defender(fight)
        return defense(fight, defender, blow.resisted_by(fight, defender))

    def _total(self, fight: Fight, action: Move, target: Fighter) -> i64:
        who, log = self.roller, fight.log
        used = ability(who, _strike(action).skill(action))
        vulnerable = "Very Vulnerable" if target[VULNERABLE] > 1 else "Vulnerable"
        return (
            log.plus(used.value, used.source)
            + self.bonus(fight)
            + self.penalties(fight)
            + log.plus(2 * target[VULNERABLE], vulnerable)
            + log.plus(-2 * self.extra_actions, "multi-action")
            + log.plus(-2 * i64(len(action.more_targets)), "multi-target")
            + log.plus(4 if action.verb is ALL_OUT else 0, "all-out")
            + log.plus(4 if _is_aimed(action) else 0, "aim")
            + log.plus(-2 if self.held else 0, "waited")
            + log.plus(-2 if who[MOVED] > sheet(who).move else 0, "running")
            + self.from_powers(fight, target)
            + log.situational(action)
        )


@final
class Aimed(Stake):
    """An attempt, as powers see it."""

    def __init__(self, event: str, attempt: Attempt) -> None:
        tags = [tag for blow in attempt.blows for tag in blow.tags()]
        super().__init__(event, attempt, list(attempt.targets), tags, attempt.blows[0].means())
        self.attempt = attempt

    def objection(self, fight: Fight, change: str, user: Fighter) -> str:
        if change == "redirect" and any(blow.shielded is not None for blow in self.attempt.blows):
            return "someone has already stepped in"
        return super().objection(fight, change, user)

    def redirect(self, fight: Fight, victim: Fighter, shield: Fighter) -> None:
        attempt = self.attempt
        fight.log.tell("{who} is now the target, in place of {whom}", shield, victim)
        attempt.targets = [shield if each is victim else each for each in attempt.targets]
        for blow in attempt.blows:
            if blow.target is victim:
                blow.target, blow.shielded = shield, victim


def _is_more_secret(who: Fighter, other: Fighter) -> bool:
    """Whether some player may see `other`'s numbers, and not `who`'s."""
    return who.hidden or (not who[OPEN] and (other[OPEN] > 0 or other.side != who.side))


def _is_aimed(action: Move) -> bool:
    return action.who[AIMING] > 0 and action.verb is ATTACK and not _weapon(action).close


def _pay_for(fight: Fight, action: Move) -> None:
    who = action.who
    fight.actions += 1
    if action.verb is ALL_OUT:
        impose(fight, who, VULNERABLE, 2, until_next(fight, who, TURN_END))
    elif _is_aimed(action):
        clear(fight, who, AIMING)
    if action.then is not None:
        _pay_for(fight, action.then)


def _resolve(fight: Fight, attempt: Attempt) -> None:
    who, blows = attempt.roller, attempt.blows
    if fight.log.listening:
        _remind_of_cards(fight, attempt)
    stage = fight.stage()
    for place, blow in enumerate(blows):
        target = blow.target
        if blow.outcome.success and fight.can_harm(target):
            verb = blow.action.verb
            if not isinstance(verb, Attack):
                unbalance(fight, who, target, blow.outcome)
            elif not verb.harmless:
                _hit(fight, blow, attempt.card_dice)
                attempt.card_dice = 0
        if fight.powers is not None:
            _tell_powers(fight, fight.powers, blow)
        if len(blows) > 1:
            if all(later.target is not target for later in blows[place + 1 :]):
                fight.finish_with(target)
            fight.merge(stage, "blow", place, attempt.card_dice)


def _tell_powers(fight: Fight, powers: Powers, blow: Blow) -> None:
    who, verb, tags = blow.action.who, blow.action.verb, blow.tags()
    if not blow.outcome.success:
        powers.missed(fight, who, blow.target, tags, blow.means())
        return
    tags += [level.name for level in (GOOD, OUTSTANDING) if blow.outcome.rank >= level.rank]
    power = verb.power if isinstance(verb, Attack) else verb
    powers.landed(fight, power, who, blow.target, tags, blow.means())


def _remind_of_cards(fight: Fight, attempt: Attempt) -> None:
    verbs = [blow.action.verb for blow in attempt.blows if blow.outcome.success]
    deeds = ["attack" if isinstance(verb, Attack) else verb.name for verb in verbs]
    if deeds:
        deeds += ["any", "multi-action"] if attempt.extra_actions else ["any"]
    remind_if_approved(fight, attempt.roller, deeds)
    for target in attempt.targets:
        missed = not any(blow.outcome.success for blow in attempt.blows if blow.target is target)
        if missed and target[DEFENDING]:
            remind_if_approved(fight, target, ["defend", "any"])


def _hit(fight: Fight, blow: Blow, card_dice: i64) -> None:
    action, target, outcome = blow.action, blow.target, blow.outcome
    who, weapon, log = action.who, _weapon(action), fight.log
    stage = fight.stage()
    count = outcome.rank - STANDARD.rank + action.modifier("bd")
    rolled = fight.roll(who, BONUS_DICE[count], "bonus dice") if count > 0 else 0
    carded = fight.roll(who, BONUS_DICE[card_dice], "card's bonus die") if card_dice else 0
    damage = (
        log.plus(weapon.damage, weapon.name)
        + log.plus(rolled, "bonus dice")
        + log.plus(carded, "card")
        + log.situational(action, "damage")
    )
    margin = damage - toughness(fight, target, weapon)
    log.explain(who, "damage", target, damage)
    if fight.powers is not None:
        harm = Harm(who, target, damage, None, blow.tags(), weapon.name)
        margin += fight.powers.damage(fight, harm) - damage
    fight.merge(stage, "damage", shock_for(margin), wounds_for(margin))
    was_out = target.out
    wounds = suffer(fight, target, shock_for(margin), wounds_for(margin))
    if wounds and target[DEFEATED] and sheet(target).tests_defeat:
        fight.merge(stage, "defeat", int(was_out))
        face_defeat(fight, target)
        if target[DEAD] and not was_out:
            _one_last_action(fight, target)


@final
class LastAction(Question):
    def __init__(self, who: Fighter) -> None:
        super().__init__("one last action, free of Wound penalties", STRIKES, who)

    def asks(self, fight: Fight, who: Fighter) -> bool:
        return who is self.who


def _one_last_action(fight: Fight, who: Fighter) -> None:
    who[DYING] = 1
    move = fight.ask(LastAction(who))
    if move is not None:
        fight.perform(move)
    who[DYING] = 0
