"""`smart` knows no game, so each test gives it a fight whose best play is plain from the rules."""

from dataclasses import replace

import pytest
from parties import PARTY_FIGHTS
from scripted import Scripted, hero, villain

import stymie
from stymie.analysis.verify_merges import merge_fault
from stymie.games import NAMES
from stymie.lab.variants import Variant
from stymie.referee.queries.odds_setup import line_position
from stymie.tactics.learning import practise

HARM = {
    "d20": {"hp": -999},
    "d616": {"health": -999},
    "forum": {"hp": -999},
    "rd6": {"wounds": 99},
    "soltherra": {"health": -999},
    "torg": {"wounds": 99},
}
QUICK = {"seed": 1, "workers": 1}


def starter(game, *powers, **more):
    data = stymie.load(f"{game}:starter").with_rules(order="listed").data()
    given = [{"given_to": "heroes"} | each for each in powers]
    return stymie.Encounter.from_data(data | {"power": given} | more)


def d20(*fighters, **more):
    data = {"game": "d20", "rules": {"order": "listed"}, "fighter": list(fighters)}
    return stymie.Encounter.from_data(data | more)


def sure(name, side="villains", **keys):
    """It never misses."""
    return {"name": name, "side": side, "hp": 1, "attack": 99, "damage": "1"} | keys


def by_auto(encounter, name, seed=1):
    with stymie.play(encounter, seed=seed) as fight:
        fight.say(f"auto {name}")
        return [entry["text"] for entry in fight.log()]


@pytest.mark.parametrize("game", NAMES)
def test_a_power_that_wins_at_once_is_used(game):
    doom = {"name": "Doom", "targets": "all", "effects": [{"adjust": HARM[game]}]}
    encounter = starter(game, doom)
    result = stymie.simulate(encounter, 30, practice=0.01, **QUICK)
    assert (result.wins["heroes"].rate, result.rounds.mean) == (1, 1)
    first = encounter.fighters[0].name
    assert f"{first} uses Doom" in by_auto(encounter, first)


def test_a_power_that_wastes_the_turn_is_not():
    """Ana wins the race by one turn, and healing 1 of the 2 that she loses a round throws it."""
    salve = {"name": "Salve", "aim": "me", "effects": [{"adjust": {"hp": 1}}], "given_to": "heroes"}
    race = d20(sure("Ana", "heroes", hp=5), sure("Orc", hp=3, damage="2"), power=[salve])
    assert stymie.solve(race).wins["heroes"] == 1


def test_a_condition_from_a_file_is_worth_what_it_does():
    """Ogre fells anyone with one blow, so Ana must keep it snared while Bo strikes three times."""
    snared = {"name": "snared", "forbids": ["actions"], "lasts": "end-of-turn"}
    web = {"name": "Web", "effects": [{"apply": "snared"}]}
    cast = sure("Ana", "heroes", powers=["Web"]), sure("Bo", "heroes"), sure("Ogre", hp=5)
    fight = d20(*cast, power=[web], condition=[snared])
    assert stymie.simulate(fight, 20, practice=0.3, **QUICK).wins["heroes"].rate == 1
    assert "Ana uses Web" in by_auto(fight, "Ana")


@pytest.mark.parametrize("order", [1, -1])
def test_it_passes_over_a_foe_whom_a_power_makes_immune(order):
    shell = {"name": "Shell", "when": "takes-damage", "automatic": True}
    shell["effects"] = [{"reduce": 9}]
    foes = [sure("Crab 1", powers=["Shell"], damage="0"), sure("Crab 2")][::order]
    fight = d20(sure("Ana", "heroes"), *foes, power=[shell])
    assert stymie.simulate(fight, 5, round_cap=3, **QUICK).down["Ana"].rate == 0
    assert "Crab 2 is out" in by_auto(fight, "Ana")


def test_practice_finds_the_foe_to_take_first():
    """Looking ahead prefers the sure kill. Best play takes the archer, and wins half the time."""
    foes = sure("Archer", hp=2, attack=3), sure("Porter", attack=-9)
    fight = d20(sure("Guard", "heroes"), *foes)
    assert stymie.solve(fight).wins["heroes"] == pytest.approx(0.5)
    assert "Porter is out" in by_auto(fight, "Guard")


def test_practice_keeps_acts_back_where_an_interrupt_stops_the_blow():
    """Ace needs four blows and Ogre one, and an interrupt makes Ogre flinch."""
    rules = {"dodge_chance": "0", "damage": "power", "order": "listed", "flinch_at": 1}
    ace = hero("Ace", speed=40, hp=10, moves=[{"name": "jab", "power": 10}])
    ogre = villain("Ogre", hp=40, moves=[{"name": "club", "power": 10}], tactic="damage-only")
    fight = stymie.Encounter.from_data({"game": "forum", "rules": rules, "fighter": [ace, ogre]})
    result = stymie.simulate(fight, 10, practice=0.3, **QUICK)
    assert (result.wins["heroes"].rate, result.uses["interrupt"] >= 2) == (1, True)


def test_a_standoff_ends_in_an_attack():
    """Whoever strikes first is struck back and falls, so each would rather wait."""
    thorns = {"name": "Thorns", "when": "is-attacked", "attack": True, "given_to": "everyone"}
    thorns["once_per"] = "fight"
    fight = d20(sure("Ana", "heroes"), sure("Orc"), power=[thorns])
    assert stymie.solve(fight).draws == 0


def test_auto_sees_no_dice_to_come():
    fight = stymie.load("torg:harbor-ambush").with_rules(order="listed")

    def first_line(seed):
        with stymie.play(fight, seed=seed) as table:
            table.run("dice manual\nauto")
            return repr(table.state()["waiting"])

    assert len({first_line(seed) for seed in range(4)}) == 1


def test_looking_ahead_leaves_no_trace():
    fight = Scripted("d616", villain("Rook", rank=3), hero("Ida", health=8), hero("Jun"))
    fight.say("Rook attack Ida", "auto Jun")
    assert (fight["Ida"]["health"], fight["Jun"]["reactions"]) == (8, 0)
    assert [line for line in fight.log if "rolls" in line] == []


def lesson(encounter, effort=0.002):
    return practise(Variant(encounter).make_practice_position(), effort)


@pytest.mark.once
@pytest.mark.parametrize("name", PARTY_FIGHTS)
def test_what_can_never_matter_changes_nothing_that_is_learned(name):
    data = stymie.load(name).data()
    idle = {"name": "Idle", "when": "is-attacked", "if": "1 > 2", "effects": [{"cancel": True}]}
    unheld = {"name": "Unheld", "effects": [{"apply": "unseen"}]}
    more = {"power": [idle | {"given_to": "heroes"}, unheld], "condition": [{"name": "unseen"}]}
    before, after = (
        stymie.simulate(stymie.Encounter.from_data(each), 20, **QUICK)
        for each in (data, data | more)
    )
    assert (before.wins, before.uses_by) == (after.wins, after.uses_by)


def test_the_order_of_the_file_changes_nothing_where_a_side_picks_its_own():
    listed = stymie.load("torg:temple-steps")
    backward = replace(listed, fighters=listed.fighters[::-1])
    assert lesson(backward).weights == lesson(listed).weights


def test_the_seed_changes_the_fights_and_not_the_play():
    """Best play wins half of these, and taking the sure kill a quarter."""
    fight = d20(sure("Guard", "heroes"), sure("Archer", hp=2, attack=3), sure("Porter", attack=-9))
    rates = [stymie.simulate(fight, 300, seed=seed, workers=1).wins["heroes"] for seed in range(3)]
    assert len(set(rates)) > 1
    assert all(each.low - 0.03 < 0.5 < each.high + 0.03 for each in rates)


@pytest.mark.parametrize("practice", [0, 101])
def test_practice_has_limits(practice):
    with pytest.raises(stymie.LimitError, match=r"Practice should be from 0\.001 to 100"):
        stymie.simulate("d20:starter", practice=practice)


def test_a_time_limit_cuts_practice_short_and_says_so():
    result = stymie.simulate("torg:harbor-ambush", 10, practice=100, time_limit=0.2, **QUICK)
    assert "The time limit cut the tactics' practice short." in result.assumptions


def twins(name, rival):
    data = stymie.load(name).data()
    party = [each | {"at": None} for each in data["fighter"] if each["side"] == "heroes"]
    others = [it | {"name": f"Twin {it['name']}", "side": "b", "tactic": rival} for it in party]
    for each in others:
        each |= {"teams": ["Twins"]} if each.get("teams") else {}
    return stymie.Encounter.from_data(data | {"fighter": others + party})


@pytest.mark.once
@pytest.mark.parametrize("name", PARTY_FIGHTS)
@pytest.mark.parametrize(("rival", "least"), [("random", 0.9), ("damage-only", 0.35)])
def test_it_holds_its_own_in_a_mirror_match_from_second_place(name, rival, least):
    """With little practice, so the bar is low. The benchmark plays it in full."""
    result = stymie.simulate(twins(name, rival), 200, practice=0.06, **QUICK)
    assert result.wins["heroes"].rate >= least


def test_exact_odds_agree_with_play_where_it_reacts_on_the_spot():
    fight = Scripted("d616", villain("Rook", rank=2), hero("Ida", health=12, karma=1))
    assert merge_fault(line_position(fight.referee, "Rook attack Ida"), seed=1, count=10) == ""


def test_a_random_fighters_whims_do_not_upset_those_who_look_ahead():
    """Rook is asked first, and throws dice to pass, before Jun is asked about the same attack."""
    wild = villain("Rook", tactic="random", count=2, karma=1)
    fight = Scripted("d616", wild, hero("Ida", health=8), hero("Jun", health=200))
    assert merge_fault(line_position(fight.referee, "Rook 1 attack Ida"), seed=1, count=10) == ""
    result = stymie.simulate(fight.encounter, 20, practice=0.005, **QUICK)
    assert result.wins["heroes"].rate > 0.9
