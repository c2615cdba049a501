"""`include`: joins files into one table, and remembers which file each part came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from stymie.core.errors import EncounterError
from stymie.core.schema import as_key, with_plain_keys
from stymie.core.words import fold, listing
from stymie.files.bundled import find_bundled
from stymie.files.invisible_characters import cleaned_encounter
from stymie.files.saves import is_saved_fight
from stymie.files.text import TomlTable, overlaid, read_toml

DEEPEST_INCLUDE = 8
MOST_INCLUDES = 50

# How a mistake starts: with a setting, with an entry of a list by name or number, or with a key.
_SUBJECT = re.compile(r'\[rules\] \w+|\w+ ".*?"(?=: )|\w+ \d+(?=: )|\w+\[\d+\]|\w+')


@dataclass
class Joined:
    """An encounter's keys, with all that it includes put in place."""

    source: str
    data: TomlTable = field(default_factory=dict)
    mistakes: list[str] = field(default_factory=list)  # each already names its file
    _origins: dict[str, list[str]] = field(default_factory=dict)
    _renumbered: dict[str, str] = field(default_factory=dict)
    _seen: set[Path] = field(default_factory=set)

    def blame(self, mistake: str) -> str:
        """Put in front of a mistake the file that it is in."""
        match = _SUBJECT.match(mistake)
        subject = match[0] if match else ""
        files = list(dict.fromkeys(self._origins.get(fold(subject), [self.source])))
        own = self._renumbered.get(subject, subject)
        return f"{listing(files, 'and')}: {own}{mistake.removeprefix(subject)}"

    def add(self, data: TomlTable, source: str, chain: tuple[Path, ...]) -> None:
        """`chain` is the files being read, this one last. Without one, no path may be included."""
        try:
            data = cleaned_encounter(dict(with_plain_keys(data)))
        except ValueError as error:
            self.mistakes.append(f"{source}: {error}.")
            return
        names = data.pop("include", [])
        for name in names if isinstance(names, list) else [names]:
            try:
                found = self._find(name, chain)
            except EncounterError as error:
                self.mistakes.append(f"{source}: include: {error}")
                continue
            if found is not None:
                self._include(*found, chain)
        for key, value in data.items():
            self._merge(key, value, source)

    def _find(self, name: object, chain: tuple[Path, ...]) -> tuple[Path, str] | None:
        """The file and what to call it, or None if it is in already."""
        if not isinstance(name, str):
            raise EncounterError('should be a list of files, such as ["party.toml"].')
        path, called = find_bundled(name), name.strip()
        if path is None:
            path = _beside(chain, called)
            called = str(path)
        if any(path.samefile(each) for each in chain):
            raise EncounterError(f"{name} ends up including itself.")
        if path.resolve() in self._seen:
            return None
        if len(chain) > DEEPEST_INCLUDE:
            raise EncounterError(f"{name} is past the limit of {DEEPEST_INCLUDE} files deep.")
        if len(self._seen) >= MOST_INCLUDES:
            raise EncounterError(f"{name} is past the limit of {MOST_INCLUDES} included files.")
        self._seen.add(path.resolve())
        return path, called

    def _include(self, path: Path, called: str, chain: tuple[Path, ...]) -> None:
        try:
            data = read_toml(path, called)
        except EncounterError as error:
            self.mistakes.append(str(error))
        else:
            self.add(data, called, (*chain, path))

    def _merge(self, key: str, value: Any, source: str) -> None:
        before = self.data.get(key)
        if before is not None and (clash := _clash(key, before, value)):
            self.mistakes.append(f"{source}: {key}: {clash} in {self._origins[fold(key)][0]}.")
            return
        self._origins[fold(key)] = [source]
        if isinstance(value, list):
            self._note_entries(key, len(before or []), value, source)
            value = [*(before or []), *value]
        elif isinstance(value, dict):
            self._origins |= {fold(f"[{key}] {inner}"): [source] for inner in value}
            value = overlaid(before or {}, value)
        self.data[key] = value

    def _note_entries(self, key: str, ahead: int, entries: list[Any], source: str) -> None:
        for number, entry in enumerate(entries, 1):
            for form in ("{} {}", "{}[{}]"):
                subject = form.format(key, ahead + number)
                self._origins[fold(subject)] = [source]
                self._renumbered[subject] = form.format(key, number)
            for name in _names(entry):
                self._origins.setdefault(fold(f'{key} "{name}"'), []).append(source)


def join(data: TomlTable, source: str, path: Path | None) -> Joined:
    """Data that comes from no `path`, such as an upload, can include only what is bundled."""
    joined = Joined(source)
    joined.add(data, source, () if path is None else (path,))
    return joined


def is_addition(path: Path) -> bool:
    """Whether it has only settings, powers and the like, and so is no fight by itself."""
    if is_saved_fight(path):
        return False
    joined = join(read_toml(path), str(path), path)
    return not (joined.mistakes or joined.data.get("fighter"))


def _beside(chain: tuple[Path, ...], name: str) -> Path:
    if not chain:
        raise EncounterError(
            f'"{name}" is not bundled. Only an encounter that is opened from disk can include a '
            "file: paste its contents in."
        )
    path = chain[-1].parent / name.replace("\\", "/")
    try:
        if path.is_file():
            return path
    except OSError as error:
        raise EncounterError(f"{path} cannot be read: {error.strerror}.") from None
    raise EncounterError(f"there is no file {path}. A path starts from the including file.")


def _clash(key: str, before: object, value: object) -> str:
    if _shape(before) != _shape(value):
        return f"is {_shape(value)}, but {_shape(before)}"
    if key == "game" and fold(str(before)) != fold(str(value)):
        return f"is {value}, but {before}"
    return ""


def _shape(value: object) -> str:
    if isinstance(value, list):
        return "a list"
    return "a table" if isinstance(value, dict) else "a single value"


def _names(entry: object) -> Iterator[str]:
    if isinstance(entry, dict):
        plain = {as_key(key): value for key, value in entry.items()}
        if isinstance(name := plain.get("name", plain.get("like")), str):
            yield name.strip()
