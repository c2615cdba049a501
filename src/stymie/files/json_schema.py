"""The JSON Schema of an encounter file, with which editors complete and check its keys."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

from pydantic import BaseModel

from stymie.core.errors import EncounterError
from stymie.core.game import Game
from stymie.core.powers.schema import ConditionSpec, PowerSpec
from stymie.files.encounters import Outline
from stymie.files.mistakes import schema_of
from stymie.files.text import TomlTable
from stymie.games import all_names, find_game

_DRAFT = "http://json-schema.org/draft-07/schema#"  # the latest that TOML editors all read
_BOUNDS = frozendict(ge="minimum", le="maximum")
_MEANINGS = frozendict(
    game="Whose rules the fight uses.",
    party="The players' side, where it is not called heroes.",
    include="Files, from this one's folder, or bundled ones as GAME:NAME.",
    rules="Rulings and house rules. `stymie rules GAME` lists them.",
    template="Fighters who join only when one is `like` them.",
    fighter="Those in the fight.",
)


def encounter_schema(game: str | None = None) -> TomlTable:
    """For one game, or by default for every game that is installed."""
    games = [find_game(game)] if game else working_games()
    schema = _draft_7(Outline)
    schema.pop("required")  # an included file may give the game
    for key, meaning in _MEANINGS.items():
        schema["properties"][key]["description"] = meaning
    schema["properties"]["game"]["enum"] = [each.name for each in games]
    schema["properties"]["include"]["type"] = ["array", "string"]
    definitions = schema.pop("$defs", {})
    for key, model in (("power", PowerSpec), ("condition", ConditionSpec)):
        entry = _draft_7(model)
        definitions |= entry.pop("$defs", {})
        schema["properties"][key]["items"] = entry | {"required": ["name"]}  # it may amend another
    branches = [_keys_of(each, definitions) for each in games]
    if game:
        for key, inner in branches[0].items():
            schema["properties"][key] |= inner
    else:
        schema["allOf"] = [
            {
                "if": {"properties": {"game": {"const": each.name}}, "required": ["game"]},
                "then": {"properties": keys},
            }
            for each, keys in zip(games, branches, strict=True)
        ]
    return {"$schema": _DRAFT, "title": "stymie encounter", **schema, "definitions": definitions}


def working_games() -> list[Game]:
    """A broken plug-in says so when it is asked for, and does not stand in the others' way."""
    games = []
    for name in all_names():
        with suppress(EncounterError):
            games.append(find_game(name))
    return games


def _keys_of(game: Game, definitions: TomlTable) -> TomlTable:
    prefix = f"{game.name}."
    for name, model in (("rules", game.rules_model), ("fighter", game.fighter_model)):
        schema = _draft_7(model, prefix)
        definitions |= {prefix + key: inner for key, inner in schema.pop("$defs", {}).items()}
        definitions[prefix + name] = schema
    fighter = definitions[f"{prefix}fighter"]
    fighter["properties"]["like"] = {"type": "string", "description": "Takes that one's keys."}
    del fighter["required"]  # any of them may come by `like`
    fighters = {"items": {"$ref": f"#/definitions/{prefix}fighter"}}
    rules = {"allOf": [{"$ref": f"#/definitions/{prefix}rules"}]}
    return {"rules": rules, "template": fighters, "fighter": fighters}


def _draft_7(model: type[BaseModel], prefix: str = "") -> TomlTable:
    return _plain(deepcopy(schema_of(model)), prefix)


def _plain(schema: TomlTable, prefix: str) -> TomlTable:
    """Recast pydantic's schema as draft 7, with fixed names listed so that they are completed."""
    schema.pop("title", None)
    schema.pop("basis", None)
    if schema.get("default", "") is None:
        del schema["default"]
    for ours, theirs in _BOUNDS.items():
        if ours in schema:
            schema[theirs] = schema.pop(ours)
    if "$ref" in schema:
        schema["$ref"] = schema["$ref"].replace("#/$defs/", f"#/definitions/{prefix}")
    for inner in _subschemas(schema):
        _plain(inner, prefix)
    if "prefixItems" in schema:
        schema["items"] = schema.pop("prefixItems")
    if names := schema.get("propertyNames", {}).get("enum"):
        schema["properties"] = dict.fromkeys(names, schema["additionalProperties"])
        schema["additionalProperties"] = False
        del schema["propertyNames"]
    return schema


def _subschemas(schema: TomlTable) -> list[TomlTable]:
    found: list[Any] = [schema.get(key) for key in ("items", "additionalProperties")]
    for key in ("properties", "$defs"):
        found += schema.get(key, {}).values()
    for key in ("anyOf", "oneOf", "allOf", "prefixItems"):
        found += schema.get(key, [])
    return [each for each in found if isinstance(each, dict)]
