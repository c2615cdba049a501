"""What a roster's sheets, headings and signs are taken to mean."""

import io
import re

import openpyxl
import pytest

import stymie
from stymie.files.importers.import_files import import_contents

PARTY = [["Name", "Dexterity"], ["Ash", 9]]


def one(game, text):
    """The import of Ash, whose headings and cells are the two lines of `text`."""
    content = "Name,Side," + text.replace("\n", "\nAsh,foes,")
    return import_contents([("roster", content.encode())], game)


def book(game, sheets, **options):
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(saved)
    return import_contents([("book.xlsx", saved.getvalue())], game, **options)


@pytest.mark.parametrize(
    ("game", "text", "keys"),
    [
        ("torg", "Charisma,Taunt\n10,+3", {"skills": {"taunt": 13}}),
        ("torg", "Taunt,Cha\n+ 3,10", {"skills": {"taunt": 13}}),
        ("torg", "Charisma,Taunt\n10,Cha+3", {"skills": {"taunt": 13}}),
        ("torg", "Charisma,Taunt\n10,'+3", {"skills": {"taunt": 13}}),
        ("torg", "Dex,Dodge\n10,\u20131", {"skills": {"dodge": 9}}),
        ("torg", "Dex,Skills\n10,Stealth +2; dodge 11", {"skills": {"stealth": 12, "dodge": 11}}),
        ("torg", "Charisma,Taunt\n3,4", {"skills": {"taunt": 4}}),
        ("torg", "Armor\n+2", {"armor": 2}),
        ("torg", "Str,Toughness\n9,12 (2)", {"toughness": 12, "armor": 2}),
        ("torg", "Dodge,Dodge defense\n9,11", {"skills": {"dodge": 9}, "defenses": {"dodge": 11}}),
        ("d20", "Attack\n+7", {"attack": 7}),
        ("d616", "Melee,Logic\n+3,\u22121", {"melee": 3, "logic": -1}),
        ("rd6", "Dodge\n+2", {"ranks": {"dodge": 2}}),
        ("soltherra", "Skill dodge\n+2", {"skills": {"dodge": 2}}),
        (
            "torg",
            "Melee,Unarmed,Intimidate,Manoeuvre,Firearms\n9,10,11,12,13",
            {
                "skills": {
                    "melee_weapons": 9, "unarmed_combat": 10, "intimidation": 11, "maneuver": 12,
                    "fire_combat": 13,
                }
            },
        ),
        ("rd6", "Intimidate,Shoot\n1,2", {"ranks": {"intimidation": 1, "shooting": 2}}),
        ("d20", "Hit Points,AC\n9,12", {"hp": 9, "defense": 12}),
        ("d20", "To hit,Dmg\n+3,1d6", {"attack": 3, "damage": "1d6"}),
        ("d616", "MLE,AGL,HP\n1,2,50", {"melee": 1, "agility": 2, "health": 50}),
        ("forum", "Sp. Atk,Sp. Def\n11,12", {"s_attack": 11, "s_defense": 12}),
        ("soltherra", "HP,Armour\n7,1", {"health": 7, "armor": 1}),
    ],
)  # fmt: skip
def test_a_sign_or_heading_with_one_meaning_is_read(game, text, keys):
    found = one(game, text)
    assert ({key: found.fighters[0][key] for key in keys}, found.left_out) == (keys, [])


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("torg", "Taunt\n+3", "adds to charisma, which is not given"),
        ("torg", "Charisma,Taunt\n10,3", "3 could be the total, or adds to charisma"),
        ("torg", "Charisma,Taunt\n10,Dex+3", "should be a whole number"),
        ("torg", "Dexterity\n+2", "could be a bonus or the total"),
        ("torg", "Weapon,Skill,Damage\nclub,melee weapons,2", "Write Str+2"),
        ("torg", "Toughness\n+2", "could be a bonus or the total"),
        ("torg", "Armor,Toughness\n3,12 (2)", "disagree"),
        ("d616", "Health\n+30", "could be a bonus or the total"),
        ("forum", "Attack\n+3", "could be a bonus or the total"),
        ("soltherra", "Gift wits\n+2", "could be a bonus or the total"),
        ("d20", "Defense\n+2", "could be a bonus"),
        ("d20", "Damage\n+2", "could be a bonus"),
        ("torg", "Weapon,Damage\ngun,13", 'column "Weapon skill", as melee_weapons, unarmed'),
        ("torg", "Weapon 2,Weapon 2 skill\ngun,fire combat", 'column "Weapon 2 damage"'),
        ("rd6", "Weapon,Damage\ngun,4D", 'gun has no skill. Give it in a column "Weapon skill"'),
        ("soltherra", "Weapon,Weapon damage\naxe,2", 'column "Weapon ap"'),
        ("forum", "Move power\n20", 'column "Move name"'),
    ],
)
def test_a_doubtful_or_missing_value_is_refused_with_what_to_write(game, text, message):
    with pytest.raises(stymie.EncounterError, match=f"row 2: .*{re.escape(message)}"):
        one(game, text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Charisma,Taunt\n10,+3", "added to charisma 10, for 13"),
        ("Charisma,Taunt\n10,7", "taunt 7 is read as a total"),
        ("Str,Armor,Toughness\n9,2,9", "toughness 9 is read as the total with armor"),
        ("Melee\n9", '"Melee" is read as skills melee_weapons'),
        ("Weapon,Skill,Damage\nnet,missile weapons,5", "write Str+5"),
    ],
)
def test_what_was_assumed_is_noted(text, note):
    assert note in one("torg", text).notes[-1]


@pytest.mark.parametrize(
    ("game", "text", "ending"),
    [
        ("torg", "Wounds\n2", '"wound limit" for the most it can take'),
        ("torg", "Trickery\n9", 'Did you mean "trick"?'),
        ("torg", "Melee\nsabre", 'all under "Melee"'),
        ("torg", "Tough\n9", 'Did you mean "toughness"?'),
        ("torg", "Defense\n9", 'Did you mean "defense dodge"?'),
        ("d616", "M\n2", 'Did you mean "melee" or "mighty"?'),
        ("d616", "Init\n1", 'all under "Init"'),
        ("torg", "Age\n31", 'all under "Age"'),
        ("soltherra", "Dodge\n2", 'name it "gift dodge" or "skill dodge"'),
    ],
)
def test_a_column_that_is_left_out_says_how_to_have_it_read(game, text, ending):
    found = one(game, text)
    assert found.fighters == [{"name": "Ash", "side": "foes"}]
    assert found.left_out[0].endswith(ending)


@pytest.mark.parametrize(
    ("title", "rows"),
    [
        ("Gear", [["Name", "Qty", "Cost"], ["Rope", 2, 5]]),
        ("Ausrüstung", [["Name", "Qty"], ["Seil", 2]]),
        ("Sheet2", [["Name", "Skill", "Damage"], ["Rifle", "fire combat", 14]]),
        ("Sheet2", [["Name", "Armor", "Fatigue"], ["Plate", 4, 2]]),
        ("Weapons & Armor", [["Name", "Strength"], ["Maul", 10]]),
        ("Sheet2", [["Name", "Armor", "Dex", "Cost"], ["Plate", 3, 8, 500]]),
        ("Mounts and vehicles", [["Name", "Toughness"], ["Jeep", 14]]),
        ("Players", [["Name", "Phone"], ["Sam", 5]]),
    ],
)
def test_a_sheet_of_other_things_is_left_out(title, rows):
    for sheets in ({"Party": PARTY, title: rows}, {title: rows, "Party": PARTY}):
        found = book("torg", sheets)
        assert [each["name"] for each in found.fighters] == ["Ash"]
        assert f'sheet "{title}", which does not look like fighters' in found.left_out[0]


def test_a_roster_may_have_a_column_that_gear_has_too():
    foes = [["Name", "Dex", "Str", "Dodge", "Weight"], ["Imp", 9, 5, 11, 20]]
    assert len(book("torg", {"Party": PARTY, "Foes": foes}).fighters) == 2
    assert book("torg", {"Foes": [["Name", "Dex", "Weight"], ["Imp", 9, 20]]}).fighters


@pytest.mark.parametrize("game", ["d20", "d616", "forum", "rd6", "soltherra", "torg"])
def test_every_game_tells_fighters_from_gear(game):
    gear = [["Name", "Qty", "Cost"], ["Rope", 2, 5]]
    sheets = {
        "Party": [["Name", "Side"], ["Ash", "heroes"]],
        "Gear": gear,
        "Foes": [["Name", "Side", "Qty"], ["Imp", "villains", 2]],
    }
    assert [each["name"] for each in book(game, sheets).fighters] == ["Ash", "Imp"]
    assert book(game, sheets, sheet="gear").fighters[0]["name"] == "Rope"
    with pytest.raises(stymie.EncounterError, match="no sheet clearly holds fighters"):
        book(game, {"Gear": gear})
    with pytest.raises(stymie.EncounterError, match="does not look like fighters"):
        import_contents([("shop.csv", b"Name,Qty,Cost\nRope,2,5")], game)
