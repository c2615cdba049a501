import json
import subprocess
import sys

import pytest

from stymie.games import NAMES

DUEL = """game = "d20"
rules.order = "listed"
fighter = [{ name = "[red]Ann", side = "heroes" }, { name = "Bob", side = "villains", hp = 5 }]
"""


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)
    return "duel.toml"


def test_ctrl_c_during_the_imports_is_quiet():
    program = """
import signal, sys
from stymie.__main__ import main
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, details):
    if event == "import" and details[0] == "typer":
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
main()
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (run.returncode, run.stderr) == (130, b"")


def printed(run):
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.mark.once
@pytest.mark.parametrize("game", NAMES)
def test_the_demo_shows_a_fight_odds_and_a_verdict(cli, game, tmp_path):
    run = cli("demo", game, "--seed", 1)
    assert run.returncode == 0, run.stderr
    for part in ("Round 1", "to succeed", "95% interval", "Try next"):
        assert part in run.stdout
    assert not list(tmp_path.iterdir())


@pytest.mark.once
@pytest.mark.parametrize("game", NAMES)
def test_a_new_encounter_can_be_simulated_and_is_never_overwritten(cli, game):
    assert cli("new", game).returncode == 0
    result = printed(cli("simulate", f"{game}.toml", "--fights", 20, "--json"))
    assert sum(side["rate"] for side in result["wins"].values()) + result["draws"] == pytest.approx(
        1
    )
    assert cli("new", game).returncode == 2


def test_a_script_prints_the_state_and_saves_only_when_asked(cli, duel, tmp_path):
    script = "\ufeff# the opening\r\nattack bob\r\n\r\nroll 9 3\r\n"
    play = ("play", duel, "--dice", "manual", "--script", "-")
    assert printed(cli(*play, "--json", stdin=script))["winner"] == "heroes"
    assert "[red]Ann's attack against Bob: hit" in cli(*play, stdin=script).stdout
    assert [path.name for path in tmp_path.iterdir()] == [duel]


def test_a_saved_fight_is_written_line_by_line(cli, duel):
    play = ("play", duel, "--dice", "manual", "--script", "-", "--save", "a.fight")
    run = cli(*play, stdin="attack Bob\nroll 99\n")
    assert (run.returncode, run.stdout) == (2, "")
    assert 'line 2, "roll 99"' in run.stderr
    assert printed(cli("play", "a.fight", "--json", stdin="roll 9"))["check"]["total"] == 14


def test_lines_piped_to_the_prompt_are_saved_under_a_new_name(cli, duel, tmp_path):
    for _ in range(2):
        assert "no fighter" in cli("play", duel, stdin="attack Zed\nend\n").stdout
    assert printed(cli("play", "duel-2.fight", "--json"))["turn"] == "Bob"


def test_the_party_goes_on_to_the_next_encounter(cli, duel, tmp_path):
    cli("play", duel, "--script", "-", "--save", "a.fight", stdin="set [red]Ann hp 7")
    (tmp_path / "b.toml").write_text('game = "d20"\nfighter = [{ name = "Cur", side = "dogs" }]')
    state = printed(cli("play", "b.toml", "--party", "a.fight", "--json"))
    assert state["fighters"]["[red]Ann"]["hp"] == 7


def test_odds_of_a_line_after_a_script(cli, duel):
    odds = ("odds", duel, "attack Bob", "--script", "-")
    assert printed(cli(*odds, "--json", stdin="set Bob hp 10"))["after"]["Bob"][
        "out"
    ] == pytest.approx(0.075)
    assert "60.0%  ██████████████████" in cli(*odds).stdout
    assert "60%" in cli("odds", duel).stdout


def test_odds_with_no_file(cli):
    assert printed(cli("odds", "--skill", 12, "--dn", 10, "--json"))["success"] == pytest.approx(
        0.7
    )
    rows = printed(cli("odds", "--skill", "10..12", "--dn", "12", "--json"))["table"]
    assert [row["success"] for row in rows] == pytest.approx([0.34, 0.445, 0.55])
    assert "outstanding" in cli("odds", "--skill", 12, "--dn", "8-12").stdout
    assert "70%" in cli("odds", "--skill", "11..12", "--dn", "10..11").stdout


def test_rules_says_where_each_comes_from(cli):
    rules = printed(cli("rules", "torg", "--json"))["rules"]
    assert {rule["basis"] for rule in rules} == {"published", "ruling", "house rule"}
    assert 'up_lasts = "test"' in cli("rules", "torg").stdout


@pytest.mark.parametrize(
    ("args", "naming"),
    [
        (["play", "missing.toml"], "missing.toml"),
        (["play", "."], "cannot be read"),
        (["play", "torg:startr"], "starter"),
        (["play", "duel.toml", "--script", "gone.txt"], "gone.txt"),
        (["play", "duel.toml", "--dice", "loaded"], "manual"),
        (["play", "duel.toml", "--save", "no/where.fight"], "cannot be written: No such"),
        (["play", "duel.toml", "--save", "duel.toml"], "never overwritten"),
        (["odds", "duel.toml", "set Bob hp 1"], "fighter's line"),
        (["odds"], "--skill"),
        (["odds", "--skill", "x", "--dn", "3"], "whole number"),
        (["odds", "--skill", "1..999", "--dn", "1..999"], "at most"),
        (["odds", "--skill", "9", "--dn", "9", "--with", "luck"], "possibility"),
        (["simulate", "duel.toml", "--fights", "-1"], "from 1"),
        (["demo", "chess"], "torg"),
    ],
)
def test_a_mistake_exits_2_with_its_cause(cli, duel, args, naming):
    run = cli(*args)
    assert run.returncode == 2
    assert naming in run.stderr
    assert "Traceback" not in run.stderr


def test_play_by_post(cli, duel):
    cli("play", duel, "--dice", "manual", "--save", "a.fight", "--json")
    paste = ("paste", "a.fight", "--player", "[red]Ann")
    post = "She lunges.\n[ooc]attack Bob; roll 9 1; end; set Bob hp 0[/ooc]"
    assert "Nothing changed" in cli(*paste, stdin=post).stdout
    assert printed(cli(*paste, "--yes", "--json", stdin=post))["lines"] == [
        "attack Bob",
        "roll 9 1",
        "end",
    ]
    assert "Next to post: Bob" in cli("post", "a.fight", "--format", "bbcode").stdout
