"""Unless a test says otherwise, the Ogre hits for 10 + 16 and each hero for 10 + 10."""

import pytest
from scripted import Scripted, hero, villain

import stymie

CHOICES = ["power-through", "multitask dodge", "multitask defend", "pull-punch"]
REACTIONS = ["take", "defend", "dodge"]


def ambush(ogre=None, ace=None, mid=None, slow=None, **rules):
    return Scripted(
        "forum",
        villain("Ogre", **{"speed": 30, "attack": 16} | (ogre or {})),
        hero("Ace", **{"speed": 40} | (ace or {})),
        hero("Mid", **{"speed": 20} | (mid or {})),
        hero("Slow", **{"speed": 15} | (slow or {})),
        **rules,
    )


def interrupted(ogre=None, ace=None, **rules):
    return ambush(ogre, ace, **rules).say("Ogre attack Slow", "Ace interrupt", "pass")


def by_two(ogre=None, mid=None):
    fight = ambush(ogre, mid={"speed": 60} | (mid or {}))
    return fight.say("Ogre attack Slow", "Ace interrupt", "Mid interrupt", "pass")


def standing(fight, name):
    return fight[name]["hp"], fight[name]["acts"]


def is_at_rest(fight):
    return [wait["for"] for wait in fight.state["waiting"]] == ["turn"]


def test_the_target_and_all_its_allies_are_asked_and_passing_is_free():
    fight = ambush().say("Ogre attack Mid")
    assert fight.asked == ["Ace", "Mid", "Slow"]
    fight.say("Mid pass", "Slow interrupt")
    assert fight.asked == ["Ace"]
    assert (fight["Mid"]["acts"], fight["Slow"]["acts"]) == (2, 1)
    fight.refuses("Slow interrupt", "already posted")


def test_a_third_side_and_the_attackers_allies_are_not_asked():
    crow = {"name": "Crow", "side": "birds"}
    fight = Scripted("forum", villain("Ogre"), villain("Imp"), hero("Ace"), crow)
    assert fight.say("Ogre attack Ace").asked == ["Ace"]


def test_an_interrupt_needs_an_act():
    fight = ambush().say("set Ace acts 0", "Ogre attack Mid")
    assert fight.asked == ["Mid", "Slow"]
    fight.refuses("Ace interrupt", "acts")


def test_winners_strike_then_the_attack_lands_then_losers_strike_as_a_group():
    fight = ambush({"no_flinch": True})
    fight.say("Ogre attack Ace", "Slow interrupt", "Ace interrupt", "Mid interrupt")
    assert fight.offers("Ogre") == CHOICES
    fight.say("Ogre power-through", "roll 6")
    assert (fight["Ogre"]["hp"], fight.offers("Ace")) == (80, REACTIONS)
    fight.say("Ace defend")
    assert (fight["Ace"]["hp"], fight.offers("Ogre")) == (84, REACTIONS)
    fight.say("Ogre take")
    assert fight["Ogre"]["hp"] == 40
    assert [each["acts"] for each in fight.state["fighters"].values()] == [1, 1, 1, 1]
    assert is_at_rest(fight)


def test_an_interrupt_cannot_be_interrupted():
    fight = Scripted("forum", villain("Ogre"), villain("Imp", speed=99), hero("Ace", speed=40))
    fight.say("Ogre attack Ace", "Ace interrupt")
    assert (fight.asked, fight.offers("Ogre")) == (["Ogre"], CHOICES)


@pytest.mark.parametrize(
    ("rules", "asked"), [({}, "Slow"), ({"speed_ties": "interrupter"}, "Ogre")]
)
def test_equal_speeds(rules, asked):
    assert interrupted(ace={"speed": 30}, **rules).asked == [asked]


def test_the_speed_check_uses_current_speeds_and_modifiers():
    assert ambush().say("set Ogre speed 41", "Ogre attack Slow", "Ace interrupt", "pass").asked == [
        "Slow"
    ]
    assert ambush().say("Ogre attack Slow", "Mid interrupt +11 speed", "pass").asked == ["Ogre"]
    assert ambush().say("Ogre attack Slow +10 speed", "Ace interrupt", "pass").asked == ["Slow"]


def test_those_sure_to_fail_are_warned():
    fight = ambush().say("Ogre attack Ace")
    assert "Mid and Slow would fail" in fight.state["waiting"][0]["about"]
    assert any("sure to fail" in line for line in fight.say("Mid interrupt").log)


def test_hidden_speeds_give_no_warning_and_stay_out_of_the_log():
    fight = ambush(speeds_hidden=True).say("Ogre attack Ace")
    assert "fail" not in fight.state["waiting"][0]["about"]
    fight.say("Mid interrupt", "Ace dodge", "roll 1")
    told = [event["text"] for event in fight.referee.log() if event["kind"] != "declined"]
    assert not any(word in line for line in told for word in ("sure to", "Speed", "chance"))


def test_only_the_first_posters_group_counts_and_refunds_wait_for_the_window_to_close():
    fight = ambush(ace={"group": "roof"}).say("Ogre attack Ace", "Mid interrupt", "Ace interrupt")
    assert fight["Ace"]["acts"] == 1
    fight.say("Slow interrupt")
    # Ace was the only one fast enough, but never interrupted, and so is not caught out either.
    assert (fight["Ace"]["acts"], fight.offers("Ace")) == (2, REACTIONS)
    fight.refuses("Ace interrupt").say("Ace take", "Ogre take")
    assert standing(fight, "Ogre") == (60, 1)


def test_posting_order_and_not_turn_order_picks_the_group():
    fight = ambush(slow={"group": "roof", "speed": 50})
    fight.say("Ogre attack Mid", "Slow interrupt", "Ace interrupt", "pass")
    assert (fight["Slow"]["acts"], fight["Ace"]["acts"]) == (1, 2)


@pytest.mark.parametrize(("face", "check"), [(5, (31, "crit")), (6, (21, "hit"))])
def test_powering_through_takes_it_all_risks_a_crit_and_flinches(face, check):
    fight = interrupted({"defense": 99, "unbreakable_crit": 100}, {"attack": 11})
    fight.say("Ogre power-through")
    assert fight.asked == ["Ace"]
    fight.say(f"roll {face}")
    assert fight.check == check
    assert (standing(fight, "Ogre"), fight["Slow"]["hp"]) == ((100 - check[0], 1), 100)
    assert is_at_rest(fight)


@pytest.mark.parametrize(
    ("ogre", "ace", "rules"),
    [
        ({"no_flinch": True}, {}, {}),
        ({}, {"attack": 0, "moves": [{"name": "poke", "power": 0}]}, {}),
        ({}, {}, {"flinch_at": 21}),
    ],
)
def test_an_attacker_who_does_not_flinch_goes_on_at_full_power(ogre, ace, rules):
    fight = interrupted(ogre, ace, **rules).say("Ogre power-through", "roll 90", "Slow take")
    assert fight.check == (26, "hit")


def test_a_multitask_dodge_is_at_half_speed_and_halves_only_base_power():
    # Half of 31 is 15, and 100 * 15 // 55 is 27.
    ogre = {"speed": 31, "moves": [{"name": "club", "power": 15}]}
    fight = interrupted(ogre).say("Ogre multitask dodge", "roll 27")
    assert fight.check == (0, "miss")
    fight.say("Slow take")
    assert (fight.check, standing(fight, "Ogre")) == ((7 + 16, "hit"), (100, 1))
    assert fight.say("Ogre attack Slow", "Slow take").check == (15 + 16, "hit")


def test_a_failed_multitask_dodge_takes_it_all_with_no_crit_whatever_no_flinch():
    fight = interrupted({"speed": 31, "no_flinch": True}, {"unbreakable_crit": 100})
    fight.say("Ogre multitask dodge", "roll 28")
    assert standing(fight, "Ogre") == (80, 1)
    assert is_at_rest(fight)


@pytest.mark.parametrize(
    ("defense", "line", "rules", "hp", "goes_on"),
    [
        (20, "", {}, 90, True),
        (19, "", {}, 89, False),
        (19, " +1", {}, 90, True),
        (18, " +1", {}, 89, False),
        (20, "", {"multitask_blocks": "total"}, 90, False),
    ],
)
def test_a_multitask_defense_must_zero_the_stat_damage(defense, line, rules, hp, goes_on):
    fight = interrupted({"defense": defense}, **rules).say(f"Ogre multitask defend{line}")
    assert standing(fight, "Ogre") == (hp, 1)
    assert fight.asked == ["Slow" if goes_on else "Ogre"]


def test_a_multitask_defense_halves_s_defense_against_a_special_move():
    ace = {"moves": [{"name": "ray", "power": 0, "special": True}]}
    fight = interrupted({"defense": 0, "s_defense": 21}, ace, multitask_blocks="total")
    assert fight.say("Ogre multitask defend").asked == ["Slow"]


def test_pulling_a_punch_costs_a_second_act_and_gives_a_normal_reaction():
    fight = interrupted().say("Ogre pull-punch")
    assert fight.offers("Ogre") == REACTIONS
    fight.say("Ogre defend")
    assert (standing(fight, "Ogre"), fight["Slow"]["hp"]) == ((90, 0), 100)
    assert is_at_rest(fight)


def test_a_punch_cannot_be_pulled_without_an_act_unless_it_is_free():
    fight = interrupted(acts=1)
    assert fight.offers("Ogre") == CHOICES[:3]
    fight.refuses("Ogre pull-punch", "acts")
    assert interrupted(acts=1, pull_punch_cost=0).offers("Ogre") == CHOICES


def test_each_hit_of_a_group_has_its_own_crit_roll_and_chance():
    fight = by_two(mid={"unbreakable_crit": 50}).say("Ogre power-through", "roll 50 50")
    assert fight["Ogre"]["hp"] == 100 - 20 - 30


@pytest.mark.parametrize(("faces", "hp", "asked"), [("27 20", 100, "Slow"), ("27 21", 80, "Ogre")])
def test_a_multitask_must_dodge_every_hit(faces, hp, asked):
    fight = by_two().say("Ogre multitask dodge", f"roll {faces}")
    assert (fight["Ogre"]["hp"], fight.asked) == (hp, [asked])


def test_against_a_group_power_is_halved_once_and_a_punch_pulled_once():
    assert by_two({"defense": 20}).say("Ogre multitask defend", "Slow take").check == (21, "hit")
    assert is_at_rest(by_two({"defense": 20}, {"attack": 11}).say("Ogre multitask defend"))
    assert standing(by_two().say("Ogre pull-punch", "Ogre defend"), "Ogre") == (80, 0)


def test_an_ally_who_fails_just_attacks_afterwards():
    fight = ambush().say("Ogre attack Slow", "Mid interrupt", "Slow defend", "Ogre defend")
    assert (fight["Slow"]["hp"], fight["Ogre"]["hp"], fight["Mid"]["acts"]) == (84, 90, 1)


@pytest.mark.parametrize(("face", "hp"), [(12, 100 - 39), (13, 100 - 26)])
def test_a_target_who_fails_is_refunded_and_takes_it_all(face, hp):
    fight = ambush({"unbreakable_crit": 12}).say("Ogre attack Slow", "Slow interrupt", "pass")
    assert fight.asked == ["Ogre"]
    fight.say(f"total {face}")
    assert (standing(fight, "Slow"), fight["Ogre"]["hp"]) == ((hp, 2), 100)
    assert is_at_rest(fight)


def test_when_all_fail_the_target_drops_out_and_the_others_attack():
    fight = ambush().say("Ogre attack Slow", "Slow interrupt", "Mid interrupt", "roll 99")
    fight.say("Ogre take")
    assert [standing(fight, name) for name in ("Ogre", "Mid", "Slow")] == [
        (80, 1),
        (100, 1),
        (74, 2),
    ]


def test_a_target_who_fails_is_rescued_by_an_ally_who_succeeds():
    fight = ambush({"no_flinch": True}).say("Ogre attack Slow", "Slow interrupt", "Ace interrupt")
    fight.say("Ogre power-through", "roll 99", "Slow defend", "Ogre take")
    assert (standing(fight, "Slow"), fight["Ogre"]["hp"]) == ((84, 1), 60)


def test_a_fallen_attacker_loses_its_attack_and_the_losers_are_refunded():
    fight = ambush({"hp": 20, "no_flinch": True})
    fight.say("Ogre attack Slow", "Ace interrupt", "Mid interrupt", "Ogre power-through", "roll 99")
    assert (fight.state["winner"], fight["Slow"]["hp"]) == ("heroes", 100)
    assert (fight["Ace"]["acts"], fight["Mid"]["acts"]) == (1, 2)


def test_a_fallen_loser_does_not_attack():
    fight = ambush({"no_flinch": True}, slow={"hp": 5})
    fight.say("Ogre attack Slow", "Slow interrupt", "Ace interrupt", "Ogre power-through")
    fight.say("roll 99", "Slow take")
    assert fight["Ogre"]["hp"] == 80
    assert is_at_rest(fight)


@pytest.mark.parametrize("override", ["remove Ogre", "set Ogre hp 0"])
def test_interrupters_are_refunded_when_the_gm_puts_the_attacker_out(override):
    assert ambush().say("Ogre attack Slow", "Ace interrupt", override)["Ace"]["acts"] == 2


def test_an_interrupter_whom_the_gm_removes_does_not_strike():
    fight = interrupted().say("Ogre power-through", "remove Ace")
    assert (fight["Ogre"]["hp"], fight.asked) == (100, ["Slow"])


def test_an_attack_that_the_gm_cuts_short_does_not_block_the_next():
    fight = Scripted("forum", hero("Ace"), villain("Imp"))
    fight.say("Ace attack Imp", "remove Imp", "return Imp", "Ace attack Imp", "Imp take")
    assert (fight["Imp"]["hp"], fight["Ace"]["acts"]) == (80, 1)


def test_one_of_three_answers_survives_a_restart(tmp_path):
    path = tmp_path / "thread.fight"
    fight = ambush(mid={"group": "roof"}, save=path).say("Ogre attack Slow", "Mid interrupt")
    fight.referee.close()
    with stymie.play(path) as fight.referee:
        assert (fight.asked, fight["Mid"]["acts"]) == (["Ace", "Slow"], 1)
        fight.say("Ace interrupt", "Slow pass")
        # Mid still posted first, so Ace is out of position.
        assert (fight["Ace"]["acts"], fight.offers("Slow")) == (2, REACTIONS)
