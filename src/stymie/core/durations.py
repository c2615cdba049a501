"""A duration is a fighter, a boundary and a count, packed into one number. It names no round."""

from typing import Final

from mypy_extensions import i64

_COUNTS: Final = 1024
_BOUNDARIES: Final = 4

UNTIL_CLEARED: Final = 0


def duration(anchor: i64, boundary: i64, count: i64) -> i64:
    """Until the fighter with the index `anchor` has met `boundary` `count` times.

    A round's anchor is the GM.
    """
    return ((anchor + 1) * _BOUNDARIES + boundary) * _COUNTS + count


def link_of(until: i64) -> i64:
    return until // (_COUNTS * _BOUNDARIES)


def boundary_of(until: i64) -> i64:
    return until // _COUNTS % _BOUNDARIES


def count_of(until: i64) -> i64:
    return until % _COUNTS
