import pytest
from scripted import gunner, hero, torg, villain

import stymie

CHART = {2: -8, 3: -6, 4: -6, 5: -4, 6: -4, 7: -2, 8: -2, 9: -1, 11: 0, 12: 0, 13: 1, 14: 1}
CHART |= {15: 2, 16: 3, 17: 4, 18: 5, 19: 6, 21: 8, 25: 8, 26: 9, 31: 10, 45: 12, 46: 13, 61: 16}


def searching(line="Ana test find against 10", **keys):
    return torg(hero("Ana", **{"skills": {"find": 12}} | keys), villain("Orc")).say(line)


@pytest.mark.parametrize(("die", "bonus"), CHART.items())
def test_the_bonus_chart(die, bonus):
    assert searching().say(f"total {die}").check[0] == 12 + bonus


@pytest.mark.parametrize(
    ("dn", "outcome"),
    [
        (17, "failure"),
        (13, "failure"),
        (12, "standard"),
        (8, "standard"),
        (7, "good"),
        (3, "good"),
        (2, "outstanding"),
    ],
)
def test_success_levels(dn, outcome):
    assert searching(f"Ana test find against {dn}").say("roll 11").check == (12, outcome)


def test_the_die_explodes_on_both_10_and_20():
    fight = searching().say("roll 10", "roll 20")
    assert fight.state["waiting"][0]["for"] == "roll"
    assert fight.say("roll 5").check[0] == 22


def test_unskilled_uses_the_attribute_and_stops_at_a_20():
    assert searching(skills={}, mind=9).say("roll 10 20").check[0] == 9 + 9


def test_an_attribute_explodes_on_20():
    assert searching("Ana test strength against hard").say("roll 20 1").check == (16, "standard")


def test_some_skills_cannot_be_used_unskilled():
    torg(hero("Ana"), villain("Orc")).refuses("Ana test lockpicking dn 10", "unskilled")


def test_a_first_die_of_1_is_a_mishap_that_nothing_rescues():
    fight = searching("Ana test find vs 10 +up +favored", skills={"find": 22}, possibilities=3)
    assert fight.say("roll 1").check == (12, "mishap")
    for line in ("Ana possibility", "Ana card +3"):
        fight.refuses(line, "mishap")
    fight.refuses("Ana reroll")


def test_a_later_1_is_only_a_1():
    assert searching().say("roll 10 1").check == (12, "standard")


@pytest.mark.parametrize(("faces", "total"), [("3", 15), ("10 2", 17), ("15", 20)])
def test_a_possibility_is_worth_at_least_10_and_only_a_real_10_explodes(faces, total):
    fight = searching(possibilities=2).say("roll 6")
    assert fight.check == (8, "failure")
    fight.say("Ana possibility", f"roll {faces}")
    assert fight.check[0] == total
    assert fight["Ana"]["possibilities"] == 1
    fight.refuses("Ana possibility", "one")


def test_the_disconnected_cannot_spend():
    fight = torg(hero("Ana", possibilities=1), villain("Orc")).say("apply Ana disconnected")
    fight.say("Ana test find against 10", "roll 6").refuses("Ana possibility", "disconnected")


def test_up_adds_a_free_die_with_no_floor_and_joins_a_possibility():
    fight = searching("Ana test find against 10 +up", possibilities=1).say("roll 5 2")
    assert fight.check[0] == 12 - 2
    assert fight.say("Ana possibility", "roll 4").check[0] == 12 + 4


def test_the_unskilled_limit_holds_for_extra_dice():
    fight = searching("Ana test find against 10 +up", skills={}, possibilities=1)
    assert fight.say("roll 2 20", "Ana possibility", "roll 20").check[0] == 8 + 12


def test_a_favored_reroll_stands_and_its_1_is_no_mishap():
    fight = searching(favored=["find"], skills={"find": 20}).say("roll 15")
    assert fight.offers("Ana") == ["reroll"]
    assert fight.say("Ana reroll", "roll 1").check == (10, "standard")


def test_wounds_are_a_penalty_of_at_most_3():
    for wounds, total in [(1, 11), (3, 9), (5, 9)]:
        assert searching(wound_limit=6, start={"wounds": wounds}).say("roll 11").check[0] == total


def test_every_term_has_its_cause():
    fight = torg(gunner("Ana"), villain("Orc")).say("apply Ana stymied", "apply Orc vulnerable")
    fight.say("Ana attack Orc -4 darkness +1", "roll 10 7")
    check = fight.state["check"]
    assert check["dice"] == ["10", "7"]
    assert dict(check["terms"]) == {
        "fire combat": 12,
        "bonus for 17": 4,
        "Stymied": -2,
        "Vulnerable": 2,
        "darkness": -4,
        "situation": 1,
    }
    assert check["against"] == [["dexterity (unskilled)", 8]]


def test_a_test_uses_no_action_and_needs_no_turn_or_fight():
    fight = searching().say("roll 11")
    assert "taunt Orc" in fight.offers("Ana")
    assert fight.say("Orc test dodge against 8", "roll 11").check == (8, "standard")
    fight.say("remove Orc", "Ana test find against 12")
    assert fight.state["winner"] is None
    assert fight.say("roll 11").state["winner"] == "heroes"


class TestDestinyCards:
    def shot(self, *lines, **keys):
        foe = villain("Orc", dexterity=12, strength=10, spirit=20, wound_limit=9, **keys)
        return torg(gunner("Ana"), foe).say("Ana attack Orc", *lines)

    def test_a_card_never_holds_up_play(self):
        fight = self.shot("roll 11")
        assert fight.state["waiting"][0]["for"] == "turn"
        assert fight.state["late"] == {"Ana": ["card", "card possibility", "card bonus-die"]}

    def test_a_bonus_turns_a_miss_into_a_hit_and_the_log_drops_the_miss(self):
        fight = self.shot("roll 7", "Ana card +3")
        assert fight.check == (13, "standard")
        assert fight["Orc"]["shock"] == 2
        assert "Ana's attack against Orc: failure" not in fight.log
        assert "Ana's attack against Orc: failure" in fight.say("undo").log

    def test_dice_thrown_since_are_kept_and_damage_lands_once(self):
        fight = self.shot("roll 18", "roll 4", "Ana card +5")
        assert fight.state["waiting"][0]["for"] == "roll"
        assert fight["Orc"]["wounds"] == 0
        fight.say("roll 3")
        assert (fight["Orc"]["shock"], fight["Orc"]["wounds"]) == (4, 2)

    def test_a_bonus_die(self):
        fight = self.shot("roll 11", "Ana card bonus-die", "roll 6 2")
        assert (fight["Orc"]["shock"], fight["Orc"]["wounds"]) == (4, 2)

    def test_two_possibility_cards_may_join_a_real_one(self):
        fight = searching(possibilities=1).say("roll 2", "Ana possibility", "roll 1")
        fight.say("Ana card possibility", "roll 1", "Ana card possibility", "roll 1")
        assert fight.check[0] == 12 + 10
        assert fight["Ana"]["possibilities"] == 0
        fight.refuses("Ana card possibility", "Drama card")

    def test_it_is_too_late_after_the_next_decision(self):
        self.shot("roll 7", "end").refuses("Ana card +3")

    def test_a_soak_is_offered_again_for_the_new_damage(self):
        fight = self.shot("roll 11", possibilities=1, skills={"reality": 9})
        fight.say("Ana card bonus-die", "roll 3")
        assert fight.state["waiting"][0]["about"] == "2 Shock and 1 Wound about to land"
        assert not [text for text in fight.log if "went by" in text]

    def test_a_note_outlives_the_events_that_a_card_replaces(self):
        fight = self.shot("roll 7", "note so close", "Ana card +3")
        assert "so close" in fight.log
        assert "Ana's attack against Orc: failure" not in fight.log


class TestFavoredAttribute:
    def fight(self, *favored):
        return torg(hero("Ana", favored=list(favored)), gunner("Orc", "villains", damage=40))

    @pytest.mark.parametrize("attribute", ["charisma", "dexterity", "mind", "spirit", "strength"])
    def test_its_test_may_be_rolled_again(self, attribute):
        fight = self.fight(attribute.title()).say(f"Ana test {attribute} against 10", "roll 3")
        assert fight.say("Ana reroll", "roll 15").check == (10, "standard")

    @pytest.mark.parametrize("tested", ["dodge", "mind"])
    def test_it_serves_neither_its_skills_nor_another_attribute(self, tested):
        fight = self.fight("dexterity").say(f"Ana test {tested} against 10", "roll 3")
        assert "reroll" not in fight.offers("Ana")

    @pytest.mark.parametrize("attribute", ["strength", "spirit"])
    def test_it_serves_a_test_against_defeat(self, attribute):
        fight = self.fight(attribute).say("end", "Orc attack Ana", "roll 11", "roll 3")
        assert fight.offers("Ana") == ["reroll"]

    def test_odds_count_it(self):
        odds = self.fight("mind").odds("Ana test mind against 10", react=True)
        assert odds.outcomes == pytest.approx(stymie.quick_odds(8, 10, "favored").outcomes)
