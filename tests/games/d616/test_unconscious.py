"""One who is unconscious still bleeds and burns, can be attacked, and can recover."""

import icepool
import pytest
from empowered import Empowered, power
from scripted import Scripted, hero, villain

import stymie
from stymie.conformance import conform

ROOK = {"rank": 2, "melee": 1, "agility": 1, "health": 100, "reactions": 0}
IDA = {"rank": 2, "melee": 6, "agility": 6, "resilience": 1, "health": 30}


def fighters(ida=None, jun=None):
    return villain("Rook", **ROOK), hero("Ida", **IDA | (ida or {})), hero("Jun", **jun or {})


def fallen(ida=None, jun=None):
    """It is Rook's turn, and Ida's is next."""
    jun = {"reactions": 0} | (jun or {})
    return Scripted("d616", *fighters(ida, jun)).say("set Ida health -4")


@pytest.mark.parametrize(
    ("conditions", "loss"), [(["bleeding"], 5), (["ablaze"], 5), (["bleeding", "ablaze"], 10)]
)
@pytest.mark.parametrize("karma", [0, 1])
def test_bleeding_and_fire_go_on_once_a_round(conditions, loss, karma):
    fight = fallen({"karma": karma}).say(*[f"apply Ida {each}" for each in conditions])
    assert fight.say("end round")["Ida"]["health"] == -4 - loss
    assert fight.say("end round")["Ida"]["health"] == -4 - 2 * loss


def test_bleeding_kills_and_then_stops():
    fight = fallen().say("set Ida health -26", "apply Ida bleeding", "end round", "end round")
    assert (fight["Ida"]["health"], "dead" in fight["Ida"]["conditions"]) == (-31, True)
    fight.refuses("Rook attack Ida", "out")


def test_one_whom_the_gm_removes_is_left_alone():
    fight = fallen({"karma": 1}).say("apply Ida bleeding", "remove Ida")
    fight.refuses("Rook attack Ida", "out").say("end")
    assert (fight.asked, fight["Ida"]["health"]) == (["Jun"], -4)


def test_a_condition_of_the_encounters_own_goes_on_too_and_wakes_nobody():
    toml = '[[condition]]\nname = "poisoned"\neach_turn = { health = -3 }'
    fight = Empowered("d616", toml, *fighters()).say("apply Ida unconscious", "apply Ida poisoned")
    fight.say("end round")
    assert (fight["Ida"]["health"], fight["Ida"]["out"]) == (27, True)


def test_a_close_attack_always_hits():
    fight = fallen().say("Rook attack Ida", "roll 1 2 1")
    assert (fight.check, fight["Ida"]["health"]) == ((5, "success"), -4 - (2 * 2 + 1))


@pytest.mark.parametrize(("faces", "health"), [("3 3 3", -4 - 7), ("3 3 2", -4)])
def test_a_shot_meets_defense_10_even_after_a_dodge(faces, health):
    fight = Scripted("d616", *fighters(jun={"reactions": 0})).say("apply Ida dodging")
    fight.say("set Ida health -4", "Rook shoot Ida", f"roll {faces}")
    assert fight["Ida"]["health"] == health


def test_the_odds_of_finishing_her():
    def dealt(marvel):
        return (min(marvel, 6) * 2 + 1) * (2 if marvel == 7 else 1)

    after = fallen().odds("Rook attack Ida").after["Ida"]
    assert after.mean["health"] == pytest.approx(-4 - float((icepool.d6 + 1).map(dealt).mean()))
    assert after.conditions["dead"] == pytest.approx(1 / 6)  # only the M's 26 reaches -30


def test_she_cannot_react_or_be_grabbed_but_can_be_shielded():
    fight = fallen({"karma": 1}, {"reactions": 1}).refuses("Rook grab Ida", "out")
    fight.say("Rook attack Ida")
    assert (fight.asked, fight.offers("Jun")) == (["Jun"], ["interpose"])
    assert fight.say("pass", "roll 3 3 3").asked == ["Rook"]


def test_a_power_hits_her_only_if_it_names_her():
    aimed = power("attack = true", "Jab", "villains")
    blast = power('effects = [{ adjust = { health = -1 } }]; targets = "all"', "Blast", "villains")
    fight = Empowered("d616", aimed + blast, *fighters(jun={"reactions": 0}))
    fight.say("set Ida health -4", "Rook blast")
    assert (fight["Ida"]["health"], fight["Jun"]["health"]) == (-4, 9)
    assert fight.say("undo", "Rook jab Ida", "roll 1 2 1")["Ida"]["health"] == -9


def test_her_turn_goes_by_unless_she_has_karma():
    assert fallen().say("end").asked == ["Jun"]
    fight = fallen({"karma": 1}).refuses("Ida recover health", "turn").say("end")
    assert fight.offers("Ida") == ["recover health", "end"]
    fight.refuses("Ida attack Rook", "out").refuses("Ida dodge", "out")


def test_recovering_wakes_her_stops_the_bleeding_and_takes_her_action():
    fight = fallen({"karma": 2}).say("apply Ida bleeding", "end", "Ida recover health")
    ida = fight.say("roll 3 3 3")["Ida"]
    assert (ida["health"], ida["karma"], ida["out"], ida["conditions"]) == (2, 1, False, [])
    fight.refuses("Ida attack Rook", "action")


@pytest.mark.parametrize(("faces", "health"), [("3 2 3", -4), ("4 2 4", 0)])
def test_she_has_one_try_a_turn(faces, health):
    fight = fallen({"karma": 2}).say("end", "Ida recover health", f"roll {faces}")
    assert (fight["Ida"]["health"], fight["Ida"]["out"], fight.asked) == (health, True, ["Jun"])


def test_one_who_falls_after_acting_waits_for_the_next_turn():
    fight = Scripted("d616", *fighters({"karma": 1})).say("end", "Ida dodge", "set Ida health 0")
    assert fight.asked == ["Jun"]
    assert "recover health" in fight.say("end", "end").offers("Ida")


def test_she_wakes_beside_whoever_has_taken_her_space():
    rook, ida, jun = (each | {"at": [x, 0]} for x, each in enumerate(fighters({"karma": 1})))
    fight = Scripted("d616", rook, ida, jun).say("set Ida health 0", "Rook move 1,0", "end")
    x, y = fight.say("Ida recover health", "roll 5 5 5")["Ida"]["at"]
    assert (max(abs(x - 1), abs(y)), [x, y] == fight["Jun"]["at"]) == (1, False)


def test_the_odds_of_waking():
    def wakes(first, marvel, last):
        return first + min(marvel, 6) + last + 1 >= 10 and marvel > 2

    expected = icepool.map(wakes, icepool.d6, icepool.d6 + 1, icepool.d6).probability(False)
    odds = fallen({"karma": 1}).odds("Ida recover health")
    assert odds.after["Ida"].out == pytest.approx(float(expected))


@pytest.mark.parametrize(
    ("tactic", "recovers"), [("smart", True), ("random", True), ("damage-only", False)]
)
def test_which_tactics_recover(tactic, recovers):
    fight = fallen({"karma": 1, "tactic": tactic}, {"health": 40})
    uses = stymie.simulate(fight.referee, 10, seed=1, workers=1).json()["uses"]
    assert bool(uses.get("recover health")) == recovers


@pytest.mark.parametrize("tactic", ["smart", "damage-only", "weakest", "random"])
def test_no_tactic_attacks_the_fallen(tactic):
    rook, ida, jun = fighters(jun={"health": 500})
    data = {"game": "d616", "fighter": [rook | {"tactic": tactic}, ida, jun]}
    fight = stymie.play(stymie.Encounter.from_data(data), seed=1)
    fight.run("set Ida health -4\nauto always")
    assert fight.state()["fighters"]["Ida"]["health"] == -4


def test_a_fight_with_the_fallen_conforms():
    down = {"karma": 3, "start": {"health": -4}}
    conform(Scripted("d616", *fighters(down, {"health": 80})).encounter, 1, lines=30, samples=60)
