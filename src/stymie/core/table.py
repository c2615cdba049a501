"""Rules ask a table for dice and decisions. What answers decides what you get."""

from typing import TYPE_CHECKING

from mypy_extensions import i64, mypyc_attr

if TYPE_CHECKING:
    from stymie.core.dice import Dice
    from stymie.core.fight import Fight
    from stymie.core.journal import Outcome
    from stymie.core.moves import Move
    from stymie.core.questions import Question
    from stymie.core.state import Fighter


@mypyc_attr(allow_interpreted_subclasses=True)
class Table:
    """People make a referee, every answer in turn makes odds, and chance makes a simulator.

    Only `roll` and `decide` are needed. `Fight` documents the rest, which serve exact odds.
    """

    def __init__(self, auto_end_turn: bool = False) -> None:
        self.auto_end_turn = auto_end_turn  # once nothing else can be done in it
        self.hears_every_question = True  # even one that nobody can answer
        self.merges = False  # has a use for `merge`
        self.stop_early = False  # wants no more of this action, so the rest may be skipped

    def roll(self, fight: Fight, who: Fighter, dice: Dice, purpose: str) -> i64:
        raise NotImplementedError

    def decide(self, fight: Fight, question: Question) -> Move | None:
        raise NotImplementedError

    def checked(self, who: Fighter, what: str, target: Fighter | None, outcome: Outcome) -> None:
        pass

    def checkpoint(self) -> i64:
        return 0

    def merge(self, fight: Fight, since: i64, point: str, first: i64, second: i64) -> None:
        pass

    def finish_with(self, fight: Fight, who: Fighter) -> None:
        pass
