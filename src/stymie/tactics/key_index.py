"""Numbers keys in the order in which they come, so that looking one up makes no object."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

ABSENT: Final = -1
_FIRST_PLACES: Final = 64


@final
class KeyIndex:
    def __init__(self) -> None:
        self.keys = vec[i64]()
        self._places = vec[i64]([ABSENT] * (2 * _FIRST_PLACES))  # a key, and then its number

    def find(self, key: i64) -> i64:
        return self._places[self._place(key) + 1]

    def add(self, key: i64) -> i64:
        """Returns its number. It may be there already."""
        place = self._place(key)
        number = self._places[place + 1]
        if number == ABSENT:
            number = len(self.keys)
            self.keys = append(self.keys, key)
            self._places[place], self._places[place + 1] = key, number
            if 6 * len(self.keys) > len(self._places):
                self._grow()
        return number

    def _place(self, key: i64) -> i64:
        places = self._places
        last = len(places) - 2
        place = key & last
        while places[place] != key and places[place] != ABSENT:
            place = (place + 2) & last
        return place

    def _grow(self) -> None:
        self._places = vec[i64]([ABSENT] * (2 * len(self._places)))
        for number in range(len(self.keys)):
            place = self._place(self.keys[number])
            self._places[place], self._places[place + 1] = self.keys[number], number
