"""Versions of a fight take one another's lessons where those do better."""

from dataclasses import replace

import pytest

import stymie
from stymie.analysis.practised import Practised
from stymie.analysis.runner import Runner
from stymie.lab.shared_lessons import learning_from, sharing_lessons
from stymie.lab.variants import Variant
from stymie.tactics.learning import practise
from stymie.tactics.lesson import Lesson

SURE = {"hp": 1, "attack": 99, "damage": "1"}
FIGHTERS = [
    SURE | {"name": "Ana", "side": "heroes"},
    SURE | {"name": "Orc", "side": "foes", "tactic": "weakest"},
]
DUEL = {"game": "d20", "rules": {"order": "listed"}, "fighter": FIGHTERS}
OPENING = Variant(stymie.Encounter.from_data(DUEL)).make_position


def versions():
    """Whoever attacks first wins. With nothing learned, Ana lets her turn go by."""
    keen = replace(practise(OPENING(), 0.001), fights=80)
    return Practised(OPENING, (Lesson(fights=80),)), Practised(OPENING, (keen,))


def wins(version, runner):
    [tally] = runner.run([version], lambda _: 0.0)
    return tally.wins("heroes").rate


@pytest.mark.parametrize("order", [1, -1])
def test_the_better_lesson_reaches_every_version(order):
    idle, keen = versions()
    runner = Runner(5, seed=1, workers=1)
    assert wins(idle, runner) == 0
    shared = sharing_lessons([idle, idle, keen][::order], "heroes", runner)
    assert [wins(each, runner) for each in shared] == [1, 1, 1]


def test_a_later_version_learns_from_one_that_was_measured():
    idle, keen = versions()
    runner = Runner(5, seed=1, workers=1)
    assert wins(learning_from(keen, idle, "heroes", runner), runner) == 1
