"""The GM's `set`, for any number on a sheet."""

import pytest
from scripted import Scripted, gunner, hero, torg, villain

import stymie


def test_an_attribute_takes_its_trained_skills_with_it():
    fight = torg(gunner("Ana"), villain("Orc")).say("set Ana dexterity 7")
    assert fight.log[-1] == "Ana: dexterity 8 → 7, fire combat skill 12 → 11"
    assert fight.say("attack Orc", "pass", "roll 11").check == (11, "standard")


@pytest.mark.parametrize("words", ["dodge", "dodge skill", "dodge defense", "Defenses.Dodge"])
def test_a_defense_can_be_set_in_the_middle_of_an_attack(words):
    fight = torg(gunner("Ana"), villain("Orc")).say("attack Orc", "pass", f"set Orc {words} 13")
    assert fight.say("roll 11").check == (12, "failure")
    assert fight.say("undo", "undo", "roll 11").check == (12, "standard")


def test_a_weapon_and_a_die_code_can_be_set():
    pistol = {"name": "Old Pistol", "skill": "shooting", "damage": "2D+1"}
    fight = Scripted("rd6", hero("Ana", weapons=[pistol]), villain("Orc"))
    expected = Scripted(
        "rd6", hero("Ana", agility="4D+2", weapons=[pistol | {"damage": "5D+1"}]), villain("Orc")
    )
    fight.say("set Ana agility 4D+2", "set Ana old pistol damage 5")
    assert fight.odds("Ana attack Orc").after == expected.odds("Ana attack Orc").after


def test_a_track_and_its_maximum_are_told_apart():
    fight = Scripted("d616", hero("Ana", resilience=2), villain("Orc"))
    fight.say("set Ana health 40", "set Ana max health 90")
    assert (fight["Ana"]["health"], fight["Ana"]["limits"]["health"]) == (40, 90)
    assert fight.say("set Ana max health 30")["Ana"]["health"] == 30


def test_what_a_file_could_not_say_is_refused():
    fight = Scripted("d616", hero("Ana"), villain("Orc"))
    fight.refuses("set Ana rank 7", "rank should be less than or equal to 6")
    fight.refuses("set Ana rank 2D", "rank should be").refuses("set Ana mellee 2", "melee")


def test_an_edit_is_saved_and_goes_on_with_the_party(tmp_path):
    torg(gunner("Ana"), villain("Orc"), save=tmp_path / "a.fight").say(
        "set Ana spirit 11"
    ).referee.close()
    with stymie.play(tmp_path / "a.fight") as fight:
        assert fight.state()["fighters"]["Ana"]["limits"]["shock"] == 11
        assert fight.party().members[0]["spirit"] == 11


def test_players_are_not_told_a_closed_foes_new_number():
    fight = torg(hero("Ana"), villain("Orc")).say("set Orc strength 13")
    assert fight.referee.log(fight.seat("Ana"))[-1]["text"] == "Orc's numbers change"
