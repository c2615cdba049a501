"""A table of weights, with a row for each fact about a situation and a column for each option."""

from array import array
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from stymie.tactics.key_index import ABSENT, KeyIndex

# How many trials it takes for a weight to be as much learned as assumed to be 0.
_BROAD_TRIALS: Final = 8.0
_NARROW_TRIALS: Final = 30.0
_SPARE_COLUMNS: Final = 3


@final
class Rows:
    """Some rows that apply now. `spans` has where each of those in the table starts and ends."""

    def __init__(self, most: i64) -> None:
        self.keys: Final = vec[i64]([0] * most)
        self.count: i64 = 0
        self.spans: Final = vec[i64]([0] * (2 * most))
        self.found: i64 = 0

    def add(self, key: i64) -> None:
        self.keys[self.count] = key
        self.count += 1

    def listed(self) -> vec[i64]:
        return self.keys[: self.count]


@final
class ScoreTable:
    """All the rows lie end to end in one vector. One that outgrows its place moves to the end."""

    def __init__(self, rows: array[int], weights: array[float]) -> None:
        """From what `packed` gave. Only one that begins empty can learn."""
        self.index: Final = KeyIndex()
        self.spans = vec[i64]()
        self.weights = vec[float](weights.tolist())
        self.evidence = vec[float]()
        start: i64 = 0
        for place in range(0, len(rows), 2):
            self.index.add(rows[place])
            self.spans = append(append(self.spans, start), start + rows[place + 1])
            start += rows[place + 1]

    def packed(self) -> tuple[array[int], array[float]]:
        """Each row's key and width, and all their weights."""
        rows: list[int] = []
        weights: list[float] = []
        for row in range(len(self.index.keys)):
            start, end = self.spans[2 * row], self.spans[2 * row + 1]
            while end > start and not self.weights[end - 1]:
                end -= 1
            rows += [self.index.keys[row], end - start]
            weights += [self.weights[cell] for cell in range(start, end)]
        return array("q", rows), array("f", weights)

    def find(self, rows: Rows) -> None:
        found: i64 = 0
        spans = self.spans
        for place in range(rows.count):
            row = self.index.find(rows.keys[place])
            if row != ABSENT:
                rows.spans[found], rows.spans[found + 1] = spans[2 * row], spans[2 * row + 1]
                found += 2
        rows.found = found

    def sum(self, rows: Rows, column: i64) -> float:
        """Of rows that have been found."""
        total, weights, spans = 0.0, self.weights, rows.spans
        for place in range(0, rows.found, 2):
            cell = spans[place] + column
            if cell < spans[place + 1]:
                total += weights[cell]
        return total

    def learn(self, keys: vec[i64], broad: i64, column: i64, error: float, weight: float) -> None:
        """Share an error among the cells, with most going to those of which least is known.

        The first `broad` keys are of facts that often matter much. The rest begin nearer to sure.
        """
        cells, doubt = keys[:], 1.0 / weight
        for place in range(len(keys)):
            cell = cells[place] = self._cell(keys[place], column)
            doubt += self._doubt(cell, place < broad)
        for place in range(len(keys)):
            cell = cells[place]
            self.weights[cell] += error * self._doubt(cell, place < broad) / doubt
            self.evidence[cell] += weight

    def fade(self, share: float) -> None:
        """Count what has been learned so far for this much, as more is learned."""
        evidence = self.evidence
        for cell in range(len(evidence)):
            evidence[cell] *= share

    def _doubt(self, cell: i64, is_broad: bool) -> float:
        return 1.0 / ((_BROAD_TRIALS if is_broad else _NARROW_TRIALS) + self.evidence[cell])

    def _cell(self, key: i64, column: i64) -> i64:
        at = 2 * self.index.add(key)
        if at == len(self.spans):
            self.spans = append(append(self.spans, 0), 0)
        start, end = self.spans[at], self.spans[at + 1]
        if start + column >= end:
            self.spans[at] = len(self.weights)
            for cell in range(start, start + column + 1 + _SPARE_COLUMNS):
                self.weights = append(self.weights, self.weights[cell] if cell < end else 0.0)
                self.evidence = append(self.evidence, self.evidence[cell] if cell < end else 0.0)
            self.spans[at + 1] = len(self.weights)
        return self.spans[at] + column
