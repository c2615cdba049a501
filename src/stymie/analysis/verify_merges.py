"""Verifies a game's calls to `merge` and `finish_with`, on which exact odds depend."""

from collections.abc import Iterator

from librt.random import Random

from stymie.analysis.action_graph import CheckNode, EndNode, Node, RollNode, walk
from stymie.analysis.probabilities import Assumptions
from stymie.core.conditions import names_on
from stymie.core.dice import Dice
from stymie.core.fight import Fight
from stymie.core.journal import Outcome
from stymie.core.position import Position, Recording
from stymie.core.state import Fighter
from stymie.core.turns import act

type Facts = dict[str, object]


class _Recorder(Recording):
    """Plays an action without merging, and records its dice and checks."""

    def __init__(self, position: Position, seed: int) -> None:
        super().__init__(position, auto_end_turn=False)  # odds stop before the turn ends
        self.random = Random(seed)
        self.totals: list[int] = []
        self.outcomes: list[str] = []

    def throw(self, who: Fighter, dice: Dice) -> int:
        self.totals.append(dice.throw(self.random))
        return self.totals[-1]

    def checked(self, who: Fighter, what: str, target: Fighter | None, outcome: Outcome) -> None:
        self.outcomes.append(outcome.name)


def plays(position: Position, seed: int, count: int) -> Iterator[tuple[list[int], list[str]]]:
    """The totals and outcomes of each play of an action, with the fight as that one left it."""
    recorder = _Recorder(position, seed)
    for _ in range(count):
        recorder.totals, recorder.outcomes = [], []
        position.rewind(recorder)
        act(position.fight)
        yield recorder.totals, recorder.outcomes


def merge_fault(position: Position, seed: int, count: int) -> str:
    """How a play of the action differs from where its dice lead in the odds' graph, or "".

    One play that differs is proof, where comparing averages would take many thousands.
    """
    fight = position.fight
    root = walk(position, Assumptions(None, [], True), 0.0, first_check_only=False)[0]
    for totals, outcomes in plays(position, seed, count):
        played = {"the checks": outcomes, "the rolls": totals} | _facts(fight, fight.fighters)
        for name, expected in _follow(fight, root, totals).items():
            if expected != played[name]:
                return f"{name}: {played[name]} in play, but {expected} in the odds"
    return ""


def _follow(fight: Fight, node: Node, totals: list[int]) -> Facts:
    """What the graph holds along the path of these dice, as far as they fit it."""
    outcomes: list[str] = []
    rolled: list[int | str] = []
    facts: Facts = {"the rolls": rolled, "the checks": outcomes}
    while True:
        branch = 0
        if isinstance(node, RollNode):
            if len(rolled) == len(totals) or totals[len(rolled)] not in list(node.totals):
                return {"the rolls": [*rolled, "other dice"]}
            rolled.append(totals[len(rolled)])
            branch = list(node.totals).index(totals[len(rolled) - 1])
        elif isinstance(node, CheckNode):
            outcomes.append(node.outcome.name)
        elif isinstance(node, EndNode):
            fight.restore(node.state)
            facts |= _facts(fight, node.fighters)
            if node.last:
                return facts
        node = node.children[branch]


def _facts(fight: Fight, fighters: list[Fighter]) -> Facts:
    facts: Facts = {}
    for who in fighters:
        facts |= {f"{who.name}'s {track.name}": who[track] for track in fight.game.layout.tracks}
        facts[f"{who.name}'s conditions"] = names_on(fight, who) + ["out"] * who.out
    return facts
