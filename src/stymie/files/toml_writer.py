"""Writes encounters as people lay them out: a table for each fighter, and a line for each key."""

import re
from typing import Any

import tomli_w

from stymie.files.text import TomlTable


def to_toml(data: TomlTable) -> str:
    """tomli-w alone would put each skill list and weapon under a heading of its own."""
    lines, sections = [], []
    for key, value in data.items():
        if isinstance(value, dict):
            sections += ["", f"[{key}]", *_pairs(value)] if value else []
        elif isinstance(value, list) and all(isinstance(each, dict) for each in value):
            for table in value:
                sections += ["", f"[[{key}]]", *_pairs(table)]
        else:
            lines += _pairs({key: value})
    return "\n".join([*lines, *sections, ""])


def _pairs(table: TomlTable, gap: str = "\n") -> list[str]:
    return [
        f"{_key(key)} = {_value(value, gap)}" for key, value in table.items() if value is not None
    ]


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key, "")


def _value(value: Any, gap: str) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value, ''))} }}"
    if not isinstance(value, list):
        return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")
    entries = [_value(each, "") for each in value]
    if gap and len(value) > 1 and isinstance(value[0], dict):
        return "[\n" + "".join(f"    {entry},\n" for entry in entries) + "]"
    return f"[{', '.join(entries)}]"
