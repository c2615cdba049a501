"""Counts how often each option is legal and how often the best, to find those worth weighing."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.hashing import mixed
from stymie.tactics.candidates import Candidate
from stymie.tactics.menus import Menu
from stymie.tactics.profiles import Profile

_USEFUL: Final = 0.01  # the share of times that it must be the best
_FAIR_TRIAL: Final = 20.0  # times that an option must have been legal before it is dropped
_WELL_KNOWN: Final = 30  # decisions in one status, before it has a list of its own
_KEPT: Final = 0.5  # of the counts, from one round of practice to the next


@final
class _Counts:
    def __init__(self, menu: i64) -> None:
        self.menu: Final = menu
        self.decisions = 0
        self.legal: Final[dict[int, float]] = {}
        self.best: Final[dict[int, float]] = {}


@final
class Usage:
    def __init__(self) -> None:
        self._counts: Final[dict[int, _Counts]] = {}  # by a menu's key, or by that and a status
        self.moves: Final[set[int]] = set()  # each kind's options at each kind of target

    def count(self, menu: Menu, me: Profile, candidates: list[Candidate], best: Candidate) -> None:
        legal = dict.fromkeys([it.option.key for it in candidates])
        for candidate in candidates if len(candidates) > 1 else []:
            self.moves.add(mixed(menu.key ^ candidate.option.key, candidate.target.kind))
        for key in (menu.key, mixed(menu.key, me.status)):
            counts = self._counts.get(key)
            if counts is None:
                counts = self._counts[key] = _Counts(menu.key)
            counts.decisions += 1
            for option in legal:
                counts.legal[option] = counts.legal.get(option, 0.0) + 1.0
            counts.best[best.option.key] = counts.best.get(best.option.key, 0.0) + 1.0

    def useful(self) -> dict[int, set[int]]:
        """As `Menus.useful`. It also ends a round."""
        useful: dict[int, set[int]] = {}
        for key, counts in self._counts.items():
            if key == counts.menu:
                useful[key] = {
                    option
                    for option, legal in counts.legal.items()
                    if legal < _FAIR_TRIAL or counts.best.get(option, 0.0) >= _USEFUL * legal
                }
        for key, counts in self._counts.items():
            if key != counts.menu and counts.decisions >= _WELL_KNOWN:
                useful[key] = useful[counts.menu] & counts.legal.keys()
            for tally in (counts.legal, counts.best):
                for option in tally:
                    tally[option] *= _KEPT
        return useful
