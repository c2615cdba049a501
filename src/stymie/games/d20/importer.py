"""In a roster, a sign is usual on `attack`, but elsewhere leaves open what it adds to."""

import re
from typing import Any

_EXAMPLES = frozendict(defense="14", damage="1d8+2")


def read_row(row: dict[str, Any], notes: list[str], mistakes: list[str]) -> None:
    for key, example in _EXAMPLES.items():
        if re.fullmatch(r"\+ ?\d+", str(row.get(key))):
            mistakes.append(f'{key}: "{row[key]}" could be a bonus. Write all of it, as {example}.')
