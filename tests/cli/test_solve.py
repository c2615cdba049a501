import json

import pytest

# Ann and Bob each hit half the time, and one hit is enough, so Ann wins two fights in three.
DUEL = """game = "d20"
rules.order = "listed"
fighter = [
  { name = "[red]Ann", side = "heroes", hp = 1, attack = 3, damage = "1" },
  { name = "Bob", side = "villains", hp = 1, attack = 3, damage = "1" },
]
"""


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)
    return "duel.toml"


def test_solve(cli, duel):
    solved = json.loads(cli("solve", duel, "--play", "best", "--json").stdout)
    assert solved["wins"] == pytest.approx({"heroes": 2 / 3, "villains": 1 / 3})
    assert {"draws", "states", "seconds"} <= solved.keys()
    assert "66.6667%" in cli("solve", duel).stdout
    refused = cli("solve", "d20:staredown", "--most-states", 10)
    assert (refused.returncode, "simulate" in refused.stderr) == (2, True)


def test_advise_after_a_script(cli, duel):
    run = cli("advise", duel, "--script", "-", "--effort", 0.01, "--json", stdin="end\n")
    advice = json.loads(run.stdout)
    best = advice["options"][0]
    assert (advice["who"], best["line"]) == ("Bob", "Bob attack [red]Ann")
    assert best["low"] < 2 / 3 < best["high"]


def test_at_the_prompt(cli, duel):
    shown = cli("play", duel, stdin="advise\nsolve\n").stdout
    assert "Best: [red]Ann attack Bob" in shown
    assert "66.6667%" in shown
