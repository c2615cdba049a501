import pytest
from scripted import Scripted, hero, villain

import stymie
from stymie.lab.edit_parser import Axis, read_edits
from stymie.lab.variants import Variant


def changed(source, *changes):
    return Variant.of(stymie.load(source), read_edits(changes))


def fighters(source, *changes):
    return {each["name"]: each for each in changed(source, *changes).edited().data["fighter"]}


def test_a_key_is_set_for_a_fighter_a_kind_a_side_or_everyone():
    cast = fighters(
        "torg:harbor-ambush",
        *("all.armor=1", "villains.armor+=2", "smug.armor-=3", "Smuggler 2.armor=9"),
        *("ines.Skills.Fire-Combat=14", "Okoro.weapons.carb.damage=+3"),
    )
    armor = [cast[name]["armor"] for name in ("Wren", "Harbormaster", "Smuggler 1", "Smuggler 2")]
    assert armor == [1, 3, 0, 9]
    assert cast["Ines"]["skills"]["fire_combat"] == 14
    assert cast["Okoro"]["weapons"][0]["damage"] == "+3"


def test_a_side_may_be_named_by_a_number_ahead_of_another_change():
    with pytest.raises(stymie.StymieError, match="two sides"):
        stymie.sweep("d20:starter", "all.side=1..2", "all.hp=1..2", fights=1)


def test_a_name_may_hold_a_full_stop():
    duel = Scripted("d20", hero("Dr. Vale"), villain("Dr. Moss")).encounter
    cast = fighters(duel, "Dr. Moss.hp=3")
    assert [each["hp"] for each in cast.values()] == [20, 3]


def test_a_count_keeps_those_who_were_there_and_finds_free_spaces_for_more():
    more = fighters("d616:foundry-raid", "Riveter.count+=2", "Stoker.count=1", "Flux.count=0")
    assert [name for name in more if name[:3] in ("Sto", "Flu")] == ["Stoker 1"]
    assert [more[f"Riveter {n}"]["at"] for n in (2, 3, 4)] == [[9, 0], [9, 1], [9, 3]]  # Slag: 9,2


@pytest.mark.parametrize(
    ("change", "order"),
    [("C.turn=first", "CAB"), ("A.turn=2", "BAC"), ("A.turn=last", "BCA"), ("order=C,B", "CBA")],
)
def test_an_order_of_turns(change, order):
    three = Scripted("d20", hero("A"), hero("B"), villain("C"))
    for source in (three.encounter.with_rules(order="initiative"), three.referee):
        position = changed(source, change).make_position()
        fight = position.fight
        if not position.known:
            fight.restore(position.start)
        else:
            fight.restore(position.known[-1].state)
        assert ("".join(who.name for who in fight.order()), fight.listed) == (order, True)


@pytest.mark.parametrize(
    ("axis", "values"),
    [
        ("A.hp=3..5", ["3", "4", "5"]),
        ("A.hp=10..35:10", ["10", "20", "30"]),
        ("A.attack+=-1..1", ["-1", "0", "1"]),
        ("A.agility=2D..3D", ["2D", "3D"]),
        ("A.damage=1d8+1..1d8+2", ["1d8+1", "1d8+2"]),
        ("A.ban=none, taunt, [taunt, trick]", ["none", "taunt", "[taunt, trick]"]),
    ],
)
def test_the_values_of_an_axis(axis, values):
    assert [edit.text for edit in Axis.parse(axis).edits()] == values


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("Ines", "is not a change"),
        ("Inez.armor=1", "Did you mean Ines"),
        ("Ines.armour=1", "Did you mean armor"),
        ("Ines.skills.tuant=9", "Did you mean taunt"),
        ("Ines.armor=thick", "whole number"),
        ("Ines.armor.x=1", "no keys of its own"),
        ("Ines.skills.maneuver+=1", "a whole number there already"),
        ("Ines.weapons.bow.damage=1", 'no entry "bow"'),
        ("Ines.ban=tuant", "Did you mean taunt"),
        ("Ines.ban=end", 'no "end" to ban'),
        ("Ines.turn=12", "from 1 to 11"),
        ("Ines.name=Bo", "compared by name"),
        ("villains.count=2", "one kind of fighter"),
        ("Smuggler.count=999999999", "from 0 to 500"),
        ("scene=dramatic", "rules.scene"),
        ("rules.scene=tense", "standard or dramatic"),
        ("Ines.armor=" + "[" * 900, "whole number"),
    ],
)
def test_a_mistake_names_its_cause(change, cause):
    with pytest.raises(stymie.StymieError, match=cause):
        stymie.compare("torg:harbor-ambush", change, fights=1)
