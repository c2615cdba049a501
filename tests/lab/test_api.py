"""In a duel that one hit ends, the first to strike wins with p / (1 - (1 - p)(1 - q))."""

import math
import random

import pytest
from scripted import Scripted, gunner, hero, torg, villain

import stymie
from stymie.analysis.intervals import Difference
from stymie.files.bundled import bundled
from stymie.games import NAMES

QUICK = {"seed": 1, "workers": 1}


def duel(**more):
    return Scripted("d20", hero("A", hp=1, attack=3), villain("B", hp=1, attack=3), **more)


def first_wins(attack, foes_attack=3):
    p, q = (attack + 7) / 20, (foes_attack + 7) / 20  # against a defense of 14
    return p / (1 - (1 - p) * (1 - q))


def holds(found, exact):
    """Within the 99.9% interval that goes with its 95% one."""
    return abs((found.low + found.high) / 2 - exact) < found.margin * 3.3 / 1.96


def test_a_difference_agrees_with_the_exact_one_and_pairing_narrows_it():
    result = stymie.compare(duel().encounter, "A.attack=5", fights=2000, rulings=False, **QUICK)
    assert holds(result.difference, first_wins(5) - first_wins(3))
    assert result.difference.lost == 0  # a better attack never loses on the same dice
    unpaired = math.hypot(result.before.wins["heroes"].margin, result.after.wins["heroes"].margin)
    assert result.difference.margin < unpaired / 2
    assert "heroes win more often" in result.verdict


def test_the_interval_of_a_difference_covers_the_truth_19_times_in_20():
    chooser, covered = random.Random(1), 0
    for _ in range(2000):
        pairs = chooser.choices([1, -1, 0], [0.12, 0.07, 0.81], k=200)
        found = Difference.of(pairs.count(1), pairs.count(-1), 200)
        covered += found.low <= 0.05 <= found.high
    assert 0.935 < covered / 2000 < 0.97


def test_going_second_is_measured_against_the_listed_order_and_for_either_side():
    rolled = duel().encounter.with_rules(order="initiative")
    result = stymie.compare(rolled, "A.turn=last", side="vill", fights=1000, **QUICK)
    assert result.side == "villains"
    assert holds(result.difference, 2 / 3 - 1 / 3)


def test_a_second_encounter_can_be_the_change():
    other = Scripted("d20", villain("B", hp=1, attack=3), hero("A", hp=1, attack=3)).encounter
    result = stymie.compare(duel().encounter, against=other, fights=1000, rulings=False, **QUICK)
    assert holds(result.difference, 1 / 3 - 2 / 3)
    with pytest.raises(stymie.StymieError, match="is a torg fight"):
        stymie.compare(other, against="torg:starter")


def test_a_file_of_house_rules_can_be_the_change(tmp_path):
    rule = tmp_path / "rule.toml"
    rule.write_text('rules.order = "initiative"')
    result = stymie.compare(duel().encounter, against=rule, fights=2000, rulings=False, **QUICK)
    first = 210 / 400  # A wins a tie of initiative
    assert holds(result.difference, first * 2 / 3 + (1 - first) / 3 - 2 / 3)
    with pytest.raises(stymie.StymieError, match="fight under way"):
        stymie.compare(duel().referee, against=rule)


def test_a_bundled_power_can_be_the_change():
    effort = {"fights": 5, "rulings": False, "given": "all.tactic=random", "round_cap": 3} | QUICK
    result = stymie.compare("torg:harbor-ambush", against="torg:house-rules/interpose", **effort)
    assert "interpose" in result.after.uses.keys() - result.before.uses.keys()


def test_a_change_that_alters_no_result_says_so():
    result = stymie.compare(duel().encounter, "A.damage=2d6", fights=50, rulings=False, **QUICK)
    assert "win just the same fights" in result.verdict


def test_it_finds_the_ruling_that_reverses_a_verdict():
    """Nobody misses, and one blow fells. B's interrupt wins if its Speed Check does."""
    sure = {"dodge_chance": "0", "damage": "999", "order": "listed"}
    cast = [hero("A", speed=10, tactic="damage-only"), villain("B", speed=10)]
    fight = stymie.Encounter.from_data({"game": "forum", "rules": sure, "fighter": cast})
    result = stymie.compare(fight, "B.speed=11", fights=30, **QUICK)
    effects = {ruling.setting: ruling.effect for ruling in result.rulings}
    assert result.difference.change == -1
    assert effects["rules.speed_ties=interrupter"] == "blurs"  # B would have won already
    assert effects["rules.speeds_hidden=true"] == "holds"

    # Going first wins a duel in which nobody misses, and the listed order decides who does.
    cast = [hero("A", speed=9, no_flinch=True), villain("B", speed=10, tactic="damage-only")]
    swapped = [cast[1] | {"speed": 8}, cast[0]]
    first, second = (
        stymie.Encounter.from_data({"game": "forum", "rules": sure, "fighter": each})
        for each in (cast, swapped)
    )
    result = stymie.compare(first, against=second, given="ban=interrupt", fights=30, **QUICK)
    assert result.difference.change == -1
    assert [(each.setting, each.effect) for each in result.rulings[:1]] == [
        ("rules.order=speed", "reverses")
    ]


def test_a_ban_leaves_a_tactic_its_next_choice_and_says_what_that_was():
    talker = gunner("Ana", skill=6, skills={"taunt": 17, "trick": 16})
    fight = torg(talker, villain("Orc", kind="ordinary", armor=9)).encounter
    result = stymie.compare(
        fight, "Ana.ban=taunt", fights=20, rulings=False, practice=0.03, **QUICK
    )
    shifts = {each.verb: each for each in result.instead if each.who == "Ana"}
    assert shifts["taunt"].before > 0 == shifts["taunt"].after
    assert shifts["trick"].after > shifts["trick"].before


@pytest.mark.once
@pytest.mark.parametrize("game", NAMES)
@pytest.mark.parametrize("tactic", ["smart", "random"])
def test_any_verb_can_be_banned_in_any_game(game, tactic):
    source, given = next(iter(bundled(game).values())), f"all.tactic={tactic}"
    effort = {"given": given, "fights": 1, "round_cap": 3} | QUICK
    used = list(stymie.report(source, **effort).simulation.uses)
    assert used
    for verb in used[:3]:
        after = stymie.compare(source, f"ban={verb}", rulings=False, **effort).after
        assert verb not in after.uses


def test_changes_apply_to_a_fight_under_way_even_in_the_middle_of_a_roll():
    fight = Scripted("d20", hero("A", hp=1), villain("B", hp=20, attack=99))
    fight.say("set B hp 7", "A attack B", "roll 19")  # 1d8+2 must now fell B, or A is lost
    effort = {"fights": 1000, "rulings": False} | QUICK
    result = stymie.compare(fight.referee, "B.hp+=2", **effort)
    assert holds(result.before.wins["heroes"], 4 / 8)
    assert holds(result.after.wins["heroes"], 2 / 8)
    assert stymie.compare(fight.referee, "B.count=2", **effort).after.wins["heroes"].rate == 0
    with pytest.raises(stymie.StymieError, match="action under way"):
        stymie.compare(fight.referee, "B.defense=40", **effort)


def test_every_cell_of_a_sweep_agrees_with_its_exact_figure():
    result = stymie.sweep(duel().encounter, "A.attack=0..8:4", "B.attack=0,8", fights=600, **QUICK)
    assert [point.values for point in result.points] == [[a, b] for a in (0, 4, 8) for b in (0, 8)]
    assert all(holds(point.wins, first_wins(*point.values)) for point in result.points)


@pytest.mark.parametrize(
    "axes", [(), ("A.hp=1..999999",), ("A.hp=1", "A.hp=2"), ("A.hp=1..x",), ("A.hp=,",)]
)
def test_sweeps_that_are_refused(axes):
    with pytest.raises(stymie.StymieError):
        stymie.sweep(duel().encounter, *axes)


@pytest.mark.parametrize(
    ("key", "wanted", "value"),
    [("A.attack", first_wins(7), 7), ("B.attack=-5..12", first_wins(3, -2), -2)],
)
def test_balance_finds_the_value_whether_wins_rise_or_fall(key, wanted, value):
    result = stymie.balance(duel().encounter, key, wanted, fights=4000, **QUICK)
    assert (result.best.values, result.reached, result.best.fights) == ([value], True, 4000)
    assert len(result.tried) <= 7


def test_balance_counts_the_dice_of_a_code():
    """A always hits, with d1s, and has one blow before B fells it."""
    a = hero("A", hp=1, attack=99, damage="2d1+1")
    fight = Scripted("d20", a, villain("B", hp=6, attack=99)).encounter
    result = stymie.balance(fight, "A.damage", 0.9, fights=20, **QUICK)
    assert (result.change, result.best.wins.rate) == ("A.damage=5d1+1", 1)
    with pytest.raises(stymie.StymieError, match="Did you mean damage"):
        stymie.balance(fight, "A.damge")


def test_balance_says_when_no_value_will_do():
    result = stymie.balance(duel().encounter, "B.attack", 0.2, fights=400, **QUICK)
    assert (result.reached, result.change) == (False, "B.attack=13")  # A still strikes first


def test_a_report_weighs_an_option_and_replays_fights_that_the_run_had():
    """Without its interrupt B falls to the first blow; with it, A does."""
    sure = {"dodge_chance": "0", "damage": "999", "order": "listed"}
    cast = [hero("A", speed=10, tactic="damage-only"), villain("B", speed=11)]
    fight = stymie.Encounter.from_data({"game": "forum", "rules": sure, "fighter": cast})
    impact = stymie.report(fight, fights=20, **QUICK).impacts
    [interrupt] = [each for each in impact if each.verb == "interrupt"]
    assert (interrupt.side, interrupt.uses, interrupt.changed) == ("villains", 1, 1)
    assert interrupt.worth.change == 1

    result = stymie.report(duel().encounter, fights=200, **QUICK)
    assert (result.typical.winner, result.typical.rounds) == ("heroes", 1)
    assert (result.worst.winner, result.worst.rounds, result.worst.down) == ("villains", 1, ["A"])
    [chapter] = result.worst.chapters
    assert (chapter.entries[-1].text, chapter.left) == ("A is out", {"A": 0, "B": 1})
