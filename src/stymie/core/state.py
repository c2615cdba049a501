"""State is flat data: integers in named slots, one row for each fighter and one for the fight."""

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

if TYPE_CHECKING:
    from stymie.core.moves import Verb
    from stymie.core.tactics import Tactic


# The boundaries at which a condition can end.
NEVER: Final = 0
TURN_START: Final = 1
TURN_END: Final = 2
ROUND_END: Final = 3

# The values of the `out` slot.
STANDING: Final = 0
DOWN: Final = 1  # by the rules, so healing can bring it back
REMOVED: Final = 2  # by the GM or a ruling
ABSENT: Final = 3  # joins later in the action that is being run again

LARGEST: Final = 1_000_000  # of any number that a user gives, so that sums stay within 64 bits


class Slot:
    """One integer of state. A `link` holds a fighter, and is saved by that fighter's name."""

    def __init__(self, name: str, index: i64, link: bool = False) -> None:
        self.name = name
        self.index = index
        self.link = link


@final
class Track(Slot):
    """A number that the GM can `set`. A `lasting` one follows the party to its next fight."""

    def __init__(self, name: str, index: i64, lowest: i64, lasting: bool, shown: bool) -> None:
        super().__init__(name, index)
        self.lowest = lowest
        self.lasting = lasting
        self.shown = shown


@final
class Condition(Slot):
    """A level, with one name for each, and in the next slot the clock that ends it."""

    def __init__(
        self,
        names: tuple[str, ...],
        index: i64,
        lasts: i64,
        stacks: bool,
        puts_out: bool,
        meaning: str,
        details: tuple[Slot, ...],
    ) -> None:
        super().__init__(names[0], index)
        self.names = names
        self.lasts = lasts
        self.stacks = stacks
        self.puts_out = puts_out
        self.meaning = meaning
        self.details = details
        self.clock = Slot(f"{names[0]} clock", index + 1)


# The turn loop reads these at every step, and the compiler folds only a literal place into it.
OUT_AT: Final = 0
CLOCKS_AT: Final = 1
ACTED_AT: Final = 2
ORDER_AT: Final = 3
X_AT: Final = 5
Y_AT: Final = 6
ROUND_AT: Final = 2
STEP_AT: Final = 3
ACTOR_AT: Final = 4
CURSOR_AT: Final = 5  # everyone ahead of this place in the order has begun a turn
RESULT_AT: Final = 6

# In every row.
OUT: Final = Slot("out", OUT_AT)
CLOCKS: Final = Slot("clocks", CLOCKS_AT)  # how many durations count this row's boundaries
# In a fighter's row.
ACTED: Final = Slot("acted", ACTED_AT)  # has had, or does not get, a turn in this step
ORDER: Final = Slot("order", ORDER_AT)  # in row n, the index of the fighter whose turn is nth
HIDDEN: Final = Slot("hidden", 4)
X: Final = Slot("x", X_AT)
Y: Final = Slot("y", Y_AT)
OPEN: Final = Slot("open", 7)  # its foes' players may see its numbers
# In the fight's row.
ROUND: Final = Slot("round", ROUND_AT)
STEP: Final = Slot("step", STEP_AT)  # 0 until the fight begins
ACTOR: Final = Slot("actor", ACTOR_AT, link=True)
RESULT: Final = Slot("result", RESULT_AT)  # 0 as it goes on, the winning side + 1, or -1: a draw
_CORE_WIDTH: Final = 8


@final
class Layout:
    """Hands out a game's slots. Declare them once, as constants of the game's module."""

    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self.conditions: list[Condition] = []
        self.fighter_slots: list[Slot] = [OUT, ACTED, HIDDEN, X, Y, OPEN]
        self.fight_slots: list[Slot] = [ROUND, STEP, ACTOR]
        self.fighter_width: i64 = _CORE_WIDTH
        self.fight_width: i64 = _CORE_WIDTH

    def copy(self) -> Layout:
        """To add an encounter's own slots to. The game's keep their places."""
        layout = Layout()
        layout.tracks, layout.conditions = list(self.tracks), list(self.conditions)
        layout.fighter_slots, layout.fight_slots = list(self.fighter_slots), list(self.fight_slots)
        layout.fighter_width, layout.fight_width = self.fighter_width, self.fight_width
        return layout

    def track(
        self, name: str, *, lowest: int = 0, lasting: bool = False, shown: bool = True
    ) -> Track:
        track = Track(name, self._claim(1), lowest, lasting, shown)
        self.tracks.append(track)
        self.fighter_slots.append(track)
        return track

    def condition(
        self,
        *names: str,
        meaning: str,
        lasts: int = NEVER,
        stacks: bool = False,
        puts_out: bool = False,
        details: tuple[Slot, ...] = (),
    ) -> Condition:
        """`names` run from mild to severe; `lasts` is the bearer's boundary that ends it.

        `details` are slots that describe it, such as its cause, and are zeroed when it is cleared.
        """
        condition = Condition(names, self._claim(2), lasts, stacks, puts_out, meaning, details)
        self.conditions.append(condition)
        return condition

    def slot(self, name: str, *, link: bool = False) -> Slot:
        """A fighter's bookkeeping, which users do not see."""
        slot = Slot(name, self._claim(1), link)
        self.fighter_slots.append(slot)
        return slot

    def shared(self, name: str, *, link: bool = False) -> Slot:
        """A slot of the whole fight, read as `fight[slot]`."""
        slot = Slot(name, self.fight_width, link)
        self.fight_width += 1
        self.fight_slots.append(slot)
        return slot

    def _claim(self, width: i64) -> i64:
        self.fighter_width += width
        return self.fighter_width - width


@final
class Fighter:
    """An unchanging sheet, and a window on one row of the state: `fighter[SHOCK] += 2`."""

    def __init__(
        self,
        name: str,
        index: i64,
        side: i64,
        sheet: Any,
        tactic: Tactic,
        cells: vec[i64],
        base: i64,
    ) -> None:
        self.name: Final = name
        self.index: Final = index
        self.side: Final = side
        self.sheet = sheet
        self.tactic = tactic
        self.banned: tuple[str, ...] = ()  # verbs that the lab keeps from its tactic
        self.powers: tuple[Verb, ...] = ()  # of those that the encounter defines
        self.foes = vec[Fighter]()  # on every other side, whether out or not
        self.allies = vec[Fighter]()  # likewise on its own, itself included
        self.cells: Final = cells
        self.base: Final = base

    def __getitem__(self, slot: Slot) -> i64:
        return self.cells[self.base + slot.index]

    def __setitem__(self, slot: Slot, value: i64) -> None:
        self.cells[self.base + slot.index] = value

    def __repr__(self) -> str:
        return f"<Fighter {self.name}>"

    @property
    def out(self) -> bool:
        return self.cells[self.base + OUT_AT] != STANDING

    @property
    def acted(self) -> bool:
        return self.cells[self.base + ACTED_AT] != 0

    def set_acted(self, acted: bool) -> None:  # a property's setter is never inlined
        self.cells[self.base + ACTED_AT] = acted

    @property
    def awaited(self) -> bool:
        """Whether any duration counts its turns."""
        return self.cells[self.base + CLOCKS_AT] != 0

    @property
    def x(self) -> i64:
        return self.cells[self.base + X_AT]

    @property
    def y(self) -> i64:
        return self.cells[self.base + Y_AT]

    @property
    def hidden(self) -> bool:
        return self.index >= 0 and self[HIDDEN] != 0  # the GM's row has other slots

    def shuns(self, verb: Verb) -> bool:
        """Whether a tactic should pass over this verb, and make its next choice."""
        return len(self.banned) > 0 and verb.name in self.banned

    def can_target(self, other: Fighter) -> bool:
        """Whether `other` is a foe who is still in the fight."""
        return other.side != self.side and not other.out

    def has_foes(self) -> bool:
        for foe in self.foes:  # noqa: SIM110 - `any` is slow when compiled
            if not foe.out:
                return True
        return False
