"""What a game offers to powers. The default serves any game, with the core's moments alone."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.conditions import impose
from stymie.core.grid import place
from stymie.core.moves import Move, Verb
from stymie.core.powers.moments import PUSHED, SUFFERED, TURN_BEGUN, WENT_OUT
from stymie.core.state import Condition, Fighter, Track

if TYPE_CHECKING:
    from stymie.core.fight import Fight
    from stymie.core.schema import Spec


@final
class Support:
    """At one moment: the changes that a power can make to what is at stake, and the tags."""

    def __init__(self, changes: tuple[str, ...] = (), tags: tuple[str, ...] = ()) -> None:
        self.changes = changes
        self.tags = tags


@mypyc_attr(allow_interpreted_subclasses=True)
class PowerAttack:
    """A power's attack, made by the game's own rules once it has been paid for."""

    def __init__(self, modifiers: tuple[str, ...]) -> None:
        self.modifiers = modifiers

    def objection(self, fight: Fight, move: Move, target: Fighter) -> str:
        raise NotImplementedError

    def perform(self, fight: Fight, move: Move) -> None:
        """It must report each hit to `Powers.landed`, with the power's verb."""
        raise NotImplementedError

    def punch(self, who: Fighter, target: Fighter) -> float:
        """For tactics: about how much harm it does, where `who`'s usual attack does 1."""
        raise NotImplementedError

    def chance(self, who: Fighter, target: Fighter) -> float:
        """For tactics: about how often it hits."""
        return 0.6


@mypyc_attr(allow_interpreted_subclasses=True)
class Host:
    """`reactions` is the game's own count of them; with None, each fighter has one a round.

    `rising` are the tracks that count harm, so that a cost raises them.
    """

    def __init__(
        self,
        moments: Mapping[str, Support] | None = None,
        *,
        attack_model: type[Spec] | None = None,
        has_actions: bool = False,
        counterattacks: bool = False,
        reactions: Track | None = None,
        rising: tuple[Track, ...] = (),
    ) -> None:
        everywhere = {event: Support() for event in (SUFFERED, PUSHED, WENT_OUT, TURN_BEGUN)}
        self.moments = {**everywhere, **(moments or {})}
        self.attack_model = attack_model
        self.has_actions = has_actions
        self.counterattacks = counterattacks
        self.reactions = reactions
        self.rising = rising

    def attack(self, power: Verb, title: str, spec: Any, reach: int | None) -> PowerAttack:
        """From an `attack_model`, and the power's `range`."""
        raise NotImplementedError

    def impediment(self, who: Fighter) -> str:
        """Why `who` can choose to use no power at all, or ""."""
        return ""

    def action_objection(self, fight: Fight, who: Fighter) -> str:
        raise NotImplementedError

    def spend_action(self, fight: Fight, who: Fighter) -> None:
        raise NotImplementedError

    def affordable(self, fight: Fight, who: Fighter, track: Track) -> i64:
        """The most that one cost can take. Paying never puts a fighter out."""
        if track in self.rising:
            return (fight.game.limit(who, track) or 0) - who[track]
        return who[track]

    def adjusted(self, fight: Fight, who: Fighter, track: Track, change: i64) -> None:
        """A power or a condition has healed or harmed `who`."""
        fight.game.track_set(fight, who, track)

    def stuck_objection(self, fight: Fight, who: Fighter) -> str:
        """Why `who` cannot move itself, or ""."""
        return ""

    def relocate(self, fight: Fight, who: Fighter, x: i64, y: i64) -> None:
        place(fight, who, x, y)

    def impose(
        self, fight: Fight, by: Fighter, who: Fighter, condition: Condition, level: i64, until: i64
    ) -> None:
        impose(fight, who, condition, level, until)
