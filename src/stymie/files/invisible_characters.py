"""Dropping invisible characters from an encounter or a saved fight, and keeping names apart."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from pydantic import TypeAdapter, ValidationError

from stymie.core.schema import LONGEST_NAME, Name
from stymie.core.words import fold, without_invisibles


def has_invisibles(data: Any) -> bool:
    text = json.dumps(data, ensure_ascii=False, skipkeys=True, default=str)
    return without_invisibles(text) != text


def cleaned_encounter(data: dict[str, Any]) -> Any:
    """Only fighters are kept apart: two sides that look the same are meant to be one."""
    with suppress(RecursionError, ValueError):  # it is no encounter, as checking it will say
        if has_invisibles(data):
            listed = data.get("fighter")
            fighters = listed if isinstance(listed, list) else []
            names = [{"name": each.get("name")} for each in fighters if isinstance(each, dict)]
            return cleaner(names)(data)
    return data


def cleaner(tables: Any) -> Callable[[Any], Any]:
    """Cleans any stored data. Each name in `tables` stays a name, and unlike the others."""
    renamed = _new_names(dict.fromkeys(_names(tables)))
    longest_first = "|".join(map(re.escape, sorted(renamed, key=len, reverse=True)))
    old_names = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)")

    def clean(data: Any) -> Any:
        if isinstance(data, dict):
            return {clean(key): clean(value) for key, value in data.items()}
        if isinstance(data, list):
            return list(map(clean, data))
        if not isinstance(data, str):
            return data
        return without_invisibles(old_names.sub(lambda old: renamed.get(old[0], ""), data))

    return clean


def _names(data: Any) -> Iterator[str]:
    if isinstance(data, dict):
        yield from (data[key] for key in ("name", "side") if isinstance(data.get(key), str))
        data = list(data.values())
    if isinstance(data, list):
        for inner in data:
            yield from _names(inner)


def _new_names(names: Iterable[str]) -> dict[str, str]:
    """Where two differed only in what cannot be seen, one gets a number."""
    wanted = {name: " ".join(without_invisibles(name).split()) for name in names}
    taken = {fold(name) for name, plain in wanted.items() if name == plain}
    renamed = {}
    for name, plain in wanted.items():
        if name != plain:
            stem = plain if _is_name(plain) else "Unnamed"
            numbered = (
                f"{stem[: LONGEST_NAME - 7].strip()} ({number})" if number > 1 else stem
                for number in count(1)
            )
            renamed[name] = next(each for each in numbered if fold(each) not in taken)
            taken.add(fold(renamed[name]))
    return renamed


def _is_name(text: str) -> bool:
    try:
        TypeAdapter(Name).validate_python(text)
    except ValidationError:
        return False
    return True
