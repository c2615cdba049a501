"""Characters that reorder or hide text are dropped, and those that spell something are kept."""

import json
import shutil
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from scripted import gunner, hero, torg, villain

import stymie
from stymie.core.words import printable
from stymie.files import seats
from stymie.files.bundled import bundled
from stymie.games import NAMES

RLO = "\u202e"
REAL_NAMES = [
    "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",  # Persian, with a non-joiner
    "\u0932\u0915\u094d\u200d\u0937\u094d\u092e\u0940",  # Hindi, with a joiner
    "\u0d30\u0d3e\u0d2e\u0d28\u0d4d\u200d",  # Malayalam, ending in one
    "Witch \U0001f9d9\U0001f3fd\u200d\u2640\ufe0f",
    "\U0001f3f3\ufe0f\u200d\U0001f308",
    "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",  # Scotland's flag
    "Unit 1\ufe0f\u20e3",
    "\u845b\U000e0100\u57ce",  # a variant of a kanji
]


def unseen(data):
    text = json.dumps(data, ensure_ascii=False)
    return {each for each in text if unicodedata.category(each) == "Cf"}


def test_no_format_character_stays_in_a_latin_word_but_those_that_show():
    shown = ("ARABIC", "SYRIAC", "KAITHI", "EGYPTIAN")
    for character in map(chr, range(sys.maxunicode + 1)):
        if unicodedata.category(character) == "Cf":
            name = unicodedata.name(character)
            if not name.startswith(shown) or name == "ARABIC LETTER MARK":
                assert printable(f"An{character}a") == "Ana", name


@given(st.text(f"a \n{RLO}\u200d\u200c\ufe0f\u20e3\u0915\U0001f3f4\U000e0067\U000e007f"))
def test_cleaning_twice_changes_nothing_more(text):
    assert printable(printable(text)) == printable(text)


@pytest.mark.parametrize("name", REAL_NAMES, ids=ascii)
def test_real_names_are_kept_exactly(name, tmp_path):
    path = tmp_path / "a.fight"
    torg(hero(name), villain("Orc"), save=path).say(f"{name} taunt Orc")
    fight = stymie.play(path)
    assert fight.state()["turn"] == name
    assert name in stymie.write_post(fight, "text")[0]
    assert printable(f"{RLO}{name}\u200f") == name


def test_what_is_typed_reaches_no_post_log_or_result():
    fight = torg(gunner(f"An{RLO}a"), villain("Orc")).referee
    fight.run(f"note a{RLO}b\njoin {{ name = 'I{RLO}mp', side = 'villains' }}")
    line = f"An{RLO}a attack Orc +1 high{RLO} ground"
    odds = stymie.odds(fight, line)
    found = stymie.find_lines(fight, f"OOC: {line}; da{RLO}nce", stymie.player(fight, "Ana"))
    compared = stymie.compare(fight, f"Or{RLO}c.armor=1", fights=2, workers=1)
    fight.run(f"{line}\nroll 11")
    [post] = stymie.write_post(fight)
    assert "high ground" in post
    assert not unseen([post, fight.log(), fight.lines(), fight.state(), found, odds.line])
    assert not unseen([compared.html(), compared.csv(), compared.json()])


def marked(data):
    if isinstance(data, dict):
        return {key: marked(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(marked, data))
    return f"{data}{RLO}" if isinstance(data, str) else data


@pytest.mark.parametrize("game", NAMES)
def test_any_text_in_an_encounter_is_read_without_them(game):
    for path in bundled(game).values():
        data = stymie.load(path).data()
        assert stymie.Encounter.from_data(marked(data)).data() == data


def test_fighters_whose_names_differ_only_invisibly_stay_apart_but_sides_do_not():
    listed = [hero("Ana"), villain("Imp"), villain("Imp\u200b") | {"side": f"villains{RLO}"}]
    fighters = stymie.Encounter.from_data({"game": "d20", "fighter": listed}).fighters
    found = {each.name: each.side for each in fighters}
    assert found == {"Ana": "heroes", "Imp": "villains", "Imp (2)": "villains"}


def test_a_fight_that_was_saved_with_them_opens_whole_in_the_middle_of_an_action(tmp_path):
    """Its two Imps, and its two Anas, differed only invisibly. One name was nothing else."""
    path = shutil.copy(Path(__file__).parent / "referee/format-1/invisible.fight", tmp_path)
    fight = stymie.play(path)
    names = {"Ana", "Ana (2)", "Orc Chief", "Imp", "Imp (2)", "Unnamed", "Lurker"}
    assert set(fight.state()["fighters"]) == names
    assert [(each.name, each.fighters) for each in seats.tickets(fight.save)] == [("Sam", ("Ana",))]
    [post] = stymie.write_post(fight)
    assert ("dark and stormy" in post, "high ground" in post) == (True, True)
    assert "Lurker" not in post
    assert not unseen([post, fight.log(), fight.lines(), fight.state(), fight.encounter.data()])
    fight.run("Orc soak\nroll 11")
    fight = stymie.play(path)
    fighters = fight.state()["fighters"]
    assert (fighters["Imp"]["shock"], fighters["Imp (2)"]["shock"]) == (0, 2)
    assert fighters["Orc Chief"]["possibilities"] == 0
    seats.revoke(fight.save, "Sam")
    assert seats.tickets(fight.save) == []
    lines = fight.lines()
    fight.run("undo\n" * len(lines) + "redo\n" * len(lines))
    assert fight.state()["fighters"] == fighters
