"""`stymie check`, and the JSON Schema."""

import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

import stymie
from stymie.files.json_schema import encounter_schema
from stymie.games import NAMES, game_folder

PUBLISHED = json.loads((Path(__file__).parents[2] / "docs/encounter.schema.json").read_text())
FILES = [path for game in NAMES for path in game_folder(game).glob("encounters/**/*.toml")]


def test_every_mistake_is_listed_however_many(cli, tmp_path):
    fighters = "".join(f'[[fighter]]\nname = "F{n}"\nside = "a"\nhp = 0\n' for n in range(30))
    twins = '[[fighter]]\nname = "Twin"\nside = "b"\n' * 2
    (tmp_path / "bad.toml").write_text(
        f'game = "d20"\ntitel = ""\nrules.ratle = 1\n{fighters}{twins}'
    )
    run = cli("check", "bad.toml", "d20:starter", "--json")
    bad, good = json.loads(run.stdout)["files"]
    assert (run.returncode, len(bad["mistakes"]), good["mistakes"]) == (2, 1 + 1 + 30 + 1, [])
    assert run.stderr.splitlines() == bad["mistakes"]
    with pytest.raises(stymie.EncounterError, match="And 13 more mistakes"):
        stymie.load(tmp_path / "bad.toml")


def test_a_part_need_not_make_a_fight(tmp_path):
    path = tmp_path / "party.toml"
    path.write_text('game = "d20"\nfighter = [{ name = "Ann", side = "heroes" }]')
    assert "two sides" in stymie.check(path).mistakes[0]
    assert stymie.check(path, part=True).summary == "d20, heroes 1"
    path.write_text("rules.rattle = true")
    assert stymie.check(path, part=True, game="d20").mistakes == []
    assert "rattle is not a key" in stymie.check(path, part=True, game="torg").mistakes[0]


def test_each_refused_line_of_a_script_is_listed_and_the_fight_is_untouched(cli, tmp_path):
    stymie.play("d20:starter", save=tmp_path / "a.fight").close()
    script = "\ufeffset Gard hp 3\r\n\r\n  SET guard HP 3 \r\napply Guard sleepy\r\n"
    run = cli("check", "a.fight", "--script", "-", stdin=script)
    assert [line.split(",")[1] for line in run.stderr.splitlines()] == [" line 1", " line 4"]
    with stymie.load(tmp_path / "a.fight") as fight:
        assert fight.state()["fighters"]["Guard"]["hp"] == 30


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("game = \u201cd20\u201d", "straight quotes"),
        ('game =\u00a0"d20"', "no-break space"),
        ("```toml", "code fence"),
    ],
)
def test_a_word_processors_characters_are_named(line, cause):
    with pytest.raises(stymie.EncounterError, match=f"line 2.*{cause}"):
        stymie.Encounter.parse(f"# a fight\n{line}\n")


def test_the_published_schema_is_current():
    Draft7Validator.check_schema(PUBLISHED)
    assert encounter_schema() == PUBLISHED, "see: stymie schema > docs/encounter.schema.json"


@pytest.mark.parametrize("path", FILES, ids=lambda path: "/".join(path.parts[-3:]))
def test_the_schema_accepts_every_bundled_file(path):
    Draft7Validator(PUBLISHED).validate(tomllib.loads(path.read_text("utf-8")))


@pytest.mark.parametrize("game", [None, "torg"])
@pytest.mark.parametrize(
    "keys",
    [
        {"knid": "hero"},
        {"skills": {"tuant": 1}},
        {"armor": -1},
        {"hp": 3},
        {"at": [1, "a"]},
        {"weapons": [{"name": "axe"}]},
    ],
)
def test_the_schema_knows_each_games_keys(game, keys):
    validator = Draft7Validator(encounter_schema(game))
    assert validator.is_valid({"game": "torg", "include": "a.toml", "fighter": [{"like": "Thug"}]})
    assert not validator.is_valid({"game": "torg", "fighter": [keys]})
