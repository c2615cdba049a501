import re
import tomllib
from pathlib import Path

import pytest

import stymie
from stymie.files.toml_writer import to_toml

MANUAL = (Path(__file__).parents[2] / "docs/importing.md").read_text("utf-8")
FOE = '[[fighter]]\nname = "Imp"\nside = "villains"\n'


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    """Starts from the manual's files: dock.toml, which includes party.toml and bestiary.toml."""
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, "utf-8")
        return name

    for name, text in re.findall(r"^```\w+ (\S+)\n(.*?)^```", MANUAL, re.M | re.S):
        write(name, text)
    return write


def edit(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new))


def names(encounter):
    return [spec.name for spec in encounter.fighters]


def test_the_manuals_example():
    encounter = stymie.load("dock.toml")
    assert names(encounter) == ["Mara", "Thug 1", "Thug 2", "Thug 3"]
    assert encounter.fighters[1].kind == "ordinary"
    assert encounter.fighters[1].skills == {"dodge": 9, "taunt": 10}
    assert len(stymie.import_fighters("foes.csv", game="torg").fighters) == 2


def test_the_includer_overrides_settings_one_by_one(write):
    write("house.toml", 'title = "House"\n[Rules]\nScene = "dramatic"\nreshuffle = true')
    text = 'Include = ["house.toml", "dock.toml"]\ntitle = "Mine"\nrules.scene = "standard"'
    encounter = stymie.load(write("mine.toml", text))
    assert encounter.title == "Mine"
    assert (encounter.rules.scene, encounter.rules.reshuffle) == ("standard", True)


def test_paths_start_from_the_including_file_and_a_file_counts_once(write):
    write("act/foes.toml", f"include = '..\\party.toml'\n{FOE}")
    write("act/one.toml", 'include = ["foes.toml", "../party.toml"]')
    assert names(stymie.load("act/one.toml")) == ["Mara", "Imp"]


def test_a_fighter_can_be_like_another_without_its_count(write):
    text = 'include = "dock.toml"\n[[fighter]]\nname = "Boss"\nlike = "thug"\nkind = "threat"'
    boss = stymie.load(write("boss.toml", text)).fighters[-1]
    assert (boss.name, boss.side, boss.kind, boss.skills) == (
        "Boss",
        "villains",
        "threat",
        {"dodge": 9},
    )


def test_a_saved_fight_needs_none_of_its_files():
    stymie.play("dock.toml", save="dock.fight").close()
    for path in Path().glob("*.toml"):
        path.unlink()
    with stymie.load("dock.fight") as fight:
        assert names(fight.encounter) == ["Mara", "Thug 1", "Thug 2", "Thug 3"]


@pytest.mark.parametrize(
    "name", ["party.toml", "{}/party.toml", "torg:../../d20/encounters/starter"]
)
def test_data_with_no_file_can_include_only_what_is_bundled(name, tmp_path):
    with pytest.raises(stymie.EncounterError, match="is not bundled"):
        stymie.Encounter.from_data({"include": [name.format(tmp_path)]})
    included = stymie.Encounter.parse('include = ["Torg:Starter"]')
    assert included.data() == stymie.load("torg:starter").data()


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("party", "side", "sied", 'party.toml: fighter "Mara": s'),
        ("party", 'name = "Mara"', "", "party.toml: fighter 1: name is missing"),
        ("party", '"torg"', '"torg"\nrules.ordr = 1', "party.toml: [rules] ordr is not a key"),
        ("party", '"torg"', '"torg"\ntitel = ""', "party.toml: titel is not a key"),
        ("party", '"torg"', "\u201ctorg\u201d", "party.toml: is not valid TOML"),
        ("party", '"torg"', '"torg"\ninclude = "dock.toml"', "party.toml: include: dock.toml ends"),
        (
            "party",
            "[[fighter]]",
            "[fighter]",
            "dock.toml: fighter: is a list, but a table in party",
        ),
        ("bestiary", "kind", "knid", 'bestiary.toml: template "Thug": knid is not a key'),
        (
            "bestiary",
            "kind =",
            'like = "Thug"\nkind =',
            'bestiary.toml: template "Thug": like: goes',
        ),
        ("dock", 'like = "Thug"', "", "dock.toml: fighter 1: name is missing"),
        ("dock", '"Thug"', '"Thgu"', 'dock.toml: fighter "Thgu": like: there is no template'),
        (
            "dock",
            "count = 3",
            'name = "Mara"',
            'party.toml and dock.toml: fighter "Mara": name is used',
        ),
        (
            "dock",
            "count = 3",
            'side = "Hero"',
            'dock.toml: fighter "Thug": side: "Hero" is nearly "heroes"',
        ),
        (
            "dock",
            "include",
            'game = "d20"\ninclude',
            "dock.toml: game: is d20, but torg in party.toml",
        ),
        ("dock", "include", "game = { a = 1 }\ninclude", "dock.toml: game: is a table"),
        ("dock", "party.toml", "prty.toml", "dock.toml: include: there is no file prty.toml"),
        ("dock", "party.toml", "\\u0000", "dock.toml: include: there is no file"),
        ("dock", "party.toml", ".", "dock.toml: include: there is no file"),
        ("dock", '"party.toml"', "3", "dock.toml: include: should be a list of files"),
    ],
)
def test_a_mistake_names_the_file_that_it_is_in(file, old, new, message):
    edit(f"{file}.toml", old, new)
    assert stymie.check("dock.toml").mistakes[0].startswith(message)


def test_includes_are_limited_in_depth_and_number(write):
    for depth in range(9):
        write(f"{depth}.toml", f'include = "{depth + 1}.toml"')
    write("9.toml", 'include = []\ngame = "torg"')
    assert stymie.check("1.toml", part=True).mistakes == []
    assert "limit of 8 files deep" in stymie.check("0.toml", part=True).mistakes[0]
    many = [write(f"empty{number}.toml", "") for number in range(51)]
    assert "limit of 50" in stymie.check(write("all.toml", f"include = {many}")).mistakes[0]


def test_an_included_file_may_be_saved_by_windows():
    clean = stymie.load("dock.toml").data()
    Path("party.toml").write_text(Path("party.toml").read_text(), "utf-8-sig", newline="\r\n")
    assert stymie.load("dock.toml").data() == clean


@pytest.mark.parametrize("game", stymie.games.NAMES)
def test_what_is_written_reads_back(game):
    for path in stymie.files.bundled.bundled(game).values():
        encounter = stymie.load(path)
        written = tomllib.loads(to_toml(encounter.data()))
        assert stymie.Encounter.from_data(written).data() == encounter.data()
