"""Damage, Health, Focus and recovery."""

import icepool
import pytest
from empowered import Empowered, power
from scripted import Scripted, hero, villain

import stymie


def duel(ida, rook=None, **rules):
    rook = {"health": 100} | (rook or {})
    return Scripted(
        "d616", hero("Ida", **ida), villain("Rook", **rook), villain("Pawn", reactions=0), **rules
    )


@pytest.mark.parametrize(
    ("ida", "reduction", "line", "die", "dealt"),
    [
        ({"rank": 3, "logic": 4, "shot": {"ability": "logic"}}, 0, "shoot Rook", 5, 19),
        ({"rank": 2, "agility": 3}, 0, "shoot Rook +1 multiplier rifle", 4, 15),
        ({"rank": 2, "agility": 3, "shot": {"multiplier": 1}}, 0, "shoot Rook", 4, 15),
        (
            {"rank": 2, "agility": 3, "multipliers": {"agility": 2}},
            0,
            "shoot Rook +1 multiplier",
            4,
            19,
        ),
        ({"rank": 5, "melee": 4}, 2, "attack Rook", 3, 13),
        ({"rank": 5, "melee": 4}, 2, "attack Rook", "M", 44),
        ({"rank": 5, "melee": 4}, 2, "attack Rook -3 multiplier", 3, 10),
        ({"rank": 2, "melee": 4}, 2, "attack Rook", "M", 0),
        ({"rank": 1, "melee": 1}, 0, "attack Rook +2 damage", "M", 18),
        ({"rank": 1, "melee": -3}, 0, "attack Rook +5", 2, 0),
        ({"rank": 1, "size": "huge"}, 0, "attack Rook", 4, 12),
    ],
)
def test_damage(ida, reduction, line, die, dealt):
    fight = duel(ida, {"health_reduction": reduction}).say(f"Ida {line}", f"roll 5 {die} 5")
    assert fight["Rook"]["health"] == 100 - dealt


def test_damage_uses_the_final_marvel_die_and_can_be_undone():
    fight = duel({"rank": 4, "melee": 5}, {"health": 60}).say("Ida attack Rook +edge", "roll 4 2 4")
    assert fight.say("Ida edge 2", "roll 5")["Rook"]["health"] == 35
    assert fight.say("undo")["Rook"]["health"] == 60


def test_mean_damage_matches_icepool():
    def dealt(first, marvel, last):
        die = min(marvel, 6)
        return (first + die + last + 2 >= 14) * (die * 3 + 2) * (2 if marvel == 7 else 1)

    mean = icepool.map(dealt, icepool.d6, icepool.d6 + 1, icepool.d6).mean()
    odds = duel({"rank": 3, "melee": 2}, {"melee": 4}).odds("Ida attack Rook")
    assert odds.after["Rook"].mean["health"] == pytest.approx(100 - float(mean))


def test_health_and_focus_come_from_abilities_and_are_at_least_10():
    assert duel({"resilience": 3, "vigilance": -1})["Ida"]["limits"] == {"health": 90, "focus": 10}


def test_a_raised_maximum_does_not_refill_focus_on_reload(tmp_path):
    fight = duel({"vigilance": 3, "focus": 120}, save=tmp_path / "a.fight").say("set Ida focus 85")
    fight.referee.close()
    with stymie.play(tmp_path / "a.fight") as reopened:
        ida = reopened.state()["fighters"]["Ida"]
    assert (ida["focus"], ida["limits"]["focus"]) == (85, 120)


@pytest.mark.parametrize(
    ("lines", "out", "conditions"),
    [
        (["health 1"], False, []),
        (["health 0"], True, ["unconscious"]),
        (["health -100"], True, ["dead"]),
        (["health -100", "health 5"], False, []),
        (["focus 0"], False, ["demoralized"]),
        (["focus -10"], True, ["demoralized", "shattered"]),
        (["focus -10", "focus 1"], False, []),
    ],
)
def test_what_losing_health_and_focus_does(lines, out, conditions):
    rook = duel({}).say(*[f"set Rook {line}" for line in lines])["Rook"]
    assert (rook["out"], rook["conditions"]) == (out, conditions)


def test_focus_has_its_own_reduction():
    ida = {"rank": 3, "ego": 1, "shot": {"ability": "ego", "defense": "ego", "harms": "focus"}}
    fight = duel(ida, {"agility": 9, "health_reduction": 3, "focus_reduction": 1})
    fight.say("Ida shoot Rook", "roll 3 3 3")
    assert (fight["Rook"]["focus"], fight["Rook"]["health"]) == (10 - 7, 100)


@pytest.mark.parametrize(("flag", "health"), [("", -9), ("+lethal", 10 - 36)])
def test_heroes_hold_back_unless_they_say_otherwise(flag, health):
    fight = duel({"rank": 6, "heroic": True}, {"health": 10})
    assert fight.say(f"Ida attack Rook {flag}", "roll 4 6 4", "pass")["Rook"]["health"] == health


@pytest.mark.parametrize(
    ("recovery", "faces", "healed"),
    [
        ("marvel-die", "3 4 3", 8),
        ("total", "3 4 3", 26),
        ("marvel-die", "1 M 1", 24),
        ("total", "1 2 1", 0),
    ],
)
def test_recovery_costs_an_action_and_takes_no_more_karma(recovery, faces, healed):
    fight = duel({"rank": 2, "resilience": 3, "karma": 2}, recovery=recovery)
    fight.refuses("Ida recover health", "nothing").say("set Ida health 20")
    fight.say("Ida recover health", f"roll {faces}").refuses("Ida karma").refuses("Ida dodge")
    assert (fight["Ida"]["health"], fight["Ida"]["karma"]) == (20 + healed, 1)


def test_recovering_focus_has_trouble_while_demoralized_and_stops_at_the_maximum():
    fight = duel({"rank": 6, "karma": 1}).say("set Ida focus 0", "Ida recover focus")
    fight.say("roll 5 5 5", "roll 5")
    assert (fight["Ida"]["focus"], fight["Ida"]["conditions"]) == (10, [])


def test_a_teammate_can_pay_to_revive_the_unconscious():
    owls = {"teams": ["Owls"]}
    fight = Scripted("d616", hero("Ida", karma=1, **owls), hero("Jun", **owls), villain("Rook"))
    fight.say("set Jun health -2").refuses("Ida revive Rook", "teams")
    fight.say("Ida revive Jun", "roll 4 5 4")
    assert (fight["Jun"]["health"], fight["Jun"]["out"], fight["Ida"]["karma"]) == (3, False, 0)


@pytest.mark.parametrize(("condition", "cure"), [("ablaze", "douse"), ("bleeding", "staunch")])
def test_fire_and_bleeding_hurt_each_turn_until_treated(condition, cure):
    fight = duel({"health": 30}).refuses(f"Ida {cure}", condition)
    fight.say(f"apply Ida {condition}", "end round", f"Ida {cure}", "roll 4 3 3", "end")
    assert (fight["Ida"]["health"], fight["Ida"]["conditions"]) == (25, [])


def test_only_setting_focus_clears_a_demoralized_that_the_gm_applied():
    fight = Scripted("d616", hero("Ana"), villain("Rex"))
    fight.say("apply Ana demoralized", "set Ana health 5", "set Ana karma 2")
    assert fight["Ana"]["conditions"] == ["demoralized"]
    assert fight.say("set Ana focus 4")["Ana"]["conditions"] == []


@pytest.mark.parametrize(
    ("condition", "cure", "ability"),
    [("ablaze", "douse", "agility"), ("bleeding", "staunch", "logic")],
)
@pytest.mark.parametrize("health", [20, -2])
def test_anyone_in_reach_can_treat_another_with_their_own_ability(condition, cure, ability, health):
    ida, jun = hero("Ida", at=[0, 0], **{ability: 3}), hero("Jun", at=[2, 0], health=30)
    fight = Scripted("d616", ida, jun, villain("Rook", at=[9, 9]))
    fight.say(f"set Jun health {health}", f"apply Jun {condition}")
    fight.refuses(f"Ida {cure} Jun", "reach").say("Ida move 1,0")
    fight.refuses(f"Ida {cure}", f"not {condition}")
    assert f"{cure} Jun" in fight.offers("Ida")
    dice = 2 @ icepool.d6 + icepool.Die([2, 3, 4, 5, 6, 6])
    still = fight.odds(f"Ida {cure} Jun").after["Jun"].conditions[condition]
    assert still == pytest.approx(float(dice.probability("<", 7)))
    assert condition in fight.say(f"Ida {cure} Jun", "roll 2 2 2")["Jun"]["conditions"]
    assert condition not in fight.say("undo", "roll 2 3 2")["Jun"]["conditions"]
    fight.refuses("Ida dodge", "action")


def test_a_powers_healing_stops_bleeding():
    mend = power('aim = "ally"; effects = [{ adjust = { health = 3 } }]')
    fight = Empowered("d616", mend, hero("Ida"), hero("Jun"), villain("Rook"))
    fight.say("set Jun health -1", "apply Jun bleeding", "Ida zap Jun")
    assert (fight["Jun"]["health"], fight["Jun"]["conditions"]) == (2, [])
