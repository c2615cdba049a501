"""Parses the lab's edits: `Thug.count=4`, `villains.hp-=5`, and for a sweep `Thug.count=1..6`."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from stymie.core.errors import LimitError, StymieError
from stymie.core.words import printable
from stymie.referee.language.numbers import plain_numbers

LONGEST_EDIT = 1000  # characters
MOST_EDITS = 50

type EditInput = str | Iterable[str] | Mapping[str, object]

_RANGE = re.compile(r"(.*?)(-?[0-9]{1,7})(.*?)\s*\.\.\s*\1(-?[0-9]{1,7})\3(?::([0-9]{1,7}))?")
_ITEM = re.compile(r"""(?:"[^"]*"|\[[^\]]*\]|\{[^}]*\}|\([^)]*\)|[^,])+""")


@dataclass(frozen=True)
class Edit:
    """`sign` is "+" or "-" where `text` is added to what is there, or taken from it."""

    key: str
    sign: str
    text: str

    @classmethod
    def parse(cls, typed: str) -> Self:
        if len(typed) > LONGEST_EDIT:
            raise LimitError(f"A change has at most {LONGEST_EDIT:,} characters.")
        plain = plain_numbers(printable(typed))
        key, equals, text = (part.strip() for part in plain.partition("="))
        sign = key[-1] if key.endswith(("+", "-")) else ""
        if not (key.removesuffix(sign) and equals and text):
            raise StymieError(
                f'"{typed}" is not a change. Write one such as Thug.count=4, Ines.skills.taunt+=2, '
                "rules.order=listed or heroes.ban=taunt."
            )
        return cls(key.removesuffix(sign).strip(), sign, text)

    def __str__(self) -> str:
        return f"{self.key}{self.sign}={self.text}"

    @property
    def value(self) -> Any:
        """As TOML, where words need no quotes. "+3" stays text, as it is in a weapon's damage."""
        if (self.text.startswith("+") and not self.sign) or "#" in self.text:
            return self.text  # TOML would take what follows a # as a comment
        try:
            [value] = tomllib.loads(f"value = {self.text}").values()
        except ValueError, RecursionError:
            return self.words if self.text.startswith("[") else self.text
        return value

    @property
    def words(self) -> list[str]:
        """The value as a list of names."""
        return [word for each in self.text.split(",") if (word := each.strip('[]" '))]

    def applied_to(self, old: Any) -> Any:
        if not self.sign:
            return self.value
        if type(old) is not int or type(self.value) is not int:
            raise StymieError(f"{self.sign}= needs a whole number there already, and one to add.")
        return old + (self.value if self.sign == "+" else -self.value)


def read_edits(edits: EditInput) -> tuple[Edit, ...]:
    if isinstance(edits, Mapping):
        edits = [f"{key}={_as_text(value)}" for key, value in edits.items()]
    typed = [edits] if isinstance(edits, str) else list(edits)
    if len(typed) > MOST_EDITS:
        raise LimitError(f"There can be at most {MOST_EDITS} changes.")
    return tuple(map(Edit.parse, typed))


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Axis:
    """One key and the values to try: `a,b,c`, `8..14`, `10..50:10`, or `2D..5D`."""

    edit: Edit
    values: list[str] | range
    around: tuple[str, str] = ("", "")  # the text on each side of a range's number

    @classmethod
    def parse(cls, typed: str) -> Self:
        edit = Edit.parse(typed)
        if ".." not in edit.text:
            values = [each.strip() for each in _ITEM.findall(edit.text)]
            if any(re.fullmatch(r"0[0-9]{2}", each) for each in values):
                raise StymieError(f"{edit}: commas part the values. Write 1,000 as 1000.")
            return cls(edit, list(dict.fromkeys(values)))
        match = _RANGE.fullmatch(edit.text) if len(edit.text) <= 100 else None
        if match is None or not int(match[5] or 1):
            raise StymieError(f"{edit}: a range is such as 8..14, 10..50:10 or 2D..5D.")
        low, high = sorted([int(match[2]), int(match[4])])
        return cls(edit, range(low, high + 1, int(match[5] or 1)), (match[1], match[3]))

    @property
    def name(self) -> str:
        return self.edit.key + (self.edit.sign and f" {self.edit.sign}=")

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, place: int) -> Edit:
        return replace(self.edit, text=str(self.values[place]).join(self.around))

    def edits(self) -> list[Edit]:
        return [self[place] for place in range(len(self))]
