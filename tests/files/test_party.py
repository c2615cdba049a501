"""Carrying a party into the next encounter."""

import json

import pytest
from scripted import hero, torg, villain

import stymie

TROLL = villain("Troll")


def fighter(name, side, **keys):
    return {"name": name, "side": side} | keys


def carried(earlier, *fighters, **keys):
    data = {"game": "torg", "rules": {"order": "listed"}, "fighter": list(fighters)} | keys
    return stymie.play(stymie.Encounter.from_data(data, party=earlier.referee.party()))


def sides(fight):
    return {name: each["side"] for name, each in fight.state()["fighters"].items()}


def test_what_carries_outranks_a_start_in_an_included_file(cli, tmp_path):
    ana = hero("Ana", possibilities=3)
    torg(ana, villain("Orc"), save=tmp_path / "a.fight").say(
        "set Ana wounds 2", "set Ana possibilities 0"
    ).referee.close()
    (tmp_path / "party.toml").write_text(
        '[[template]]\nname = "Fresh"\nstart = { Wounds = 0, shock = 1 }\n'
        '[[fighter]]\nname = "Ana"\nside = "heroes"\nlike = "Fresh"\nstart.possibilities = 3'
    )
    (tmp_path / "next.toml").write_text(
        'game = "torg"\ninclude = "party.toml"\nrules.order = "listed"\n'
        '[[fighter]]\nname = "Troll"\nside = "villains"'
    )
    state = json.loads(cli("play", "next.toml", "--party", "a.fight", "--json").stdout)
    tracks = [state["fighters"]["Ana"][each] for each in ("wounds", "possibilities", "shock")]
    assert tracks == [2, 0, 1]


def test_members_who_are_listed_by_a_count_keep_their_own_fates():
    guards = hero("Guard", count=3, start={"wounds": 0})
    earlier = torg(guards, villain("Orc")).say("set Guard 3 wounds 2", "apply Guard 1 dead")
    fighters = carried(earlier, guards, TROLL).state()["fighters"]
    assert {name: each["wounds"] for name, each in fighters.items()} == {
        "Guard 2": 0,
        "Guard 3": 2,
        "Troll": 0,
    }


@pytest.mark.parametrize(
    ("theirs", "ours"), [("villains", "crew"), ("pirates", "The Party"), ("Monsters", "PCs")]
)
def test_the_party_is_known_by_either_sides_name(theirs, ours):
    earlier = torg(fighter("Orc", theirs), fighter("Ana", ours))
    assert earlier.state["party"] == ours
    fight = carried(earlier, fighter("Troll", "trolls"), {"name": "Ana"})
    assert (sides(fight), fight.state()["party"]) == ({"Troll": "trolls", "Ana": ours}, ours)


def test_where_it_is_not_known_the_next_encounter_must_show():
    earlier = torg(fighter("Orc", "pirates"), fighter("Ana", "crew"))
    with pytest.raises(stymie.EncounterError, match=r'pirates or crew.*party = "'):
        carried(earlier, TROLL)
    assert sides(carried(earlier, TROLL, party="Crew")).keys() == {"Ana", "Troll"}
    assert sides(carried(earlier, fighter("Cook", "pirates"))) == {"Ana": "crew", "Cook": "pirates"}


def test_a_saved_fight_remembers_its_party(tmp_path):
    data = {"game": "d20", "party": "crew"}
    data["fighter"] = [fighter("Orc", "pirates"), fighter("Ana", "crew")]
    stymie.play(stymie.Encounter.from_data(data), save=tmp_path / "a.fight").close()
    data = {"game": "d20", "fighter": [fighter("Cur", "dogs"), fighter("Rex", "wolves")]}
    after = stymie.load(stymie.Encounter.from_data(data), party=tmp_path / "a.fight")
    assert ([each.name for each in after.fighters], after.party) == (["Ana", "Cur", "Rex"], "crew")
    with pytest.raises(stymie.EncounterError, match="Did you mean dogs"):
        stymie.Encounter.from_data(data | {"party": "dog"})


def test_the_party_stays_together_under_the_next_encounters_name_for_it():
    earlier = torg(fighter("Ana", "party"), fighter("Bo", "party"), villain("Orc"))
    assert sides(carried(earlier, hero("Ana"), hero("Cy"), TROLL)) == {
        "Bo": "heroes",
        "Ana": "heroes",
        "Cy": "heroes",
        "Troll": "villains",
    }


def test_a_foe_may_have_the_name_of_one_who_fell():
    earlier = torg(hero("Ana"), hero("Guard"), villain("Orc")).say("apply Guard dead")
    assert sides(carried(earlier, villain("Guard"))) == {"Ana": "heroes", "Guard": "villains"}
