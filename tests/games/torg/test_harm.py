import pytest
from empowered import Empowered
from scripted import gun, gunner, hero, torg, villain

SOAKER = {"possibilities": 2, "skills": {"reality": 10}}


def shot(damage, *lines, rules=None, **keys):
    """A Standard hit on Toughness 8, unless the lines say otherwise."""
    target = villain("Orc", **{"dexterity": 12} | keys)
    fight = torg(gunner("Ana", damage=damage), target, villain("Imp"), **rules or {})
    return fight.say(*lines or ("Ana attack Orc", "roll 11"))


def harm(fight):
    return fight["Orc"]["shock"], fight["Orc"]["wounds"]


@pytest.mark.parametrize(
    ("margin", "expected"),
    [
        (-6, (0, 0)),
        (-5, (1, 0)),
        (-1, (1, 0)),
        (0, (2, 0)),
        (4, (2, 0)),
        (5, (2, 1)),
        (9, (2, 1)),
        (10, (4, 2)),
        (19, (6, 3)),
        (20, (8, 4)),
        (55, (22, 11)),
    ],
)
def test_the_damage_chart(margin, expected):
    assert harm(shot(8 + margin, spirit=30, wound_limit=20)) == expected


def test_dodge_is_the_dn_of_a_shot():
    assert shot(13, "Ana attack Orc", "roll 12", skills={"dodge": 13}).check == (12, "failure")


def test_close_defense_depends_on_the_defenders_weapon():
    skills = {"melee_weapons": 9, "unarmed_combat": 8}
    sword = {"name": "sword", "skill": "melee_weapons", "damage": "+3"}
    for weapons, outcome in [([sword], "failure"), ([gun()], "standard")]:
        fight = torg(hero("Ana"), villain("Orc", skills=skills, weapons=weapons))
        assert fight.say("Ana attack Orc", "roll 11").check == (8, outcome)


def test_a_melee_weapon_adds_to_strength():
    axe = {"name": "axe", "skill": "melee_weapons", "damage": "+3"}
    fight = torg(hero("Ana", strength=10, weapons=[axe]), villain("Orc"))
    assert harm(fight.say("Ana attack Orc", "roll 11")) == (2, 1)


def test_good_adds_a_bonus_die_and_outstanding_two_and_a_6_is_5_and_again():
    assert "Ana's damage against Orc: 21" in shot(10, "Ana attack Orc", "roll 18", "roll 6 6 1").log
    assert (
        "Ana's damage against Orc: 15" in shot(10, "Ana attack Orc", "roll 20 11", "roll 2 3").log
    )


def test_flat_damage_and_extra_bonus_dice_can_be_declared():
    fight = shot(12, "Ana attack Orc +2 damage +1 BD", "roll 18", "roll 3 4")
    assert "Ana's damage against Orc: 21" in fight.log


@pytest.mark.parametrize(("piercing", "expected"), [(0, (2, 0)), (3, (2, 1)), (9, (2, 1))])
def test_piercing_lowers_only_armor(piercing, expected):
    ana = hero("Ana", dexterity=8, weapons=[gun(14, piercing=piercing)])
    assert harm(torg(ana, villain("Orc", armor=3)).say("Ana attack Orc", "roll 11")) == expected


def test_shock_at_the_limit_stands_and_above_it_knocks_out():
    assert not shot(8, start={"shock": 6})["Orc"]["out"]
    fight = shot(8, start={"shock": 7})
    assert (fight["Orc"]["out"], fight["Orc"]["shock"]) == (True, 8)


def test_immunity_to_shock():
    assert harm(shot(13, immune=["shock"])) == (0, 1)


def test_one_wound_drops_an_ordinary_and_a_threat_does_not_test():
    assert shot(13, kind="ordinary")["Orc"]["out"]
    fight = shot(28, kind="threat", spirit=20)
    assert (fight["Orc"]["out"], fight["Orc"]["wounds"], fight.asked) == (True, 3, ["Ana"])
    assert shot(28, kind="threat", rules={"threats_test_defeat": True}).asked == ["Orc"]


@pytest.mark.parametrize(
    ("faces", "expected"),
    [("1", (6, 3)), ("9", (6, 3)), ("11", (0, 2)), ("18", (0, 1)), ("20 11", (0, 0))],
)
def test_soak(faces, expected):
    fight = shot(23, **SOAKER).say("Orc soak", f"roll {faces}", "pass")
    assert (harm(fight), fight["Orc"]["possibilities"]) == (expected, 1)


def test_only_older_wounds_and_stymied_penalise_a_soak_and_a_possibility_boosts_it():
    fight = shot(18, start={"wounds": 1}, **SOAKER).say("apply Orc stymied", "Orc soak", "roll 11")
    assert fight.check == (7, "failure")
    assert fight.say("Orc possibility", "roll 2").check == (15, "good")
    assert harm(fight) == (0, 1)


def test_soak_needs_a_possibility_and_the_reality_skill():
    shot(13, skills={"reality": 10}).refuses("Orc soak", "possibilities")
    fight = shot(13, possibilities=1).refuses("Orc soak", "reality")
    assert "Orc cannot soak without the reality skill" in fight.log


@pytest.mark.parametrize(
    ("faces", "outcome", "note"),
    [
        ("11", "standard", "for good"),
        ("18", "good", "until all Wounds heal"),
        ("20 11", "outstanding", None),
    ],
)
def test_defeat_tests_the_lower_of_strength_and_spirit_with_wounds(faces, outcome, note):
    fight = shot(40, strength=15, spirit=13).say(f"roll {faces}")
    assert fight.check[1] == outcome
    assert fight["Orc"]["out"]
    assert "dead" not in fight["Orc"]["conditions"]
    assert [note in text for text in fight.log if "injured" in text] == [True] * bool(note)


def test_the_dying_get_one_last_action_free_of_wounds():
    fight = shot(40).say("roll 11")
    assert "dead" in fight["Orc"]["conditions"]
    assert fight.say("Orc attack Ana", "roll 11").check == (12, "standard")
    assert (fight["Ana"]["shock"], fight.asked) == (2, ["Ana"])


def test_the_gm_can_knock_out_and_wake_by_setting_shock():
    fight = shot(0, "set Orc shock 9")
    assert (fight["Orc"]["out"], fight["Orc"]["shock"]) == (True, 8)
    assert not fight.say("set Orc shock 3")["Orc"]["out"]
    assert fight["Orc"]["conditions"] == []


def test_a_hero_who_is_knocked_out_can_be_hit_and_can_soak():
    fight = shot(13, "set Orc shock 9", "Ana attack Orc", "roll 11", **SOAKER)
    assert fight.offers("Orc") == ["soak"]
    assert (harm(fight.say("pass")), fight["Orc"]["out"]) == ((8, 1), True)


def test_a_defeated_hero_tests_again_at_each_wound_and_has_no_last_action():
    fight = shot(40, strength=15, spirit=13).say("roll 11", "end round")
    fight.say("Ana attack Orc", "roll 11", "roll 2")
    assert ("dead" in fight["Orc"]["conditions"], fight.asked) == (True, ["Ana"])


def test_nobody_taunts_the_fallen_or_attacks_a_fallen_threat():
    shot(13, "set Orc shock 9").refuses("Ana taunt Orc", "out")
    shot(13, "set Orc shock 9", kind="threat").refuses("Ana attack Orc", "out")


def test_a_conditions_harm_wakes_nobody():
    toml = '[[condition]]\nname = "poisoned"\neach_turn = { shock = 1 }'
    fight = Empowered("torg", toml, hero("Ana"), hero("Bo"), villain("Orc"))
    fight.say("apply Bo knocked-out", "apply Bo poisoned", "end round")
    assert (fight["Bo"]["shock"], fight["Bo"]["out"]) == (1, True)
