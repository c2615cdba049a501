"""The conformance kit catches a false promise that changes nothing but a track."""

from typing import Literal

import pytest
from scripted import hero, villain

import stymie
from stymie.conformance import NonconformanceError, conform
from stymie.core.dice import Pool
from stymie.core.game import Game
from stymie.core.moves import Verb
from stymie.core.schema import Basis, FighterSpec, Rules, setting
from stymie.core.state import Layout

LAYOUT = Layout()
BRUISES, SWUNG = LAYOUT.track("bruises"), LAYOUT.slot("swung")


class PillowRules(Rules):
    order: Literal["listed"] = setting("listed", Basis.HOUSE, "The file's order.")


class Swing(Verb):
    def __init__(self, promise):
        super().__init__("swing", "TARGET", summary="Bruise a foe by a d6.")
        self.promise = promise

    def objection(self, fight, move):
        return "a turn has one swing" if move.who[SWUNG] else move.foe_objection()

    def perform(self, fight, move):
        move.who[SWUNG] = 1
        stage = fight.checkpoint()
        face = fight.roll(move.who, Pool(1, 6), "swing")
        self.promise(fight, stage, face, move.target)
        fight.adjust(move.target, BRUISES, face)


class Pillows(Game):
    def sheet(self, spec, rules):
        return spec

    def equip(self, fight, who):
        pass

    def begin_turn(self, fight, who):
        who[SWUNG] = 0

    def vitality(self, who):
        return 1

    def review(self, fight, who):
        pass


@pytest.fixture
def check(monkeypatch):
    def run(promise):
        game = Pillows(
            "pillows",
            "Pillows",
            rules_model=PillowRules,
            fighter_model=FighterSpec,
            layout=LAYOUT,
            actions=(Swing(promise),),
            reactions=(),
        )
        monkeypatch.setattr("stymie.files.encounters.find_game", lambda name: game)
        data = {"game": "pillows", "fighter": [hero("Ana"), villain("Rex")]}
        conform(stymie.Encounter.from_data(data), seed=1, lines=30, samples=60)

    return run


def test_a_true_merge_passes(check):
    check(lambda fight, stage, face, target: fight.merge(stage, "rolled", face))


@pytest.mark.parametrize(
    "promise",
    [
        lambda fight, stage, face, target: fight.merge(stage, "rolled", min(face, 5)),
        lambda fight, stage, face, target: fight.finish_with(target),
    ],
    ids=["a merge that takes a 6 for a 5", "a finish_with before the harm"],
)
def test_a_false_promise_fails(check, promise):
    with pytest.raises(NonconformanceError, match=r"'s bruises: .* in play, but .* in the odds"):
        check(promise)
