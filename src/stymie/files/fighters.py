"""An encounter's fighters: expands templates and counts, and validates the result."""

import re
from collections import Counter
from collections.abc import Iterator

from stymie.core.fight import GM
from stymie.core.game import Game
from stymie.core.schema import MOST_FIGHTERS, FighterSpec, Rules
from stymie.core.words import fold, listing, suggestion
from stymie.files.mistakes import label, validated
from stymie.files.templates import TemplateIndex, inherit
from stymie.files.text import TomlTable
from stymie.tactics.priorities import read_priority

_ENDING = re.compile(r"(?<=\w{3})(e?s|e)?[.,;:!]*$")  # a plural, or a stray mark


def written_out(
    game: Game, templates: list[TomlTable], listed: list[TomlTable], mistakes: list[str]
) -> list[TomlTable]:
    """The fighters, each with the keys of what it is `like`. A template's mistake is told once."""
    index = TemplateIndex(templates, listed)
    faulty: set[int] = set()
    fighters = []
    for kind, tables in (("template", templates), ("fighter", listed)):
        for number, table in enumerate(tables, 1):
            where = label(kind, table, number)
            try:
                lineage = list(index.lineage(table))
            except ValueError as error:
                mistakes.append(f"{where}{error}")
                continue
            if any(id(each) in faulty for each in lineage):
                continue
            if kind == "fighter":
                fighters.append(inherit(lineage))
            elif "name" not in table:
                mistakes.append(f"{where}name is missing.")
            elif not validated(
                game.fighter_model, {"side": "any"} | inherit(lineage), where, mistakes
            ):
                faulty.add(id(table))
    return fighters


def read_fighters(
    game: Game, rules: Rules | None, tables: list[TomlTable], mistakes: list[str]
) -> list[FighterSpec]:
    fighters: list[FighterSpec] = []
    sides: dict[str, str] = {}
    for number, table in enumerate(tables, 1):
        where = label("fighter", table, number)
        spec = validated(game.fighter_model, table, where, mistakes)
        if spec is None:
            continue
        mistakes.extend(where + mistake for mistake in start_mistakes(game, spec))
        if rules is not None:
            mistakes.extend(where + mistake for mistake in rules.fighter_mistakes(spec))
        if len(fighters) + spec.count > MOST_FIGHTERS:
            mistakes.append(f"{where}a fight holds at most {MOST_FIGHTERS} fighters.")
            break
        side = sides.setdefault(fold(spec.side), spec.side)
        fighters.extend(_copies(spec.model_copy(update={"side": side})))
    return fighters


def _copies(spec: FighterSpec) -> Iterator[FighterSpec]:
    """Thug 1, Thug 2, Thug 3; on a map, in a column that starts at `at`."""
    if spec.count == 1:
        yield spec
        return
    for place in range(spec.count):
        at = spec.at and (spec.at[0], spec.at[1] + place)
        yield spec.model_copy(update={"name": f"{spec.name} {place + 1}", "count": 1, "at": at})


def start_mistakes(game: Game, spec: FighterSpec) -> Iterator[str]:
    tracks = {track.name: track for track in game.layout.tracks}
    for name, value in spec.start.items():
        if name not in tracks:
            yield f"start.{name} is not a track. {suggestion(name, list(tracks))}"
        elif value < tracks[name].lowest:
            yield f"start.{name}: should be at least {tracks[name].lowest}, not {value}."


def similar_sides(fighters: list[FighterSpec]) -> Iterator[str]:
    """A "villain" among "villains" would make a third side, and fight them."""
    firsts: dict[str, str] = {}
    for spec in fighters:
        first = firsts.setdefault(_ENDING.sub("", fold(spec.side)), spec.side)
        if fold(first) != fold(spec.side):
            yield f'fighter "{spec.name}": side: "{spec.side}" is nearly "{first}". Use one.'


def lineup_mistakes(fighters: list[FighterSpec], complete: bool) -> Iterator[str]:
    """Mistakes among the fighters as a whole. Too few sides is one only if they are `complete`."""
    names = Counter(fold(spec.name) for spec in fighters)
    for spec in {fold(spec.name): spec for spec in fighters}.values():
        if names[fold(spec.name)] > 1:
            yield f'fighter "{spec.name}": name is used twice. Rename one, or use count = 2.'
        if fold(spec.name) == fold(GM):
            yield f'fighter "{spec.name}": name is kept for the GM. Choose another.'
    yield from similar_sides(fighters)
    if complete and len({spec.side for spec in fighters}) < 2:
        yield "side: a fight needs fighters on at least two sides."
    unplaced = [spec.name for spec in fighters if spec.at is None]
    if 0 < len(unplaced) < len(fighters):
        yield f"at is missing for {listing(unplaced, 'and')}. Give it to every fighter, or to none."


def priority_mistakes(game: Game, fighters: list[FighterSpec]) -> Iterator[str]:
    for spec in fighters:
        for text in spec.priorities:
            try:
                read_priority(text, game, spec, fighters)
            except ValueError as error:
                yield f'fighter "{spec.name}": priorities: {error}'
