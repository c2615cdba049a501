"""Numbers the distinct states that a search meets, so that each is explored only once."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from stymie.core.hashing import MASK, MIXER

_FREE: Final = -1

type Tag = tuple[i64, i64, i64]  # keeps apart states that are equal


@final
class StateIndex:
    """As a dictionary keyed by each state and tag, without making an object of either."""

    def __init__(self) -> None:
        self.states = vec[vec[i64]]()
        self._tags = vec[i64]()
        self._hashes = vec[i64]()
        self._table = vec[i64]([_FREE] * 64)  # each state's number, at or after its hash's place

    def __len__(self) -> int:
        return len(self.states)

    def number(self, state: vec[i64], tag: Tag) -> i64:
        """A state not met before is copied, and has the next number."""
        key = (((tag[0] * MIXER + tag[1]) * MIXER + tag[2]) * MIXER) & MASK
        for value in state:
            key = ((key + value) * MIXER) & MASK
        place = self._first_place(key)
        while (number := self._table[place]) != _FREE:
            alike = self._hashes[number] == key and self._tag(number) == tag
            if alike and self.states[number] == state:
                return number
            place = self._next_place(place)
        self._table[place] = number = len(self.states)
        self.states = append(self.states, state[:])
        self._hashes = append(self._hashes, key)
        self._tags = append(append(append(self._tags, tag[0]), tag[1]), tag[2])
        if 2 * number > len(self._table):
            self._grow()
        return number

    def _first_place(self, key: i64) -> i64:
        return (key >> 30) & (len(self._table) - 1)

    def _next_place(self, place: i64) -> i64:
        return (place + 1) & (len(self._table) - 1)

    def _grow(self) -> None:
        self._table = vec[i64]([_FREE] * (4 * len(self._table)))
        for number in range(len(self._hashes)):
            place = self._first_place(self._hashes[number])
            while self._table[place] != _FREE:
                place = self._next_place(place)
            self._table[place] = number

    def _tag(self, number: i64) -> Tag:
        return self._tags[3 * number], self._tags[3 * number + 1], self._tags[3 * number + 2]
