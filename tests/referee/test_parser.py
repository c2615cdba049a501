import contextlib

import pytest
from hypothesis import given, strategies as st
from scripted import gun, gunner, hero, torg, villain

import stymie

SOAKER = {"possibilities": 1, "skills": {"reality": 10}}


def crowd():
    return torg(
        gunner("Inés Vega"), hero("Ingrid"), villain("Thug", count=11), villain("Captain Rook")
    )


def target_of(fight, line):
    return fight.say(line, "roll 2").state["check"]["whom"]


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("  INES   vega TAUNT thug 1  # go", "Thug 1"),
        ("Ine taunt th 10", "Thug 10"),
        ("vega: taunt thug2", "Thug 2"),
        ("taunt rook", "Captain Rook"),
        ("Inés attack cap with G", "Captain Rook"),
    ],
)
def test_names_can_be_shortened_in_any_case(line, target):
    assert target_of(crowd(), line) == target


@pytest.mark.parametrize(
    ("line", "error", "naming"),
    [
        ("In taunt Rook", stymie.AmbiguousLineError, "Inés Vega or Ingrid"),
        ("Ines taunt Thug", stymie.AmbiguousLineError, "Thug 1, Thug 2"),
        ("Ines taunt Roook", stymie.MalformedLineError, "Captain Rook"),
        ("Ines tuant Rook", stymie.MalformedLineError, "Did you mean taunt?"),
        ("Ines inflict stimied", stymie.MalformedLineError, "inflict stymied"),
        ("Ines attack Rook with axe", stymie.MalformedLineError, "gun"),
        ("Ines attack Rook +2 damge", stymie.MalformedLineError, "+2 damage"),
        ("Ines taunt Rook +2bd", stymie.MalformedLineError, "+N up"),
        ("Ines taunt", stymie.MalformedLineError, "Name the fighter"),
        ("Ines taunt Rook, Rook", stymie.MalformedLineError, "twice"),
        ("Ines aim at Rook", stymie.MalformedLineError, "does not belong"),
        ("Ines taunt Rook and aim", stymie.MalformedLineError, "aim cannot be joined"),
        ("Ines taunt Rook +99999999", stymie.MalformedLineError, "limit"),
        ("undoo", stymie.MalformedLineError, "Did you mean undo?"),
        ("x" * 2000, stymie.MalformedLineError, "1,000"),
        ("Ingrid taunt Rook", stymie.IllegalLineError, "not their turn"),
        ("Ines taunt Ingrid", stymie.IllegalLineError, "same side"),
        ("Ines soak", stymie.IllegalLineError, "When damage is about to land"),
        ("Ines pass", stymie.IllegalLineError, "end"),
        ("roll 5", stymie.IllegalLineError, "No roll is awaited"),
        ("set Ines shok 2", stymie.MalformedLineError, "shock"),
        ("set Ines shock -2", stymie.IllegalLineError, "below 0"),
        ("apply Ines dizzy", stymie.MalformedLineError, "stymied"),
    ],
)
def test_a_refusal_names_the_cause_what_is_awaited_and_the_options(line, error, naming):
    with pytest.raises(error) as refusal:
        crowd().say(line)
    cause, awaited, options = str(refusal.value).splitlines()
    assert naming in cause
    assert awaited == "Waiting for Inés Vega to take a turn."
    assert "taunt" in options


def test_names_may_hold_the_languages_own_words():
    pair = {"name": "hook and line", "skill": "melee_weapons", "damage": "+1"}
    fight = torg(hero("Set", weapons=[pair, gun()]), villain("Trick and Treat"), villain("Roll"))
    assert target_of(fight, "Set attack Trick and Treat with hook and line") == "Trick and Treat"
    assert target_of(fight.say("set Set shock 1", "end"), "Trick and Treat trick Set") == "Set"
    assert target_of(fight.say("end"), "Roll taunt Set") == "Set"


def test_a_weapon_is_named_only_when_there_is_a_choice():
    torg(hero("Ana", weapons=[gun(), gun(name="rifle")]), villain("Orc")).refuses(
        "Ana attack Orc", '"with gun" or "with rifle"'
    )


class TestDice:
    def pending(self):
        return torg(gunner("Ana"), villain("Orc")).say("Ana attack Orc")

    @pytest.mark.parametrize(
        "lines",
        [
            ["roll 10 7 3"],
            ["roll 10,7", "roll 03"],
            ["roll 10", "roll 7, 3"],
            ["total 17", "total 3"],
        ],
    )
    def test_faces_come_on_one_line_or_several_or_as_totals(self, lines):
        assert "Ana's damage against Orc: 16" in self.pending().say(*lines).log

    @pytest.mark.parametrize(
        ("line", "naming"),
        [
            ("roll 21", "no face"),
            ("roll 0", "no face"),
            ("roll x", "no face"),
            ("roll 2 5", "too many"),
            ("roll 17 7", "d6"),
            ("total 10", "cannot come to"),
            ("total", "Give"),
        ],
    )
    def test_impossible_dice_are_refused(self, line, naming):
        self.pending().refuses(line, naming)

    def test_the_program_rolls_when_asked_to(self):
        assert self.pending().say("roll").state["check"]["who"] == "Ana"

    def test_each_side_can_roll_its_own_way(self):
        fight = torg(villain("Orc", dexterity=0), hero("Ana", dexterity=99)).say(
            "dice auto villains"
        )
        assert fight.say("Orc attack Ana", "pass").state["check"]["who"] == "Orc"
        assert fight.say("end round", "end", "Ana attack Orc").state["waiting"][0]["for"] == "roll"


class TestPrompts:
    def hit(self):
        fight = torg(gunner("Ana", possibilities=1), villain("Orc", **SOAKER))
        return fight.say("Ana attack Orc", "roll 11")

    def test_a_line_that_fits_later_declines_prompts_and_a_missed_soak_is_logged(self):
        fight = self.hit().say("end")
        assert (fight.state["turn"], fight["Orc"]["wounds"]) == ("Orc", 1)
        assert "Orc's chance to soak went by" in fight.log

    def test_a_line_that_never_fits_declines_nothing(self):
        assert self.hit().refuses("Ana taunt Orc", "used their action").asked == ["Ana"]

    def test_pass_declines_all_and_skip_or_a_name_declines_one(self):
        assert self.hit().say("Ana pass").offers("Orc") == ["soak"]
        assert self.hit().say("skip").offers("Orc") == ["soak"]
        assert self.hit().say("pass", "pass").state["waiting"][0]["for"] == "turn"
        assert "Orc does not soak" in self.hit().say("Orc pass").log

    @pytest.mark.parametrize("line", ["set Orc shock 1", "why Orc soak", "note hm", "join Orc"])
    def test_the_gms_other_lines_decline_nothing(self, line):
        assert "possibility" in self.hit().say(line).offers("Ana")

    def test_the_caller_can_be_asked_before_a_soak_goes_by(self):
        fight, asked = self.hit(), []
        fight.referee.say("end", confirm=lambda chances: asked.extend(chances))
        assert asked == ["Orc may soak: 2 Shock and 1 Wound about to land"]
        assert fight.asked == ["Ana"]

    @pytest.mark.parametrize(
        ("question", "answer"),
        [
            ("Ana possibility", "open now"),
            ("Orc defend", "cannot"),
            ("Ana taunt", "under way"),
            ("Orc soak", "about to land"),
        ],
    )
    def test_why(self, question, answer):
        assert answer in self.hit().say(f"why {question}").reply.answer

    def test_why_looks_back_at_a_window_that_never_opened(self):
        fight = torg(gunner("Ana"), villain("Orc")).say("Ana attack Orc", "roll 11", "why Orc soak")
        assert fight.reply.answer == "Orc cannot soak: they have no possibilities left."


def test_auto_plays_the_named_and_stops_for_anyone_else():
    fight = torg(villain("Thug", count=3), hero("Ana", strength=99)).say("auto thug")
    assert fight.offers("Ana") == ["defend"]
    fight.say("Ana defend", "roll 2")
    assert (fight.state["turn"], fight.state["round"]) == ("Ana", 1)
    assert fight.say("end").state["turn"] == "Thug 1"


def test_tactics_can_play_a_whole_fight_or_be_called_off():
    fight = torg(gunner("Ana"), villain("Orc", kind="ordinary")).say(
        "auto Orc always", "auto Orc off"
    )
    assert fight.say("end").state["turn"] == "Orc"
    assert fight.say("auto always").state["winner"]


WORDS = """
Ana Orc attack taunt all-out and with gun , + - +2 -1 bd +up roll total 10 20 1 0 end step pass set
shock apply stymied until of join { } order before card call test find against why auto dice é ²
"""


@given(
    st.lists(
        st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join) | st.text(), max_size=12
    )
)
def test_any_line_is_taken_or_refused_with_nothing_changed(lines):
    fight = torg(gunner("Ana"), villain("Orc"))
    for line in lines:
        before = fight.state
        with contextlib.suppress(stymie.LineError):
            before = fight.say(line).state
        assert fight.state == before
