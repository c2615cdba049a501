"""How a side wins, in a few sentences drawn from the fights that it won."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import fmean

from stymie.analysis.playouts import RandomTable, play_to_end
from stymie.core.combat.walking import Walk
from stymie.core.fight import Fight
from stymie.core.moves import END, Move
from stymie.core.position import Position
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.words import listing, percent
from stymie.lab.edited_encounter import kind_of

_FIGHTS = 400
_MOST_ACTIONS = 40_000  # so that a crowd's fights are fewer
_FEWEST_WINS = 10
_USUALLY = 0.4  # the share of wins in which a first action must be made, to be told
_MOST_NAMED = 4


@dataclass(frozen=True)
class Plan:
    """`order` is that in which the kinds of foe fall, in the fights that `side` wins.

    `openings` has each kind of fighter's usual first action there, and the share of them.
    """

    side: str
    order: list[str]
    openings: list[tuple[str, str, float]]

    def sentences(self) -> list[str]:
        name = self.side.capitalize()
        if not self.order:
            return [f"{name} win too seldom to show a plan."]
        sentences = []
        if len(self.order) > 1:
            first, *rest = self.order[:_MOST_NAMED]
            sentences.append(
                f"{name} do best to take out {first} first, then {', then '.join(rest)}."
            )
        for who, action, share in self.openings[:_MOST_NAMED]:
            sentences.append(f'{who} usually opens with "{action}" ({percent(share, 0)} of wins).')
        return sentences or [f"{name} have no one best way to open."]


@dataclass
class _Wins:
    count: int = 0
    falls: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    openings: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def plans(position: Position, seed: int, round_cap: int) -> list[Plan]:
    fight = position.fight
    table, wins = _Watching(fight), {side: _Wins() for side in fight.sides}
    fight.actions = 0
    for index in range(_FIGHTS):
        table.begin(seed + index)
        position.rewind(table)
        play_to_end(fight, round_cap)
        if fight.winner is not None:
            _add(fight, table, wins[fight.winner])
        if fight.actions > _MOST_ACTIONS:
            break
    return [_plan(side, each) for side, each in wins.items()]


def _add(fight: Fight, table: _Watching, wins: _Wins) -> None:
    wins.count += 1
    for who in fight.fighters:
        if fight.sides[who.side] != fight.winner:
            wins.falls[kind_of(who.name)].append(table.last_standing.get(who, 0))
        elif who in table.openings:
            wins.openings[kind_of(who.name)][table.openings[who]] += 1


def _plan(side: str, wins: _Wins) -> Plan:
    if wins.count < _FEWEST_WINS:
        return Plan(side, [], [])
    openings = []
    for who, actions in wins.openings.items():
        [(action, count)] = actions.most_common(1)
        if count >= _USUALLY * actions.total():
            openings.append((who, action, count / actions.total()))
    return Plan(side, sorted(wins.falls, key=lambda kind: fmean(wins.falls[kind])), openings)


class _Watching(RandomTable):
    """Notes each fighter's first action, and the last turn's decision at which it stood."""

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        self.decisions = 0
        self.openings: dict[Fighter, str] = {}
        self.last_standing: dict[Fighter, int] = {}

    def begin(self, seed: int) -> None:
        super().begin(seed)
        self.decisions, self.openings, self.last_standing = 0, {}, {}

    def decide(self, fight: Fight, question: Question) -> Move | None:
        move = super().decide(fight, question)
        if move is not None and question is fight.turn:
            self.decisions += 1
            self.last_standing |= {who: self.decisions for who in fight.fighters if not who.out}
            # A step or a count of actions only leads up to the action.
            leads_up = isinstance(move.verb, Walk) or move.verb.form == "NUMBER"
            if move.who not in self.openings and not (move.verb is END or leads_up):
                self.openings[move.who] = _words(move)
        return move


def _words(move: Move) -> str:
    """Foes of one kind are not told apart."""
    verbs = " and ".join(action.verb.name for action in move.actions())
    named = [kind_of(who.name) for who in move.targets() if who is not move.who]
    targets = listing(list(dict.fromkeys(named)), "and")
    if move.ally is not move.who:
        return f"{verbs} {kind_of(move.ally.name)}{' at ' * bool(targets)}{targets}"
    return f"{verbs} {targets}".strip()
