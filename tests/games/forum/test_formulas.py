"""Results that come from a table's own formulas, or from its GM."""

import pytest
from scripted import Scripted, hero, villain

import stymie


def duel(ace=None, imp=None, **rules):
    return Scripted("forum", hero("Ace", **ace or {}), villain("Imp", **imp or {}), **rules)


@pytest.mark.parametrize(
    ("formula", "damage"),
    [
        ("2 + 3 * 4 - -1", 15),
        ("7 / 2 * 2", 7),
        ("7 // 2 * 2", 6),
        ("10 + -7 // 2", 6),
        ("0.29 * 100", 29),
        ("floor(7 / 2) + ceil(7 / 2) * 10", 43),
        ("min(9, 4, 6) + max(1, 20)", 24),
        ("1 if special else 2", 2),
        ("(1 < 2) + (2 <= 2) * 2 + (2 > 2) * 4 + (1 >= 2) * 8 + (3 == 3) * 16 + (3 != 3) * 32", 19),
        ("Power + attacker.Speed * target.s_defense", 10 + 3 * 7),
        ("target.max_hp - target.hp + attacker.acts", 61),
        ("5 + 1 / 0", 5),
        ("-4", 0),
        (" * ".join(["999999"] * 30), 1_000_000),
        (12, 12),
    ],
)
def test_arithmetic(formula, damage):
    fight = duel({"speed": 3}, {"s_defense": 7, "start": {"hp": 40}}, damage=formula)
    assert fight.say("Ace attack Imp", "Imp take").check == (damage, "hit")
    assert sum(value for _, value in fight.state["check"]["terms"]) == damage


@pytest.mark.parametrize(
    ("rules", "naming"),
    [
        ({"damage": "power +"}, "damage: .* is not arithmetic"),
        ({"damage": ""}, "is not arithmetic"),
        ({"damage": "powr"}, "Did you mean power"),
        ({"damage": "speed"}, "attacker.speed or target.speed"),
        ({"damage": "damage"}, "not a name"),
        ({"dodge_chance": "target.luck"}, "dodge_chance: .*under stats"),
        ({"damage": "attacker.speed.real"}, "not a name"),
        ({"damage": "print(1)"}, "not a function"),
        ({"damage": "min(1)"}, "two numbers"),
        ({"damage": "floor(1, 2)"}, "one number"),
        ({"damage": "9 ** 9"}, "not allowed"),
        ({"damage": "'a' * 3"}, "not allowed"),
        ({"damage": "1 in 2"}, "not allowed"),
        ({"damage": "1e999"}, "at most 1,000,000"),
        ({"damage": "1+" * 200 + "1"}, "300 characters"),
        ({"damage": "-" * 200 + "1"}, "at most 100"),
        ({"stats": {"speed": 1}}, "built in"),
        ({"stats": {"if": 1}}, "could not say"),
    ],
)
def test_a_bad_formula_is_refused_on_loading(rules, naming):
    with pytest.raises(stymie.StymieError, match=naming):
        duel(**rules)


def test_a_fighters_own_stat_must_be_declared():
    with pytest.raises(stymie.StymieError, match=r'"Ace": stats\.luck is not declared'):
        duel({"stats": {"luck": 1}})


def test_declared_stats_have_defaults_and_serve_play_and_odds():
    rules = {
        "stats": {"luck": 4, "level": 1},
        "crit_chance": "10 * attacker.luck + target.luck",
        "crit_damage": "damage * (1 + attacker.level)",
    }
    fight = duel({"stats": {"luck": 3, "level": 2}}, **rules).say("Ace attack Imp")
    assert fight.odds("Imp interrupt").outcomes == pytest.approx({"crit": 0.34, "hit": 0.66})
    assert fight.say("Imp interrupt", "roll 34").check == (60, "crit")


def test_a_multitask_halves_a_stat_only_in_the_reactions_own_formula():
    rules = {"stat_damage": "50 - target.defense", "defended": "stat_damage - target.defense"}
    fight = duel(imp={"speed": 20}, **rules)
    fight.say("Ace attack Imp", "Imp interrupt", "Ace multitask defend")
    assert fight.check == (10 + (50 - 10) - 5, "hit")


def test_two_speeds_of_zero_give_no_chance_to_dodge():
    fight = duel({"speed": 0}, {"speed": 0}).say("Ace attack Imp", "Imp dodge", "roll 1")
    assert fight.check == (20, "hit")


def typed(choice):
    fight = duel(imp={"speed": 20}, results="typed")
    return fight.say("Ace attack Imp", "Imp interrupt", f"Ace {choice}")


@pytest.mark.parametrize(
    ("choice", "result", "check", "goes_on"),
    [
        ("power-through", "crit 33", (33, "crit"), False),
        ("power-through", "hit 0", (0, "hit"), True),
        ("multitask dodge", "miss", (0, "miss"), True),
        ("multitask defend", "hit 4", (4, "hit"), False),
        ("multitask defend", "blocked 4", (4, "hit"), True),
        ("multitask defend", "calculate", (15, "hit"), False),
    ],
)
def test_a_typed_result_comes_before_its_consequences(choice, result, check, goes_on):
    fight = typed(choice)
    assert (fight.asked, fight["Ace"]["hp"]) == (["GM"], 100)
    assert (fight.say(result).check, fight["Ace"]["hp"]) == (check, 100 - check[0])
    assert fight.asked == ["Imp" if goes_on else "Ace"]


def test_a_typed_result_must_make_sense():
    typed("power-through").refuses("hit -1", "below 0").refuses("blocked 3", "did not defend")


def test_odds_and_simulation_fall_back_on_the_formulas():
    fight = duel({"attack": 90}, results="typed", dodge_chance="0")
    assert (
        stymie.simulate(fight.encounter, 5, seed=1, workers=1).json()["wins"]["heroes"]["rate"] == 1
    )
    fight = duel(results="typed", dodge_chance="25").say("Ace attack Imp", "pass")
    assert fight.odds("Imp dodge").outcomes == pytest.approx({"miss": 0.25, "hit": 0.75})
