"""A power is a verb, and a moment is a question. Prompts, odds and advice follow from that."""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from stymie.core.grid import within
from stymie.core.moves import TARGET, TARGETS, Move, Verb
from stymie.core.powers.effects import Effect, Use
from stymie.core.powers.host import PowerAttack
from stymie.core.powers.moments import ONE_REACTION, TRIGGERS, Harm, Moment
from stymie.core.powers.schema import EVERYONE, PowerSpec
from stymie.core.questions import Question
from stymie.core.state import DOWN, OUT, Fighter, Slot, Track
from stymie.core.words import fold, listing

if TYPE_CHECKING:
    from stymie.core.fight import Fight
    from stymie.core.powers.book import Powers
    from stymie.core.schema import FighterSpec

_WHOSE: Final = frozendict(
    me="its user", ally="an ally", side="its user or an ally", foe="a foe", anyone="anyone"
)
_NOT_HELD: Final = "it is not one of their powers"


def _occasion(spec: PowerSpec) -> str:
    return f"{_WHOSE[spec.whose]} {spec.when.replace('-', ' ')}"


def _summary(spec: PowerSpec) -> str:
    """Without numbers, because players can read it for a foe's power too."""
    does = ["attack"] * (spec.attack is not None)
    for effect in spec.effects:
        named = listing(effect.apply or effect.clear or list(effect.adjust))
        does.append(f"{effect.kind.replace('_', ' ')} {named}".strip())
    lead = f"When {_occasion(spec)}"
    cost = f" Costs {listing(list(spec.cost), 'and')}." if spec.cost else ""
    told = spec.text or f"{', '.join(dict.fromkeys(does))}."
    return f"{'A power' if spec.when == 'turn' else lead}: {told}{cost}"


def _form(spec: PowerSpec) -> str:
    if spec.when != "turn" or spec.aim == "me" or spec.targets == "all":
        return ""
    return TARGET if spec.targets == 1 else TARGETS


@final
class Trigger:
    """The moments at which a reaction can be used."""

    def __init__(self, spec: PowerSpec) -> None:
        self.event, self.of_victim = TRIGGERS[spec.when]
        self.whose: str = spec.whose
        self.within = spec.within
        self.only = list(spec.only)
        self.means = [fold(name) for name in spec.using or spec.condition]
        self.not_theirs = f"it is for when {_occasion(spec)}"
        self.wrong_kind = f"it is only for: {', '.join(spec.only)}"
        self.wrong_means = f"it is only for {listing(spec.using or spec.condition)}"

    def subject(self, fight: Fight, moment: Moment, user: Fighter) -> Fighter | None:
        """The first of whom it speaks who is near enough."""
        for who in self._spoken_of(moment, user):
            far = self.other(moment, who) if who is user else who
            if self.within is None or within(fight, user, far, self.within):
                return who
        return None

    def other(self, moment: Moment, subject: Fighter) -> Fighter:
        if self.of_victim:
            return moment.doer
        return moment.victims[0] if moment.victims else subject

    def _spoken_of(self, moment: Moment, user: Fighter) -> list[Fighter]:
        return [
            who
            for who in (moment.victims if self.of_victim else [moment.doer])
            if self._fits(user, who)
        ]

    def _fits(self, user: Fighter, who: Fighter) -> bool:
        if self.whose == "anyone":
            return True
        if who.side != user.side:
            return self.whose == "foe"
        return self.whose == "side" or self.whose == ("me" if who is user else "ally")

    def objection(self, fight: Fight, moment: Moment, user: Fighter) -> str:
        if not self._spoken_of(moment, user):
            return self.not_theirs
        if any(tag not in moment.tags for tag in self.only):
            return self.wrong_kind
        if self.means and fold(moment.means) not in self.means:
            return self.wrong_means
        return "it is not within its distance" if self.subject(fight, moment, user) is None else ""


@final
class Power(Verb):
    def __init__(self, powers: Powers, spec: PowerSpec, index: i64) -> None:
        super().__init__(spec.name.lower(), _form(spec), summary=_summary(spec))
        self.powers = powers
        self.index = index
        self.title = spec.name
        self.given_to = [fold(side) for side in spec.given_to]
        self.trigger = None if spec.when == "turn" else Trigger(spec)
        self.aim: str = spec.aim
        self.most_targets: i64 = spec.targets if isinstance(spec.targets, int) else 0  # 0 for all
        self.range = spec.range
        self.automatic = spec.automatic
        self.uses_nothing = spec.free or spec.automatic  # neither the action nor the reaction
        self.smart: str = spec.smart
        self.costs: list[tuple[Track, i64, str]] = []  # each with its refusal
        self.once_per = ""
        self.used: Slot | None = None
        self.attack: PowerAttack | None = None
        self.effects: list[Effect] = []  # at once
        self.riders: list[Effect] = []  # on each hit of its attack

    def belongs_to(self, spec: FighterSpec) -> bool:
        given = EVERYONE in self.given_to or fold(spec.side) in self.given_to
        return given or fold(self.title) in [fold(name) for name in spec.powers]

    # Paying

    def cost_objection(self, fight: Fight, who: Fighter) -> str:
        host = self.powers.host
        if self not in who.powers:
            return _NOT_HELD
        if not self.automatic and (impediment := host.impediment(who)):
            return impediment
        if self.used is not None and who[self.used]:
            return f"they have used it, and it is once per {self.once_per}"
        for track, amount, refusal in self.costs:
            if amount > host.affordable(fight, who, track):
                return refusal
        if self.uses_nothing:
            return ""
        if self.trigger is None:
            return host.action_objection(fight, who)
        return "" if self.powers.can_react(who) else "they have no reactions left"

    def _pay(self, fight: Fight, who: Fighter, subject: Fighter) -> None:
        powers = self.powers
        powers.leave_trail(fight, self.index, who, subject)
        if self.trigger is None or self.automatic:
            fight.log.tell("{who} uses {what}", who, what=self.title)
        else:
            fight.log.tell("{who} reacts: {what}", who, what=self.title, kind="reaction")
        if self.used is not None:
            who[self.used] = 1
        if not self.uses_nothing and self.trigger is None:
            powers.host.spend_action(fight, who)
        elif not self.uses_nothing:
            powers.spend_reaction(fight, who)
        for track, amount, _ in self.costs:
            powers.pay(fight, who, track, amount)

    # As a turn's action

    def use_on(self, user: Fighter, target: Fighter) -> Use:
        return Use(self.powers, user, self.title, None).concerning(target)

    def targets(self, fight: Fight, move: Move) -> list[Fighter]:
        if self.most_targets:
            return move.targets()
        return self._within_aim(fight, move)

    def _within_aim(self, fight: Fight, move: Move) -> list[Fighter]:
        """Everyone whom it could take in. A foe who is out is a target only if named."""
        return [
            who
            for who in fight.fighters
            if not (self.aim == "foe" and who.out) and not self._target_objection(fight, move, who)
        ]

    def _target_objection(self, fight: Fight, move: Move, target: Fighter) -> str:
        user = move.who
        if self.aim == "foe" and (unfit := Move(self, user, target).victim_objection(fight)):
            return unfit
        if self.aim != "foe" and (target.side != user.side or target[OUT] > DOWN):
            return "the target must be on the same side"
        if self.attack is not None:
            return self.attack.objection(fight, move, target)
        near = self.range is None or within(fight, user, target, self.range)
        return "" if near else "the target is past its range"

    def objection(self, fight: Fight, move: Move) -> str:
        objection = self.cost_objection(fight, move.who)
        if objection or self.trigger is not None:
            return objection
        targets = self.targets(fight, move)
        if not targets:
            return "nobody is in its range"
        if 0 < self.most_targets < len(targets):
            return "that is more than its targets"
        for target in targets:
            objection = objection or self._target_objection(fight, move, target)
        return objection or self._effects_objection(fight, self.use_on(move.who, targets[0]))

    def candidates(self, fight: Fight, who: Fighter) -> list[Move]:
        """Each target alone, and then with as many of the others as it can take in."""
        if self not in who.powers or not self.form:
            return [Move(self, who)]
        moves = [Move(self, who, target) for target in fight.fighters]
        if self.most_targets > 1:
            able = self._within_aim(fight, Move(self, who))
            for first in range(max(len(able) - self.most_targets, 0) + 1 if len(able) > 1 else 0):
                moves.append(_aimed(Move(self, who), able[first : first + self.most_targets]))
        return moves

    def perform(self, fight: Fight, move: Move) -> None:
        user, targets = move.who, self.targets(fight, move)
        self._pay(fight, user, targets[0])
        for target in targets:
            use = self.use_on(user, target)
            take_effect(fight, use, self.effects_for(use, first=target is targets[0]))
        if self.attack is not None and not user.out and not fight.over:
            self.attack.perform(fight, _aimed(move, targets))

    def effects_for(self, use: Use, first: bool) -> list[Effect]:
        """What falls on the user does so once, however many targets there are."""
        aimed_at = "foe" if self.aim == "foe" else "friend"
        return [effect for effect in self.effects if first or effect.role == aimed_at]

    # As a reaction

    def use_at(self, fight: Fight, moment: Moment, user: Fighter) -> Use:
        trigger = self.trigger
        assert trigger is not None
        subject = trigger.subject(fight, moment, user)
        assert subject is not None
        use = Use(self.powers, user, self.title, moment)
        use.victim = subject if trigger.of_victim else None
        return use.concerning(trigger.other(moment, subject)).concerning(subject)

    def moment_objection(self, fight: Fight, moment: Moment, move: Move) -> str:
        user = move.who
        assert self.trigger is not None
        if self not in user.powers:
            return _NOT_HELD
        if objection := self.trigger.objection(fight, moment, user):
            return objection
        if (self, user) in moment.used:
            return "they have just used it"
        if not self.uses_nothing and moment.has_reacted(user):
            return ONE_REACTION
        use = self.use_at(fight, moment, user)
        if self.attack is not None:
            if use.foe is None or use.foe.out or user.out:
                return "there is nobody for them to attack"
            objection = self.attack.objection(fight, move, use.foe)
        return objection or self._effects_objection(fight, use)

    def _effects_objection(self, fight: Fight, use: Use) -> str:
        for effect in self.effects:
            if objection := effect.objection(fight, use):
                return objection
        return ""

    def react(self, fight: Fight, moment: Moment, move: Move) -> None:
        user = move.who
        use = self.use_at(fight, moment, user)
        moment.used.append((self, user))
        if not self.uses_nothing:
            moment.note_reaction(user)
        fight.depth += 1
        self._pay(fight, user, use.victim or moment.doer)
        take_effect(fight, use, self.effects)
        foe = use.foe
        if self.attack is not None and foe is not None and not (foe.out or user.out):
            self.attack.perform(fight, _aimed(move, [foe]))
        fight.depth -= 1


def take_effect(fight: Fight, use: Use, effects: list[Effect]) -> None:
    for effect in effects:
        who = use.named(effect.role)
        if who is not None and not fight.over:
            effect.apply(fight, use, who)


def _aimed(line: Move, targets: list[Fighter]) -> Move:
    """A copy, since odds replay one line many times."""
    move = Move(line.verb, line.who, targets[0])
    move.more_targets = tuple(targets[1:])
    move.modifiers = line.modifiers
    return move


@final
class Window(Question):
    """Everyone's chance to answer a moment with a power."""

    def __init__(self, moment: Moment, verbs: tuple[Verb, ...]) -> None:
        super().__init__(moment.event, verbs, None)
        self.moment = moment

    def asks(self, fight: Fight, who: Fighter) -> bool:
        if fight.over or who is fight.gm:
            return False
        own_fall = who is self.moment.doer and self.moment.puts_out
        return not who.out or (own_fall and who[OUT] == DOWN)

    def covers(self, fight: Fight, who: Fighter) -> bool:
        """Whether `who`'s automatic powers apply, as they do to damage even while helpless."""
        if isinstance(self.moment, Harm) and who is self.moment.victim and not fight.over:
            return fight.can_harm(who)
        return self.asks(fight, who)

    def objection(self, fight: Fight, move: Move) -> str:
        assert isinstance(move.verb, Power)
        return move.verb.moment_objection(fight, self.moment, move)

    def concerns(self, fight: Fight) -> list[Fighter]:
        return self.moment.victims or [self.moment.doer]

    def describe(self, fight: Fight) -> str:
        return self.moment.describe()
