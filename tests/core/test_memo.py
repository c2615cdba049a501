from collections import Counter

import pytest
from hypothesis import given, strategies as st

import stymie
from stymie.analysis.playouts import play_out
from stymie.files.bundled import bundled
from stymie.games import NAMES
from stymie.referee.queries.odds_setup import position_maker

SMALL = st.integers(-2, 2)


@given(st.lists(st.tuples(st.integers(0, 2), st.booleans(), SMALL, SMALL), max_size=200))
def test_what_is_recalled_is_what_was_kept_under_that_key(keys):
    fight = stymie.load("d20:staredown").new_fight()
    memo, kept = fight.memo, {}
    for count, key in enumerate(keys):
        topic, swapped, first, second = key
        who, foe = fight.fighters[:: -1 if swapped else 1]
        if memo.knows(topic, who, foe, first, second):
            assert memo.value == kept[key]
        else:
            kept[key] = memo.keep(float(count))


def test_an_estimate_that_is_asked_for_again_and_again_is_soon_known():
    fight = stymie.load("d20:staredown").new_fight()
    made = 0
    for _ in range(100):
        if not fight.memo.knows(0, *fight.fighters, 1, 2):
            made += fight.memo.keep(1.0)
    assert made <= 2


@pytest.mark.parametrize("game", NAMES)
def test_earlier_fights_change_no_choice_in_a_later_one(game):
    stage = position_maker(stymie.load(next(iter(bundled(game).values()))))
    afresh = sum((Counter(play_out(stage(), 1, n, n + 1, 50)) for n in range(25)), Counter())
    assert +Counter(play_out(stage(), 1, 0, 25, 50)) == afresh
