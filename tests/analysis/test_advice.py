from dataclasses import replace

import pytest
from parties import PARTY_FIGHTS
from scripted import Scripted, gun, gunner, hero, torg, villain

import stymie

QUICK = {"effort": 0.01}


def sure(name, side, **keys):
    return {"name": name, "side": side, "hp": 1, "attack": 13, "damage": "1"} | keys


def ambush():
    """Keen hits half the time. It has one blow if it is struck first, and otherwise two."""
    return Scripted(
        "d20",
        sure("A", "a", tactic="weakest"),
        sure("Keen", "b", attack=3, hp=2),
        sure("Idle", "b", attack=-9),
    )


def numbers(advice):
    return replace(advice, seconds=0).json()


def test_it_ranks_by_the_chance_of_winning():
    advice = stymie.advise(ambush().referee, **QUICK)
    exact = {"A attack Keen": 0.5, "A attack Idle": 0.25, "A end": 0.125}
    assert [each.line for each in advice.options] == list(exact)
    assert all(each.low < exact[each.line] < each.high for each in advice.options)
    assert [each.usual for each in advice.options].count(True) == 1
    assert (advice.who, advice.too_close) == ("A", False)
    assert "ahead of the next" in advice.best.reason
    assert "Idle out 100%" in advice.options[1].reason
    assert "A attack Keen" in repr(advice)
    assert "<td" in advice._repr_html_()


def test_equal_options_are_too_close_to_call():
    fight = Scripted("d20", sure("A", "a", hp=2), sure("B", "b", attack=3, count=2))
    advice = stymie.advise(fight.referee, **QUICK)
    assert {each.line for each in advice.options if each.close} >= {"A attack B 1", "A attack B 2"}
    assert advice.too_close
    assert advice.verdict.startswith("Too close to call")


def test_a_seed_repeats_it_and_the_fight_is_untouched():
    fight = ambush()
    before = fight.state
    first, again, other = (stymie.advise(fight.referee, seed=n, **QUICK) for n in (1, 1, 2))
    assert numbers(first) == numbers(again)
    assert first.options != other.options
    assert fight.state == before


def shot_at(**keys):
    """Ana has just missed the Thug, and may spend a Possibility."""
    ana = gunner("Ana", skill=8, possibilities=1, spirit=2, wound_limit=0)
    thug = gunner("Thug", "villains", skill=20, damage=30, kind="ordinary") | keys
    return torg(ana, thug).say("Ana attack Thug", "roll 9")


def test_it_advises_in_the_middle_of_an_action():
    fight = shot_at()
    advice = stymie.advise(fight.referee, **QUICK)
    assert [each.line for each in advice.options] == ["Ana possibility", "Ana pass"]
    assert advice.best.low > 0.9


@pytest.mark.once
@pytest.mark.parametrize("name", PARTY_FIGHTS)
def test_every_advised_line_can_be_said(name):
    fight = stymie.play(name, seed=3)
    for _ in range(4):
        advice = stymie.advise(fight, effort=1e-4)
        for each in advice.options:
            fight.say(each.line)
            fight.say("undo")
        fight.say(advice.best.line)
    assert len(fight.lines()) == 4


def test_with_nothing_to_decide_it_says_what_is_awaited():
    fight = Scripted("d20", hero("A"), villain("B"))
    with pytest.raises(stymie.LineError, match="B has nothing to decide"):
        stymie.advise(fight.referee, "B")
    with pytest.raises(stymie.LineError, match="of yours"):
        stymie.advise(fight.referee, seat=fight.seat("B"))
    with pytest.raises(stymie.LimitError, match="Effort"):
        stymie.advise(fight.referee, effort=float("nan"))
    with pytest.raises(stymie.LineError, match=r"(?s)anything to decide.*roll"):
        stymie.advise(fight.say("A attack B").referee)
    with pytest.raises(stymie.LineError, match="over"):
        stymie.advise(fight.say("remove B").referee)


class TestAPlayersAdvice:
    @staticmethod
    def advice(fight):
        return numbers(stymie.advise(fight.referee, seat=fight.seat("Ana"), **QUICK))

    def test_a_closed_foes_sheet_and_tracks_change_nothing(self):
        weak = torg(gunner("Ana"), villain("Boss", kind="ordinary", tactic="random"))
        strong = torg(gunner("Ana"), gunner("Boss", "villains", skill=20, possibilities=5))
        assert self.advice(weak) == self.advice(strong.say("set Boss shock 3"))
        assert "stands in" in self.advice(weak)["assumptions"][0]

    def test_an_open_foes_numbers_are_used(self):
        fight = torg(gunner("Ana"), gunner("Boss", "villains", skill=25, damage=30, strength=30))
        assert self.advice(fight)["options"][0]["win"] > 0.45
        assert self.advice(fight.say("open Boss"))["options"][0]["win"] < 0.3

    def test_a_hidden_fighter_changes_nothing(self):
        lurker = gunner("Lurker", "villains", skill=20, hidden=True)
        alone, watched = (
            torg(gunner("Ana"), villain("Boss")),
            torg(lurker, gunner("Ana"), villain("Boss")),
        )
        assert self.advice(alone) == self.advice(watched)

    def test_nor_does_a_closed_sheet_in_the_middle_of_an_action(self):
        assert self.advice(shot_at()) == self.advice(shot_at(strength=20, dexterity=14))

    def test_nor_does_the_weapon_that_a_closed_foe_attacks_with(self):
        def attacked(**keys):
            fight = torg(gunner("Boss", "villains") | keys, gunner("Ana"))
            return self.advice(fight.say("Boss attack Ana"))

        advice = attacked(weapons=[gun(30, name="cannon")])
        assert {each["line"] for each in advice["options"]} == {"Ana defend", "Ana pass"}
        assert advice == attacked()

    def test_it_is_refused_where_it_would_need_a_closed_foes_dice(self):
        ana = gunner("Ana", possibilities=1, skills={"reality": 9})
        fight = torg(gunner("Boss", "villains", damage=16), ana)
        fight.say("Boss attack Ana", "Ana pass", "roll 11")
        assert fight.offers("Ana") == ["soak"]
        with pytest.raises(stymie.LineError, match="numbers that you may not see"):
            self.advice(fight)


def test_an_interrupt_is_listed_once_though_its_target_can_be_named():
    ace = hero("Ace", speed=40, hp=10, moves=[{"name": "jab", "power": 50}])
    fight = Scripted("forum", villain("Ogre", hp=10), ace).say("Ogre attack Ace")
    options = stymie.advise(fight.referee, **QUICK).options
    assert [(each.usual, "interrupt" in each.line) for each in options] == [
        (True, True),
        (False, False),
    ]
