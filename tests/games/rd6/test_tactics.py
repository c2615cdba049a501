"""Tactics, and the conformance kit on what the bundled encounters leave out."""

import pytest
from scripted import Scripted, hero, villain

import stymie
from stymie.conformance import conform

BOW = {"name": "bow", "skill": "shooting", "damage": "2D"}
AXE = {"name": "axe", "skill": "melee", "damage": "2D", "light": True}


def uses(*fighters, **rules):
    encounter = Scripted("rd6", *fighters, **rules).encounter
    return stymie.simulate(encounter, 20, seed=1, workers=1, round_cap=10).json()["uses"]


@pytest.mark.parametrize("tactic", ["damage-only", "weakest"])
def test_plain_tactics_only_attack(tactic):
    keys = {"presence": "9D", "agility": "5D", "character_points": 3, "tactic": tactic}
    assert set(uses(hero("Ida", **keys), villain("Gar", **keys))) == {"attack", "actions"}


def test_weakest_picks_the_most_wounded_foe():
    foes = villain("Gar", agility="6D"), villain("Kip", start={"wounds": 1}, strength="5D")
    fight = Scripted("rd6", hero("Ida", tactic="weakest", weapons=[BOW]), *foes).say("auto")
    assert fight.asked == ["Kip"]


def test_tactics_spend_an_action_on_a_setback():
    fight = Scripted("rd6", hero("Ida", agility="1D", tactic="weakest"), villain("Gar"))
    assert fight.say("apply Ida setback", "auto").state["turn"] == "Gar"
    assert not any("rolls" in line for line in fight.log)
    assert any("setback" in line for line in fight.odds("Gar taunt Ida").assumptions)


def test_tactics_cross_a_map():
    used = uses(hero("Ida", at=[0, 0], weapons=[AXE]), villain("Gar", at=[40, 9], tactic="weakest"))
    assert used["move"] > 0
    assert used["attack"] > 0


@pytest.mark.once
@pytest.mark.parametrize(
    ("seed", "rules"),
    [
        (1, {"successes": "legend", "wild_one": "drop", "lower_row": True, "ties": "attacker"}),
        (2, {"untrained_lasts": "action", "trained_only": ["melee"], "setback_costs_action": True}),
        (3, {"death_rolls": True, "wounds_worsen": True, "active_adds_passive": True}),
    ],
)
def test_other_settings_conform_on_a_map(seed, rules):
    fighters = (
        hero("Ida", at=[0, 0], presence="4D", character_points=1, weapons=[BOW]),
        hero("Jo", at=[1, 1], ranks={"melee": 1, "maneuver": 2}, weapons=[AXE]),
        villain("Gar", at=[2, 1], ranks={"intimidation": 2}),
        villain("Kip", at=[7, 3], start={"wounds": 4}),
    )
    conform(Scripted("rd6", *fighters, **rules).encounter, seed, lines=30, samples=100)


def test_armor_dice_conform():
    fight = Scripted("rd6", hero("Ida", weapons=[BOW]), villain("Gar", armor="1D"))
    conform(fight.encounter, seed=5, lines=12, samples=100)
