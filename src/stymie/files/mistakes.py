"""Turns pydantic's errors into sentences that name the key, and what would be right."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from stymie.core.errors import EncounterError
from stymie.core.words import suggestion
from stymie.files.text import TomlTable

_SHOULD_BE = frozendict(
    bool="true or false",
    dict="a table, such as { key = 1 }",
    int="a whole number",
    list="a list, in [ ]",
    model="a table, such as { key = 1 }",
    string="text, in quotes",
    tuple="a list, in [ ]",
)
_MOST_SHOWN = 20


class MistakesError(EncounterError):
    """Its message has the first few, and `mistakes` has them all."""

    def __init__(self, mistakes: Iterable[str]) -> None:
        self.mistakes = list(mistakes)
        super().__init__(self.mistakes)

    def __str__(self) -> str:
        more = len(self.mistakes) - _MOST_SHOWN
        rest = [f"And {more} more mistakes, which `stymie check` lists."] if more > 0 else []
        return "\n".join(self.mistakes[:_MOST_SHOWN] + rest)


def mistakes_in(error: Exception) -> list[str]:
    return error.mistakes if isinstance(error, MistakesError) else [str(error)]


def label(kind: str, table: TomlTable, number: int) -> str:
    """How a mistake in one of a list of tables begins."""
    name = table.get("name", table.get("like"))
    return f'{kind} "{name}": ' if isinstance(name, str) else f"{kind} {number}: "


def validated[Model: BaseModel](
    model: type[Model], table: TomlTable, where: str, mistakes: list[str]
) -> Model | None:
    """The model, or None after adding to `mistakes`."""
    try:
        return model.model_validate(table)
    except ValidationError as error:
        mistakes.extend(where + mistake for mistake in describe(error, model))
    except UnicodeEncodeError:  # pydantic cannot carry a message that quotes it
        mistakes.append(f"{where}some text is not valid Unicode.")
    return None


def describe(error: ValidationError, model: type[BaseModel]) -> list[str]:
    return [_describe(details, model) for details in error.errors()]


def _describe(details: ErrorDetails, model: type[BaseModel]) -> str:
    path = [step for step in details["loc"] if step != "[key]"]
    key = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path)
    key = key.removeprefix(".")
    kind, given = details["type"], details["input"]
    if kind == "missing":
        return f"{key} is missing."
    if kind == "extra_forbidden":
        return f"{key} is not a key here. {_key_suggestion(model, path)}"
    lead = f"{key}: " if key else ""
    if kind == "literal_error":
        known = re.findall(r"'(.*?)'", details["ctx"]["expected"])
        return f'{lead}"{given}" is not known. {suggestion(str(given), known)}'
    if kind == "value_error":
        return f"{lead}{details['ctx']['error']}."
    if should_be := _SHOULD_BE.get(kind.split("_")[0]):
        return f"{lead}should be {should_be}, not {_shown(given)}."
    return f"{lead}{details['msg'].removeprefix('Input ')}, not {_shown(given)}."


def _shown(value: object) -> str:
    text = f'"{value}"' if isinstance(value, str) else str(value)
    return text if len(text) <= 40 else f"{text[:40]}…"


@cache
def schema_of(model: type[BaseModel]) -> dict[str, Any]:
    """Only tables are left as references, though pydantic makes one of each `type` alias too."""
    schema = model.model_json_schema()
    definitions = schema.get("$defs", {})
    aliases = {
        f"#/$defs/{name}": definitions.pop(name)
        for name, inner in list(definitions.items())
        if "properties" not in inner
    }
    return dict(_written_out(schema, aliases))


def _written_out(schema: Any, aliases: dict[str, Any]) -> Any:
    if isinstance(schema, list):
        return [_written_out(each, aliases) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.get("$ref") in aliases:
        own = {key: value for key, value in schema.items() if key != "$ref"}
        return _written_out(aliases[schema["$ref"]] | own, aliases)
    return {key: _written_out(value, aliases) for key, value in schema.items()}


def resolved(schema: Any, root: dict[str, Any]) -> dict[str, Any]:
    """What a schema says of a value that is given: past any reference, and any choice of null."""
    if not isinstance(schema, dict):
        return {}
    if "$ref" in schema:
        return resolved(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    kinds = [kind for kind in schema.get("anyOf", []) if kind.get("type") != "null"]
    return resolved(kinds[0], root) if len(kinds) == 1 else schema


def _key_suggestion(model: type[BaseModel], path: list[int | str]) -> str:
    schema = table = schema_of(model)
    for step in path[:-1]:
        inner = (
            table.get("items") if isinstance(step, int) else table.get("properties", {}).get(step)
        )
        table = resolved(inner or table.get("additionalProperties") or {}, schema)
    typed, keys = str(path[-1]), table.get("properties", {})
    for key, nested in _nested_keys(keys):
        if nested == typed:
            return f"Did you mean {key} = {{ {nested} = … }}?"
    return suggestion(typed, list(keys))


def _nested_keys(keys: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, schema in keys.items():
        for inner in schema.get("propertyNames", {}).get("enum", []):
            yield key, inner
