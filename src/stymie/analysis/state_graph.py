"""Every state that a fight can reach, as a Markov chain, found one action at a time."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from stymie.analysis.action_graph import ChoiceNode, EndNode, Node, Policy, walk
from stymie.analysis.markov import CHANCE, MarkovChain
from stymie.analysis.state_index import StateIndex
from stymie.core.fight import Fight
from stymie.core.moves import Move
from stymie.core.position import Position
from stymie.core.questions import Question
from stymie.core.state import RESULT, ROUND
from stymie.core.tactics import by_tactics, worth_weighing

_NOBODY: Final = -1


@final
class _WholeFightPolicy(Policy):
    """Decides by tactics, or leaves every fighter's decision open for best play."""

    def __init__(self, leaves_open: bool) -> None:
        self.leaves_open = leaves_open

    def whole_fights(self) -> bool:
        return True

    def answers(self, fight: Fight, question: Question) -> list[Move | None]:
        if not self.leaves_open or question.who is fight.gm:
            return [by_tactics(fight, question)]
        answers: list[Move | None] = []
        for who in fight.order() if question.who is None else [question.who]:
            answers.extend(worth_weighing(fight, who, question))
        if question.optional or not answers:
            answers.append(None)
        return answers


@final
class StateGraph:
    """A state's `ROUND` holds only the rounds begun on the way to it, so that loops close."""

    def __init__(self, fight: Fight, leaves_open: bool) -> None:
        self.fight = fight
        self.policy = _WholeFightPolicy(leaves_open)
        self.chain = MarkovChain()
        self.rounds = vec[i64]()  # for each node
        self.transitions: i64 = 0
        self.known: Final = StateIndex()
        self.nodes = vec[i64]()  # for each known state
        self.walked: i64 = 0  # of those states, which are walked in the order found
        self.endings: dict[tuple[int, int], int] = {}

    def enter(self, position: Position) -> i64:
        """The node for a position, which may be in the middle of an action."""
        began = position.start[ROUND.index]
        node = self._add(CHANCE, min(began, 1))
        self._add_to_graph(node, position, began)
        return node

    def unwalked(self) -> int:
        return len(self.nodes) - self.walked

    def explore(self, transitions: i64) -> None:
        """Walk about this many more. Going breadth first soon shows a fight to be too large."""
        stop = self.transitions + transitions
        while self.unwalked() and self.transitions < stop:
            node, state = self.nodes[self.walked], self.known.states[self.walked][:]
            self.walked += 1
            state[ROUND.index] = 1
            self._add_to_graph(node, Position(self.fight, state, []), 1)

    def rewards(self, by_result: dict[int, float]) -> vec[float]:
        rewards = vec[float]([0.0] * len(self.rounds))
        for (result, _), node in self.endings.items():
            rewards[node] = by_result.get(result, 0.0)
        return rewards

    def rounds_of_those_that_end(self, ends: vec[float]) -> vec[float]:
        return vec[float]([ends[node] * float(self.rounds[node]) for node in range(len(ends))])

    def _add_to_graph(self, source: i64, position: Position, began: i64) -> None:
        """Copy an action's graph, with each stretch of pure chance flattened into edges.

        A walked node's `mass` is its chance from the chain's node that is its `label`.
        """
        nodes = walk(position, self.policy, 0.0, first_check_only=False)
        nodes[0].label, nodes[0].mass = source, 1.0
        for node in nodes:
            self.transitions += len(node.children)
            if isinstance(node, EndNode):
                self.chain.add_edge(node.label, self._state(node.state, began), node.mass)
            elif isinstance(node, ChoiceNode):
                self._offer(node)
            else:
                for branch in range(len(node.children)):
                    self._flow(node.label, node.children[branch], node.mass * node.chances[branch])

    def _flow(self, source: i64, into: Node, mass: float) -> None:
        if into.label == _NOBODY or into.label == source:
            into.label = source
            into.mass += mass
            return
        # Two choices lead here, so it needs a node of its own, which `value` marks.
        if not into.value:
            junction = self._add(CHANCE)
            self.chain.add_edge(into.label, junction, into.mass)
            into.label, into.mass, into.value = junction, 1.0, 1.0
        self.chain.add_edge(source, into.label, mass)

    def _offer(self, choice_node: ChoiceNode) -> None:
        """In a window on several sides, each may speak or leave it to the next."""
        choice, mass = choice_node.label, choice_node.mass
        side: i64 = _NOBODY
        for move, child in zip(choice_node.moves, choice_node.children, strict=True):
            if move is not None and move.who.side != side:
                side = move.who.side
                following = self._add(side)
                self.chain.add_edge(choice, following, mass)
                choice, mass = following, 1.0
            branch = self._add(CHANCE)
            self.chain.add_edge(choice, branch, 1.0)
            self._flow(branch, child, 1.0)

    def _state(self, state: vec[i64], began: i64) -> i64:
        state[ROUND.index] -= began
        result, rounds = state[RESULT.index], state[ROUND.index]
        if result:
            ending = (int(result), int(rounds))
            if ending not in self.endings:
                self.endings[ending] = self._add(CHANCE, rounds)
            return self.endings[ending]
        number = self.known.number(state, (0, 0, 0))
        if number == len(self.nodes):
            self.nodes = append(self.nodes, self._add(CHANCE, rounds))
        return self.nodes[number]

    def _add(self, chooser: i64, rounds: i64 = 0) -> i64:
        self.rounds = append(self.rounds, rounds)
        return self.chain.add_node(chooser)
