"""Fights saved in each format must open in every later version. Never regenerate these files."""

import shutil
from pathlib import Path

import pytest

import stymie

# Who is asked in the saved pause, lines that finish the action, and what must then hold.
PAUSES = {
    "torg": (["Orc"], "Orc soak\nroll 11", ("Orc", "wounds", 1)),
    "rd6": (["Orc"], "Orc pass\nroll 2 2 2 2\npass", ("Orc", "conditions", ["stymied"])),
    "forum": (["Bea", "Cy"], "pass\nOgre power-through\nroll 50", ("Ogre", "hp", 80)),
    "d616": (["Bo"], "Bo interpose\nroll 2 3 2\npass", ("Bo", "health", 77)),
    "d616-escape": (["Orc"], "roll 5 5 5", ("Orc", "conditions", [])),
    "d616-fall": (["Ana"], "Ana last gasp", ("Ana", "conditions", ["prone", "unconscious"])),
    "d616-power": (["Orc"], "Orc brace", ("Orc", "health", 54)),
    "torg-defense": (["Ana"], "roll 11", ("Orc", "wounds", 1)),
    "soltherra": (["Ana"], "roll 5", ("Orc", "conditions", ["distracted"])),
    "d20": (["Ana"], "roll 3", ("Orc", "hp", 15)),
}


@pytest.mark.parametrize("saved", PAUSES)
def test_format_1_opens_whole_in_the_middle_of_an_action(saved, tmp_path):
    asked, lines, (name, key, value) = PAUSES[saved]
    path = shutil.copy(Path(__file__).parent / "format-1" / f"{saved}.fight", tmp_path)
    with stymie.play(path) as fight:
        assert [wait["who"] for wait in fight.state()["waiting"]] == asked
        assert "before the fight" in [entry["text"] for entry in fight.log()]
        fight.run(lines)
        assert fight.state()["fighters"][name][key] == value
        fight.run("undo\n" * len(fight.lines()))
        assert (fight.lines(), fight.state()["round"]) == ([], 1)
