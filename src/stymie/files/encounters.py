"""Encounters: a game, its settings and the fighters, validated and ready to play."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, ValidationError

from stymie.core.errors import EncounterError
from stymie.core.fight import Fight
from stymie.core.game import Game
from stymie.core.schema import MOST_FIGHTERS, FighterSpec, Keyed, Rules, Spec
from stymie.core.sides import possible_parties
from stymie.core.words import fold, printable, suggestion
from stymie.files.fighters import lineup_mistakes, priority_mistakes, read_fighters, written_out
from stymie.files.includes import join
from stymie.files.mistakes import MistakesError, describe, validated
from stymie.files.numbered_fighters import counted
from stymie.files.party import Party
from stymie.files.powers import empowered, tables_of
from stymie.files.text import TomlTable, parse_toml, read_toml
from stymie.games import find_game
from stymie.tactics.built_in import give_tactics
from stymie.tactics.choice import Choice, Written
from stymie.tactics.priorities import Prioritised, places_named, read_priority

type Tactics = Mapping[str, Callable[[Choice], object]]  # Python functions, by fighter

MOST_TEMPLATES = 2000


class Outline(Spec):
    # A file's top-level keys. What is in each is checked once the game is known.
    game: str
    title: Annotated[str, Field(max_length=200), AfterValidator(printable)] = ""
    party: str = ""
    include: list[str] = []
    rules: TomlTable = {}
    template: Annotated[list[Keyed[TomlTable]], Field(max_length=MOST_TEMPLATES)] = []
    fighter: Annotated[list[Keyed[TomlTable]], Field(max_length=MOST_FIGHTERS)] = []
    power: list[Keyed[TomlTable]] = []
    condition: list[Keyed[TomlTable]] = []


@dataclass(frozen=True)
class Encounter:
    game: Game
    rules: Rules
    fighters: tuple[FighterSpec, ...]
    title: str = ""
    tactics: Tactics = field(default_factory=dict)  # no part of `data`, nor of a saved fight
    party: str = ""  # the players' side, where its name does not show it

    @classmethod
    def load(cls, path: str | Path, party: Party | None = None) -> Self:
        return cls.from_data(read_toml(Path(path)), str(path), party, path=Path(path))

    @classmethod
    def parse(cls, text: str, source: str = "encounter", party: Party | None = None) -> Self:
        return cls.from_data(parse_toml(text, source), source, party)

    @classmethod
    def from_data(
        cls,
        data: TomlTable,
        source: str = "encounter",
        party: Party | None = None,
        *,
        path: Path | None = None,
        part: bool = False,
    ) -> Self:
        """Check everything, and report all the mistakes at once.

        Only data read from a `path` can include other files. A `part` is for others to include,
        so it need not make a fight.
        """
        joined = join(data, source, path)
        if joined.mistakes:
            raise MistakesError(joined.mistakes)
        mistakes: list[str] = []
        file = _outline(joined.data, mistakes)
        game = None if file is None else _game(file.game, party, mistakes)
        if file is None or game is None:
            raise MistakesError(map(joined.blame, mistakes))

        rules = validated(game.rules_model, file.rules, "[rules] ", mistakes)
        listed = written_out(game, file.template, file.fighter, mistakes)
        ours = file.party
        if party is not None:
            try:
                party = party.settled(listed, ours)
            except ValueError as error:
                raise MistakesError(map(joined.blame, [f"party: {error}"])) from None
            ours = party.side_among(listed, ours)
            listed = party.joining(listed, ours)
        fighters = read_fighters(game, rules, listed, mistakes)
        sides = list(dict.fromkeys(spec.side for spec in fighters))
        ours = next((side for side in sides if fold(side) == fold(ours)), "")
        if file.party and not (ours or mistakes or part):
            hint = suggestion(file.party, sides)
            mistakes.append(f'party: "{printable(file.party)}" is not a side. {hint}')
        mistakes.extend(lineup_mistakes(fighters, complete=not (mistakes or part)))
        if not (mistakes or part):
            mistakes.extend(priority_mistakes(game, fighters))
        powers = _with_brought(file.power, party.powers if party else ())
        conditions = _with_brought(file.condition, party.conditions if party else ())
        game = empowered(game, powers, conditions, fighters, mistakes)
        if rules is None or mistakes:
            raise MistakesError(map(joined.blame, mistakes))
        is_plain = possible_parties(sides) == [ours]
        return cls(game, rules, tuple(fighters), file.title, party="" if is_plain else ours)

    def possible_parties(self) -> list[str]:
        """One side, where it is known which is the party. Play takes the first."""
        sides = list(dict.fromkeys(spec.side for spec in self.fighters))
        return [self.party] if self.party else possible_parties(sides)

    def data(self) -> TomlTable:
        """With every default written out, so that it means the same if a default changes."""
        return {
            "game": self.game.name,
            "title": self.title,
            **({"party": self.party} if self.party else {}),
            "rules": self.rules.model_dump(mode="json"),
            "fighter": [spec.model_dump(mode="json") for spec in self.fighters],
            **tables_of(self.game),
        }

    def brief(self) -> TomlTable:
        """As a person would write it, with counts and with no default."""
        return {
            "game": self.game.name,
            **({"title": self.title} if self.title else {}),
            **({"party": self.party} if self.party else {}),
            "rules": self.rules.model_dump(mode="json", exclude_defaults=True),
            "fighter": counted(
                [each.model_dump(mode="json", exclude_defaults=True) for each in self.fighters]
            ),
            **tables_of(self.game, brief=True),
        }

    def subject(self, under_way: bool = False) -> str:
        """What a report is about, in a line."""
        name = self.title or f"A {self.game.name} fight"
        return f"{name}, from where it stands" if under_way else name

    def with_rules(self, **settings: object) -> Self:
        data = self.data()
        return self.revised(data | {"rules": data["rules"] | settings})

    def joined_by(self, tables: Sequence[TomlTable]) -> Self:
        data = self.data()
        return self.revised(data | {"fighter": [*data["fighter"], *tables]}, "join")

    def including(self, path: Path) -> Self:
        """With a file's fighters and powers added, and its settings in place of this one's."""
        joined = join(self.data(), "encounter", None)
        joined.add(read_toml(path), str(path), (path,))
        if joined.mistakes:
            raise MistakesError(joined.mistakes)
        return self.revised(joined.data, str(path))

    def revised(self, data: TomlTable, source: str = "encounter") -> Self:
        """From changed `data`, keeping the tactics that were given in Python."""
        return replace(self.from_data(data, source), tactics=self.tactics)

    def with_tactic(self, who: str, tactic: Callable[[Choice], object]) -> Self:
        """With a function that chooses for a fighter, for all of a name, or for a side."""
        try:
            names = [self.fighters[place].name for place in places_named(who, self.fighters)]
        except ValueError as error:
            raise EncounterError(f"with_tactic: {error}") from None
        if not callable(tactic):
            raise EncounterError(f"with_tactic: takes a function, not {tactic!r}.")
        return replace(self, tactics={**self.tactics, **dict.fromkeys(names, tactic)})

    def new_fight(self) -> Fight:
        fight = Fight(self.game, self.rules, self.fighters, self.possible_parties()[0])
        give_tactics(fight)
        for who, spec in zip(fight.fighters, self.fighters, strict=True):
            if spec.priorities:
                wishes = [read_priority(t, self.game, spec, self.fighters) for t in spec.priorities]
                who.tactic = Prioritised(who.tactic, wishes)
            if who.name in self.tactics:
                who.tactic = Written(who.tactic, self.tactics[who.name])
        return fight

    def __reduce__(self) -> tuple[Any, ...]:
        # Compiled classes do not pickle, so a worker is sent the data.
        return type(self).from_data, (self.data(),), {"tactics": self.tactics}


def _with_brought(listed: list[TomlTable], brought: Sequence[TomlTable]) -> list[TomlTable]:
    """The file's own definition of a name wins over the party's."""
    names = {fold(str(table.get("name"))) for table in listed}
    return [*(table for table in brought if fold(table["name"]) not in names), *listed]


def _outline(data: TomlTable, mistakes: list[str]) -> Outline | None:
    """A key that is wrong is set aside, so that the mistakes in the others are found too."""
    try:
        return Outline.model_validate(data)
    except ValidationError as error:
        mistakes.extend(describe(error, Outline))
        wrong = {details["loc"][0] for details in error.errors() if details["loc"]}
    return validated(Outline, {key: data[key] for key in data if key not in wrong}, "", [])


def _game(name: str, party: Party | None, mistakes: list[str]) -> Game | None:
    try:
        game = find_game(name)
    except EncounterError as error:
        mistakes.append(f"game: {error}")
        return None
    if party is not None and party.game != game.name:
        mistakes.append(f"game: is {game.name}, but the party plays {party.game}.")
        return None
    return game
