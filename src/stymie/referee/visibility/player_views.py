"""What each seat is shown of one moment: its state, and the log."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from stymie.core.journal import Event
from stymie.files.saves import withdraw_events
from stymie.referee import views
from stymie.referee.session.snapshot import Seat
from stymie.referee.session.working_copy import Draft
from stymie.referee.visibility.knowledge import Knowledge
from stymie.referee.visibility.secrecy_filter import Screen
from stymie.referee.visibility.without_hidden import (
    skip_unseen_turns,
    unseen_has_turn,
)

RECENT_LINES = 20
RECENT_EVENTS = 30  # for a player, since a count of lines would include those that they cannot see


@dataclass(frozen=True)
class Sight:
    state: views.Json
    under_way: views.Json | None
    withdraws: int
    unstored: list[Event]
    screen: Screen | None = None

    def log(self, stored: list[Event], most: int | None = None) -> list[Event]:
        log = list(stored)
        withdraw_events(log, self.withdraws)
        log += self.unstored
        return log if self.screen is None else self.screen.events(log, most)

    def view(self, last_lines: Callable[[int], list[Event]], all_lines: int) -> views.Json:
        """The state with the latest part of the log, and whether there is an `earlier` part."""
        if self.screen is None:
            log, earlier = self.log(last_lines(RECENT_LINES)), all_lines > RECENT_LINES
        else:
            lines = RECENT_EVENTS
            log = self.log(last_lines(lines), RECENT_EVENTS + 1)
            while len(log) <= RECENT_EVENTS and lines < all_lines:
                lines *= 2
                log = self.log(last_lines(lines), RECENT_EVENTS + 1)
            log, earlier = log[-RECENT_EVENTS:], len(log) > RECENT_EVENTS
        return self.state | {"under_way": self.under_way, "log": log, "earlier": earlier}


def sights(draft: Draft, seats: Sequence[Seat | None]) -> list[Sight]:
    """Seats share most of the work, unless someone is hidden."""
    whole = _sight(draft)
    return [whole if seat is None else _from_seat(draft, whole, seat) for seat in seats]


def _sight(draft: Draft) -> Sight:
    return Sight(views.state(draft), views.under_way(draft), draft.withdraws, list(draft.events))


def _from_seat(draft: Draft, sight: Sight, seat: Seat) -> Sight:
    draft.seat, mark = seat, draft.mark()
    if skips := unseen_has_turn(draft):
        skip_unseen_turns(draft)
        sight = _sight(draft)
    elif draft.awaits_speaker:
        sight = replace(sight, state=sight.state | {"waiting": views.waiting(draft)})
    screen = Screen(Knowledge(draft.fight, seat))
    if skips:
        draft.back_to(mark)
    under_way = screen.under_way(sight.under_way)
    return replace(sight, state=screen.state(sight.state), under_way=under_way, screen=screen)
