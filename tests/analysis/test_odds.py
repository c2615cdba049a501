import pytest
from scripted import gunner, hero, torg, villain

import stymie


def fight():
    orc = villain("Orc", kind="threat", dexterity=12, possibilities=1, skills={"reality": 30})
    return torg(gunner("Ana"), gunner("Bo"), orc)


def test_nobody_reacts_unless_asked():
    def wounds(**options):
        return fight().odds("Ana attack Orc", **options).after["Orc"].mean["wounds"]

    assert wounds() > 0.55
    assert wounds(assume=["Orc soak"]) == pytest.approx(wounds() / 20)
    assert wounds(react=True) == pytest.approx(wounds() / 20)


def test_a_later_turn_this_round_can_be_asked_about_and_the_report_says_so():
    odds = fight().odds("Bo attack Orc")
    assert odds.success == pytest.approx(0.55)
    assert "before Bo" in odds.assumptions[0]


def test_an_illegal_line_is_refused():
    with pytest.raises(stymie.IllegalLineError, match="not their turn"):
        fight().say("end").odds("Ana attack Orc")


def test_a_line_with_no_check():
    odds = fight().odds("Ana aim")
    assert (odds.outcomes, odds.after["Ana"].conditions) == ({"no-check": 1.0}, {"aiming": 1.0})
    assert odds.affected == ["Ana"]


def test_an_override_made_in_the_middle_of_the_action_counts():
    pending = fight().say("Ana attack Orc", "pass", "apply Orc vulnerable")
    assert pending.odds("roll").success == pytest.approx(0.7)


def test_options_come_with_their_chances():
    chances = {each.line: each.chance for each in stymie.options(fight().referee)}
    assert chances["attack Orc with gun"] == pytest.approx(0.55, abs=1e-4)
    assert chances["aim"] is None


def test_odds_do_not_show_the_dice_to_come():
    encounter = torg(hero("Ana"), villain("Orc")).encounter
    results = []
    for seed in range(3):
        referee = stymie.play(encounter, seed=seed)
        referee.say("Ana taunt Orc")
        results.append(stymie.odds(referee, "Orc pass").outcomes)
    assert results[0] == results[1] == results[2]
    assert len(results[0]) == 5
