"""What players' links call a fight, since the name of its file may give something away."""

import hmac
import os
import secrets
from pathlib import Path

from stymie.files.atomic import replace_file

KEY_FILE = ".stymie-link-key"


class Aliases:
    """Each is made from the file's name and the folder's key, so a copy has one of its own."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._names: dict[str, str] = {}
        stored = folder / KEY_FILE
        self._key = stored.read_bytes().strip() if stored.is_file() else b""
        if not self._key:
            self._key = secrets.token_hex().encode()
            replace_file(stored, self._key, private=True)

    def alias_of(self, name: str) -> str:
        return hmac.digest(self._key, os.fsencode(name), "sha256")[:8].hex()

    def name_of(self, alias: str) -> str:
        """Raises `FileNotFoundError` if no fight has it."""
        names = self._names
        if alias not in names:
            stems = [path.stem for path in self._folder.glob("*.fight")]
            names = self._names = {self.alias_of(stem): stem for stem in stems}
        if alias not in names:
            raise FileNotFoundError(alias)
        return names[alias]
