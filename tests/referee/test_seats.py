"""What a player may say."""

import pytest
from scripted import Scripted, gunner, hero, torg, villain

import stymie
from stymie.referee.session.replay import ActionReplay

SOAKER = {"possibilities": 1, "skills": {"reality": 10}}


def party():
    ana = gunner("Ana", possibilities=1, skills={"taunt": 20, "reality": 9})
    fight = torg(
        ana,
        hero("Bo", **SOAKER),
        villain("Orc", kind="ordinary", strength=13, **SOAKER),
        villain("Imp"),
    )
    return fight, fight.seat("Ana"), fight.seat("Bo")


@pytest.mark.parametrize(
    "line",
    [
        "set Ana shock 0",
        "undo",
        "remove Orc",
        "end round",
        "new act",
        "join Ana",
        "open Orc",
        "approve",
        "veto",
        "Bo aim",
        "Bo always soak",
        "dice auto Orc",
        "auto Orc",
        "why Orc soak",
        "GM end",
    ],
)
def test_a_player_has_only_their_own_fighters_authority(line):
    fight, ana, _ = party()
    fight.say("note a line to undo").refuses(line, seat=ana)


def test_a_player_declines_and_rolls_nothing_for_others():
    fight, ana, bo = party()
    fight.say("attack Orc", seat=ana).refuses("roll 11", seat=ana)
    assert fight.say("pass", seat=ana).asked == ["Orc"]
    fight.say("Orc pass").refuses("roll 11", "of yours", seat=bo).say("roll 18 5", seat=ana)
    assert fight.refuses("end", seat=ana).offers("Orc") == ["soak"]


def test_two_players_answer_one_window_at_once_and_a_late_answer_is_refused():
    fight, ana, bo = party()
    fight.say("order Orc first", "end round", "Orc attack Ana, Bo")
    window = fight.state["question"]
    fight.say("Bo defend", seat=bo, question=window).say("pass", seat=ana, question=window)
    with pytest.raises(stymie.StaleLineError, match="Bo"):
        fight.say("Ana defend", seat=ana, question=window)


def test_a_question_is_not_mistaken_for_its_like_in_another_turn_or_history():
    fight, ana, _ = party()
    first_turn = fight.state["question"]
    fight.say("end round").refuses("aim", "closed", seat=ana, question=first_turn)
    at_orc = fight.say("Ana attack Orc", "pass").state["question"]
    fight.say("undo", "undo", "Ana attack Imp", "pass").refuses(
        "roll 5", "closed", seat=ana, question=at_orc
    )


def test_a_line_sent_twice_applies_once():
    fight, *_ = party()
    assert fight.say("end", "end", key="a").state["turn"] == "Bo"
    assert fight.say("end", key="b").say("undo", "undo", key="c").state["turn"] == "Bo"


def test_a_players_call_waits_for_the_gm():
    fight, ana, _ = party()
    fight.say("Ana taunt Orc", "roll 11", "Ana inflict stymied", "Ana inflict stymied")
    assert not fight.say("call take-out", seat=ana)["Orc"]["out"]
    assert fight.say("veto too soon").state["held"] == []
    fight.say("call take-out", seat=ana)
    assert fight.say("approve")["Orc"]["out"]
    assert fight.say("undo", "Ana call lose-turn").state["held"] == []


class TestStandingOrders:
    def attacked(self, *orders):
        fight, *_ = party()
        return fight.say(*orders, "order Orc first", "end round", "Orc attack Bo")

    def test_never_and_always_keep_play_moving(self):
        fight = self.attacked("Bo never defend", "Bo always soak", "Orc never possibility")
        assert fight.state["waiting"][0]["for"] == "roll"
        assert fight.say("roll 11").state["waiting"][0]["about"] == "d20 for soak"

    def test_ask_takes_an_order_back(self):
        assert self.attacked("Bo never defend", "Bo ask defend").offers("Bo") == ["defend"]

    def test_the_gms_next_line_does_not_skip_an_order(self):
        self.attacked("Bo always soak").say("roll 11").refuses("end", "roll")

    def test_an_if_is_used_once_and_only_on_its_occasion(self):
        fight = self.attacked("Bo if attacked, defend", "Ana if Ana is attacked then defend")
        assert (fight["Bo"]["conditions"], fight["Bo"]["orders"]) == (["defending"], [])
        assert fight["Ana"]["orders"] == ["if Ana is attacked, defend"]

    @pytest.mark.parametrize(
        "line", ["Bo always aim", "Bo if hungry, soak", "always soak", "Bo always soak hard"]
    )
    def test_a_bad_order_is_refused(self, line):
        party()[0].refuses(line)

    def test_people_can_be_asked_only_about_their_allies(self):
        def asked(*orders):
            fight = torg(hero("Ana"), villain("Orc"), {"name": "Wolf", "side": "wolves"})
            fight.referee.allies_only = True
            return fight.say(*orders, "Ana wait", "end", "Orc attack Wolf").asked

        assert asked() == ["Wolf"]
        assert asked("Ana ask interrupt") == ["Ana"]

    @pytest.mark.parametrize(
        ("power", "lines"),
        [
            ("vise", "Keel grab Grapnel; roll 6 6 6"),
            ("tailwind", "end; Tern shoot Grapnel"),
            ("recalculate", "end; end; Sextant shoot Grapnel; roll 2 2 2"),
            ("overwatch", "end; end; end; Grapnel move 2,1"),
            ("follow through", "end; end; end; Grapnel attack Keel; roll 6 M 6"),
        ],
    )
    def test_they_are_still_asked_about_their_own_powers(self, power, lines):
        heist = stymie.load("d616:zeppelin-heist").with_rules(order="listed")
        referee = stymie.play(heist, dice="manual")
        referee.allies_only = True
        referee.run(f"place Grapnel 1,1; {lines}".replace(";", "\n"))
        offered = []
        while (waits := referee.state()["waiting"])[0]["optional"]:
            offered += [line for wait in waits for line in wait["options"]]
            referee.say("skip")
        assert any(line.startswith(power) for line in offered)

    def test_whatever_is_declined_for_someone_is_in_the_log(self):
        fight = torg(hero("Ana"), villain("Orc"), {"name": "Wolf", "side": "wolves"})
        fight.referee.allies_only = True
        fight.say("Wolf never defend", "Ana wait", "end", "Orc attack Wolf")
        assert [entry["text"] for entry in fight.referee.log() if entry["kind"] == "declined"] == [
            "The chance to interrupt is declined for Ana by standing orders",
            "The chance to defend is declined for Wolf by standing orders",
        ]

    def test_a_crowd_passes_without_the_action_being_run_again_for_each(self, monkeypatch):
        def runs_of_an_attack(crowd):
            fight = Scripted("d616", hero("Ana"), hero("Guard", count=crowd), villain("Orc"))
            fight.referee.allies_only = True
            runs.clear()
            fight.say("Ana attack Orc")
            return len(runs)

        runs, run = [], ActionReplay.run
        monkeypatch.setattr(ActionReplay, "run", lambda *args: runs.append(run(*args)))
        assert runs_of_an_attack(30) == runs_of_an_attack(2)


class TestEarlyLines:
    def posted(self, *lines):
        fight, ana, _ = party()
        return fight.say(*lines, seat=ana, patient=True)

    def test_they_wait_while_others_are_asked(self):
        fight = self.posted("attack Orc", "roll 18 5", "end")
        assert (fight.asked, len(fight.state["held"])) == (["Orc"], 3)
        assert fight.say("Orc pass").offers("Orc") == ["soak"]
        assert (fight.say("Orc pass").state["turn"], fight["Orc"]["out"]) == ("Bo", True)

    def test_one_that_no_longer_fits_is_dropped_with_its_reason(self):
        fight = self.posted("attack Orc", "roll 2 5", "end").say("Orc pass")
        assert fight.state["turn"] == "Bo"
        assert '"roll 5" is dropped. No roll is awaited.' in fight.log

    def test_they_never_give_up_a_soak(self):
        fight = self.posted("end", "aim").say("end", "Orc attack Ana", "roll 11", "Orc pass")
        assert fight.offers("Ana") == ["soak"]
        assert fight.say("Ana pass", "end round")["Ana"]["conditions"] == ["aiming"]

    def test_they_can_be_taken_back(self):
        fight = self.posted("end", "aim")
        assert fight.say("cancel", seat=fight.seat("Ana")).state["held"] == []
