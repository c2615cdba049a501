"""Hashing whole numbers, alike in the compiled build and the plain one."""

from typing import Final

from mypy_extensions import i64

MIXER: Final = 0x9E3779B97F4A7C1
MASK: Final = (1 << 60) - 1  # so that a key is the same with 64 bits as with Python's integers


def mixed(key: i64, part: i64) -> i64:
    """Adds a number to a key, such as an event's."""
    key = ((key + part + 1) * MIXER) & MASK
    return key ^ (key >> 29)
