"""A player's requests tell them nothing secret, and change nothing behind the table's back."""

import json

import pytest
from scripted import Scripted, gunner, hero, torg, villain

import stymie
from stymie.referee.language.completions import guide

SOAKER = hero("Ana", possibilities=1, skills={"reality": 10})
SNIPER = villain("Sniper", hidden=True)


def refusal(referee, line, seat):
    with pytest.raises(stymie.LineError) as error:
        referee.say(line, seat)
    return str(error.value)


def told(fight, seat):
    return [entry["text"] for entry in fight.referee.log(seat)]


def about_to_be_shot(seed):
    data = {"game": "torg", "rules": {"order": "listed"}}
    data["fighter"] = [gunner("Orc", "villains", skill=8), SOAKER]
    referee = stymie.play(stymie.Encounter.from_data(data), seed=seed)
    referee.say("Orc attack Ana")
    return referee


@pytest.mark.parametrize("line", ["Ana soak please", "Ana soak", "Ana end", "Ana taunt Orc"])
def test_a_refusal_does_not_foretell_the_dice(line):
    refusals, hurt = set(), set()
    for seed in range(12):
        referee = about_to_be_shot(seed)
        refusals.add(refusal(referee, line, stymie.player(referee, "Ana")))
        referee.say("Ana pass")
        hurt.add("soak" in referee.state()["waiting"][0]["options"])
    assert (len(refusals), hurt) == (1, {True, False})


def test_a_face_too_many_does_not_give_away_a_defense():
    """With a defense of 12, the 99 would be a die of damage after 12, and one too many after 11."""
    for face in (11, 12):
        fight = Scripted("d20", hero("Ana", attack=0), villain("Orc", defense=12))
        fight.say("attack Orc", f"roll {face} 99", seat=fight.seat("Ana"))
        assert fight.check[0] == face, "the first face stands, so the guess cannot be tried again"
        assert '"roll 99" is dropped' in str(fight.reply)


def test_a_players_tactic_cannot_see_a_hidden_foe_and_the_gms_can():
    def target(by_player):
        sniper = SNIPER | {"dexterity": 1, "strength": 1, "spirit": 1}
        fight = torg(gunner("Ana"), villain("Orc", dexterity=13, strength=14), sniper)
        fight.say("auto", seat=fight.seat("Ana") if by_player else None).say("pass")
        return {entry["whom"] for entry in fight.referee.log() if entry["kind"] == "check"}

    assert (target(by_player=True), "Sniper" in target(by_player=False)) == ({"Orc"}, True)


def test_a_players_tactic_does_not_know_how_near_a_miss_was():
    def spends_karma(defense, by_player):
        ana = hero("Ana", karma=1, heroic=True)
        fight = Scripted(
            "d616", ana, hero("Bo", melee=3), villain("Orc", melee=defense - 10, health=12)
        )
        fight.say("Ana attack Orc", "roll 2 4 4")
        fight.say("auto Ana", seat=fight.seat("Ana") if by_player else None)
        return fight["Ana"]["karma"] == 0

    assert [spends_karma(defense, by_player=False) for defense in (11, 19)] == [True, False]
    assert [spends_karma(defense, by_player=True) for defense in (11, 19)] == [True, True]


def test_a_players_tactic_keeps_to_the_priorities_that_name_nobody_hidden():
    bo = hero("Bo", priorities=["focus Sniper", "interpose"])
    fight = Scripted("d616", villain("Orc"), hero("Ana"), bo, SNIPER)
    fight.say("auto Bo always", seat=fight.seat("Bo")).say("Orc attack Ana")
    assert any("interpose" in line and "declined" not in line for line in fight.log)


def test_help_lacks_a_condition_that_only_someone_hidden_can_apply():
    data = {
        "game": "torg",
        "fighter": [hero("Ana"), villain("Orc"), SNIPER | {"powers": ["Hex"]}],
        "power": [{"name": "Hex", "effects": [{"apply": "hexed"}]}],
        "condition": [{"name": "hexed"}],
    }
    referee = stymie.play(stymie.Encounter.from_data(data), seed=0)
    seat = stymie.player(referee, "Ana")
    assert "hexed" in json.dumps(guide(referee.working_copy()))
    assert "hex" not in json.dumps(guide(referee.working_copy(seat))).lower()


@pytest.mark.parametrize("count", [1, 2])
def test_players_get_the_games_name_for_a_title(count):
    fighters = [hero("Ana"), villain("Orc"), SNIPER | {"count": count}]
    data = {"game": "torg", "title": "The Sniper's last word", "fighter": fighters}
    referee = stymie.play(stymie.Encounter.from_data(data), seed=0)
    assert referee.state(stymie.player(referee, "Ana"))["title"] == "Torg Eternity"
    assert "Sniper" not in "".join(stymie.write_post(referee))


def test_a_guessed_name_in_a_players_modifier_comes_back_unchanged():
    def log(*more):
        fight = torg(hero("Ana"), villain("Orc"), *more)
        fight.say("taunt Orc +1 Sniper", seat=(ana := fight.seat("Ana")))
        return fight.say("roll 11").referee.log(ana)

    assert log(SNIPER) == log()
    assert ["Sniper", 1] in next(entry["terms"] for entry in log(SNIPER) if "terms" in entry)


def test_a_player_changes_the_dice_only_with_the_gms_approval():
    fight = torg(hero("Ana"), villain("Orc")).say("dice auto")
    fight.say("dice manual", seat=fight.seat("Ana"))
    assert fight["Ana"]["dice"] == "auto"
    assert fight.say("Ana end", "approve")["Ana"]["dice"] == "manual"
    assert fight["Orc"]["dice"] == "auto"


def test_a_players_modifier_against_a_closed_foe_is_in_everyones_log():
    fight = torg(gunner("Ana"), hero("Bo"), villain("Orc"))
    fight.say("attack Orc +100 damage", seat=fight.seat("Ana")).say("roll 15")
    for seat in (None, fight.seat("Ana"), fight.seat("Bo"), fight.seat()):
        assert "Ana adds +100 damage to attack" in told(fight, seat)


def test_a_players_own_ap_are_shown_and_a_closed_foes_are_not():
    maul = {"gifts": {"strength": 3}}
    maul |= {"weapons": [{"name": "maul", "ap": 3, "roll": "strength", "damage": 3}]}
    fight = Scripted("soltherra", hero("Ana", **maul), villain("Orc", **maul))
    fight.say("Ana attack Orc", "end", "Orc attack Ana")
    ana = fight.seat("Ana")
    assert fight.referee.state(ana)["scene"] == (
        "Ana's maul attack at Orc needs 2 AP and Orc's maul attack at Ana needs ? AP"
    )
    assert not [text for text in told(fight, ana) if text.startswith("Ana") and "?" in text]


def test_a_move_that_only_a_closed_sheet_forbids_is_put_to_the_gm():
    fight = torg(hero("Ana"), villain("Orc", immune=["taunt"]))
    fight.refuses("taunt Orc", "immune").say("taunt Orc", seat=(ana := fight.seat("Ana")))
    assert [held["line"] for held in fight.state["held"]] == ["Ana taunt Orc"]
    assert "immune" not in json.dumps(fight.referee.views([ana]))


def test_a_reaction_on_behalf_of_a_closed_foe_is_listed_with_no_chance():
    fight = Scripted("d616", hero("Ana"), hero("Bo"), villain("Orc")).say("attack Orc")
    bo = fight.seat("Bo")
    listed = {option.line: option.chance for option in stymie.options(fight.referee, seat=bo)}
    assert listed["interpose"] is None
    with pytest.raises(stymie.LineError, match="not open"):
        fight.odds("Bo interpose", seat=bo)


def test_players_are_not_told_why_a_closed_foe_does_not_soak():
    fight = torg(gunner("Ana"), villain("Orc", possibilities=1)).say("attack Orc", "roll 11")
    assert "Orc cannot soak without the reality skill" in told(fight, None)
    assert not [text for text in told(fight, fight.seat("Ana")) if "soak" in text]


def test_initiative_has_no_odds():
    referee = stymie.play("d616:zeppelin-heist", dice="manual")
    with pytest.raises(stymie.LineError, match="not a check"):
        stymie.odds(referee, "roll")
