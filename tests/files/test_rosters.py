import csv
import io
import unicodedata
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, strategies as st

import stymie
from stymie.files.importers.import_files import import_contents

CLEAN = (Path(__file__).parent / "samples/roster.csv").read_text("utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))
NAMES = ["Inés", "Zoë", "É", "Þór", "Strauß", "Œil", "Ölçü", "João", "O\u2019Neil", "Ñu", "Bo"]
FIGHTERS = [
    {
        "name": "Inés", "side": "heroes", "dexterity": 10, "favored": ["taunt", "dodge"],
        "skills": {"taunt": 12, "fire_combat": 11},
        "weapons": [{"name": "pistol", "skill": "fire_combat", "damage": 13}],
    },
    {
        "name": "Bo", "side": "heroes", "dexterity": 9, "skills": {"fire_combat": 9},
        "weapons": [{"name": "club", "skill": "melee_weapons", "damage": "+2"}],
    },
    {
        "name": "Dock Thug", "side": "villains", "kind": "ordinary", "count": 3, "hidden": True,
        "dexterity": 7, "skills": {"taunt": 8},
        "weapons": [{"name": "knife", "skill": "melee_weapons", "damage": 9}],
    },
]  # fmt: skip


def imported(content, game="torg", **options):
    content = content.encode() if isinstance(content, str) else content
    return import_contents([("roster", content)], game, **options)


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(change=lambda sheet: None):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    change(book.active)
    book.save(saved)
    return saved.getvalue()


def repacked(old, new):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook())) as source,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return saved.getvalue()


FORMS = {
    "clean": CLEAN,
    "mark and Windows line ends": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + written(ROWS, delimiter=";").replace(";13;", ";13,00;"),
    "tabs": written(ROWS, delimiter="\t"),
    "stray spaces": CLEAN.replace(",h", " ,\u00a0h").replace(',"', ', "').replace("Name", " Name "),
    "split accents": unicodedata.normalize("NFD", CLEAN),
    "headings in other forms": CLEAN.replace("Dexterity", "DEX")
    .replace("Fire Combat", "skills.fireCombat")
    .replace("Name", "Character:"),
    "title, gaps and total": f"Dock fight, act 1\n,,\n{CLEAN}\n\nReserves\nTotal,,,5,26\n",
    "repeated header": CLEAN.replace("Dock Thug", ",".join(ROWS[0]) + "\nDock Thug"),
    "dashes for blanks": CLEAN.replace(",,", ",-,"),
    "fighters in columns": written(zip(*ROWS, strict=True)),
    "workbook": workbook(),
    "merged side": workbook(lambda sheet: sheet.merge_cells("B2:B3")),
    "offset table": workbook(lambda sheet: sheet.move_range("A1:M4", rows=3, cols=2)),
    "other sheets": workbook(lambda sheet: sheet.parent.create_sheet("Notes", 0).append(["Hi"])),
    "vast merge": repacked(
        b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="N9:XFD1048576"/></mergeCells>'
    ),
    "vast empty extent": repacked(
        b"</sheetData>", b'<row r="1048576"><c r="XFD1048576"/></row></sheetData>'
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_roster_as_people_save_it(form):
    assert imported(FORMS[form]).fighters == FIGHTERS


def test_all_that_is_left_out_is_listed():
    assert imported(FORMS["title, gaps and total"]).left_out == [
        'roster: all under "Player"',
        "roster, row 1: Dock fight act 1",
        "roster, row 9: Reserves",
        "roster, row 10: Total 5 26",
    ]
    found = imported(workbook(lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True)))
    assert found.fighters == [FIGHTERS[0], FIGHTERS[2]]
    assert "row 3 (hidden): Bo" in found.left_out[1]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_excels_encodings_are_read_named_or_not(encoding):
    assert imported(CLEAN.encode(encoding)).fighters == FIGHTERS
    assert imported(CLEAN.encode(encoding), encoding=encoding).fighters == FIGHTERS


@given(
    names=st.lists(st.sampled_from(NAMES), min_size=1, unique=True),
    rest=st.sampled_from(["", ",", ",9,+2", ",10,-"]),
    encoding=st.sampled_from(["utf-8", "cp1252", "utf-16"]),
)
def test_a_short_roster_keeps_its_accents(names, rest, encoding):
    header = "Name,Dex,Armor" if len(rest) > 1 else "Name"
    content = "\r\n".join([header, *(name + rest for name in names)]).encode(encoding)
    assert [each["name"] for each in imported(content).fighters] == names


def test_utf_8_that_is_unlike_prose_is_still_utf_8():
    found = imported("Name;Hidden\r\nÉ;✓\r\nŒil;✓\r\n")
    assert [(each["name"], each["hidden"]) for each in found.fighters] == [
        ("É", True),
        ("Œil", True),
    ]


def test_another_encoding_is_pointed_out_and_can_be_named():
    content = "Name,Side\nPaweł,heroes".encode("cp1250")
    assert "Western European" in imported(content).notes[0]
    assert imported(content, encoding="cp1250").fighters[0]["name"] == "Paweł"
    with pytest.raises(stymie.EncounterError, match="line 2: is not UTF-8"):
        imported(content, encoding="UTF-8")


def test_unicode_text_is_imported_and_checked(cli, tmp_path):
    (tmp_path / "party.txt").write_bytes(written(ROWS, delimiter="\t").encode("utf-16"))
    assert 'name = "Inés"' in cli("import", "party.txt", "--game", "torg").stdout
    assert "3 to import" in cli("check", "party.txt", "--game", "torg").stdout


@pytest.mark.parametrize(
    ("game", "text", "keys"),
    [
        (
            "d20",
            "HP,Damage,X,Y,Start hp\n9,2d6+1,3,\u22124,5",
            {"hp": 9, "damage": "2d6+1", "at": [3, -4], "start": {"hp": 5}},
        ),
        (
            "rd6",
            "Agility,Dodge,Ranks taunt\n3d+1,2,1",
            {"agility": "3D+1", "ranks": {"dodge": 2, "taunt": 1}},
        ),
        (
            "d616",
            "Melee,Multiplier melee,Shot range,Heroic,Teams\n3,1,8,x,A; B",
            {
                "melee": 3,
                "multipliers": {"melee": 1},
                "shot": {"range": 8},
                "heroic": True,
                "teams": ["A", "B"],
            },
        ),
        (
            "forum",
            "S. Attack,Move 1,Move 2,Move 2 power\n12,jab,slam,30",
            {"s_attack": 12, "moves": [{"name": "jab"}, {"name": "slam", "power": 30}]},
        ),
        (
            "soltherra",
            'Gift: wits,Skills\n3,"dodge 2, mental resistance: 1"',
            {"gifts": {"wits": 3}, "skills": {"dodge": 2, "mental_resistance": 1}},
        ),
        ("torg", 'Skills,Mind\n"{ taunt = 9 }",7', {"skills": {"taunt": 9}, "mind": 7}),
    ],
)
def test_every_game_has_its_columns(game, text, keys):
    found = imported("Name," + text.replace("\n", "\nAsh,"), game, side="foes")
    assert (found.fighters, found.left_out) == ([{"name": "Ash", "side": "foes", **keys}], [])


REFUSED = {
    'heading "Dexterty" is not a key. Did you mean dexterity': CLEAN.replace(
        "Dexterity", "Dexterty"
    ),
    "both give skills taunt": CLEAN.replace("Player", "Skill taunt"),
    'row 2: Dexterity: "1.000" could be thousands': CLEAN.replace(",10,", ",1.000,"),
    'row 2: dexterity: should be a whole number, not "ten"': CLEAN.replace(",10,", ",ten,"),
    "row 2: Weapon: holds the error #REF!": CLEAN.replace("pistol", "#REF!"),
    'row 2: "A" is under no heading': CLEAN.replace('"', ""),
    "line 2: a quote is never closed": CLEAN.replace(",A\n", ',"A\n'),
    "row 3: side is missing": CLEAN.replace("Bo,heroes", "Bo,"),
    '"heroes." is nearly "heroes"': CLEAN.replace("Bo,heroes", "Bo,heroes."),
    "row 3: INES is also in roster, row 2": CLEAN.replace("Bo,", "INES,"),
    "row 3: name is kept for the GM": CLEAN.replace("Bo,", "gm,"),
    "has no header": CLEAN.partition("\n")[2],
    "has no fighters": CLEAN.partition("\n")[0],
    "limit of 2,000 rows": CLEAN + "Imp,villains\n" * 2000,
    "no saved result": workbook(lambda sheet: sheet.cell(2, 5, "=5+5")),
    "256 columns": workbook(lambda sheet: sheet.cell(1_000_000, 16_000, "x")),
    "limit of 20 sheets": workbook(lambda sheet: [sheet.parent.create_sheet() for _ in range(20)]),
    "unpacks past the limit": repacked(b"<sheetData>", b"<sheetData>" + b" " * 10_000_000),
    "is not a workbook": repacked(b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
    "Save it as .xlsx": workbook()[:900],
    "is an .xls workbook": b"\xd0\xcf\x11\xe0",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_the_cause(message):
    with pytest.raises(stymie.EncounterError, match=message):
        imported(REFUSED[message])


@given(
    row=st.integers(0, len(ROWS) - 1),
    column=st.integers(0, len(ROWS[0]) - 1),
    cell=st.text(max_size=8) | st.sampled_from(["Weapons", "Weapon 3", "At", "Y", "[[]]", "{}"]),
)
def test_a_damaged_roster_is_read_or_refused(row, column, cell):
    rows = [list(each) for each in ROWS]
    rows[row][column] = cell
    try:
        found = imported(written(rows, escapechar="\\"))
    except stymie.EncounterError:
        return
    assert stymie.Encounter.from_data(
        {"game": "torg", "fighter": found.fighters}, part=True
    ).fighters
