"""What `[[power]]` and `[[condition]]` may say. Never compiled: pydantic would stop validating."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from stymie.core.powers.moments import TRIGGERS
from stymie.core.schema import Amount, Keyed, Name, Positive, Spec, Whole, Word, whole
from stymie.core.words import listing, printable

MOST_POWERS = 200
MOST_CONDITIONS = 40
EVERYONE = "everyone"


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


def _usual_if_true(value: Any) -> Any:
    return ({} if value else None) if isinstance(value, bool) else value


def _few_words(name: str) -> str:
    if len(name.split()) > 3:
        raise ValueError("has at most 3 words, because lines say it")
    return name


def _count_or_all(value: Any) -> Any:
    if isinstance(value, str) and value.strip().casefold() == "all":
        return "all"
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 10:
        value = int(value)  # as every other number may be in quotes
    if type(value) is not int or not 1 <= value <= 100:
        raise ValueError('should be a number from 1 to 100, or "all"')
    return value


_ONE_OR_MORE = Field(max_length=20, json_schema_extra={"type": ["array", "string", "object"]})
type Some[T] = Annotated[list[T], _ONE_OR_MORE, BeforeValidator(_listed)]
Text = Annotated[str, Field(max_length=300), AfterValidator(printable)]
Few = Annotated[Whole, whole(0, 10)]
UpToHundred = Annotated[Whole, whole(0, 100)]
Tracks = Keyed[dict[str, Whole]]

if TYPE_CHECKING:
    When = str
else:
    When = Literal[("turn", *TRIGGERS)]
Until = Literal[
    "end-of-turn",
    "start-of-my-turn",
    "end-of-my-turn",
    "start-of-their-turn",
    "end-of-their-turn",
    "end-of-round",
    "cleared",
]


class Changes(Spec):
    """Changes to a check or to damage, which a condition can make as well as a power."""

    modifier: Whole = 0
    edge: Few = 0
    trouble: Few = 0
    dice: Annotated[Whole, whole(-10, 10)] = 0
    extra_damage: Amount = 0
    reduce: Amount = 0
    reduction: Amount = 0

    def amounts(self) -> dict[str, int]:
        return {key: getattr(self, key) for key in Changes.model_fields if getattr(self, key)}


class EffectSpec(Changes):
    """One effect; and whom it is `on`, `until` when, and `only` after what kind of hit."""

    reroll: bool = False
    fantastic: bool = False
    redirect: bool = False
    ignore_up_to: Amount = 0
    reflect: UpToHundred = 0
    convert: Word[str] = ""
    absorb: Word[str] = ""
    apply: Some[Word[str]] = []
    clear: Some[Word[str]] = []
    adjust: Tracks = {}
    push: UpToHundred = 0
    pull: UpToHundred = 0
    retreat: UpToHundred = 0
    advance: UpToHundred = 0

    on: Word[Literal["me", "friend", "foe"]] | None = None
    until: Word[Until] | None = None
    only: Some[Word[str]] = []

    def _kinds(self) -> list[str]:
        return [key for key in EFFECTS if getattr(self, key)]

    @property
    def kind(self) -> str:
        return self._kinds()[0]

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        kinds = self._kinds()
        if not kinds:
            raise ValueError(f"does nothing. Give one of {listing(EFFECTS, most=24)}")
        if len(kinds) > 1:
            raise ValueError(f"has {listing(kinds, 'and')}. Give each effect its own {{ }}")
        if self.until and not self.apply:
            raise ValueError("until is only for apply")
        if self.on and self.kind not in ("apply", "clear", "adjust"):
            raise ValueError("on is only for apply, clear and adjust")
        return self


EFFECTS = [key for key in EffectSpec.model_fields if key not in ("on", "until", "only")]


class PowerSpec(Spec):
    """A turn's action, or with `when` a reaction."""

    name: Annotated[Name, AfterValidator(_few_words)]
    text: Text = ""
    given_to: Some[Name] = []

    when: Word[When] = "turn"
    whose: Word[Literal["me", "ally", "side", "foe", "anyone"]] = "me"
    within: Amount | None = None
    only: Some[Word[str]] = []
    using: Some[Name] = []
    condition: Some[Word[str]] = []

    aim: Word[Literal["foe", "ally", "me"]] = "foe"
    targets: Annotated[int | Literal["all"], BeforeValidator(_count_or_all)] = 1
    range: Positive | None = None

    cost: Keyed[dict[str, Amount]] = {}
    free: bool = False
    automatic: bool = False
    once_per: Word[Literal["turn", "round", "fight"]] | None = None
    smart: Word[Literal["when-useful", "always", "never"]] = "when-useful"

    # The game's own model checks its keys.
    attack: Annotated[
        dict[str, Any] | None,
        BeforeValidator(_usual_if_true, json_schema_input_type=dict[str, Any] | bool),
    ] = None
    effects: Some[EffectSpec] = []


class ConditionSpec(Spec):
    """`own` changes the bearer's checks and blows, and `against` those made at the bearer."""

    name: Word[Name]
    worse: Some[Word[Name]] = []
    text: Text = ""
    lasts: Word[Literal["start-of-turn", "end-of-turn", "end-of-round", "cleared"]] = "cleared"
    own: Changes = Field(default_factory=Changes)
    against: Changes = Field(default_factory=Changes)
    for_allies: bool = False
    each_turn: Tracks = {}
