"""Writes a file whole or not at all, through a temporary file beside it."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from stymie.core.errors import StymieError


class ExistsError(StymieError):
    """The name is taken, and what has it is untouched."""


def create_file(path: Path, content: bytes) -> None:
    """Create a file. It never overwrites one, even one that another program makes meanwhile."""
    with _errors(path):
        if os.path.lexists(path):
            raise FileExistsError
        with _temporary_file(path, content) as temporary:
            _move_to_free_name(temporary, path)


def replace_file(path: Path, content: bytes, *, private: bool = False) -> None:
    """A link stays a link. The file keeps its permissions, unless it is to be its owner's alone."""
    with _errors(path):
        target = path.resolve()
        if target.exists() and not target.is_file():
            target.write_bytes(content)  # a pipe or a device has no content to keep
            return
        if target.exists() and not (private or os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with _temporary_file(target, content, private) as temporary:
            temporary.replace(target)


@contextmanager
def _temporary_file(target: Path, content: bytes, private: bool = False) -> Iterator[Path]:
    temporary = target.parent / f".stymie-{secrets.token_hex(8)}.tmp"
    inherits = target.exists() and not private
    mode = 0o600 if private or inherits else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            if inherits:
                _copy_permissions(target, temporary)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink()
    _sync_folder(target.parent)


def _copy_permissions(old: Path, new: Path) -> None:
    """Only root may give a file away, and some file systems have no owners or modes."""
    if sys.platform != "win32":
        status = old.stat()
        for owners in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, *owners)
    with suppress(OSError):
        shutil.copystat(old, new)
        os.utime(new)


def _move_to_free_name(temporary: Path, path: Path) -> None:
    if sys.platform == "win32":
        temporary.rename(path)  # which there refuses a name in use
        return
    try:
        os.link(temporary, path)
    except FileExistsError:
        raise
    except OSError:
        # FAT and some network drives have no hard links, so an empty file holds the name briefly.
        path.touch(exist_ok=False)
        try:
            temporary.replace(path)
        except BaseException:
            path.unlink()
            raise


def _sync_folder(folder: Path) -> None:
    """So that the new name outlasts a power cut, where the system can sync a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _errors(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise ExistsError(
            f"{path}: File exists, and is never overwritten. Name another file."
        ) from None
    except OSError as error:
        raise StymieError(
            f"{path}: cannot be written: {error.strerror}. Nothing was changed."
        ) from None
