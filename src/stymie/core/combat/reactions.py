"""Reactions: options that answer an event, and the prompts that offer them."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from stymie.core.combat.checks import Check, margin_of
from stymie.core.combat.hits import Hit
from stymie.core.combat.moments import ROLLED
from stymie.core.combat.rolling import merge_event
from stymie.core.events import Event, Handler, Moment
from stymie.core.fight import Fight
from stymie.core.moves import Move, Verb
from stymie.core.questions import Question, Stakes
from stymie.core.state import Fighter

ONE_REACTION: Final = "they have already reacted to this trigger"


@mypyc_attr(allow_interpreted_subclasses=True)
class Reaction(Verb):
    """A published reaction or a power. It holds all that it requires and all that it does."""

    def objection_at(self, fight: Fight, event: Event, move: Move) -> str:
        """Why it does not answer this event, or "". It takes the place of `objection`."""
        return self.objection(fight, move)

    def react(self, fight: Fight, event: Event, move: Move) -> None:
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Prompt(Handler):
    """Offers some reactions to everyone: at its `moment`, or where a method calls `offer`.

    Saved fights store `topic`, so keep it the same between versions.
    """

    def __init__(self, topic: str, reactions: tuple[Verb, ...], moment: Moment = ROLLED) -> None:
        super().__init__(moment)
        self.topic = topic
        self.reactions = reactions
        self.asks_again = False  # after an answer, even those who have passed

    def could_be_answered(self, fight: Fight, event: Event) -> bool:
        """False only if nobody has a legal answer. It spares programs the asking."""
        return True

    def asks(self, fight: Fight, event: Event, who: Fighter) -> bool:
        return not who.out

    def could_answer(self, fight: Fight, event: Event, who: Fighter) -> bool:
        """As `asks`, but it may leave out someone who has no legal answer."""
        return self.asks(fight, event, who)

    def describe(self, fight: Fight, event: Event) -> str:
        """What is at stake, for whoever is asked."""
        return event.describe(self.moment) or self.topic

    def describe_to(self, fight: Fight, event: Event, who: Fighter) -> str:
        """Where it is put to one fighter."""
        return self.describe(fight, event)

    def handle(self, fight: Fight, event: Event) -> bool:
        return self.offer_to_all(fight, event, None)

    @final
    def offer_to_all(self, fight: Fight, event: Event, only: Fighter | None) -> bool:
        """Take answers until nobody has another. Returns whether there was any."""
        answered, window = False, self.window(fight, event, only)
        while window is not None and (move := self.next_answer(fight, window)) is not None:
            since = fight.checkpoint()
            answered = True
            _react(fight, window, move)
            merge_event(fight, since, "answered", event)
            if self.asks_again:
                window = self.window(fight, event, only)
        return answered

    @final
    def offer(self, fight: Fight, event: Event, only: Fighter | None) -> bool:
        """Take one answer. Returns whether there was one."""
        window = self.window(fight, event, only)
        return window is not None and self.take_one(fight, window)

    @final
    def take_one(self, fight: Fight, window: Window) -> bool:
        move = self.next_answer(fight, window)
        if move is not None:
            _react(fight, window, move)
        return move is not None

    @final
    def window(self, fight: Fight, event: Event, only: Fighter | None) -> Window | None:
        if fight.table.hears_every_question or self.could_be_answered(fight, event):
            event.moment = self.moment
            return Window(self, event, only)
        return None

    def next_answer(self, fight: Fight, window: Window) -> Move | None:
        return fight.ask(window)


def _react(fight: Fight, window: Window, move: Move) -> None:
    reaction, event = move.verb, window.event
    assert isinstance(reaction, Reaction)
    event.note(window.prompt.moment, reaction, move.who)
    fight.depth += 1
    reaction.react(fight, event, move)
    fight.depth -= 1


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Window(Question):
    """One prompt, open for one event."""

    def __init__(self, prompt: Prompt, event: Event, who: Fighter | None) -> None:
        super().__init__(prompt.topic, prompt.reactions, who)
        self.prompt: Final = prompt
        self.event: Final = event

    def asks(self, fight: Fight, who: Fighter) -> bool:
        return (self.who is None or self.who is who) and self.prompt.asks(fight, self.event, who)

    def is_worth_asking(self, fight: Fight, who: Fighter) -> bool:
        return self.prompt.could_answer(fight, self.event, who)

    def own_refusal(self, fight: Fight, move: Move) -> str:
        reaction = move.verb
        assert isinstance(reaction, Reaction)
        self.event.moment = self.prompt.moment
        return reaction.objection_at(fight, self.event, move)

    def describe(self, fight: Fight) -> str:
        if self.who is not None:
            return self.prompt.describe_to(fight, self.event, self.who)
        return self.prompt.describe(fight, self.event)

    def concerns(self, fight: Fight) -> list[Fighter]:
        if self.who is not None:
            return [self.who]
        if self.prompt.moment is ROLLED:
            return []
        return self.event.victims() or [self.event.doer]

    def stakes(self, fight: Fight, who: Fighter) -> Stakes:
        event = self.event
        if isinstance(event, Check):
            aim = event.first_aim
            name = aim.technique.name if event.is_aimed else event.purpose
            if event.is_rolled:
                return Stakes(event.doer, aim.target, name, margin_of(fight, event), event.dice)
            return Stakes(event.doer, aim.target, name, len(event.aims))
        if isinstance(event, Hit):
            return Stakes(event.doer, event.victim, event.technique.name, event.damage)
        victims = event.victims()
        return Stakes(event.doer, victims[0] if victims else event.doer, event.means()[0])

    def is_about_own_roll(self, who: Fighter) -> bool:
        return self.prompt.moment is ROLLED and who is self.event.doer


def as_check(event: Event) -> Check:
    assert isinstance(event, Check)
    return event
