"""One simulated fight, played again from its seed with the journal listening."""

from dataclasses import dataclass

from stymie.analysis.playouts import PairedRandomTable, play_to_end
from stymie.analysis.runner import Runner
from stymie.analysis.tally import Tally
from stymie.core.fight import Fight
from stymie.core.moves import Move
from stymie.core.position import Position
from stymie.core.questions import Question
from stymie.core.state import ROUND
from stymie.core.words import listing
from stymie.referee.views import arithmetic
from stymie.reports.page import Chapter, LogLine, Story


@dataclass(frozen=True)
class SampleFight:
    """`fight` is its number in the run, from 0."""

    fight: int
    winner: str | None
    rounds: int
    down: list[str]
    chapters: list[Chapter]

    def story(self, title: str) -> Story:
        result = f"{self.winner} win" if self.winner else "a draw"
        length = f"{self.rounds} round{'s' * (self.rounds != 1)}"
        down = f"Down at the end: {listing(self.down, 'and') or 'nobody'}."
        return Story(f"{title}: {result} in {length}", down, self.chapters)


def typical_fight(tally: Tally, party_down: float, median_rounds: int) -> int:
    """The fight with the commonest winner that is nearest to the usual length and losses."""
    winner = max(sorted(tally.winners), key=tally.winners.__getitem__)[0]
    return min(
        (who != winner, abs(rounds - median_rounds), abs(fallen - party_down), index)
        for (who, fallen, _, rounds), index in tally.examples.items()
    )[-1]


def worst_fight(tally: Tally, party: str) -> int:
    """The party's worst loss: the most of it down and the fewest foes, in the least time."""
    return min(
        (winner == party, -fallen, foes_fallen, rounds, index)
        for (winner, fallen, foes_fallen, rounds), index in tally.examples.items()
    )[-1]


def sample_fight(position: Position, index: int, runner: Runner) -> SampleFight:
    fight = position.fight
    fight.restore(position.start)
    table = _LoggingTable(fight)
    table.begin(runner.base_seed + index)
    position.rewind(table)
    fight.log.listen()
    rounds = play_to_end(fight, runner.round_cap)
    table.catch_up(fight)
    table.close_chapter(fight)
    down = [who.name for who in fight.fighters if who.out]
    chapters = [chapter for chapter in table.chapters if chapter.entries]
    return SampleFight(index, fight.winner, rounds, down, chapters)


class _LoggingTable(PairedRandomTable):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        self.whole = [max(float(fight.game.vitality(who)), 1.0) for who in fight.fighters]
        self.chapters = [
            Chapter(f"Round {fight[ROUND]}" if fight[ROUND] else "Before round 1", [], {})
        ]

    def decide(self, fight: Fight, question: Question) -> Move | None:
        if question is fight.turn:
            self.catch_up(fight)
        move = super().decide(fight, question)
        fight.log.forget_terms()  # any left by tactics as they weighed their moves
        return move

    def catch_up(self, fight: Fight) -> None:
        for entry in fight.log.events:
            if entry["kind"] == "round":
                self.close_chapter(fight)
                self.chapters.append(Chapter(entry["text"], [], {}))
            else:
                self.chapters[-1].entries.append(
                    LogLine(entry["kind"], entry["text"], arithmetic(entry))
                )
        fight.log.events = []

    def close_chapter(self, fight: Fight) -> None:
        for who, whole in zip(fight.fighters, self.whole, strict=True):
            left = 0.0 if who.out else min(max(float(fight.game.vitality(who)) / whole, 0.02), 1.0)
            self.chapters[-1].left[who.name] = left
