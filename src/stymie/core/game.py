"""The small interface at which games meet the referee, the odds and the simulator."""

from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import i64, mypyc_attr

from stymie.core.errors import StymieError
from stymie.core.powers.host import Host
from stymie.core.state import Condition, Fighter, Layout, Track
from stymie.core.tactics import AtRandom, Tactic
from stymie.core.turns import END, END_ROUND, END_STEP

if TYPE_CHECKING:
    from stymie.core.fight import Fight
    from stymie.core.moves import Move, Verb
    from stymie.core.powers.book import Powers
    from stymie.core.schema import FighterSpec, QuickCheck, Rules


@mypyc_attr(allow_interpreted_subclasses=True)
class Game:
    """A game must give `sheet`, `equip`, `vitality` and `review`. The other hooks are optional.

    `tactics` has "smart", "damage-only" and "weakest". `reactions` are the verbs of its questions.
    `host` is what it offers to the powers that an encounter defines.
    """

    def __init__(
        self,
        name: str,
        title: str,
        *,
        rules_model: type[Rules],
        fighter_model: type[FighterSpec],
        layout: Layout,
        actions: tuple[Verb, ...],
        reactions: tuple[Verb, ...] = (),
        tactics: dict[str, Tactic],
        lost_turn: Condition | None = None,
        shows_steps: bool = False,
        host: Host | None = None,
    ) -> None:
        self.name = name
        self.title = title
        self.rules_model = rules_model
        self.fighter_model = fighter_model
        self.layout: Final = layout
        self.own_actions = actions
        self.actions = (*actions, END, END_STEP, END_ROUND)
        self.verbs_while_out: Final = tuple([verb for verb in actions if verb.while_out])
        self.reactions = reactions
        self.verbs = tuple(dict.fromkeys(self.actions + reactions))
        self.tactics = tactics | {"random": AtRandom()}
        self.lost_turn: Final = lost_turn
        self.shows_steps = shows_steps
        self.host = Host() if host is None else host
        self.powers: Powers | None = None

    def with_powers(
        self,
        powers: Powers,
        layout: Layout,
        actions: tuple[Verb, ...],
        reactions: tuple[Verb, ...],
        smart: Tactic,
    ) -> Game:
        """A copy for one encounter. A game with a constructor of its own must override this."""
        game = type(self)(
            self.name,
            self.title,
            rules_model=self.rules_model,
            fighter_model=self.fighter_model,
            layout=layout,
            actions=self.own_actions + actions,
            reactions=self.reactions + reactions,
            tactics=self.tactics | {"smart": smart},
            lost_turn=self.lost_turn,
            shows_steps=self.shows_steps,
            host=self.host,
        )
        game.powers = powers
        return game

    def tactic(self, name: str) -> Tactic:
        return self.tactics[name]

    # Fighters

    def sheet(self, spec: Any, rules: Any) -> object:
        """Work out once, from a `fighter_model`, all about a fighter that never changes."""
        raise NotImplementedError

    def equip(self, fight: Fight, who: Fighter) -> None:
        """Fill in a fresh fighter's tracks."""
        raise NotImplementedError

    def vitality(self, who: Fighter) -> i64:
        """How far from out, in any unit."""
        raise NotImplementedError

    def review(self, fight: Fight, who: Fighter) -> None:
        """Take the fighter out, or bring it back, to match its tracks."""
        raise NotImplementedError

    def track_set(self, fight: Fight, who: Fighter, track: Track) -> None:
        """The GM or a power has changed this track."""
        self.review(fight, who)

    def limit(self, who: Fighter, track: Track) -> int | None:
        """The number to show a track against, as in "shock 2/8"."""
        return None

    def went_out(self, fight: Fight, who: Fighter) -> None:
        pass

    def is_helpless(self, who: Fighter) -> bool:
        """Whether it is out, yet can still be harmed. Its turns still start and end."""
        return False

    def survives(self, who: Fighter) -> bool:
        """Whether it goes on with the party to the next encounter."""
        return True

    # Rounds and turns

    def begin_fight(self, fight: Fight) -> None:
        """Roll initiative, unless `fight.listed`."""

    def begin_round(self, fight: Fight) -> None:
        pass

    def steps(self, fight: Fight) -> i64:
        """How many steps this round has."""
        return 1

    def acts_in_step(self, fight: Fight, who: Fighter) -> bool:
        return True

    def begin_step(self, fight: Fight) -> None:
        pass

    def order_is_free(self, fight: Fight) -> bool:
        """Whether those who act in this step choose their own order."""
        return False

    def begin_turn(self, fight: Fight, who: Fighter) -> None:
        pass

    def can_only_end(self, fight: Fight, who: Fighter) -> bool:
        """True only if ending the turn is `who`'s one choice. It spares programs the asking."""
        return False

    def end_turn(self, fight: Fight, who: Fighter, lost: bool) -> None:
        """Runs before the conditions that end with the turn have gone."""

    def end_round(self, fight: Fight) -> None:
        pass

    def allows_out_of_turn(self, fight: Fight, move: Move) -> bool:
        return False

    # For front ends

    def switches(self) -> tuple[str, ...]:
        """The kinds of modifier that are on or off, and so take no number: `+favored`."""
        return ()

    def scene(self, fight: Fight) -> str:
        """A line on what holds for everyone now, such as the round's card."""
        return ""

    def doing(self, fight: Fight, who: Fighter) -> str:
        """What a fighter has begun and will finish on a later turn. It is added to the scene."""
        return ""

    def quick_check(self, skill: str, difficulty: int, extras: list[str]) -> QuickCheck:
        """Stage "this skill against that number", for odds with no file."""
        raise StymieError(f"{self.title} has no plain skill check. Give odds an encounter.")
