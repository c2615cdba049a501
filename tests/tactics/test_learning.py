"""The arithmetic that practice rests on."""

import math
import random
from array import array

import pytest
from librt.vecs import vec
from mypy_extensions import i64

from stymie.tactics.key_index import ABSENT, KeyIndex
from stymie.tactics.keys import band
from stymie.tactics.regression import Regression
from stymie.tactics.score_table import Rows, ScoreTable


def test_keys_are_numbered_as_they_come():
    keys, index = random.Random(0).sample(range(1 << 40), 500), KeyIndex()
    assert [index.add(key) for key in keys + keys] == [*range(500), *range(500)]
    assert [index.find(keys[77]), index.find(1 << 41)] == [77, ABSENT]


def test_bands_never_fall_and_keep_small_numbers_apart():
    bands = [band(number) for number in range(-300, 301)]
    assert bands == sorted(bands)
    assert [band(number) for number in range(-7, 9)] == list(range(-7, 9))
    assert band(8) == band(9) < band(10)


def test_regression_finds_the_weights_behind_some_chances():
    true, weights, chooser = [0.8, -0.5, 0.3], vec[float]([0.0] * 3), random.Random(0)
    rows = [[chooser.uniform(-1, 1) for _ in true] for _ in range(40)]

    def chance(row, by):
        return 1 / (1 + math.exp(-sum(x * w for x, w in zip(row, by, strict=True))))

    for _ in range(5):
        regression = Regression(8)
        for row in rows:
            found, wanted = chance(row, list(weights)), chance(row, true)
            regression.add(vec[i64]([0, 1, 2]), vec[float](row), weights, 1.0, found, wanted)
        regression.solve(weights, 1e-9)
    assert list(weights) == pytest.approx(true, abs=0.01)


def test_a_score_settles_on_its_results_and_survives_packing():
    def score(table, keys, column):
        rows = Rows(2)
        for key in keys:
            rows.add(key)
        table.find(rows)
        return table.sum(rows, column)

    table = ScoreTable(array("q"), array("f"))
    results = {((10, 12), 0): 1.0, ((10, 14), 0): -1.0, ((10, 12), 9): 0.5}
    for _ in range(1500):
        for (keys, column), result in results.items():
            table.learn(vec[i64](keys), 1, column, result - score(table, keys, column), 1.0)
        table.fade(0.9)
    for each in (table, ScoreTable(*table.packed())):
        assert [score(each, *asked) for asked in results] == pytest.approx([1, -1, 0.5], abs=0.01)
        assert score(each, (16,), 0) == score(each, (10,), 40) == 0
