"""What each seat is shown of a fight: its state and its log."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from stymie.core.journal import Entry
from stymie.files.saves import withdraw_entries
from stymie.referee import views
from stymie.referee.session.snapshot import Seat
from stymie.referee.session.working_copy import WorkingCopy
from stymie.referee.visibility.knowledge import Knowledge
from stymie.referee.visibility.secrecy_filter import SecrecyFilter
from stymie.referee.visibility.without_hidden import hidden_has_turn, skip_hidden_turns

RECENT_LINES = 20
RECENT_ENTRIES = 30  # for a player, since a count of lines would include those that they cannot see


@dataclass(frozen=True)
class SeatView:
    state: views.Json
    under_way: views.Json | None
    withdraws: int
    unstored: list[Entry]
    secrecy: SecrecyFilter | None = None

    def log(self, stored: list[Entry], most: int | None = None) -> list[Entry]:
        log = list(stored)
        withdraw_entries(log, self.withdraws)
        log += self.unstored
        return log if self.secrecy is None else self.secrecy.entries(log, most)

    def view(self, last_lines: Callable[[int], list[Entry]], all_lines: int) -> views.Json:
        """The state with the latest part of the log, and whether there is an `earlier` part."""
        if self.secrecy is None:
            log, earlier = self.log(last_lines(RECENT_LINES)), all_lines > RECENT_LINES
        else:
            lines = RECENT_ENTRIES
            log = self.log(last_lines(lines), RECENT_ENTRIES + 1)
            while len(log) <= RECENT_ENTRIES and lines < all_lines:
                lines *= 2
                log = self.log(last_lines(lines), RECENT_ENTRIES + 1)
            log, earlier = log[-RECENT_ENTRIES:], len(log) > RECENT_ENTRIES
        return self.state | {"under_way": self.under_way, "log": log, "earlier": earlier}


def seat_views(working: WorkingCopy, seats: Sequence[Seat | None]) -> list[SeatView]:
    """A view for each seat. They share most of the work, unless someone is hidden."""
    whole = _full_view(working)
    return [whole if seat is None else _from_seat(working, whole, seat) for seat in seats]


def _full_view(working: WorkingCopy) -> SeatView:
    return SeatView(
        views.state(working), views.under_way(working), working.withdraws, list(working.entries)
    )


def _from_seat(working: WorkingCopy, view: SeatView, seat: Seat) -> SeatView:
    working.seat, savepoint = seat, working.savepoint()
    if skips := hidden_has_turn(working):
        skip_hidden_turns(working)
        view = _full_view(working)
    elif working.awaits_speaker:
        view = replace(view, state=view.state | {"waiting": views.waiting(working)})
    secrecy = SecrecyFilter(Knowledge(working.fight, seat))
    if skips:
        working.restore(savepoint)
    under_way = secrecy.under_way(view.under_way)
    return replace(view, state=secrecy.state(view.state), under_way=under_way, secrecy=secrecy)
