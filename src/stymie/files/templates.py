"""`like`: a fighter takes the keys of a `[[template]]`, or of another fighter."""

from collections.abc import Iterator

from stymie.core.schema import LONGEST_NAME
from stymie.core.words import fold, suggestion
from stymie.files.text import TomlTable, overlaid

LONGEST_LIKE_CHAIN = 8
_MOST_ADVICE = 20  # each is a search of the whole bestiary
_OWN = ("count", "at")  # these belong to one appearance, and are not passed on


class TemplateIndex:
    """Where two templates share a name the later one counts, so a file can replace one."""

    def __init__(self, templates: list[TomlTable], fighters: list[TomlTable]) -> None:
        named = [each for each in (*fighters, *templates) if isinstance(each.get("name"), str)]
        self._by_name = {fold(table["name"]): table for table in named}
        self._advised = 0

    def lineage(self, table: TomlTable) -> Iterator[TomlTable]:
        """The table, what it is like, and so on."""
        for _ in range(LONGEST_LIKE_CHAIN + 1):
            yield table
            if "like" not in table:
                return
            like = str(table["like"])
            if fold(like) not in self._by_name:
                raise ValueError(
                    f'like: there is no template "{like}". {self._advice(like)}'.strip()
                )
            table = self._by_name[fold(like)]
        raise ValueError(
            f"like: goes in a circle, or through more than {LONGEST_LIKE_CHAIN} others."
        )

    def _advice(self, like: str) -> str:
        self._advised += 1
        known = [each["name"][:LONGEST_NAME] for each in self._by_name.values()]
        return suggestion(like[:LONGEST_NAME], known) if self._advised <= _MOST_ADVICE else ""


def inherit(lineage: list[TomlTable]) -> TomlTable:
    """Tables such as skills are merged key by key. Anything else is replaced."""
    merged: TomlTable = {}
    for table in reversed(lineage):
        merged = {key: value for key, value in merged.items() if key not in _OWN}
        for key, value in table.items():
            if isinstance(value, dict) and isinstance(merged.get(key), dict):
                value = overlaid(merged[key], value)
            merged[key] = value
    merged.pop("like", None)
    return merged
