"""Every way that one action can go, as a graph, found by running the rules once for each edge."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from stymie.analysis.state_index import StateIndex
from stymie.core.dice import Dice, Spread
from stymie.core.errors import LimitError
from stymie.core.fight import Fight
from stymie.core.journal import Outcome
from stymie.core.moves import Move
from stymie.core.position import Decided, Known, Position, Replayable, Rolled
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.turns import act

MOST_RUNS: Final = 1_000_000
# A large fight reaches these first: they bound the time and the memory, in steps and in slots.
MOST_WORK: Final = 40_000_000
_MOST_KEPT: Final = 30_000_000
_NODE_SLOTS: Final = 25
_CERTAIN: Final = vec[float]([1.0])
_END: Final = -1  # in place of a point at which to merge
_POINTS: Final = 1 << 16


class Node:
    """A point in the action. `chances` weigh the `children`; a plain node has just one."""

    def __init__(self, chances: vec[float]) -> None:
        self.chances: Final = chances
        self.children = vec[Node]()
        self.serial: i64 = 0  # for the walker: which node this is
        self.branch: i64 = 0  # and which way it is going from here
        self.mass = 0.0  # for whoever reads the graph: the chance of getting here
        self.value = 0.0  # and what getting here is worth
        self.label: i64 = -1  # and what the reader calls it


@final
class RollNode(Node):
    def __init__(self, spread: Spread) -> None:
        super().__init__(vec[float]([chance for chance in spread.chances]))  # noqa: C416
        self.totals: Final = spread.totals


@final
class ChoiceNode(Node):
    """A decision that is left open. Its `chances` are for the reader to fill in."""

    def __init__(self, moves: list[Move | None]) -> None:
        super().__init__(vec[float]([0.0] * len(moves)))
        self.moves = moves


@final
class CheckNode(Node):
    def __init__(
        self, who: Fighter, what: str, target: Fighter | None, outcome: Outcome, first: bool
    ) -> None:
        super().__init__(_CERTAIN)
        self.who = who
        self.what = what
        self.target = target
        self.outcome = outcome
        self.first = first


@final
class EndNode(Node):
    """The state in which the action leaves `fighters`: those finished with, or all the rest."""

    def __init__(self, state: vec[i64], fighters: list[Fighter], last: bool) -> None:
        super().__init__(vec[float]() if last else _CERTAIN)
        self.state = state
        self.fighters = fighters
        self.last = last


class Policy:
    """Says how the decisions within an action are made."""

    def answers(self, fight: Fight, question: Question) -> list[Move | None]:
        """One answer, or several to have each of them walked."""
        raise NotImplementedError

    def whole_fights(self) -> bool:
        """Whether the reader goes on from each state, and so cannot `finish_with` anyone."""
        return False


def walk(
    position: Position,
    policy: Policy,
    tail: float,
    first_check_only: bool,
    most_work: int = MOST_WORK,
) -> list[Node]:
    """The graph's nodes, each before its children.

    A roll's highest totals, which together have a chance of at most `tail`, count as one.
    """
    walker = _Walker(policy, tail, first_check_only, len(position.start))
    for _ in range(MOST_RUNS):
        walker.run(position)
        if not walker.backtrack():
            return walker.explored[::-1]
        if walker.work > most_work or walker.kept > _MOST_KEPT:
            break
    raise LimitError(
        "This action can go too many ways that differ for exact odds. Ask about fewer targets or "
        "reactions, or simulate."
    )


@final
class _Decision:
    """The policy's answers at a depth of the path, kept so that it is asked only once."""

    def __init__(self, answers: list[Move | None], began: i64, depth: i64) -> None:
        self.answers: Final = answers
        self.began: Final = began  # less than `depth` if a tactic threw dice
        self.depth: Final = depth


@final
class _Walker(Replayable):
    """A depth-first search that can only move forward through the rules.

    Each run repeats the path so far, takes one new branch, and goes on by first branches. Once it
    meets a known node it runs to the end without recording, which is cheaper than an exception.
    """

    def __init__(self, policy: Policy, tail: float, first_check_only: bool, slots: i64) -> None:
        super().__init__(auto_end_turn=policy.whole_fights())
        self.merges, self.hears_every_question = True, False
        self.slots = slots
        self.policy = policy
        self.tail = tail
        self.first_check_only = first_check_only
        self.explored: list[Node] = []
        self.path: list[Node] = []
        self.index: Final = StateIndex()
        self.merged = vec[Node]()  # for each number in the register
        self.points: dict[str, int] = {}
        self.spreads: dict[Dice, Spread] = {}
        self.decided: list[_Decision] = []
        self.decisions: i64 = 0
        self.work: i64 = 0
        self.kept: i64 = 0
        self.nodes: i64 = 0
        self.depth: i64 = 0
        self.has_checked = False
        self.finished: list[Fighter] = []
        self.start: Position | None = None
        self.asked_at: i64 = 0  # the depth of the latest question

    def rewound(self, position: Position) -> None:
        self.start = position

    def position(self, fight: Fight) -> Position | None:
        """Read off the path, since few walks need it."""
        if self.start is None or self.stop_early:
            return None
        known: list[Known] = []
        depth: i64 = 0
        for decision in self.decided[: self.decisions]:
            known += self._rolls(depth, decision.began)
            depth = decision.depth
            branch = self.path[depth].branch if len(decision.answers) > 1 else i64(0)
            known.append(Decided(decision.answers[branch]))
        return self.start.then(known + self._rolls(depth, self.asked_at), terse=True)

    def _rolls(self, start: i64, stop: i64) -> list[Known]:
        nodes = self.path[start:stop]
        return [Rolled(it.totals[it.branch]) for it in nodes if isinstance(it, RollNode)]

    def run(self, position: Position) -> None:
        self.depth = self.decisions = 0
        self.stop_early = self.has_checked = False
        if self.finished:
            self.finished = []
        fight = position.fight
        position.rewind(self)
        act(fight)
        self.work += self.depth + self.slots // 64
        if not self.stop_early and not self._rejoin(fight, _END, 0, 0):
            rest = fight.fighters
            if self.finished:
                rest = [who for who in rest if who not in self.finished]
            state = self.index.states[len(self.merged)]
            self.merged = append(self.merged, self._extend(EndNode(state, rest, last=True)))

    def backtrack(self) -> bool:
        """Turn to the next branch not yet taken, if there is one."""
        while self.path:
            node = self.path[-1]
            node.branch += 1
            if node.branch < len(node.chances):
                while self.decided and self.decided[-1].depth >= len(self.path):
                    self.decided.pop()
                return True
            self.explored.append(self.path.pop())
        return False

    def roll(self, fight: Fight, who: Fighter, dice: Dice, purpose: str) -> i64:
        if self.stop_early:
            return dice.spread().totals[0]
        if self._is_new():
            self._extend(RollNode(self._spread(dice)))
        node = self.path[self.depth - 1]
        assert isinstance(node, RollNode)
        return node.totals[node.branch]

    def decide(self, fight: Fight, question: Question) -> Move | None:
        if self.stop_early:
            return None if question.optional else self.policy.answers(fight, question)[0]
        if self.decisions == len(self.decided):
            began = self.asked_at = self.depth
            self.decided.append(_Decision(self.policy.answers(fight, question), began, self.depth))
        decision = self.decided[self.decisions]
        self.decisions += 1
        self.depth = decision.depth
        if len(decision.answers) == 1:
            return decision.answers[0]
        if self._is_new():
            self._extend(ChoiceNode(decision.answers))
        return decision.answers[self.path[self.depth - 1].branch]

    def checked(self, who: Fighter, what: str, target: Fighter | None, outcome: Outcome) -> None:
        if self.auto_end_turn:
            return  # a whole fight's reader wants only where the action leads
        if self._is_new():
            self._extend(CheckNode(who, what, target, outcome, not self.has_checked))
            self.stop_early = self.first_check_only
        self.has_checked = True

    def checkpoint(self) -> i64:
        if self._is_new():
            self._extend(Node(_CERTAIN))
        return self.depth - 1

    def merge(self, fight: Fight, since: i64, point: str, first: i64, second: i64) -> None:
        if self._is_new():
            place = self.path[since].serial * _POINTS + self._numbered(point)
            if not self._rejoin(fight, place, first, second):
                self.merged = append(self.merged, self._extend(Node(_CERTAIN)))

    def finish_with(self, fight: Fight, who: Fighter) -> None:
        if self.auto_end_turn:
            return
        if self._is_new():
            self._extend(EndNode(fight.copy_state(), [who], last=False))
        self.finished.append(who)

    def _is_new(self) -> bool:
        """Whether this point needs a new node. If the path has one already, step past it."""
        if self.stop_early:
            return False
        if self.depth == len(self.path):
            return True
        self.depth += 1
        return False

    def _extend(self, node: Node) -> Node:
        if self.path:
            self._link(node)
        self.kept += _NODE_SLOTS + (self.slots if isinstance(node, EndNode) else 0)
        self.nodes += 1
        node.serial = self.nodes
        self.path.append(node)
        self.depth += 1
        return node

    def _link(self, child: Node) -> None:
        parent = self.path[-1]
        parent.children = append(parent.children, child)

    def _rejoin(self, fight: Fight, place: i64, first: i64, second: i64) -> bool:
        """Link the path to the node for an equal state. If there is none, the caller adds it."""
        state = fight.copy_state() if self.finished else fight.cells
        for who in self.finished:
            for slot in range(who.base, who.base + fight.game.layout.fighter_width):
                state[slot] = -1
        number = self.index.number(state, (2 * place + int(self.has_checked), first, second))
        if number < len(self.merged):
            self._link(self.merged[number])
            self.stop_early = True
        else:
            self.kept += self.slots
        return self.stop_early

    def _numbered(self, point: str) -> i64:
        return self.points.setdefault(point, len(self.points))

    def _spread(self, dice: Dice) -> Spread:
        if not self.tail:
            return dice.spread()
        if dice not in self.spreads:
            spread = dice.spread().without_top(self.tail)
            spread.chances[-1] += max(1.0 - sum(spread.chances), 0.0)
            self.spreads[dice] = spread
        return self.spreads[dice]
