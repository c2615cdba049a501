"""Reads the chances off an action's graph."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from stymie.analysis.action_graph import CheckNode, ChoiceNode, EndNode, Node, Policy
from stymie.core.fight import Fight
from stymie.core.moves import Move
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.tactics import by_tactics

_RANK_WORTH: Final = 1e-8  # small enough only to break a tie in the chance of success
_NOISE: Final = 1e-14
_SLIGHT: Final = 1e-5  # a change too small to mention


@final
class Assumptions(Policy):
    """Required choices follow tactics. Optional ones are declined, unless free or `assumed`."""

    def __init__(self, speaker: Fighter | None, assumed: list[Move], reacting: bool) -> None:
        self.speaker = speaker
        self.assumed = assumed
        self.reacting = reacting

    def answers(self, fight: Fight, question: Question) -> list[Move | None]:
        for move in self.assumed:
            if move.verb in question.verbs and not question.refusal(fight, move):
                return [move]
        if self.reacting or not question.optional:
            return [by_tactics(fight, question)]
        answers: list[Move | None] = [None]
        who = question.who
        for verb in question.verbs:
            if verb.free and who is not None:
                if who is not self.speaker:
                    wish = by_tactics(fight, question)
                    return [wish if wish is not None and wish.verb.free else None]
                answers.extend(question.moves(fight, who, verb))
        return answers


def assign_probabilities(nodes: list[Node], speaker: Fighter | None) -> None:
    """Settle each fork for the speaker's best chance of success, then find each node's chance."""
    for place in range(len(nodes) - 1, -1, -1):
        node = nodes[place]
        if isinstance(node, ChoiceNode):
            node.chances[_best_branch(node)] = 1.0
        elif isinstance(node, CheckNode) and node.who is speaker:
            node.value = float(node.outcome.success) + _RANK_WORTH * int(node.outcome.rank)
        for branch in range(len(node.children)):
            node.value += node.chances[branch] * node.children[branch].value
    nodes[0].mass = 1.0
    for node in nodes:
        for branch in range(len(node.children)):
            node.children[branch].mass += node.mass * node.chances[branch]


def _best_branch(choice_node: ChoiceNode) -> i64:
    best: i64 = 0
    for branch in range(len(choice_node.children)):
        if choice_node.children[branch].value > choice_node.children[best].value + _NOISE:
            best = branch
    return best


@final
class FighterOdds:
    """One fighter's chances once the action is done."""

    def __init__(self) -> None:
        self.out = 0.0
        self.conditions: dict[str, float] = {}
        self.mean: dict[str, float] = {}
        self.is_changed = False

    def add(self, fight: Fight, who: Fighter, mass: float) -> None:
        if who.out:
            self.out += mass
        for condition in fight.game.layout.conditions:
            if who[condition]:
                name = condition.names[who[condition] - 1]
                self.conditions[name] = self.conditions.get(name, 0.0) + mass
        for track in fight.game.layout.tracks:
            if track.shown:
                self.mean[track.name] = self.mean.get(track.name, 0.0) + mass * int(who[track])

    def differs_from(self, other: FighterOdds) -> bool:
        gap = abs(self.out - other.out)
        for ours, theirs in ((self.mean, other.mean), (self.conditions, other.conditions)):
            for name in ours | theirs:
                gap = max(gap, abs(ours.get(name, 0.0) - theirs.get(name, 0.0)))
        return gap > _SLIGHT


def fighter_odds(fight: Fight, nodes: list[Node], start: vec[i64]) -> list[FighterOdds]:
    result = [FighterOdds() for _ in fight.fighters]
    for node in nodes:
        if isinstance(node, EndNode) and node.mass > 0.0:
            fight.restore(node.state)
            for who in node.fighters:
                result[who.index].add(fight, who, node.mass)
    fight.restore(start)
    for who in fight.fighters:
        before = FighterOdds()
        before.add(fight, who, 1.0)
        result[who.index].is_changed = result[who.index].differs_from(before)
    return result


def checks(nodes: list[Node]) -> list[CheckNode]:
    """One node for each distinct check and outcome, holding the chance of all like it."""
    distinct: dict[tuple[object, ...], CheckNode] = {}
    for node in nodes:
        if isinstance(node, CheckNode) and node.mass > 0.0:
            key = (node.who, node.what, node.target, node.outcome, node.first)
            if key not in distinct:
                distinct[key] = CheckNode(
                    node.who, node.what, node.target, node.outcome, node.first
                )
            distinct[key].mass += node.mass
    return list(distinct.values())


@final
class Outcomes:
    """The outcomes of the first check."""

    def __init__(self) -> None:
        self.chances: dict[str, float] = {}
        self.success = 0.0


def outcomes_of(nodes: list[Node]) -> tuple[Outcomes, dict[str, dict[str, float]]]:
    """The outcomes of the first check, and of each check by its label, from worst to best."""
    first = Outcomes()
    labelled: dict[str, dict[str, float]] = {}
    for check in sorted(checks(nodes), key=_first_and_worst):
        name = check.outcome.name
        against = f" against {check.target.name}" if check.target else ""
        chances = labelled.setdefault(f"{check.who.name}'s {check.what}{against}", {})
        chances[name] = chances.get(name, 0.0) + check.mass
        if check.first:
            first.chances[name] = first.chances.get(name, 0.0) + check.mass
            first.success += check.mass if check.outcome.success else 0.0
    return first, labelled


def _first_and_worst(check: CheckNode) -> tuple[bool, int]:
    return not check.first, check.outcome.rank


def explored(nodes: list[Node]) -> float:
    return sum([node.mass for node in nodes if isinstance(node, EndNode) and node.last])
