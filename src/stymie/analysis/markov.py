"""A Markov chain with choices, and the value of each node, loops included."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from stymie.core.errors import LimitError

CHANCE: Final = -1  # as a node's chooser
NO_EDGE: Final = -1

_LARGEST_ELIMINATED: Final = 60  # nodes in a loop; a larger one is iterated
_SETTLED: Final = 1e-14
_MOST_STEPS: Final = 1_000_000_000
# Each choice costs this share of the outcome, so a winner prefers to end and a loser to stall.
_COST_OF_A_CHOICE: Final = 1e-9
_WORTH_SWITCHING: Final = 1e-11
_OUTSIDE: Final = -1
_UNSEEN: Final = -2


@final
class MarkovChain:
    """A node's edges are a linked list. A side's node follows only the edge that it has `chosen`.

    A node's value is its reward plus the mean value of where it leads. Endless play is worth 0.
    """

    def __init__(self) -> None:
        self.chooser = vec[i64]()
        self.first = vec[i64]()
        self.chosen = vec[i64]()
        self.following = vec[i64]()
        self.target = vec[i64]()
        self.chance = vec[float]()
        self.steps: i64 = 0
        self._place = vec[i64]()  # in the search or the loop at hand
        self._low = vec[i64]()
        self._cursor = vec[i64]()

    def add_node(self, chooser: i64) -> i64:
        self.chooser = append(self.chooser, chooser)
        self.first = append(self.first, NO_EDGE)
        self.chosen = append(self.chosen, NO_EDGE)
        self._place = append(self._place, _OUTSIDE)
        self._low = append(self._low, 0)
        self._cursor = append(self._cursor, 0)
        return len(self.first) - 1

    def add_edge(self, source: i64, target: i64, chance: float) -> None:
        """Until `play_best`, a side takes the edge that it was given first."""
        edge = len(self.target)
        self.following = append(self.following, self.first[source])
        self.target = append(self.target, target)
        self.chance = append(self.chance, chance)
        self.first[source] = edge
        if self.chooser[source] == CHANCE or self.chosen[source] == NO_EDGE:
            self.chosen[source] = edge

    def loops(self) -> list[vec[i64]]:
        """The nodes, as chosen, in groups that lead only to themselves and to earlier groups."""
        return self._components(self._everything(), as_chosen=True)

    def values(self, loops: list[vec[i64]], rewards: vec[float]) -> vec[float]:
        values = vec[float]([0.0] * len(self.first))
        for loop in loops:
            self._settle(loop, rewards, values, 0.0)
        return values

    def play_best(self, rewards: vec[float]) -> None:
        """Choose so that side 0 makes each value greatest, and side 1 least.

        This is strategy iteration: side 0 switches only once side 1 has its best reply. Value
        iteration would be wrong where both do best to wait.
        """
        values = vec[float]([0.0] * len(self.first))
        for group in self._components(self._everything(), as_chosen=False):
            switched = True
            while switched:
                for loop in self._components(group, as_chosen=True):
                    self._settle(loop, rewards, values, _COST_OF_A_CHOICE)
                switched = self._improve(group, 1, values) or self._improve(group, 0, values)

    def _everything(self) -> vec[i64]:
        return vec[i64]([node for node in range(len(self.first))])  # noqa: C416

    def _next(self, node: i64, edge: i64) -> i64:
        return self.following[edge] if self.chooser[node] == CHANCE else NO_EDGE

    def _improve(self, group: vec[i64], side: i64, values: vec[float]) -> bool:
        sign, switched = -1.0 if side else 1.0, False
        for node in group:
            if self.chooser[node] == side:
                edge = self.first[node]
                while edge != NO_EDGE:
                    gain = values[self.target[edge]] - values[self.target[self.chosen[node]]]
                    if sign * gain > _WORTH_SWITCHING:
                        self.chosen[node], switched = edge, True
                    edge = self.following[edge]
        self._spend(len(group))
        return switched

    def _components(self, nodes: vec[i64], as_chosen: bool) -> list[vec[i64]]:
        """Tarjan's strongly connected components among `nodes`, without recursion."""
        if len(nodes) == 1:
            return [nodes]
        place, low, cursor = self._place, self._low, self._cursor
        for node in nodes:
            place[node] = _UNSEEN
            cursor[node] = self.chosen[node] if as_chosen else self.first[node]
        found: list[vec[i64]] = []
        path, stack = vec[i64]([0] * len(nodes)), vec[i64]([0] * len(nodes))
        height: i64 = 0
        for root in nodes:
            path[0] = root
            depth: i64 = 0 if place[root] == _UNSEEN else -1
            while depth >= 0:
                node = path[depth]
                if place[node] == _UNSEEN:
                    place[node] = low[node] = height
                    stack[height] = node
                    height += 1
                edge = cursor[node]
                if edge == NO_EDGE:
                    depth -= 1
                    if low[node] == place[node]:
                        found.append(stack[place[node] : height])
                        while place[node] != _OUTSIDE:
                            height -= 1
                            place[stack[height]] = _OUTSIDE
                elif place[self.target[edge]] == _UNSEEN:
                    depth += 1
                    path[depth] = self.target[edge]
                else:
                    if place[self.target[edge]] != _OUTSIDE:
                        low[node] = min(low[node], low[self.target[edge]])
                    cursor[node] = self._next(node, edge) if as_chosen else self.following[edge]
        return found

    def _settle(self, loop: vec[i64], rewards: vec[float], values: vec[float], cost: float) -> None:
        for index in range(len(loop)):
            self._place[loop[index]] = index
        if self._is_closed(loop):
            for node in loop:
                values[node] = rewards[node] if self.chosen[node] == NO_EDGE else 0.0
        elif len(loop) == 1 or len(loop) > _LARGEST_ELIMINATED:
            while self._sweep(loop, rewards, values, cost) > _SETTLED and len(loop) > 1:
                pass
        else:
            self._eliminate(loop, rewards, values, cost)
        for node in loop:
            self._place[node] = _OUTSIDE

    def _is_closed(self, loop: vec[i64]) -> bool:
        for node in loop:
            edge = self.chosen[node]
            while edge != NO_EDGE:
                if self._place[self.target[edge]] == _OUTSIDE:
                    return False
                edge = self._next(node, edge)
        return True

    def _sweep(self, loop: vec[i64], rewards: vec[float], values: vec[float], cost: float) -> float:
        """One Gauss-Seidel pass. Returns the greatest change, for the size of the value."""
        difference = 0.0
        steps: i64 = 0
        for index in range(len(loop) - 1, -1, -1):
            node = loop[index]
            total, weight = rewards[node], 0.0 if self.chooser[node] == CHANCE else cost
            edge = self.chosen[node]
            while edge != NO_EDGE:
                if self.target[edge] != node:
                    total += self.chance[edge] * values[self.target[edge]]
                    weight += self.chance[edge]
                edge = self._next(node, edge)
                steps += 1
            value = total / weight
            difference = max(difference, abs(value - values[node]) / (1.0 + abs(value)))
            values[node] = value
        self._spend(steps)
        return difference

    def _eliminate(
        self, loop: vec[i64], rewards: vec[float], values: vec[float], cost: float
    ) -> None:
        """Gaussian elimination that never subtracts, so a loop left once in a billion is exact.

        A row has a node's chances of each node of the loop, then of leaving, then its payoff.
        """
        size = len(loop)
        leaving, payoff, width = size, size + 1, size + 2
        rows = vec[float]([0.0] * (size * width))
        for index in range(size):
            node, row = loop[index], index * width
            rows[row + payoff] = rewards[node]
            rows[row + leaving] = 0.0 if self.chooser[node] == CHANCE else cost
            edge = self.chosen[node]
            while edge != NO_EDGE:
                column = self._place[self.target[edge]]
                if column == _OUTSIDE:
                    column = leaving
                    rows[row + payoff] += self.chance[edge] * values[self.target[edge]]
                rows[row + column] += self.chance[edge]
                edge = self._next(node, edge)
        for pivot in range(size):
            row, weight = pivot * width, 0.0
            for column in range(pivot + 1, payoff):
                weight += rows[row + column]
            for column in range(pivot + 1, width):
                rows[row + column] /= weight
            for later in range(pivot + 1, size):
                share = rows[later * width + pivot]
                if share:
                    for column in range(pivot + 1, width):
                        rows[later * width + column] += share * rows[row + column]
        for pivot in range(size - 1, -1, -1):
            value = rows[pivot * width + payoff]
            for column in range(pivot + 1, size):
                value += rows[pivot * width + column] * values[loop[column]]
            values[loop[pivot]] = value
        self._spend(size * width)

    def _spend(self, steps: i64) -> None:
        self.steps += steps
        if self.steps > _MOST_STEPS:
            raise LimitError("This fight's loops take too long to settle. Use simulate instead.")
