"""Which number an attack has to reach."""

import pytest
from empowered import Empowered, power
from scripted import gun, gunner, hero, torg, villain

import stymie
from stymie.conformance import conform

SWORD = {"name": "sword", "skill": "melee_weapons", "damage": "+3"}
DEFENSES = {"dodge": 8, "unarmed_combat": 13, "melee_weapons": 15}


def dn(fight):
    return sum(value for _, value in fight.state["check"]["against"])


def orc(name="Orc", **keys):
    return villain(name, **{"kind": "threat", "strength": 40, "skills": DEFENSES} | keys)


@pytest.mark.parametrize(
    ("at", "weapons", "expected"),
    [([1, 0], [], 13), ([1, 1], [SWORD], 15), ([1, 0], [gun()], 13), ([2, 0], [SWORD], 8)],
)
@pytest.mark.parametrize("skill", ["fire_combat", "energy_weapons", "missile_weapons"])
def test_a_shot_at_an_adjacent_foe_meets_the_close_defense(at, weapons, expected, skill):
    ana = hero("Ana", at=[0, 0], skills={skill: 12}, weapons=[gun(skill=skill)])
    fight = torg(ana, orc(at=at, weapons=weapons))
    assert fight.odds("Ana attack Orc").outcomes == pytest.approx(
        stymie.quick_odds(12, expected).outcomes
    )
    assert dn(fight.say("Ana attack Orc", "roll 11")) == expected


def test_with_no_map_a_shot_meets_dodge():
    assert dn(torg(gunner("Ana"), orc()).say("Ana attack Orc", "roll 11")) == 8


@pytest.mark.parametrize(("skill", "expected"), [("fire_combat", 13), ("faith", 8)])
def test_a_powers_shot_does_too_but_not_a_miracle(skill, expected):
    toml = power(f'range = 5; attack = {{ skill = "{skill}", damage = 10 }}')
    fight = Empowered("torg", toml, hero("Ana", at=[0, 0]), orc(at=[1, 0]))
    assert dn(fight.say("Ana zap Orc", "roll 11")) == expected


def test_a_tactic_shoots_the_foe_who_is_not_adjacent_wherever_they_move():
    ana = gunner("Ana", at=[0, 0], tactic="damage-only")
    fight = torg(ana, orc(at=[1, 0], strength=8), orc("Imp", at=[5, 0], strength=8))
    assert "Imp" in fight.say("auto Ana").asked
    fight.say("undo", "place Orc 4,0", "place Imp 0,1", "auto Ana")
    assert "Orc" in fight.asked


@pytest.mark.parametrize(
    ("face", "cards", "guard"), [(3, [3], 4), (1, [3], 4), (3, [3, 3], 7), (17, [3], 7)]
)
def test_a_card_adds_to_an_active_defense_after_it_is_raised_to_1(face, cards, guard):
    fight = torg(gunner("Ana"), orc()).say("Ana attack Orc", "Orc defend", f"roll {face}")
    fight.say(*[f"Orc card +{card}" for card in cards])
    assert fight.odds("roll").outcomes == pytest.approx(stymie.quick_odds(12, 8 + guard).outcomes)
    assert dn(fight.say("roll 11")) == 8 + guard


def crowd(**rules):
    foes = orc(), orc("Imp", skills={"dodge": 12, "taunt": 5}), orc("Elf", skills={"dodge": 20})
    return torg(gunner("Ana", skills={"taunt": 12}), *foes, **rules)


def outcomes(fight):
    checks = [event for event in fight.referee.log() if event["kind"] == "check"]
    return [event["outcome"] for event in checks]


@pytest.mark.parametrize(
    ("rules", "face", "expected"),
    [
        ({}, 11, ["standard", "failure"]),
        ({"multi_target_dn": "highest"}, 11, ["failure", "failure"]),
        ({"multi_target_dn": "highest"}, 16, ["standard", "standard"]),
        ({"multi_target_dn": "own"}, 16, ["good", "standard"]),
    ],
)
def test_several_targets_may_share_the_highest_dn(rules, face, expected):
    fight = crowd(**rules).say("Ana attack Orc, Imp", "pass", f"roll {face}")
    assert outcomes(fight) == expected


def test_the_shared_dn_is_shown_and_counts_an_active_defense():
    fight = crowd(multi_target_dn="highest").say("Ana attack Orc, Imp", "Orc defend", "roll 19")
    assert dn(fight.say("pass", "roll 11")) == 8 + 6


def test_each_action_of_a_multi_action_has_its_own_highest_dn():
    fight = crowd(multi_target_dn="highest")
    fight.say("Ana attack Orc, Elf and taunt Orc, Imp", "pass", "roll 11")
    assert outcomes(fight) == ["failure", "failure", "standard", "standard"]


def test_odds_know_the_shared_dn():
    checks = crowd(multi_target_dn="highest").odds("Ana attack Orc, Imp").checks
    expected = pytest.approx(stymie.quick_odds(10, 12).outcomes)
    assert checks["Ana's attack against Orc"] == expected


@pytest.mark.parametrize("is_open", [False, True])
def test_a_closed_foes_shared_dn_is_kept_from_players(is_open):
    def seen(dodge):
        foes = orc(), orc("Imp", skills={"dodge": dodge})
        fight = torg(gunner("Ana", skill=0), *foes, multi_target_dn="highest")
        fight.say(*["open Orc"] * is_open, "Ana attack Orc, Imp", "pass", "roll 5")
        return fight.referee.log(fight.seat("Ana"))

    assert seen(15) == seen(12 if is_open else 7)


@pytest.mark.once
def test_a_fight_with_a_shared_dn_conforms():
    toml = power("attack = true; targets = 2")
    fight = Empowered("torg", toml, gunner("Ana"), orc(), orc("Imp"), multi_target_dn="highest")
    conform(fight.encounter, 1, lines=12, samples=40)
