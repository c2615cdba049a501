"""Odds, tactics and the conformance kit."""

import icepool
import pytest
from scripted import Scripted, hero, villain

import stymie
from stymie.conformance import conform

D100 = icepool.d(100)
QUAKE = {"name": "quake", "area": True}


def test_the_odds_of_dodging_a_group_agree_with_icepool():
    speeds, attacks = [31, 45, 60, 85], [3, 11, 20, 34]
    heroes = [hero(f"H{n}", speed=speeds[n], attack=attacks[n]) for n in range(4)]
    fight = Scripted("forum", villain("Ogre", speed=30, hp=70), *heroes)
    fight.say("Ogre attack H0", *[f"H{n} interrupt" for n in range(4)])
    damage = sum(
        (1500 // (15 + speed) < D100).if_else(10 + attack, 0)
        for speed, attack in zip(speeds, attacks, strict=True)
    )
    after = fight.odds("Ogre multitask dodge").after["Ogre"]
    assert after.out == pytest.approx(float(damage.probability(">=", 70)))
    assert after.mean["hp"] == pytest.approx(float((70 - damage).clip(0, None).mean()))


def test_the_odds_of_being_caught_out_agree_with_icepool():
    fight = Scripted("forum", villain("Ogre", attack=15, unbreakable_crit=17), hero("Ace"))
    odds = fight.say("Ogre attack Ace").odds("Ace interrupt")
    assert odds.outcomes == pytest.approx({"crit": 0.17, "hit": 0.83})
    left = 100 - (D100 <= 17).if_else(37, 25)
    assert odds.after["Ace"].mean == pytest.approx({"hp": float(left.mean()), "acts": 2})


def test_the_odds_of_an_attack_on_thirty_stay_small():
    fight = Scripted("forum", villain("Ogre", speed=30, moves=[QUAKE]), hero("H", count=30, hp=5))
    odds = fight.odds("Ogre attack " + ", ".join(f"H {n}" for n in range(1, 31)))
    # A defense cannot save them, so each dodges, at 100 * 10 // 40.
    assert [odds.after[f"H {n}"].out for n in range(1, 31)] == pytest.approx([0.75] * 30)


def said_by_tactics(fight, name):
    told = len(fight.log)
    return fight.say(f"auto {name}").log[told:]


@pytest.mark.parametrize("ace", [{}, {"speed": 40, "tactic": "damage-only"}])
def test_nobody_interrupts_who_would_fail_or_is_damage_only(ace):
    fight = Scripted("forum", villain("Ogre"), hero("Ace", **ace))
    assert not any("interrupt" in line for line in fight.say("Ogre attack Ace", "auto Ace").log)


def test_weakest_goes_for_the_foe_nearest_to_out():
    foes = villain("Big", attack=99), villain("Small", hp=90), villain("Twin", hp=90)
    fight = Scripted("forum", hero("Ace", tactic="weakest"), *foes)
    assert "Ace aims strike at Small" in said_by_tactics(fight, "Ace")


@pytest.mark.parametrize(
    ("ogre", "choice"),
    [
        ({"no_flinch": True, "attack": 80}, "power-through"),
        ({"defense": 20, "attack": 80}, "multitask defend"),
        ({"defense": 0, "speed": 39}, "multitask dodge"),
        ({"attack": 0, "moves": [{"name": "poke", "power": 1}]}, "pull-punch"),
    ],
)
def test_an_interrupted_tactic_weighs_its_choices(ogre, choice):
    fight = Scripted("forum", villain("Ogre", **ogre), hero("Ace", speed=40), hero("Bo"))
    fight.say("Ogre attack Bo", "Ace interrupt", "pass")
    assert said_by_tactics(fight, "Ogre")[0] == f"Ogre chooses to {choice}"


ROSTERS = {
    "typed": (
        {"results": "typed", "speed_ties": "interrupter", "multitask_blocks": "total"},
        [hero("Ace", count=2, moves=[QUAKE]), villain("Imp", count=2, no_flinch=True)],
    ),
    "mapped": (
        {"acts": 4, "attack_cost": 2, "stride": 2, "speeds_hidden": True},
        [
            hero("Ace", count=2, at=[0, 0], speed=20, moves=[QUAKE | {"reach": 3}]),
            villain("Imp", count=2, at=[2, 0], hp=30),
            villain("Scout", at=[6, 0], group="hill", speed=30),
        ],
    ),
    "three sides": (
        {"stats": {"luck": 30}, "crit_chance": "attacker.luck", "pull_punch_cost": 0},
        [
            hero("Ace", count=2, hp=25, speed=20, moves=[QUAKE]),
            villain("Imp", count=3, hp=25),
            {"name": "Crow", "side": "birds", "speed": 15, "stats": {"luck": 60}},
        ],
    ),
}


@pytest.mark.once
@pytest.mark.parametrize("seed", [3, 4])
@pytest.mark.parametrize("roster", ROSTERS)
def test_other_settings_and_rosters_conform(roster, seed):
    rules, fighters = ROSTERS[roster]
    encounter = stymie.Encounter.from_data({"game": "forum", "rules": rules, "fighter": fighters})
    conform(encounter, seed, lines=40, samples=100)


def test_smart_does_not_wait_for_a_foe_that_it_cannot_stop_when_there_is_a_better_target():
    foes = villain("Ogre", no_flinch=True), villain("Imp", speed=50, hp=30)
    fight = Scripted("forum", hero("Ace", speed=40), *foes)
    assert "Ace aims strike at Imp" in said_by_tactics(fight, "Ace")
