"""A fight's encounter as it would start again: with those who joined, less those removed."""

from collections.abc import Iterator
from dataclasses import replace

from stymie.core.schema import FighterSpec
from stymie.core.state import OUT, REMOVED
from stymie.core.words import fold
from stymie.files.encounters import Encounter
from stymie.files.numbered_fighters import by_kind, is_copy
from stymie.files.text import TomlTable
from stymie.referee.referee import Referee
from stymie.referee.session.overrides import was_removed
from stymie.tactics.priorities import read_priority


def rematch(referee: Referee) -> Encounter:
    encounter, removed = referee.encounter, _removed(referee)
    data = encounter.data()
    tables = [each for each in data["fighter"] if each["name"] not in removed]
    opening = {spec.name for spec in referee.working_copy().engine.opening.fighters}
    if not referee.working_copy().fight.listed:
        tables = _beside_their_kind(tables, opening)
    names = _renumbered(tables, by_kind(data["fighter"]))
    specs = {spec.name: spec for spec in encounter.fighters}
    data["fighter"] = [
        table
        | {
            "name": names[table["name"]],
            "priorities": list(_priorities(encounter, specs[table["name"]], names)),
        }
        for table in tables
    ]
    gone = {fold(spec.side) for spec in specs.values()} - {fold(each["side"]) for each in tables}
    for power in data.get("power", []):
        power["given_to"] = [side for side in power["given_to"] if fold(side) not in gone]
    if fold(data.get("party", "")) in gone:
        del data["party"]
    again, party = encounter.revised(data), encounter.possible_parties()[0]
    if fold(party) in gone or again.possible_parties()[0] == party:
        return again
    return replace(again, party=party)  # it was the party for being listed first


def _removed(referee: Referee) -> set[str]:
    """Those whom the GM removed. If too few sides would be left, an emptied side is kept."""
    by_gm = {entry["who"] for entry in referee.log() if was_removed(entry)}
    fighters = referee.working_copy().fight.fighters
    removed = [who for who in fighters if who[OUT] == REMOVED and who.name in by_gm]
    sides_left = {who.side for who in fighters if who not in removed}
    return {who.name for who in removed if len(sides_left) > 1 or who.side in sides_left}


def _beside_their_kind(tables: list[TomlTable], opening: set[str]) -> list[TomlTable]:
    """Move each newcomer next to its kind, so that they can be written as one `count`."""
    tables = list(tables)
    for first, *others in by_kind(tables).values():
        start = tables.index(first)
        for place, table in enumerate(others, 1):
            if not is_copy(table, first, place):
                break
            if table["name"] not in opening:
                tables.remove(table)
                tables.insert(start + place, table)
    return tables


def _renumbered(tables: list[TomlTable], before: dict[str, list[TomlTable]]) -> dict[str, str]:
    """Each fighter's new name. Gaps in the numbering are closed, so that a `count` covers it."""
    names = {table["name"]: table["name"] for table in tables}
    for kind, left in by_kind(tables).items():
        start = tables.index(left[0])
        is_count = left == tables[start : start + len(left)] and all(
            is_copy(table, left[0], place) for place, table in enumerate(left)
        )
        if is_count and len(left) < len(before[kind]) and fold(kind) not in map(fold, names):
            for number, table in enumerate(left, 1):
                names[table["name"]] = f"{kind} {number}" if len(left) > 1 else kind
    return names


def _priorities(encounter: Encounter, spec: FighterSpec, names: dict[str, str]) -> Iterator[str]:
    """A fighter's priorities, with the new names, less any only about removed fighters."""
    specs = encounter.fighters
    for text in spec.priorities:
        about = [
            specs[place].name for place in read_priority(text, encounter.game, spec, specs).named
        ]
        if about and names.keys().isdisjoint(about):
            continue
        old, said = fold(about[0]) if len(about) == 1 else "", fold(text)
        if old and said.endswith(f" {old}") and names[about[0]] != about[0]:
            text = said.removesuffix(old) + names[about[0]]
        yield text
