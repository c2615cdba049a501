"""A fight: the state, who is in it, and the few things that a rule can ask of the table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from stymie.core.conditions import clear
from stymie.core.journal import Journal, Outcome
from stymie.core.memo import Memo
from stymie.core.moves import Move
from stymie.core.questions import DEEPEST_REACTION, Question
from stymie.core.state import (
    ACTOR_AT,
    CURSOR_AT,
    DOWN,
    HIDDEN,
    ORDER,
    ORDER_AT,
    OUT,
    RESULT,
    RESULT_AT,
    ROUND_AT,
    STANDING,
    STEP_AT,
    Condition,
    Fighter,
    Slot,
    Track,
    X,
    Y,
)
from stymie.core.table import Table
from stymie.core.turns import END, Turn

if TYPE_CHECKING:
    from stymie.core.dice import Dice
    from stymie.core.game import Game
    from stymie.core.powers.book import Powers
    from stymie.core.schema import FighterSpec

GM: Final = "GM"


@final
class Fight:
    def __init__(self, game: Game, rules: Any, specs: Sequence[FighterSpec], party: str) -> None:
        layout = game.layout
        self.game: Final = game
        self.rules: Final = rules
        self.powers: Final[Powers | None] = game.powers
        self.conditions: Final = vec[Condition](layout.conditions)
        self.table = Table()
        self.log: Final = Journal()
        self.memo: Final = Memo()
        self.turn: Final = Turn(game.actions)
        self.actions: i64 = 0  # attacks and the like, which the rules count as they resolve them
        self.depth: i64 = 0
        self.listed: Final[bool] = rules.order == "listed"
        self.mapped: Final = specs[0].at is not None
        self.sides: Final = list(dict.fromkeys([spec.side for spec in specs]))
        self.party: Final[i64] = self.sides.index(party)  # its side
        self._first_row: Final = layout.fight_width
        self._row_width: Final = layout.fighter_width
        self.cells: Final = vec[i64]([0] * (layout.fight_width + layout.fighter_width * len(specs)))

        # The GM can be asked questions like anyone else, and its row is the fight's own.
        self.gm: Final = Fighter(GM, -1, -1, None, game.tactic("smart"), self.cells, 0)
        fighters: list[Fighter] = []
        for index, spec in enumerate(specs):
            base = layout.fight_width + layout.fighter_width * index
            side, sheet = self.sides.index(spec.side), game.sheet(spec, rules)
            tactic = game.tactic(spec.tactic)
            fighters.append(Fighter(spec.name, index, side, sheet, tactic, self.cells, base))
        self.fighters: Final = fighters
        self.everyone: Final = vec[Fighter](fighters)  # the same, and quicker when compiled
        self.endings: Final = vec[Move]([Move(END, who) for who in fighters])  # too common to make
        sides = range(len(self.sides))
        foes = [vec[Fighter]([who for who in fighters if who.side != side]) for side in sides]
        allies = [vec[Fighter]([who for who in fighters if who.side == side]) for side in sides]
        for fighter, spec in zip(fighters, specs, strict=True):
            fighter.foes, fighter.allies = foes[fighter.side], allies[fighter.side]
            self._equip(fighter, spec)

    def _equip(self, fighter: Fighter, spec: FighterSpec) -> None:
        fighter[ORDER] = fighter.index
        fighter[HIDDEN] = int(spec.hidden)
        if self.powers is not None:
            fighter.powers = self.powers.held_by(spec)
        if spec.at is not None:
            fighter[X], fighter[Y] = spec.at
        self.game.equip(self, fighter)
        for track in self.game.layout.tracks:
            if track.name in spec.start:
                fighter[track] = spec.start[track.name]
                self.game.review(self, fighter)

    # The state

    def __getitem__(self, slot: Slot) -> i64:
        return self.cells[slot.index]

    def __setitem__(self, slot: Slot, value: i64) -> None:
        self.cells[slot.index] = value

    def copy_state(self) -> vec[i64]:
        return self.cells[:]

    def restore(self, state: vec[i64]) -> None:
        cells = self.cells
        place: i64 = 0
        for value in state:
            cells[place] = value
            place += 1  # noqa: SIM113 - `enumerate` is slow when compiled

    def linked(self, link: i64) -> Fighter | None:
        """The fighter in a link slot, which holds `fighter.index + 1`, or 0 for nobody."""
        return self.everyone[link - 1] if link else None

    @property
    def actor(self) -> Fighter | None:
        """Whose turn it is."""
        return self.linked(self.acting)

    @property
    def acting(self) -> i64:
        """As `actor`, but its link."""
        return self.cells[ACTOR_AT]

    def set_acting(self, link: i64) -> None:
        self.cells[ACTOR_AT] = link

    @property
    def round(self) -> i64:
        return self.cells[ROUND_AT]

    @property
    def step(self) -> i64:
        return self.cells[STEP_AT]

    @property
    def cursor(self) -> i64:
        return self.cells[CURSOR_AT]

    def set_cursor(self, place: i64) -> None:
        self.cells[CURSOR_AT] = place

    @property
    def over(self) -> bool:
        return self.cells[RESULT_AT] != 0

    @property
    def winner(self) -> str | None:
        return self.sides[self[RESULT] - 1] if self[RESULT] > 0 else None

    def at_place(self, place: i64) -> Fighter:
        return self.everyone[self.cells[self._first_row + place * self._row_width + ORDER_AT]]

    def order(self) -> list[Fighter]:
        return [self.fighters[row[ORDER]] for row in self.fighters]

    def can_harm(self, who: Fighter) -> bool:
        return not who.out or self.game.is_helpless(who)

    # Changing it

    def adjust(self, who: Fighter, track: Track, change: i64) -> None:
        """Move a track, no lower than its floor, and log it."""
        before = who[track]
        value = max(before + change, track.lowest)
        if self.log.listening and value != before:
            self.log.changed(who, track.name, before, value)
        who[track] = value

    def take_out(self, who: Fighter, how: i64 = DOWN) -> None:
        was_in = not who.out
        who[OUT] = max(how, who[OUT])
        if was_in:
            self.log.tell("{who} is out", who, kind="out")
            self.game.went_out(self, who)
            if self.powers is not None:
                self.powers.note(who, None)
            self.judge()

    def bring_back(self, who: Fighter) -> None:
        who[OUT] = STANDING
        self.log.tell("{who} is in the fight", who, kind="out")
        for condition in self.conditions:
            if condition.puts_out:
                clear(self, who, condition)
        self.judge()

    def judge(self) -> None:
        """The fight is over when at most one side stands."""
        for fighter in self.everyone:
            if not fighter.out:
                self[RESULT] = 0 if fighter.has_foes() else fighter.side + 1
                return
        self[RESULT] = -1

    # Asking the table

    def roll(self, who: Fighter, dice: Dice, purpose: str) -> i64:
        return self.table.roll(self, who, dice, purpose)

    def ask(self, question: Question) -> Move | None:
        """The first answer, or None when everyone asked has passed or has no legal move."""
        if question.optional and self.depth >= DEEPEST_REACTION:
            return None
        return self.table.decide(self, question)

    def perform(self, move: Move) -> None:
        """Carry out a move. One made inside another counts toward the cap on nesting."""
        self.depth += 1
        move.verb.perform(self, move)
        self.depth -= 1

    def check(
        self, who: Fighter, what: str, target: Fighter | None, total: i64, outcome: Outcome
    ) -> None:
        """Report how an attempt came out, once nothing can change it."""
        self.log.conclude(who, what, target, total, outcome)
        self.table.checked(who, what, target, outcome)

    # Keeping exact odds small. None of these changes a result.

    def stage(self) -> i64:
        """Mark the start of a stretch whose many paths come to few results; see `merge`."""
        return self.table.stage()

    def merge(self, stage: i64, point: str, first: i64 = 0, second: i64 = 0) -> None:
        """Promise that all since `stage` matters only through the state and these numbers.

        Paths that reach the same `point` alike are then walked once. In a loop, pass the count.
        """
        self.table.merge(self, stage, point, first, second)

    def finish_with(self, who: Fighter) -> None:
        """Promise that the rest of this action neither changes `who` nor depends on it.

        The cost of an attack on many targets then grows by sum, and not by product, provided
        that a `merge` follows. It is ignored if the encounter's powers could break it.
        """
        if self.powers is None or not self.powers.entangle:
            self.table.finish_with(self, who)
