"""What tactics choose, and the conformance kit on what the bundled encounters leave out."""

import pytest
from scripted import Scripted, hero, villain

import stymie
from stymie.conformance import conform

REACTIONS = ("interpose", "skulk", "ram", "throw", "fastball", "help-teammate", "karma", "trouble")


def mirror(ours, theirs):
    data = stymie.load("d616:foundry-raid").data()
    party = [each for each in data["fighter"] if each["side"] == "heroes"]
    twins = [
        each
        | {"name": f"Other {each['name']}", "side": "others", "teams": ["Others"], "tactic": theirs}
        | {"at": [9 - each["at"][0], each["at"][1]]}
        for each in party
    ]
    fighters = [each | {"tactic": ours} for each in party] + twins
    return stymie.Encounter.from_data(data | {"fighter": fighters})


@pytest.mark.parametrize(("tactic", "reacts"), [("smart", True), ("damage-only", False)])
def test_only_smart_reacts_and_spends(tactic, reacts):
    uses = stymie.simulate(mirror(tactic, tactic), 40, seed=1, workers=1).json()["uses"]
    assert any(verb in uses for verb in REACTIONS) == reacts


def test_weakest_goes_for_the_first_foe_nearest_to_out():
    foes = villain("Rook", health=30), villain("Pawn", melee=9, agility=9), villain("Page")
    fight = Scripted("d616", hero("Ida", tactic="weakest"), *foes).say("auto Ida")
    assert fight.state["waiting"][0]["about"].endswith("against Pawn")


def test_smart_shields_the_frail_and_not_the_sturdy():
    def shielded(target):
        pair = hero("Ida", health=8, reactions=0), hero("Jun", health=200)
        fight = Scripted("d616", villain("Rook", rank=3), *pair)
        return not fight.say(f"Rook attack {target}", "auto Jun")["Jun"]["reactions"]

    assert (shielded("Ida"), shielded("Jun")) == (True, False)


UNUSUAL = {
    "reactions_return": "every-turn",
    "skulk_ranged_only": True,
    "skulk_allies_only": True,
    "trouble_tie": "marvel",
    "ram_recoil": "target",
    "ram_lines": "grid",
    "starting_distance": 8,
    "throw_damages": True,
    "recovery": "total",
}


@pytest.mark.once
@pytest.mark.parametrize(("mapped", "seed", "rules"), [(False, 2, UNUSUAL), (True, 3, {})])
def test_unusual_fights_conform(mapped, seed, rules):
    mind = {"ability": "ego", "defense": "ego", "harms": "focus", "range": 2}
    fighters = [
        hero("Ida", rank=2, health=60, heroic=True, teams=["Owls"], initiative_edge=True),
        hero("Jun", melee=3, health=60, teams=["Owls"], size="small", shot=mind),
        villain("Rook", melee=3, health=60, size="big", karma=1, reactions=2),
        {"name": "Stray", "side": "others", "health": 40, "shot": {"range": 0}},
    ]
    if mapped:
        fighters = [each | {"at": [place % 2, place // 2]} for place, each in enumerate(fighters)]
    data = {"game": "d616", "rules": rules, "fighter": fighters}
    conform(stymie.Encounter.from_data(data), seed, lines=40, samples=100)
