import math

import pytest
from scripted import Scripted, gunner, hero, torg, villain

import stymie
from stymie.analysis.intervals import Rate


def close_to(rate, chance, fights):
    """Within a 99.9% interval."""
    return abs(rate - chance) < 3.3 * math.sqrt(chance * (1 - chance) / fights)


def test_a_duel_agrees_with_its_exact_figure():
    result = stymie.simulate("d20:staredown", 4000, seed=1)
    assert close_to(result.wins["heroes"].rate, 0.640056515243917, 4000)
    assert result.down["Bruiser"] == result.wins["heroes"]


def test_rounds_and_actions_of_a_fight_that_one_hit_ends():
    fight = Scripted("d20", hero("A", hp=1, attack=3), villain("B", hp=1, attack=3))
    result = stymie.simulate(fight.encounter, 4000, seed=2)
    assert close_to(result.wins["heroes"].rate, 2 / 3, 4000)
    assert close_to(result.rounds.counts[1] / 4000, 3 / 4, 4000)
    assert result.rounds.mean == pytest.approx(4 / 3, abs=0.04)
    assert result.actions / 4000 == pytest.approx(2, abs=0.08)


@pytest.mark.once
def test_one_seed_gives_one_result_for_any_number_of_workers():
    def run(seed, workers):
        return stymie.simulate("torg:starter", 150, seed=seed, workers=workers).json() | {
            "seconds": 0
        }

    assert run(5, 1) == run(5, 2) == run(5, 3)
    assert run(5, 1)["actions"] != run(6, 1)["actions"]


def test_a_fight_that_cannot_end_is_a_draw_at_the_cap():
    fight = Scripted("d20", hero("A", defense=99), villain("B", defense=99))
    result = stymie.simulate(fight.encounter, 10, round_cap=7)
    assert (result.draws, result.capped, result.rounds.counts, result.actions) == (
        1,
        1,
        {7: 10},
        140,
    )


def test_it_starts_from_where_a_fight_stands_even_in_the_middle_of_a_roll():
    fight = Scripted("d20", hero("A", hp=1), villain("B", hp=7, attack=99))
    fight.say("A attack B", "roll 19")
    result = stymie.simulate(fight.referee, 2000, seed=3, workers=2)
    assert close_to(result.wins["heroes"].rate, 1 / 2, 2000)


def test_smart_uses_interaction_attacks_and_plain_tactics_never_do():
    def uses(tactic):
        ana = gunner(
            "Ana", skill=8, tactic=tactic, possibilities=3, skills={"taunt": 16, "reality": 9}
        )
        fight = torg(ana, villain("Orc", kind="ordinary", armor=3, tactic="weakest"))
        return stymie.simulate(fight.encounter, 30, seed=1, practice=0.02).uses

    assert {"taunt", "call take-out"} <= uses("smart").keys()
    assert uses("damage-only").keys() == uses("weakest").keys() == {"attack"}


def test_weakest_attacks_the_foe_nearest_to_out_and_the_first_on_a_tie():
    foes = [villain(name, hp=hp) for name, hp in [("B", 9), ("C", 5), ("D", 5)]]
    fight = Scripted("d20", hero("A", tactic="weakest"), *foes).say("auto")
    assert fight.state["check"]["whom"] == "C"


def test_progress_is_reported_up_to_the_last_fight():
    seen = []
    stymie.simulate("d20:starter", 50, progress=lambda done, planned: seen.append(done))
    assert seen == sorted(seen)
    assert seen[-1] == 50


def test_the_interval_is_wilsons():
    rate = Rate.of(81, 263)  # the worked example of Newcombe (1998)
    assert (round(rate.low, 4), round(rate.high, 4)) == (0.2553, 0.3662)


@pytest.mark.parametrize("limit", [{"fights": 0}, {"workers": 0}, {"round_cap": 10**9}])
def test_limits(limit):
    with pytest.raises(stymie.LimitError):
        stymie.simulate("d20:starter", **limit)
