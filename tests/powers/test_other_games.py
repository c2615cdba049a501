"""The same form in other games, and the bundled house rules."""

import json
import tomllib

import pytest
from empowered import Empowered, bundled_text, power
from scripted import gunner, hero, villain

import stymie
from stymie.conformance import conform
from stymie.games import NAMES

HOUSE_RULES = {
    "torg": ("harbor-ambush", "interpose", "interpose"),
    "d616": ("foundry-raid", "taunt", "taunt"),
    "rd6": ("ferry-landing", "distraction", "distract"),
}


def house_rule(game):
    return bundled_text(game, f"house-rules/{HOUSE_RULES[game][1]}")


def with_house_rule(game):
    return stymie.Encounter.parse(bundled_text(game, HOUSE_RULES[game][0]) + house_rule(game))


def test_interpose_in_torg_meets_the_lower_defense_and_the_interposers_toughness():
    fight = Empowered(
        "torg",
        house_rule("torg"),
        gunner("Rex", "villains", skill=10, damage=13),
        hero("Ana", skills={"dodge": 9}),
        hero("Bo", skills={"dodge": 14}, armor=5),
    )
    fight.say("Rex attack Ana", "Bo interpose", "pass", "roll 11", "pass")
    assert fight.check == (10, "standard")
    assert (fight["Ana"]["shock"], fight["Bo"]["shock"], fight["Bo"]["wounds"]) == (0, 2, 0)
    fight.say("end", "end", "end", "Rex attack Ana")
    assert "interpose" in fight.offers("Bo")


def test_a_later_table_keeps_a_house_rule_to_one_side():
    toml = house_rule("torg") + '[[power]]\nname = "interpose"\ngiven_to = "heroes"'
    fight = Empowered("torg", toml, gunner("Ana"), villain("Rex"), villain("Sly"))
    fight.say("Ana attack Rex").refuses("Sly interpose", "not one of their powers")


def test_a_taunt_in_d616_gives_steps_that_count_and_end():
    fight = Empowered(
        "d616", house_rule("d616"), hero("Ana"), hero("Bo"), villain("Rex", health=99)
    )
    fight.say("Ana taunt Rex", "pass", "roll 4 M 4", "pass")
    assert fight.offers("Ana") == ["choose stymied", "choose vulnerable"]
    fight.say("Ana choose stymied", "Ana choose vulnerable", "end")
    assert fight["Rex"]["health"] == 99
    assert fight.say("Bo attack Rex", "pass", "roll 2 4 2", "pass").check == (10, "success")
    assert fight.say("end", "Rex attack Bo", "pass", "roll 4 3 4", "pass").check == (9, "failure")
    assert fight.say("end")["Rex"]["conditions"] == []


def test_distraction_in_rd6_is_one_roll_and_serves_only_allies_for_the_round():
    foes = villain("Rex"), villain("Sly", willpower="6D")
    fight = Empowered("rd6", house_rule("rd6"), hero("Ana", presence="3D"), hero("Bo"), *foes)
    fight.say("Ana actions 2", "Ana distract", "pass", "roll 3 4")
    assert (fight["Rex"]["conditions"], fight["Sly"]["conditions"]) == (["distracted"], [])
    assert fight.say("Ana attack Rex", "pass", "roll 2").check == (2, "failure")
    assert fight.say("end", "Bo taunt Rex", "pass", "roll 2 2").check == (10, "1")
    assert fight.say("end round")["Rex"]["conditions"] == []


@pytest.mark.parametrize("game", HOUSE_RULES)
def test_smart_can_be_told_to_use_a_house_rule_and_damage_only_does_not(game):
    encounter, verb = with_house_rule(game), HOUSE_RULES[game][2]
    data = encounter.data()
    data["power"] = [each | {"smart": "always"} for each in data["power"]]
    keen = stymie.simulate(stymie.Encounter.from_data(data), 5, seed=1, workers=1, round_cap=5)
    assert keen.json()["uses"][verb] > 0
    data["fighter"] = [each | {"tactic": "damage-only"} for each in data["fighter"]]
    plain = stymie.simulate(stymie.Encounter.from_data(data), 20, seed=1, workers=1)
    assert verb not in plain.json()["uses"]


@pytest.mark.once
@pytest.mark.parametrize("game", HOUSE_RULES)
def test_a_house_rule_conforms(game):
    conform(stymie.Encounter.parse(bundled_text(game, "starter") + house_rule(game)), seed=2)


def test_a_torg_spell_costs_shock_and_has_an_effect_on_a_good_hit():
    toml = power(
        'cost = { shock = 2 }; attack = { skill = "conjuration", against = "willpower", '
        'damage = 8 }; effects = [{ apply = "stymied", only = "good" }]'
    )
    fight = Empowered("torg", toml, hero("Ana", skills={"conjuration": 13}), villain("Rex"))
    fight.say("Ana zap Rex", "pass", "roll 11", "pass", "roll 1")
    assert (fight.check, fight["Ana"]["shock"]) == ((13, "good"), 2)
    assert (fight["Rex"]["shock"], fight["Rex"]["conditions"]) == (2, ["stymied"])
    fight.say("end round", "set Ana shock 7").refuses("Ana zap Rex", "2 shock")


def test_a_torg_reroll_has_the_odds_of_two_tries_but_for_a_mishap():
    toml = power('when = "fails"; effects = [{ reroll = true }]')
    fight = Empowered("torg", toml, gunner("Ana", skill=8), villain("Rex"))
    once = 11 / 20  # 10, which rolls again, up to 20
    odds = fight.odds("Ana attack Rex", assume=["Ana zap"])
    assert odds.success == pytest.approx(once + 8 / 20 * once)


def test_without_its_own_reactions_a_game_has_one_until_the_next_turn():
    toml = power('when = "is-attacked"; effects = [{ modifier = -9 }]')
    fight = Empowered(
        "torg", toml, gunner("Rex", "villains"), gunner("Sly", "villains"), hero("Ana")
    )
    fight.say("Rex attack Ana", "Ana zap", "pass", "roll 11", "end", "Sly attack Ana")
    fight.refuses("Ana zap", "no reactions")


def test_rd6_powers_add_dice_and_reroll():
    toml = power('when = "attacks"; automatic = true; effects = [{ dice = 1 }]')
    toml += power('when = "fails"; effects = [{ reroll = true }]', "Again")
    fight = Empowered("rd6", toml, hero("Ana"), villain("Rex"))
    fight.say("Ana taunt Rex", "pass", "roll 2 1 1", "Ana again", "roll 5 4 4")
    assert fight.check == (13, "2")


def test_a_forum_move_burns_and_thorns_reflect():
    toml = '[[condition]]\nname = "scorched"\neach_turn = { hp = -4 }\n'
    toml += power('attack = { power = 20 }; effects = [{ apply = "scorched" }]')
    toml += power('when = "takes-damage"; effects = [{ reflect = 25 }]', "Thorns", "villains")
    rules = {"damage": "power"}
    fight = Empowered("forum", toml, hero("Ana"), villain("Rex"), **rules)
    acts = fight["Ana"]["acts"]
    fight.say("Ana zap Rex", "Rex take", "Rex thorns")
    assert (fight["Ana"]["hp"], fight["Ana"]["acts"], fight["Rex"]["hp"]) == (95, acts - 1, 85)
    assert fight.say("end")["Rex"]["hp"] == 81


@pytest.mark.parametrize("game", NAMES)
def test_every_game_has_the_cores_moments(game):
    data = stymie.load(f"{game}:starter").data()
    toml = '[[condition]]\nname = "marked"\n'
    toml += power('when = "starts-turn"; effects = [{ apply = "marked" }]', given_to="everyone")
    toml += 'smart = "always"\n'
    encounter = stymie.Encounter.from_data(data | tomllib.loads(toml))
    assert stymie.simulate(encounter, 3, seed=1, workers=1).json()["uses"]["zap"] >= 1


@pytest.mark.once
@pytest.mark.parametrize("game", HOUSE_RULES)
def test_an_included_house_rule_can_be_compared_and_advised_on(game, cli, tmp_path):
    fight, rule, verb = HOUSE_RULES[game]
    (tmp_path / "ours.toml").write_text(
        f'include = ["{game}:{fight}", "{game}:house-rules/{rule}"]'
    )
    effort = ("--fights", 30, "--seed", 1, "--round-cap", 5, "--no-rulings", "--json")
    run = cli("compare", f"{game}:{fight}", "ours.toml", "--given", "all.tactic=random", *effort)
    assert run.returncode == 0, run.stderr
    assert verb in json.loads(run.stdout)["after"]["uses"]
    assert stymie.advise(tmp_path / "ours.toml", effort=0.02).options
