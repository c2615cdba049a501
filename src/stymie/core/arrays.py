"""Fixed lists for a sheet, which compiled rules read several times faster than a `list`."""

from collections.abc import Iterable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from stymie.core.moves import Technique


@final
class Numbers:
    def __init__(self, values: Iterable[int]) -> None:
        self._values: Final = vec[i64](list(values))

    def __getitem__(self, place: i64) -> i64:
        return self._values[place]


@final
class Techniques:
    def __init__(self, values: Iterable[Technique]) -> None:
        self._values: Final = vec[Technique](list(values))

    def __getitem__(self, place: i64) -> Technique:
        return self._values[place]
