import csv
import io
import json
import re

import pytest
from scripted import Scripted, hero, villain

import stymie
from stymie.files.toml_writer import to_toml

QUICK = ["--fights", 30, "--seed", 1]
SHORT = Scripted("d20", hero("A", hp=1), villain("B", hp=1)).encounter
ODD = Scripted("d20", hero("<img src=x>"), villain("=1+1")).encounter


def test_users_text_stays_text_in_a_page_a_notebook_and_a_spreadsheet():
    result = stymie.report(ODD, fights=10, seed=1)
    for page in (result.html(), result._repr_html_()):
        assert "&lt;img src=x&gt;" in page
        assert not re.search(r"<img|<script|<link|url\(|https?:", page)
    assert "<html" not in result._repr_html_()
    down = [
        row["of"] for row in csv.DictReader(io.StringIO(result.csv())) if row["measure"] == "down"
    ]
    assert down == ["<img src=x>", "'=1+1"]


@pytest.mark.once
@pytest.mark.parametrize(
    ("command", "shown"),
    [
        (["simulate", "d20:skirmish"], "Who goes down"),
        (["report", "forum:starter", "--logs"], "Round 1"),
        (["compare", "d20:starter", "d20:staredown"], "With d20:staredown, heroes"),
        (
            ["sweep", "d20:starter", "heroes.hp=5,50", "villains.hp=5,50"],
            "(heroes.hp=50, villains.hp=5)",
        ),
        (["balance", "d20:starter", "heroes.hp", "--win", "70%"], "nearest to 70%"),
        (["solve", "short.toml"], "Exact, from"),
        (["advise", "d20:starter", "--effort", 0.01], "behind the best"),
    ],
    ids=lambda each: each[0] if isinstance(each, list) else "",
)
def test_each_command_prints_and_writes_its_result(cli, tmp_path, command, shown):
    (tmp_path / "short.toml").write_text(to_toml(SHORT.brief()))
    effort = [] if command[0] in ("solve", "advise") else QUICK
    done = cli(*command, *effort, "--html", "out.html", "--csv", "out.csv")
    assert shown in " ".join(done.stdout.split())
    verdict = re.search(r"<h1>(.*)</h1>", (tmp_path / "out.html").read_text("utf-8"))[1]
    assert verdict in " ".join(done.stdout.split())
    rows = list(csv.reader(io.StringIO((tmp_path / "out.csv").read_text("utf-8"))))
    assert len(rows) > 1 == len(set(map(len, rows)))


def test_a_result_names_its_encounter_except_to_a_player():
    titled = stymie.Encounter.from_data(SHORT.data() | {"title": "B lies in wait"})
    for result in (stymie.simulate(titled, 5), stymie.advise(titled, effort=0.001)):
        assert repr(result).startswith("B lies in wait")
        assert "<title>B lies in wait</title>" in result.html()
    assert stymie.solve(SHORT).subject == "A d20 fight"
    fight = stymie.play(titled)
    assert stymie.simulate(fight, 5).subject == "B lies in wait, from where it stands"
    advice = stymie.advise(fight, effort=0.001, seat=stymie.player(fight, "A"))
    assert "lies in wait" not in json.dumps(advice.json())


def test_json_and_csv_hold_the_same_figures(cli, tmp_path):
    done = cli("sweep", "d20:starter", "heroes.hp=5..25:10", *QUICK, "--json", "--csv", "a.csv")
    rows = csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text("utf-8")))
    points = [
        (each["values"][0], each["wins"]["rate"]) for each in json.loads(done.stdout)["points"]
    ]
    assert [(int(row["heroes.hp"]), float(row["wins"])) for row in rows] == points
    assert [hp for hp, _ in points] == [5, 15, 25]


def test_a_dash_prints_the_csv_in_place_of_the_page(cli, tmp_path):
    done = cli("sweep", "d20:starter", "heroes.hp=5,9", *QUICK, "--csv", "-")
    assert [row["heroes.hp"] for row in csv.DictReader(io.StringIO(done.stdout))] == ["5", "9"]
    assert list(tmp_path.iterdir()) == []
    assert cli("simulate", "d20:starter", "--csv", "-", "--json").returncode == 2


def test_a_result_shows_as_its_page_at_a_python_prompt():
    result = stymie.report(ODD, fights=10, seed=1)
    assert {result.verdict, "Who goes down"} <= set(repr(result).splitlines())
    assert "<img src=x>" in repr(result)
    assert "\x1b" not in repr(result)


def test_a_file_is_replaced_only_when_forced_and_never_one_of_another_kind(cli, tmp_path):
    for name in ("old.html", "mine.toml"):
        (tmp_path / name).write_text("kept")
    for options in (["old.html"], ["mine.toml", "--force"], ["no/such.html"]):
        refused = cli("simulate", "d20:starter", "--fights", 10**9, "--html", *options)
        assert (refused.returncode, options[0] in refused.stderr) == (2, True)
    assert {path.read_text() for path in tmp_path.iterdir()} == {"kept"}
    cli("simulate", "d20:starter", *QUICK, "--html", "old.html", "--force")
    assert "Who wins" in (tmp_path / "old.html").read_text("utf-8")
