"""A verb is something that can be said; a move is one fighter saying it."""

import itertools
import re
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.state import Fighter

if TYPE_CHECKING:
    from stymie.core.events import Handler
    from stymie.core.fight import Fight

# The blanks of a verb's form.
TARGET: Final = "TARGET"
TARGETS: Final = "TARGETS"
ALLY: Final = "ALLY"
THING: Final = "THING"
NUMBER: Final = "NUMBER"
POINT: Final = "POINT"
TEXT: Final = "TEXT"

BARE_HANDS: Final = "bare hands"  # the thing that does not count beside a suitable weapon

ANY_DISTANCE: Final = 1 << 40

_PART: Final = re.compile(r"(\[?)(?:([a-z]+) )?([A-Z]+)")
_SERIALS: Final = itertools.count()


@final
class Part:
    """One blank of a form, and the word that leads it, if any: `[with THING]`."""

    def __init__(self, blank: str, lead: str, optional: bool) -> None:
        self.blank = blank
        self.lead = lead
        self.optional = optional


@final
class Modifier:
    """A situational `+2 high ground`. `kind` is one of the verb's, or "" for the total."""

    def __init__(self, value: i64, kind: str, cause: str) -> None:
        self.value = value
        self.kind = kind
        self.cause = cause


@mypyc_attr(allow_interpreted_subclasses=True)
class Verb:
    """An option, with its form, its requirements and, on a turn, its effect.

    `form` is what follows the name, such as "TARGETS [with THING]" or "ALLY at TARGET".
    `summary` is for help and, for a reaction, says when it is offered.
    """

    def __init__(
        self,
        name: str,
        form: str = "",
        *,
        summary: str,
        thing_kind: str = "weapon",
        modifiers: tuple[str, ...] = (),
        joins: bool = False,
        any_time: bool = False,
        by_gm: bool = False,
        free: bool = False,
        late: bool = False,
        averts_harm: bool = False,
        needs_approval: bool = False,
        while_out: bool = False,
    ) -> None:
        self.name = name
        self.title = name  # with any capitals
        self.form = form
        self.parts = [Part(blank, lead, bool(gap)) for gap, lead, blank in _PART.findall(form)]
        self.summary = summary
        self.thing_kind = thing_kind
        self.modifiers = modifiers  # the kinds that a line may add, "" being the total
        self.joins = joins  # may be joined to others with `and`
        self.any_time = any_time  # needs no turn, nor even a fight that is still going
        self.by_gm = by_gm  # said with no fighter's name
        self.free = free  # costs nothing, so odds assume that it is used when it helps
        self.late = late  # never holds up play, and can be said until the next decision
        self.averts_harm = averts_harm  # letting it go by is logged, and a prompt asks first
        self.needs_approval = needs_approval  # the GM's, when a player says it
        self.while_out = while_out  # a helpless fighter's turn waits while this is open to it
        self.is_granted = False  # by a condition, which never forbids it along with other actions
        self.smart = "when-useful"  # or "always" or "never": when that tactic says it
        self.is_at_all_foes = False  # it names no target, and takes in every foe that it can
        self.number_names: dict[str, int] = {}
        self.serial: i64 = next(_SERIALS)

    def things(self, fight: Fight, who: Fighter) -> list[str]:
        """What THING can name. A move holds its index."""
        return []

    def listed_things(self, fight: Fight, who: Fighter) -> list[int]:
        """The places among its `things` that are offered. A person can still name another."""
        return list(range(len(self.things(fight, who)))) if THING in self.form else [0]

    def numbers(self, fight: Fight, who: Fighter) -> list[int]:
        """What NUMBER can be, where there are few enough to list."""
        return []

    def could_be_said_by(self, who: Fighter) -> bool:
        """False only if it will never be open to `who`, as with another fighter's power."""
        return True

    def objection(self, fight: Fight, move: Move) -> str:
        """The requirement that `move` does not meet, or "".

        Constant strings keep this cheap for the simulator, which asks often.
        """
        return ""

    def perform(self, fight: Fight, move: Move) -> None:
        """Carry out a turn's action. A reaction's effect is written where it is offered."""
        raise NotImplementedError

    def sequel(self, fight: Fight, move: Move) -> Verb | None:
        """The verb that carries the action on in the next turn, if `move` does not finish it."""
        return None

    def is_futile(self, fight: Fight, move: Move) -> bool:
        """Whether programs should pass over a legal move: it gains nothing, or needs the GM.

        By default that is a move against a foe who is already out.
        """
        return move.target.out and move.target.side != move.who.side

    def is_family(self, fight: Fight, who: Fighter) -> bool:
        """Whether its moves are too many to list, so that it is offered by name alone."""
        return any(
            part.blank in (POINT, TEXT) or (part.blank == NUMBER and not self.numbers(fight, who))
            for part in self.parts
        )

    def candidates(self, fight: Fight, who: Fighter) -> list[Move]:
        """Every way to fill the form, legal or not. A family gives the few worth trying."""
        blanks = [part.blank for part in self.parts]
        aimed = TARGET in blanks or TARGETS in blanks
        things = self.listed_things(fight, who)
        numbers = (self.numbers(fight, who) if NUMBER in blanks else []) or [0]
        moves: list[Move] = []
        for ally in fight.fighters if ALLY in blanks else [who]:
            for target in fight.fighters if aimed else [who]:
                for thing in things:
                    for number in numbers:
                        move = Move(self, who, target, thing)
                        move.ally = ally
                        move.number = number
                        moves.append(move)
        return moves


@mypyc_attr(allow_interpreted_subclasses=True)
class Technique:
    """What a check is made with: a weapon, a spell or a skill, as one fighter has it.

    A power's `only` looks at its `tags`, and `using` at its `name` or `skill_name`.
    """

    def __init__(self, name: str, tags: i64 = 0, harms: bool = True) -> None:
        self.name = name
        self.skill_name = ""
        self.tags = tags
        self.harms = harms  # whether a hit with it deals damage
        self.range: i64 = ANY_DISTANCE
        self.reach: i64 = ANY_DISTANCE  # of a close attack, which no power's `range` extends


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Move:
    """A verb with its blanks filled. `target` and `ally` are the speaker where unused."""

    def __init__(
        self, verb: Verb, who: Fighter, target: Fighter | None = None, thing: i64 = 0
    ) -> None:
        self.verb: Final = verb
        self.who: Final = who
        self.target = who if target is None else target
        self.more_targets: tuple[Fighter, ...] = ()
        self.is_area = False  # its other targets were not chosen, but stood near
        self.ally = who
        self.thing = thing
        self.number: i64 = 0
        self.x: i64 = 0
        self.y: i64 = 0
        self.text = ""
        self.modifiers: tuple[Modifier, ...] = ()
        self.then: Move | None = None  # the next action of a line joined by `and`
        self.technique: Technique | None = None  # in place of the one that `thing` names
        self.handler: Handler | None = None  # the first to hear of its check and its hits

    def targets(self) -> list[Fighter]:
        return [self.target, *self.more_targets]

    def aimed_at(self, targets: list[Fighter]) -> Move:
        """A copy, since odds run one line many times."""
        move = Move(self.verb, self.who, targets[0], self.thing)
        move.more_targets, move.modifiers = tuple(targets[1:]), self.modifiers
        move.is_area = self.is_area
        move.number, move.technique, move.handler = self.number, self.technique, self.handler
        return move

    def actions(self) -> list[Move]:
        """This move and those joined to it."""
        return [self] if self.then is None else [self, *self.then.actions()]

    def modifier(self, kind: str) -> i64:
        if len(self.modifiers):
            return self._add_up(kind)
        return 0

    def _add_up(self, kind: str) -> i64:
        total: i64 = 0
        for modifier in self.modifiers:
            if modifier.kind == kind:
                total += modifier.value
        return total

    def foe_objection(self) -> str:
        """The usual requirement of an attack: every target is a foe, and still in the fight."""
        if self.who.can_target(self.target) and not len(self.more_targets):
            return ""
        for target in self.targets():
            if target.side == self.who.side:
                return "the target is on the same side"
            if target.out:
                return "the target is out"
        return ""

    def victim_objection(self, fight: Fight) -> str:
        """As `foe_objection`, for an attack that can also harm the helpless."""
        if self.who.can_target(self.target) and not len(self.more_targets):
            return ""
        for target in self.targets():
            if target.side == self.who.side:
                return "the target is on the same side"
            if not fight.can_harm(target):
                return "the target is out"
        return ""


# Every game has these, and `turns` carries them out.
END: Final = Verb("end", summary="End this turn.", while_out=True)


@final
class _EndAll(Verb):
    def __init__(self, name: str, summary: str) -> None:
        super().__init__(name, summary=summary, any_time=True, by_gm=True)

    def objection(self, fight: Fight, move: Move) -> str:
        return "the fight is over" if fight.over else ""


END_STEP: Final[Verb] = _EndAll("end step", "End every turn left in this step.")
END_ROUND: Final[Verb] = _EndAll("end round", "End every turn left in this round.")
