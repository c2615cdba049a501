"""What a player may see."""

import json
import random

import pytest
from scripted import Scripted, gunner, hero, torg, villain

import stymie
from stymie.conformance import random_lines
from stymie.files.bundled import bundled
from stymie.games import NAMES
from stymie.referee.language.completions import guide

LURKER = villain("Lurker", hidden=True)


def seen(fight, seat):
    return fight.referee.views([seat])[0] | {"question": None, "log": fight.referee.log(seat)}


@pytest.mark.parametrize("order", ["listed", "typed"])
def test_a_hidden_foes_turn_looks_like_the_same_fight_without_it(order):
    plain = torg(hero("Ana"), villain("Orc"), order=order)
    lurking = torg(hero("Ana"), LURKER, villain("Orc"), order=order)
    for fight in (plain, lurking):
        fight.say(*["drama heroes"] * (order == "typed"), "end")
    ana = plain.seat("Ana")
    assert "Lurker" in lurking.asked
    assert seen(lurking, ana) == seen(plain, ana)
    before = lurking.referee.views([ana])
    assert lurking.say("Lurker end").referee.views([ana]) == before


def test_a_line_said_during_a_hidden_turn_is_checked_and_then_waits():
    fight = torg(villain("Orc"), LURKER, hero("Ana")).say("end")
    ana = fight.seat("Ana")
    question = fight.referee.state(ana)["question"]
    fight.refuses("taunt Ana", "same side", seat=ana).say("aim", seat=ana, question=question)
    assert fight.refuses("recover", "waiting", seat=ana)["Ana"]["conditions"] == []
    assert fight.say("Lurker end")["Ana"]["conditions"] == ["aiming"]


def test_a_hidden_name_is_not_suggested_or_told_from_any_other_word():
    def refusal(fight, line):
        with pytest.raises(stymie.LineError) as error:
            fight.say(line, seat=fight.seat("Ana"))
        return str(error.value)

    plain, lurking = torg(hero("Ana"), villain("Orc")), torg(hero("Ana"), villain("Orc"), LURKER)
    for line in (
        "taunt Lurker",
        "taunt Lurkr",
        "taunt",
        "Lurker aim",
        "Lurke",
        "Ana if Lurker is attacked, soak",
    ):
        assert refusal(lurking, line) == refusal(plain, line)


def test_a_guess_at_a_hidden_name_is_not_confirmed_by_masking_it():
    fight = torg(hero("Ana"), villain("Orc"), LURKER)
    ana = fight.seat("Ana")
    fight.say("note Lurker?", seat=ana).say("note Lurker sneezes")
    assert [entry["text"] for entry in seen(fight, ana)["log"][-2:]] == [
        "Ana: Lurker?",
        "Someone unseen sneezes",
    ]


def test_lines_that_a_player_cannot_see_do_not_push_others_out_of_their_log():
    fight = torg(hero("Ana"), villain("Orc"), LURKER).say(*(f"note {n}" for n in range(50)))
    [before] = fight.referee.views([ana := fight.seat("Ana")])
    fight.say(*(f"set Lurker possibilities {n}" for n in range(70)))
    assert fight.referee.views([ana]) == [before]
    assert (before["log"][-1]["text"], before["earlier"]) == ("49", True)


def corridor(*more):
    ana, orc = hero("Ana", at=[0, 0]), villain("Orc", at=[8, 0])
    return Scripted("d616", ana, *more, orc)


def test_a_hidden_fighters_space_shows_in_no_option_reason_or_refusal():
    plain, lurking = corridor(), corridor(LURKER | {"at": [2, 0]})
    ana = plain.seat("Ana")
    assert "ram Orc" in plain.offers("Ana")
    assert "ram Orc" not in lurking.offers("Ana")
    assert seen(lurking, ana) == seen(plain, ana)
    for line in ("why move 2,0", "why ram Orc"):
        assert "is open" in lurking.say(line, seat=ana).reply.answer
    lurking.refuses("move 30,0", "move", seat=ana)


@pytest.mark.parametrize("in_hidden_turn", [False, True])
def test_a_move_that_only_someone_hidden_blocks_is_put_to_the_gm(in_hidden_turn):
    fight = corridor(LURKER | {"at": [2, 0]})
    if in_hidden_turn:
        fight.say("order Lurker last", "Ana end", "Orc end")
    fight.say("move 2,0", seat=(ana := fight.seat("Ana")))
    if in_hidden_turn:
        fight.say("Lurker end")
    shown = seen(fight, ana)
    assert [held["line"] for held in shown["held"]] == ["Ana move 2,0"]
    assert "taken" not in json.dumps(shown)
    assert "cannot see what stops" in fight.log[-1]
    fight.refuses("approve", "taken").say("place Lurker 2,1", "approve")
    assert fight["Ana"]["at"] == [2, 0]


def test_a_player_can_still_escape_a_hidden_foes_hold():
    fight = Scripted("d616", LURKER | {"melee": 5}, hero("Ana"), villain("Orc"))
    fight.say("Lurker grab Ana", "roll 6 6 6", "Lurker end")
    offered = seen(fight, fight.seat("Ana"))["waiting"][0]["options"]
    assert [line for line in offered if line.startswith("escape")]


def test_a_prompt_says_what_is_under_way_unless_it_comes_from_hiding():
    fight = torg(villain("Orc"), LURKER, hero("Ana")).say("Orc taunt Ana +3 secret weakness")
    ana = fight.seat("Ana")
    assert seen(fight, ana)["under_way"] == {"who": "Orc", "verb": "taunt", "targets": ["Ana"]}
    assert seen(fight.say("roll 1", "end", "Lurker taunt Ana"), ana)["under_way"] is None


def test_a_players_help_has_none_of_the_gms_lines():
    fight = torg(hero("Ana"), villain("Orc"))
    told = guide(fight.referee.working_copy(fight.seat("Ana")))
    assert {"roll FACES", "NAME pass", "note TEXT"} <= set(told["general"])
    assert not {"undo", "hide NAME", "end round"} & {*told["general"], *told["lines"]}


def test_an_attack_from_hiding_is_felt_but_not_named():
    fight = torg(LURKER, hero("Ana")).say("Lurker attack Ana")
    view = seen(fight, fight.seat("Ana"))
    assert view["waiting"][0]["about"] == "Someone unseen is about to roll"
    log = seen(fight.say("roll 11"), fight.seat("Ana"))["log"]
    assert "Someone unseen's attack against Ana: standard" in [entry["text"] for entry in log]


def test_a_foes_numbers_and_the_odds_against_it_are_secret_until_opened():
    orc = villain("Orc", dexterity=4321, strength=5432, spirit=6543, possibilities=7654)
    fight = torg(gunner("Ana", skill=4330, damage=5440), orc)
    ana = fight.seat("Ana")

    def chance():
        return next(
            each.chance for each in stymie.options(fight.referee, seat=ana) if "gun" in each.line
        )

    assert chance() is None
    with pytest.raises(stymie.LineError, match="not open"):
        fight.odds("attack Orc", seat=ana)
    fight.say(
        "Ana attack Orc", "roll 4", "end", "Orc attack Ana", "roll 1", "set Orc shock 3210", "end"
    )
    shown = json.dumps([seen(fight, ana), stymie.write_post(fight.referee)])
    assert "4330" in shown
    assert not [
        secret for secret in ("4321", "5432", "6543", "7654", "3210", "4311") if secret in shown
    ]
    fight.say("open Orc")
    assert chance() == pytest.approx(0.95, abs=1e-4)
    assert fight.odds("attack Orc", seat=ana).success == pytest.approx(0.95)
    assert seen(fight, ana)["fighters"]["Orc"]["possibilities"] == 7654


def test_a_player_gets_the_odds_of_their_own_soak_but_not_of_a_foes_roll():
    fight = torg(villain("Orc"), hero("Ana", possibilities=1, skills={"reality": 10}))
    ana = fight.say("Orc attack Ana").seat("Ana")
    with pytest.raises(stymie.LineError, match="not open"):
        fight.odds("Ana defend", seat=ana)
    odds = fight.say("roll 11").odds("soak", seat=ana)
    assert (odds.success, list(odds.after)) == (pytest.approx(0.55), [])


def test_a_player_is_not_told_of_foes_powers():
    referee = stymie.play("d616:zeppelin-heist", dice="manual")
    fighters = referee.encounter.fighters
    own, theirs = (
        {name.lower() for each in fighters if each.side == side for name in each.powers}
        for side in ("heroes", "villains")
    )
    told = set(guide(referee.working_copy(stymie.player(referee, fighters[0].name)))["verbs"])
    assert theirs - own
    assert told & (own | theirs) == own


@pytest.mark.parametrize("game", NAMES)
def test_under_random_play_no_hidden_name_or_seed_reaches_a_player(game):
    data = stymie.load(next(iter(bundled(game).values()))).data()
    data["fighter"][-1] |= {"name": "Zanzibar", "hidden": True}
    referee = stymie.play(stymie.Encounter.from_data(data), seed=987654321)
    seat = stymie.player(referee, data["fighter"][0]["name"])
    for line in random_lines(referee, random.Random(3), 40):
        referee.say(line)
        options = [vars(each) for each in stymie.options(referee, seat=seat, most_targets=0)]
        shown = json.dumps([referee.views([seat]), options, stymie.write_post(referee)])
        assert "Zanzibar" not in shown
        assert "987654321" not in shown
