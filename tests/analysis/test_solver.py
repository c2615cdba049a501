import math
from pathlib import Path

import pytest
from librt.vecs import vec
from scripted import Scripted, gunner, hero, villain

import stymie
from stymie.analysis.markov import CHANCE, MarkovChain
from stymie.games import NAMES

SMALL = Path(__file__).parents[2] / "benchmark" / "small"
Z_999 = 3.2905


def d20(*fighters, **rules):
    return Scripted("d20", *fighters, **rules)


def duel(hp):
    bruiser = villain("B", hp=hp, attack=4, damage="1d10+1")
    return d20(hero("A", hp=hp), bruiser, rattle=True).encounter


def one_blow(name, side, chance, hp=1):
    """Deals 1 damage with this chance."""
    return {"name": name, "side": side, "hp": hp, "attack": round(20 * chance) - 7, "damage": "1"}


@pytest.mark.once
@pytest.mark.parametrize(("hp", "chance"), [(20, 0.640056515243917), (60, 0.677800347750270)])
def test_the_rattling_duel_matches_independent_calculators(hp, chance):
    solved = stymie.solve(duel(hp))
    assert solved.wins == pytest.approx({"heroes": chance, "villains": 1 - chance}, abs=1e-9)
    assert solved.draws == 0


def test_a_loop_of_misses_is_a_geometric_series():
    solved = stymie.solve(d20(one_blow("A", "a", 0.25), one_blow("B", "b", 0.5)).encounter)
    ends = 1 - 0.75 * 0.5
    assert solved.wins == pytest.approx({"a": 0.25 / ends, "b": 0.75 * 0.5 / ends}, abs=1e-12)
    assert solved.rounds == pytest.approx(1 / ends, abs=1e-12)


def test_initiative_is_walked_and_the_first_listed_wins_its_ties():
    fight = d20(one_blow("A", "a", 1), one_blow("B", "b", 1), order="initiative")
    assert stymie.solve(fight.encounter).wins["a"] == pytest.approx(210 / 400)


def test_endless_play_is_a_draw_and_has_no_length():
    solved = stymie.solve(d20(one_blow("A", "a", 0), one_blow("B", "b", 0)).encounter)
    assert (solved.draws, solved.endless, solved.rounds) == (1, 1, None)
    assert "never ends" in repr(solved)


def test_a_fight_that_only_sometimes_stalls():
    # If A misses, B fells it, and then cannot hit the harmless wall.
    wall = one_blow("Wall", "a", 0, hp=9) | {"defense": 99}
    fight = d20(one_blow("A", "a", 0.25), one_blow("B", "b", 1) | {"tactic": "weakest"}, wall)
    solved = stymie.solve(fight.encounter)
    assert (solved.wins["a"], solved.endless, solved.rounds) == pytest.approx((0.25, 0.75, 1))


def test_best_play_finds_the_target_that_focus_fire_overlooks():
    foes = one_blow("Idle", "b", 0), one_blow("Keen", "b", 0.5, hp=2)
    encounter = d20(one_blow("A", "a", 1) | {"tactic": "weakest"}, *foes).encounter
    # Keen has two blows if Idle is struck first, and otherwise one.
    assert stymie.solve(encounter).wins["a"] == pytest.approx(0.25)
    assert stymie.solve(encounter, "best").wins["a"] == pytest.approx(0.5)


def test_a_side_that_would_lose_by_attacking_waits_for_ever():
    chain = MarkovChain()
    ours, theirs, our_try, their_try, won, lost = map(chain.add_node, [0, 1, *[CHANCE] * 4])
    for source, target, chance in [
        *[(ours, our_try, 1), (ours, theirs, 1), (theirs, their_try, 1), (theirs, ours, 1)],
        *[(our_try, won, 0.4), (our_try, lost, 0.6), (their_try, won, 0.7), (their_try, lost, 0.3)],
    ]:
        chain.add_edge(source, target, float(chance))
    chain.play_best(vec[float]([0.0, 0.0, 0.0, 0.0, 1.0, -1.0]))
    ends = chain.values(chain.loops(), vec[float]([0.0, 0.0, 0.0, 0.0, 1.0, 1.0]))
    assert (ends[ours], ends[our_try]) == (0, 1)


@pytest.mark.parametrize("length", [20, 90])
def test_a_long_loop_is_the_gamblers_ruin(length):
    chain = MarkovChain()
    purses = [chain.add_node(CHANCE) for _ in range(length + 1)]
    for purse in purses[1:-1]:
        chain.add_edge(purse, purse + 1, 0.6)
        chain.add_edge(purse, purse - 1, 0.4)
    rich = chain.values(chain.loops(), vec[float]([0.0] * length + [1.0]))
    assert rich[3] == pytest.approx((1 - (2 / 3) ** 3) / (1 - (2 / 3) ** length), abs=1e-11)


def test_it_starts_from_the_middle_of_an_action_and_changes_nothing():
    fight = d20(hero("A", hp=1, damage="1d4"), one_blow("B", "villains", 1, hp=4))
    before = fight.say("A attack B", "roll 20").state
    assert stymie.solve(fight.referee).wins["heroes"] == pytest.approx(0.25)
    assert fight.state == before


def assert_agrees(encounter, solved, fights):
    simulated = stymie.simulate(encounter, fights, seed=5, workers=1)
    for side, chance in solved.wins.items():
        assert 0.02 < chance < 0.98
        error = math.sqrt(chance * (1 - chance) / fights)
        assert abs(simulated.wins[side].rate - chance) < Z_999 * error
    lengths = simulated.rounds
    spread = sum(count * (n - lengths.mean) ** 2 for n, count in lengths.counts.items())
    assert abs(lengths.mean - solved.rounds) < Z_999 * math.sqrt(spread) / fights


@pytest.mark.once
@pytest.mark.parametrize("game", NAMES)
def test_simulate_agrees_in_every_game(game, monkeypatch):
    monkeypatch.setenv("STYMIE_PRACTICE", "0.1")  # enough for both sides to have a chance
    encounter = stymie.load(SMALL / f"{game}.toml")
    assert_agrees(encounter, stymie.solve(encounter), 40_000)


def test_simulate_agrees_when_a_tactic_is_random():
    cast = one_blow("A", "a", 0.8, 3), one_blow("B", "b", 0.7, 2), one_blow("C", "b", 0.2)
    encounter = d20(*[each | {"tactic": "random"} for each in cast]).encounter
    assert_agrees(encounter, stymie.solve(encounter), 3000)


@pytest.mark.once
def test_a_deck_is_solved_with_replacement_and_the_report_says_so():
    frail = {"kind": "ordinary", "spirit": 1, "tactic": "damage-only"}
    cast = gunner("A", skill=8, **frail), gunner("B", "villains", skill=8, **frail)
    encounter = Scripted("torg", *cast, order="deck").encounter
    solved = stymie.solve(encounter)
    assert "with replacement" in solved.assumptions[0]
    assert_agrees(encounter.with_rules(reshuffle=True), solved, 40_000)


def test_what_cannot_be_solved_is_refused():
    with pytest.raises(stymie.LimitError, match=r"more than \d+ states. Use simulate"):
        stymie.solve(duel(60), most_states=100)
    with pytest.raises(stymie.LimitError, match="1 to 10,000,000"):
        stymie.solve(duel(1), most_states=0)
    with pytest.raises(stymie.StymieError, match="two sides"):
        stymie.solve(d20(*[one_blow(name, name, 1) for name in "ABC"]).encounter, "best")
    with pytest.raises(stymie.StymieError, match='"tactics" or "best"'):
        stymie.solve(duel(1), "worst")


def test_a_notebook_shows_names_as_text():
    shown = stymie.solve(d20(one_blow("A", "<b>", 1), one_blow("B", "b", 1)).encounter)
    assert "&lt;b&gt; win 100.00%" in shown._repr_html_()
