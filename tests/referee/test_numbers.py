"""A number that is typed is counted or refused."""

import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from scripted import Scripted, gun, gunner, hero, torg, villain

import stymie

MINUSES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d\u2796"


def wide(text):
    return "".join(chr(ord(each) + 0xFEE0) for each in text)


def duel(*others):
    return Scripted("d20", hero("Ana", attack=0), villain("Ogre"), *others)


def added(fight, line, **options):
    return fight.say(line, "roll 10", **options).check[0] - 10


@pytest.mark.parametrize("gap", ["", " ", "\u00a0"])
@pytest.mark.parametrize("minus", MINUSES)
def test_any_dash_before_a_number_is_a_minus(minus, gap):
    three = f"{minus}{gap}3"
    assert added(duel(), f"Ana attack Ogre +2 flank {three} dark") == -1
    assert torg(gunner("Ana"), villain("Orc")).say(
        "Ana attack Orc", "roll 11", f"Ana card {three}"
    ).check == (9, "standard")
    mapped = Scripted("d616", hero("Ana", at=[0, 0]), villain("Orc", at=[9, 9]))
    mapped.say(f"set Orc health {three}", f"place Orc {three}, {three}")
    assert (mapped["Orc"]["health"], list(mapped["Orc"]["at"])) == (-3, [-3, -3])


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        (f"{wide('+12')} flank", 12),
        ("+\u0662 flank", 2),
        ("+ 2 flank, -1 dark", 1),
        ("+2 flank- 3 dark", -1),
        ("+2 flank - dark", 2),
        ("+2 help from Thug 2 -1 dark", 1),
        ("+2 Thug -1 dark", 1),
        ("+1 # and 3 more", 1),
    ],
)
def test_modifiers_are_counted(typed, total):
    assert added(duel(villain("Thug", count=2)), f"Ana attack Ogre {typed}") == total


@pytest.mark.parametrize("lead", ["", "+1 flank "])
@pytest.mark.parametrize(
    "typed",
    [
        *("+1d6 damage", "3 dark", "+1.5", "+.5", "+1,5", "+2flank", "(+2)", "[-2]", "+2-3"),
        *("--3", "\u00b12", "x2", "\u00bd cover", "dark-3", "#3", "Thug 3", "2nd"),
    ],
)
def test_any_other_number_is_refused_with_the_right_form(lead, typed):
    line = f"Ana attack Ogre {lead}{typed}"
    duel(villain("Thug", count=2)).refuses(line, '"+2 flank -3 dark"')


def test_a_sum_in_words_is_refused():
    duel().refuses("Ana attack Ogre +2 flank minus three", "would not be counted")


@pytest.mark.parametrize("typed", ["to damage", "dmg", "fire Damage", "(damage)"])
def test_a_number_meant_for_the_damage_is_not_added_to_the_roll(typed):
    duel().refuses(f"Ana attack Ogre +2 {typed}", '"+2 damage"')
    assert added(duel(villain("Mr Damage")), "Ana attack Ogre +2 help from Mr Damage") == 2


PIECES = ["+", "-", "\u2013", " ", " ", "2", "13", "dark", "d", ",", ".", "(", ")"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_a_line_that_is_taken_counts_every_number_in_it(typed):
    try:
        total = added(duel(), f"Ana attack Ogre +1 flank {typed}")
    except stymie.LineError:
        return
    numbers = re.findall(r"([-\u2013]?) *(\d+)", typed)
    assert total == 1 + sum(-int(digits) if minus else int(digits) for minus, digits in numbers)


def test_a_modifier_is_not_taken_for_the_end_of_a_name():
    fight = duel().say("join Ogre")
    assert added(fight, "Ana attack Ogre -2") == -2
    assert fight.state["check"]["whom"] == "Ogre"
    fight.refuses("remove Ogre -2", "-2").refuses("Ogre -2 end", "-2")


@pytest.mark.parametrize("name", ["Unit\u20137", "Unit - 7", "Unit-7", "R2 D2"])
def test_names_may_hold_dashes_and_digits(name):
    fight = duel(villain(name))
    assert added(fight, f"Ana attack {name} +2 flank") == 2
    assert fight.say(f"set {name} hp 3")[name]["hp"] == 3


def test_a_hash_before_a_digit_starts_no_comment():
    fight = duel(villain("Thug", count=2))
    assert added(fight, "Ana attack Thug #2 +3") == 3
    assert fight.state["check"]["whom"] == "Thug 2"


def test_a_cause_may_name_a_weapon():
    fight = torg(gunner("Ana", weapons=[gun(name="AK-47")]), villain("Orc"))
    assert fight.say("Ana attack Orc +2 braced AK-47", "roll 11").check[0] == 14


def test_a_switch_takes_no_number():
    fight = torg(gunner("Ana"), villain("Orc"))
    fight.refuses("Ana attack Orc +2 up high", '"+up"')
    fight.refuses("Ana attack Orc +1 favored enemy", '"+favored"')
    line = fight.odds("Ana attack Orc +up blessed").line
    assert fight.say(line, "roll 5 6").check[0] == 12


def test_dice_and_difficulties():
    fight = torg(hero("Ana"), villain("Orc"))
    fight.say(f"Ana test find against {wide('12')} \u20131 fog", f"roll {wide('11')}")
    assert fight.check == (7, "failure")
    assert fight.say("Ana test find against 5", f"total {wide('11')}").check[0] == 8
    fight.refuses("set Ana shock 1,000", "one whole number").refuses("set Ana shock 1.5", "whole")


@pytest.mark.parametrize("cause", ["damage control", "Sniper 2", "Sniper -2 dark"])
@pytest.mark.parametrize("hidden", ["Damage Control", "Sniper 2"])
def test_a_players_cause_is_read_alike_whoever_is_hidden(cause, hidden):
    def heard(name):
        fight = duel(villain(name, hidden=True))
        try:
            return added(fight, f"Ana attack Ogre +1 {cause}", seat=fight.seat("Ana"))
        except stymie.LineError as error:
            return str(error)

    assert heard(hidden) == heard("Lurker")


def test_a_saved_action_keeps_the_meaning_that_its_lines_had(tmp_path):
    """It has "+2 flank -3 dark +1d6 damage" with an en dash, and "set Ogre focus - 7"."""
    saved = Path(__file__).parent / "format-1" / "numbers-in-causes.fight"
    with stymie.play(shutil.copy(saved, tmp_path)) as fight:
        fight.run("roll 4 5\npass")
        assert fight.state()["check"]["total"] == 3 + 4 + 5 + 2
        assert fight.state()["fighters"]["Ogre"]["focus"] == 7


@pytest.mark.parametrize(
    "change",
    ["Ana.attack=\u20133", "Ana.attack\u2013=3", "Ana.attack=- 3", f"Ana.attack={wide('-3')}"],
)
def test_the_labs_changes(change):
    def wins(given):
        return stymie.sweep(duel().encounter, given, fights=40, seed=1).points[0].wins

    assert wins(change) == wins("Ana.attack=-3") != wins("Ana.attack=3")


@pytest.mark.parametrize("change", ["Ana.hp=5#3", "Ana.hp=1,000", "Ana.hp=2.5", "Ana.hp=5 3"])
def test_the_lab_refuses_what_it_cannot_count(change):
    with pytest.raises(stymie.StymieError, match="hp"):
        stymie.sweep(duel().encounter, change, fights=1)


def test_a_skill_and_a_difficulty(cli):
    def odds(skill, dn):
        return cli("odds", "--game", "d20", "--skill", skill, "--dn", dn)

    assert "40.0% to succeed" in odds("\u20133", wide("10")).stdout  # 13 or more on a d20
    assert odds("1 2", "10").returncode == odds("3", "1 0").returncode == 2
