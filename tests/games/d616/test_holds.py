"""Grabs, pins and paralysis; Escape and Release."""

import pytest
from scripted import Scripted, hero, villain


def brawl(ida=None, rook=None, **rules):
    return Scripted(
        "d616",
        hero("Ida", melee=3, agility=-1, health=50, at=[0, 0], **(ida or {})),
        villain("Rook", melee=1, agility=4, health=50, at=[1, 0], **(rook or {})),
        villain("Pawn", at=[2, 0]),
        hero("Jun", at=[-1, 0]),
        **rules,
    )


def grabbed(faces="3 3 3", **keys):
    """It is now Rook's turn."""
    return brawl(**keys).say("Ida grab Rook", f"roll {faces}", "end")


def next_step(fight):
    """Whether the dice just rolled have an edge, trouble or neither."""
    wait = fight.state["waiting"][0]
    return {"roll": "trouble", "choice": "edge", "turn": "neither"}[wait["for"]]


@pytest.mark.parametrize(
    ("faces", "conditions"), [("2 3 2", []), ("2 3 3", ["grabbed"]), ("1 M 1", ["pinned"])]
)
def test_a_grab_holds_and_a_fantastic_one_pins(faces, conditions):
    fight = brawl().say("Ida grab Rook", f"roll {faces}", "pass")
    assert (fight["Rook"]["conditions"], fight["Rook"]["health"]) == (conditions, 50)


@pytest.mark.parametrize(("faces", "conditions"), [("4 4 4", []), ("4 4 3", ["grabbed"])])
def test_escape_is_a_reaction_against_the_holders_melee_defense(faces, conditions):
    fight = brawl().say("Ida grab Rook", "roll 3 3 3")
    assert fight.offers("Rook") == ["escape"]
    fight.say("Rook escape", f"roll {faces}").refuses("Rook escape")
    assert (fight["Rook"]["conditions"], fight["Rook"]["reactions"]) == (conditions, 0)


def test_escape_can_be_tried_again_with_the_action_and_then_the_reaction():
    fight = grabbed().say("Rook escape", "roll 1 2 1").refuses("Rook attack Ida", "action")
    assert fight["Rook"]["reactions"] == 1
    fight.say("Rook escape", "roll 1 2 1").refuses("Rook escape", "reactions")


def test_escape_can_be_tried_in_anothers_turn():
    fight = grabbed().say("end", "Rook escape", "roll 5 5 5")
    assert (fight["Rook"]["conditions"], fight.state["turn"]) == ([], "Pawn")


def test_one_who_is_pinned_cannot_move_and_has_trouble():
    fight = grabbed("3 M 3").refuses("Rook move 1,1", "pinned").say("Rook escape", "roll 6 4 4 1")
    assert fight.check == (10, "failure")
    assert next_step(fight.say("Rook check ego against 5", "roll 3 3 3")) == "neither"


def test_another_grab_does_not_loosen_a_pin():
    fight = grabbed("3 M 3").say("end round", "Ida grab Rook", "roll 4 4 4", "pass")
    assert fight["Rook"]["conditions"] == ["pinned"]


def test_a_rescuer_makes_the_same_check():
    fight = grabbed().say("end", "Pawn rescue Rook", "roll 5 4 4")
    assert (fight.check, fight["Rook"]["conditions"]) == ((13, "success"), [])


def test_release_comes_before_any_other_window():
    fight = grabbed().say("Rook attack Ida")
    assert (fight.asked, fight.offers("Ida")) == (["Ida"], ["release"])
    fight.say("Ida release")
    assert (fight["Rook"]["conditions"], fight["Ida"]["reactions"]) == ([], 0)
    assert fight.offers("Jun") == ["interpose"]


def test_a_holder_is_towed_at_half_speed_unless_it_releases():
    fight = grabbed().refuses("Rook move 1,7", "speed").say("Rook move 1,3", "Ida pass")
    assert (fight["Rook"]["at"], fight["Ida"]["at"]) == ([1, 3], [1, 2])
    fight = grabbed().say("Rook move 1,3", "Ida release")
    assert (fight["Rook"]["at"], fight["Ida"]["at"]) == ([1, 3], [0, 0])


def test_only_one_who_can_carry_the_other_moves():
    grabbed(ida={"size": "big"}).refuses("Rook move 1,1", "size")
    fight = grabbed(ida={"size": "big"}, rook={"mighty": 2}).say("Rook move 1,10", "pass")
    assert fight["Ida"]["at"] == [1, 9]


def test_a_tangle_of_three_cannot_move():
    grabbed().say("hold Ida by Pawn", "pass").refuses("Rook move 1,1", "tangle")


def test_release_can_answer_a_skulk():
    fight = grabbed().say("end", "end", "Jun shoot Rook", "Rook skulk Pawn")
    assert fight.offers("Ida") == ["release"]


@pytest.mark.parametrize("line", ["remove Ida", "set Ida health 0", "Ida let go"])
def test_a_hold_ends_with_its_holder(line):
    fight = grabbed().say(line)
    assert (fight["Rook"]["conditions"], fight["Ida"]["reactions"]) == ([], 1)


def test_a_cleared_hold_forgets_its_holder():
    fight = grabbed(escape_tn=9).say("clear Rook grabbed", "apply Rook grabbed")
    fight.refuses("Ida let go", "nobody").refuses("Rook move 1,1", "grabbed")
    assert fight.say("Rook escape", "roll 3 3 2").check == (9, "success")


def test_the_gm_names_a_holder_or_a_things_tn():
    fight = brawl().say("hold Ida by Rook", "Ida escape", "roll 2 3 3")
    assert fight.check == (11, "success")
    fight = brawl().say("bind Ida against chains", "Ida escape", "roll 6 5 5")
    assert (fight.check, fight["Ida"]["reactions"]) == ((19, "failure"), 0)


def test_only_physical_paralysis_can_be_escaped():
    brawl().say("apply Ida paralyzed").refuses("Ida escape", "physical")
    fight = brawl().say("paralyze Ida against 15")
    assert fight.offers("Ida") == ["escape"]
    assert fight.say("Ida escape", "roll 4 4 4")["Ida"]["conditions"] == []


@pytest.mark.parametrize("line", ["attack Rook", "shoot Rook", "grab Rook", "move 0,1", "dodge"])
def test_the_paralyzed_cannot_use_their_bodies(line):
    brawl().say("apply Ida paralyzed").refuses(f"Ida {line}", "paralyzed")


def test_the_paralyzed_are_always_struck_and_shot_at_10():
    fight = brawl().say("apply Rook paralyzed", "Ida attack Rook", "roll 1 2 1")
    assert (fight.check, fight["Rook"]["health"]) == ((7, "success"), 50 - 5)
    fight = brawl().say("apply Rook paralyzed", "Ida shoot Rook", "roll 4 4 3")
    assert fight.check == (10, "success")


def test_an_attack_into_a_grab_has_trouble_and_may_hit_the_other():
    fight = grabbed().say("end", "end", "Jun shoot Rook", "roll 6 3 3", "roll 3")
    assert (fight.check, fight["Ida"]["health"]) == ((9, "failure"), 50 - 3)


def test_an_attack_on_either_of_the_pair_has_an_edge_and_picks_at_random():
    fight = grabbed().say("end", "end")
    after = fight.odds("Jun shoot Rook +20 +either").after
    assert after["Ida"].mean["health"] == pytest.approx(after["Rook"].mean["health"])
    assert after["Ida"].mean["health"] < 50
    assert next_step(fight.say("Jun shoot Rook +either", "roll 3 3 3")) == "edge"


@pytest.mark.parametrize(
    ("setup", "verb", "result"),
    [
        ("Rook prone", "attack", "edge"),
        ("Rook prone", "shoot", "trouble"),
        ("Ida prone", "attack", "trouble"),
        ("Ida prone", "shoot", "neither"),
        ("Rook dodging", "grab", "trouble"),
        ("Rook stunned", "shoot", "edge"),
        ("Rook blinded", "attack", "edge"),
        ("Rook surprised", "attack", "edge"),
        ("Ida blinded", "shoot", "trouble"),
        ("Ida demoralized", "shoot", "trouble"),
    ],
)
def test_conditions_give_edges_and_trouble(setup, verb, result):
    assert next_step(brawl().say(f"apply {setup}", f"Ida {verb} Rook", "roll 1 2 1")) == result


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        (["Ida check melee against 14"], 9 + 3 + 2),
        (["bind Ida against 14", "Ida escape"], 9 + 3 + 2),
        (["bind Jun against 14", "pass", "Ida rescue Jun"], 9 + 3 + 2),
        (["Ida check agility against 14"], 9 - 1),
        (["Ida attack Rook", "pass"], 9 + 3),
        (["Ida grab Rook", "pass"], 9 + 3),
    ],
)
def test_mighty_adds_to_melee_checks_that_are_not_attacks(lines, total):
    assert brawl({"mighty": 2}).say(*lines, "roll 3 3 3").check[0] == total


def test_odds_count_mighty():
    mighty = brawl({"mighty": 2}).odds("Ida check melee against 16").outcomes
    assert mighty == pytest.approx(brawl().odds("Ida check melee against 14").outcomes)
