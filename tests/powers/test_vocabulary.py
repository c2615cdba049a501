"""Formulas, durations, costs, areas, and what conditions do, in short scripted fights."""

import tomllib

import pytest
from empowered import Empowered, power
from scripted import gunner, hero, villain

import stymie
from stymie.conformance import conform

MARKED = '[[condition]]\nname = "marked"\n'


def d20(toml, *more, **keys):
    return Empowered("d20", toml, hero("Ana", **keys), villain("Rex", hp=50), *more)


def rounds(fight, count):
    return fight.say(*["end round"] * count)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("attack * 2 - 1", 9),
        ("foe.max_hp // 7", 7),
        ("max_hp - hp + round", 1),
        ("3 if foe.defense > 10 and not foe.rattled else 4", 3),
        ("1 + (attack < 5 or 1 < round < 3) + (4 < attack <= 5)", 2),
        ("me.damage + 5 / 0", 1),
    ],
)
def test_a_formula_goes_where_a_number_does(formula, value):
    fight = d20(power(f'effects = [{{ adjust = {{ hp = "-({formula})" }} }}]'))
    assert fight.say("zap Rex")["Rex"]["hp"] == 50 - value


def test_half_the_damage_taken_can_be_returned():
    toml = power(
        'when = "is-hit"; automatic = true; effects = [{ adjust = { hp = "-(damage // 2)" } }]',
        given_to="villains",
    )
    assert d20(toml).say("attack Rex", "roll 15", "roll 7")["Ana"]["hp"] == 20 - 9 // 2
    halves = [(face + 2) // 2 for face in range(1, 9)]
    assert d20(toml).odds("Ana attack Rex").after["Ana"].mean["hp"] == pytest.approx(
        20 - 12 / 20 * sum(halves) / 8
    )


def test_a_torg_formula_tells_apart_damage_that_does_the_same_harm():
    """Damage of 14 and of 15 are each a Wound, so odds would otherwise treat them as one."""
    effects = 'effects = [{ apply = "marked", on = "me", if = "damage == 15" }]'
    toml = MARKED + power(f'when = "hits"; automatic = true; {effects}')
    fight = Empowered("torg", toml, gunner("Ana"), villain("Rex"))
    odds = fight.odds("Ana attack Rex")
    two = odds.outcomes["good"] / 6 + odds.outcomes["outstanding"] / 36
    assert odds.after["Ana"].conditions["marked"] == pytest.approx(two)


def test_an_if_is_asked_of_each_target():
    toml = MARKED + power('if = "foe.hp < hp"; targets = "all"; effects = [{ apply = "marked" }]')
    fight = d20(toml, villain("Imp", hp=5)).say("zap")
    assert (fight["Rex"]["conditions"], fight["Imp"]["conditions"]) == ([], ["marked"])


def test_a_reaction_can_be_for_a_near_miss_only():
    toml = power('when = "fails"; if = "margin >= -2"; effects = [{ modifier = "-margin" }]')
    assert "zap" not in d20(toml).say("attack Rex", "roll 6").offers("Ana")
    assert d20(toml).say("attack Rex", "roll 7", "zap").check == (14, "hit")


def test_effects_go_by_the_degree_of_a_check():
    toml = power(
        'aim = "ally"; check = { skill = "faith", against = "8 + friend.wounds" }; '
        'effects = [{ adjust = { wounds = "-degree" } }, '
        '{ adjust = { shock = 1 }, on = "me", after = "failure" }]'
    )

    def healed(face):
        ana, bo = hero("Ana", skills={"faith": 11}), hero("Bo", start={"wounds": 3})
        fight = Empowered("torg", toml, ana, bo, villain("Rex")).say("zap Bo", f"roll {face}")
        return 3 - fight["Bo"]["wounds"], fight["Ana"]["shock"]

    assert [healed(9), healed(11), healed(18)] == [(0, 1), (1, 0), (2, 0)]


def test_a_powers_own_changes_use_what_was_spent():
    toml = power(
        'attack = true; spend = { track = "focus", least = 4, step = 2 }; '
        'own = { edge = 1, extra_damage = "spent // 2" }'
    )
    ana, rex = hero("Ana", rank=2, vigilance=2), villain("Rex", resilience=2)
    fight = Empowered("d616", toml, ana, rex)
    assert "zap Rex spending 10" in fight.offers("Ana")
    fight.refuses("zap Rex spending 12", "4 to 10").refuses("zap Rex spending 5", "steps of 2")
    fight.say("zap Rex spending 8", "roll 4 4 4")
    assert "edge 1" in fight.offers("Ana")
    fight.say("pass")
    assert (fight["Ana"]["focus"], fight["Rex"]["health"]) == (52, 60 - 4 * 2 - 4)
    assert Empowered("d616", toml, ana, rex).say("zap Rex")["Ana"]["focus"] == 56


def test_an_attacks_key_can_be_a_formula():
    fight = d20(power('attack = { attack = "defense - 4", damage = 3 }'))
    assert fight.say("zap Rex", "roll 4").check == (14, "hit")
    assert stymie.Encounter.from_data(fight.encounter.brief()) == fight.encounter


def test_a_duration_of_rounds_ends_with_the_users_turn():
    fight = d20(MARKED + power('effects = [{ apply = "marked", rounds = "round + 2" }]'))
    assert rounds(fight.say("zap Rex"), 3)["Rex"]["conditions"] == ["marked"]
    assert fight.say("Ana end")["Rex"]["conditions"] == []


JINX = MARKED + power('effects = [{ apply = "marked", until = "concentration" }]')


@pytest.mark.parametrize("ending", ["Ana stop concentrating", "set Ana hp 0", "remove Ana"])
def test_concentration_lasts_until_the_user_stops_or_is_out(ending):
    fight = rounds(d20(JINX, hero("Bo")).say("zap Rex"), 2)
    assert (fight["Ana"]["conditions"], fight["Rex"]["conditions"]) == (
        ["concentrating"],
        ["marked"],
    )
    assert fight.say(ending)["Rex"]["conditions"] == fight["Ana"]["conditions"] == []
    assert fight.say("undo")["Rex"]["conditions"] == ["marked"]


def test_a_file_says_what_breaks_concentration():
    toml = (
        JINX + '[[condition]]\nname = "concentrating"\nends_when = ["takes-damage", "very-rattled"]'
    )
    fight = d20(toml).say("zap Rex", "end")
    assert fight.odds("Rex attack Ana").after["Rex"].conditions["marked"] == pytest.approx(8 / 20)
    assert fight.say("apply Ana rattled")["Rex"]["conditions"] == ["marked"]
    assert fight.say("apply Ana rattled")["Rex"]["conditions"] == []


def test_one_users_concentration_does_not_end_anothers():
    fight = d20(JINX, hero("Bo"), villain("Imp")).say("zap Rex", "end", "end", "Bo zap Imp")
    fight.say("clear Ana concentrating")
    assert (fight["Rex"]["conditions"], fight["Imp"]["conditions"]) == ([], ["marked"])


def test_a_check_frees_its_bearer_against_the_givers_number():
    toml = MARKED + 'escape = { against = "potency" }\n'
    fight = d20(toml + power('effects = [{ apply = "marked", potency = "defense + 2" }]'))
    assert "escape marked" not in fight.offers("Ana")
    fight.say("zap Rex", "end")
    assert fight.odds("Rex escape marked").success == pytest.approx(5 / 20)
    assert fight.say("escape marked", "roll 16")["Rex"]["conditions"] == []
    fight.refuses("attack Ana", "one attack")


def test_an_escape_can_be_rolled_unasked_as_a_turn_ends():
    fight = d20(MARKED + 'escape = { against = 10, when = "ends-turn" }').say("apply Ana marked")
    assert fight.say("end", "roll 9")["Ana"]["conditions"] == ["marked"]
    assert fight.say("end", "end", "roll 10")["Ana"]["conditions"] == []


def test_a_condition_can_drive_its_bearer_from_whoever_gave_it():
    flee = power('when = "starts-turn"; automatic = true; effects = [{ retreat = 3 }]', "Flee")
    toml = MARKED + 'powers = "Flee"\n' + flee.replace('given_to = "heroes"\n', "")
    toml += power('effects = [{ apply = "marked" }]')
    fight = Empowered("d20", toml, hero("Ana", at=[0, 0]), villain("Rex", at=[1, 0]))
    assert fight.say("zap Rex", "end")["Rex"]["at"] == [4, 0]


def test_a_taunted_foe_can_target_only_the_taunter_and_its_tactic_obeys():
    toml = MARKED + 'aim_at = "source"\n' + power('effects = [{ apply = "marked" }]')
    fight = (
        d20(toml, hero("Bo", hp=1)).say("zap Rex", "end").refuses("attack Bo", "they are marked")
    )
    fight.say("auto")
    assert [text for text in fight.log if text.startswith("Rex's attack against Ana")]


def test_forbidding_reactions_leaves_ones_own_roll_alone():
    ana = gunner("Ana", possibilities=1)
    fight = Empowered("torg", MARKED + 'forbids = "reactions"', ana, gunner("Rex", "villains"))
    fight.say("apply Ana marked", "apply Rex marked", "attack Rex")
    assert fight.state["waiting"][0]["for"] == "roll"
    assert "possibility" in fight.say("roll 5").offers("Ana")


def test_one_who_is_immune_is_given_a_condition_only_by_the_gm():
    toml = power('when = "always"; immune = "stymied"', given_to="villains")
    fight = Empowered("torg", toml, hero("Ana"), villain("Rex"))
    fight.say("taunt Rex", "pass", "roll 12", "inflict stymied")
    assert (fight["Rex"]["conditions"], fight.log[-1]) == ([], "Rex cannot be stymied")
    assert fight.say("apply Rex stymied")["Rex"]["conditions"] == ["stymied"]


def test_one_defense_can_stand_in_for_another():
    toml = power(
        'when = "always"; set = { defenses.agility = "defenses.melee" }', given_to="villains"
    )
    fight = Empowered("d616", toml, hero("Ana"), villain("Rex", melee=8))
    assert fight.odds("Ana shoot Rex").success == pytest.approx(2 / 216)


def test_a_change_to_a_sheet_stops_where_the_game_does():
    fight = Empowered(
        "d616", MARKED + "add = { rank = 9 }", hero("Ana"), villain("Rex", resilience=3)
    )
    fight.say("apply Ana marked", "attack Rex", "roll 5 5 5")
    assert fight["Rex"]["health"] == 90 - 5 * 6


def test_charges_run_out_return_and_can_be_reloaded():
    toml = MARKED + power(
        'free = true; once_per = "turn"; charges = 2; effects = [{ apply = "marked" }]'
    )
    reload = power('aim = "me"; effects = [{ adjust = { zap = 9 } }]', "Reload")
    fight = rounds(rounds(d20(toml + reload).say("zap Rex"), 1).say("zap Rex"), 1)
    assert fight["Ana"]["charges"] == {"Zap": [0, 2]}
    assert "charges" not in fight["Rex"]
    assert fight.refuses("zap Rex", "too few charges").say("reload")["Ana"]["charges"]["Zap"] == [
        2,
        2,
    ]
    assert rounds(d20(toml + "recharge = 1").say("zap Rex"), 1)["Ana"]["charges"]["Zap"] == [2, 2]


@pytest.mark.parametrize(
    ("area", "caught"),
    [
        ("radius = 1", ["Rex", "Imp"]),
        ("radius = 1; friendly_fire = true", ["Rex", "Imp", "Bo"]),
        ("line = 6", ["Rex", "Far"]),
        ("line = 5", ["Rex"]),
    ],
)
def test_an_area_takes_in_those_who_stand_in_it(area, caught):
    toml = MARKED + power(f'{area}; effects = [{{ apply = "marked" }}]')
    others = villain("Rex", at=[3, 0]), villain("Imp", at=[4, 1]), villain("Far", at=[6, 0])
    fight = Empowered("d20", toml, hero("Ana", at=[0, 0]), *others, hero("Bo", at=[2, 1]))
    fight.say("zap Rex")
    assert [name for name in fight.state["order"] if fight[name]["conditions"]] == caught


def test_a_power_can_be_an_action_or_a_reaction():
    toml = MARKED + power('when = ["turn", "is-attacked"]; effects = [{ apply = "marked" }]')
    assert d20(toml).say("zap Rex").refuses("attack Rex", "one attack")["Rex"]["conditions"]
    fight = d20(toml).say("end", "attack Ana")
    assert fight.offers("Ana") == ["zap"]
    assert fight.say("Ana zap")["Rex"]["conditions"] == ["marked"]


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        (
            'effects = [{ push = "rnak" }]',
            'effects[1].push: "rnak" is not a name here. Did you mean rank?',
        ),
        ('if = "close"; attack = true', "Did you mean tag.close?"),
        ('effects = [{ push = "damage" }]', '"damage" is known only when damage is about to land'),
        ("range = \"__import__('os')\"; attack = true", "is not allowed"),
        ('range = "rank ** 99"; attack = true', "is not allowed"),
        ('attack = { multiplier = "rank +" }', "attack.multiplier: "),
        ('when = "always"; add = { mellee = 1 }', "Did you mean melee?"),
        ('when = "always"; cost = { focus = 1 }; add = { melee = 1 }', "cost: is not for"),
        ('check = { skill = "egp", against = 1 }; effects = [{ push = 1 }]', "Did you mean ego?"),
        ("attack = true; effects = [{ edge = 1 }]", "write own = { edge"),
        ('effects = [{ push = 1, after = "failure" }]', "an attack or a check"),
    ],
)
def test_a_mistake_names_the_power_and_the_key(keys, told):
    with pytest.raises(stymie.EncounterError) as refusal:
        Empowered("d616", power(keys), hero("Ana"), villain("Rex"))
    assert 'power "Zap": ' in str(refusal.value)
    assert told in str(refusal.value)


EVERYTHING = """
[[condition]]
name = "webbed"
against = { modifier = "potency // 4" }
forbids = "attack"
escape = { against = "potency" }

[[condition]]
name = "angry"
add = { attack = "potency", defense = -1 }
ends_when = "misses"

[[power]]
name = "Web"
given_to = "everyone"
charges = 2
check = { against = "foe.defense - 4" }
effects = [{ apply = "webbed", potency = 8, until = "concentration" }]

[[power]]
name = "Rage"
given_to = "everyone"
when = ["turn", "is-hit"]
aim = "me"
spend = { track = "hp", most = 3 }
effects = [{ apply = "angry", on = "me", potency = "spent", rounds = 2 }]

[[power]]
name = "Blast"
given_to = "heroes"
radius = 2
friendly_fire = true
attack = { damage = "1d4" }
effects = [{ adjust = { hp = "damage // 2" }, on = "me", after = "success" }]
"""


def everything():
    fighters = [hero("Ana"), villain("Rex"), hero("Bo"), villain("Imp", hp=8)]
    return stymie.Encounter.from_data(
        {"game": "d20", "fighter": fighters} | tomllib.loads(EVERYTHING)
    )


@pytest.mark.once
@pytest.mark.parametrize("seed", [1, 2])
def test_the_whole_vocabulary_passes_the_conformance_kit(seed):
    conform(everything(), seed=seed, lines=60, samples=100)


def test_a_player_gets_advice_and_learns_nothing_of_a_closed_sheet():
    def seen(*edits):
        referee = stymie.play(everything().with_rules(order="listed"), dice="manual", seed=1)
        referee.run("\n".join(edits))
        seat = stymie.player(referee, "Ana")
        advice = stymie.advise(referee, effort=0.002, seat=seat).json() | {"seconds": 0}
        return referee.state(seat)["fighters"], referee.log(seat), advice

    assert seen("set Rex defense 30") == seen("set Rex attack 1")


@pytest.mark.parametrize("targets", ["Low, High", "High, Low"])
def test_the_order_of_the_targets_makes_no_difference(targets):
    def chance(toml, line, *marked):
        fight = Empowered("d616", toml, hero("Ana"), villain("Low"), villain("High", rank=4))
        return fight.say(*[f"apply {name} marked" for name in marked]).odds(line).success

    line, plain = f"Ana shoot {targets}", "Ana shoot High"
    hard = MARKED + 'against = { trouble = 1, if = "rank >= 3" }'
    assert chance(hard, line, "Low", "High") == pytest.approx(chance("", f"{plain} +trouble"))
    easy = MARKED + 'own = { edge = 1, if = "foe.rank < 3" }\n'
    assert chance(easy, line, "Ana") == pytest.approx(chance("", plain))
    easy = easy.replace("< 3", "> 3")
    vanish = (
        'when = "is-attacked"; automatic = true; if = "rank < 3"; effects = [{ cancel = true }]'
    )
    toml = easy + power(vanish, given_to="villains")
    assert chance(toml, line, "Ana") == pytest.approx(chance("", f"{plain} +edge"))


def test_a_power_answers_one_check_once():
    toml = power('when = ["fails", "succeeds"]; free = true; effects = [{ reroll = true }]')
    assert d20(toml).say("attack Rex", "roll 3", "zap", "roll 15").check == (20, "hit")
    d20(toml).say("attack Rex", "roll 3", "zap", "roll 15").refuses("zap")


def test_in_torg_each_named_target_is_a_penalty_and_those_in_an_area_are_not():
    def total(keys, line):
        toml = MARKED + power(f'{keys}; effects = [{{ apply = "marked" }}]')
        fight = Empowered("torg", toml, gunner("Ana"), villain("Rex"), villain("Imp"))
        return fight.say(line, "roll 11").check[0]

    check = 'check = { skill = "fire combat", against = 10 }'
    for roll in ('attack = { skill = "fire combat" }', check):
        assert total(f"{roll}; targets = 2", "zap Rex, Imp") == 10
        assert total(f"{roll}; radius = 2", "zap Rex") == 12


def test_a_d616_paralysis_with_a_potency_can_be_escaped():
    toml = power('effects = [{ apply = "paralyzed", potency = 18 }]')
    fight = Empowered("d616", toml, hero("Ana"), villain("Rex")).say("zap Rex")
    assert fight.odds("Rex escape").success == pytest.approx(2 / 216)


def test_any_condition_that_keeps_another_going_can_be_stopped():
    toml = MARKED + '[[condition]]\nname = "humming"\n'
    fight = d20(toml + power('effects = [{ apply = "marked", while = "humming" }]')).say("zap Rex")
    assert fight["Rex"]["conditions"] == ["marked"]
    assert fight.say("stop humming")["Rex"]["conditions"] == []
