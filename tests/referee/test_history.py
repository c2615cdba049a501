"""Undo, saving and the program's dice."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from scripted import Scripted, gunner, hero, torg, villain

import stymie


@pytest.fixture
def path(tmp_path):
    return tmp_path / "night.fight"


def at_a_soak(path):
    orc = villain("Orc", possibilities=1, skills={"reality": 10})
    return torg(gunner("Ana"), orc, save=path).say("Ana attack Orc", "roll 11")


def edit(path, query, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(query, values).fetchall()


def test_undo_restores_an_expired_condition_and_reaches_the_first_line():
    fight = torg(hero("Ana"), villain("Orc"))
    lines, seen = ["apply Orc stymied", "Ana aim", "end", "end"], []
    for line in lines:
        seen.append((fight.state, fight.log))
        fight.say(line)
    last = fight.state
    for earlier in reversed(seen):
        assert (fight.say("undo").state, fight.log) == earlier
    fight.refuses("undo", "nothing to undo").say(*["redo"] * len(lines))
    assert fight.state == last
    fight.refuses("redo", "nothing to redo").say("undo", "note new").refuses("redo")


def test_an_undone_line_leaves_the_log_and_its_dice_come_again(path):
    encounter = torg(hero("Ana"), villain("Orc")).encounter
    fight = stymie.play(encounter, save=path)
    fight.run("Ana taunt Orc\npass")
    taunted = fight.log()
    fight.run("undo\nundo")
    assert not [entry for entry in fight.log() if "taunt" in entry["text"]]
    fight.run("redo\nredo")
    assert fight.log() == taunted
    fight.run("undo\nundo")
    fight.close()
    reopened = stymie.play(path)
    reopened.run("Ana taunt Orc\npass")
    assert reopened.log() == taunted


def test_the_programs_dice_are_even_and_differ_by_seed():
    def faces(seed):
        fight = stymie.play(torg(hero("Ana"), villain("Orc")).encounter, seed=seed)
        fight.run("Ana test find against 10\n" * 300)
        return [int(entry["dice"][0]) for entry in fight.log() if entry["kind"] == "roll"]

    first = faces(1)
    assert first != faces(2)
    chi_squared = sum((first.count(face) - 15) ** 2 / 15 for face in range(1, 21))
    assert chi_squared < 43.8  # the 99.9th percentile, with 19 degrees of freedom


def test_a_fight_resumes_in_the_middle_of_a_reaction_with_its_way_of_rolling(path):
    before = at_a_soak(path).state
    fight = stymie.play(path)
    assert fight.state() == before
    fight.say("Orc soak")
    assert fight.state()["waiting"][0]["for"] == "roll"


def test_a_name_in_use_is_refused_and_its_file_is_untouched(path):
    encounter = at_a_soak(path).encounter
    before = path.read_bytes()
    with pytest.raises(stymie.SaveError, match="never overwritten"):
        stymie.play(encounter, save=path)
    assert path.read_bytes() == before


def test_two_openers_of_one_file_keep_each_others_lines(path):
    first, second = at_a_soak(path).referee, stymie.play(path)
    second.say("Orc soak")
    first.say("roll 11")
    second.say("end")
    assert first.lines() == ["Ana attack Orc", "roll 11", "Orc soak", "roll 11", "end"]


def test_opening_a_fight_again_leaves_the_first_openers_lock_in_place(path):
    connect = f"sqlite3.connect({str(path)!r}, timeout=0)"
    attempt = f"import sqlite3; {connect}.execute('BEGIN IMMEDIATE')"
    with at_a_soak(path).referee.save.transaction():
        stymie.play(path).close()
        other = subprocess.run([sys.executable, "-c", attempt], capture_output=True, text=True)
    assert "database is locked" in other.stderr


def test_any_name_will_do_for_the_file(tmp_path):
    path = tmp_path / "night #2, 100% café.fight"
    assert at_a_soak(path).state == stymie.play(path).state()
    assert list(tmp_path.iterdir()) == [path]


def stiffen_the_orc(path):
    """As a mended rule would, this makes the stored attack miss."""
    [(stored,)] = edit(path, "SELECT encounter FROM fight")
    encounter = json.loads(stored)
    encounter["fighter"][1]["dexterity"] = 30
    edit(path, "UPDATE fight SET encounter = ?", json.dumps(encounter))


def test_old_lines_are_never_run_again(path):
    fight = at_a_soak(path).say("pass", "end")
    log, orc = fight.referee.log(), fight["Orc"]
    stiffen_the_orc(path)
    reopened = stymie.play(path)
    assert (reopened.log(), reopened.state()["fighters"]["Orc"]) == (log, orc)


def test_a_pending_action_that_no_longer_fits_starts_over_with_a_notice(path):
    at_a_soak(path).say("Orc soak")
    stiffen_the_orc(path)
    fight = stymie.play(path)
    assert "starts over" in fight.log()[-1]["text"]
    assert not [entry for entry in fight.log() if entry["kind"] == "check"]
    fight.say("Ana aim")
    assert ["starts over" in entry["text"] for entry in stymie.play(path).log()].count(True) == 1


def test_a_file_from_a_newer_version_is_refused_untouched(path):
    at_a_soak(path)
    edit(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(stymie.SaveError, match="newer"):
        stymie.play(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE lines",
        "DELETE FROM fight",
        "UPDATE lines SET snapshot = '{}'",
        "PRAGMA application_id = 1",
    ],
)
def test_a_damaged_file_is_named(path, damage):
    at_a_soak(path)
    edit(path, damage)
    with pytest.raises(stymie.SaveError, match=path.name):
        stymie.play(path)


def test_a_line_that_cannot_be_written_is_not_acknowledged(path):
    fight = at_a_soak(path)
    before = fight.state
    edit(
        path,
        "CREATE TRIGGER full BEFORE UPDATE ON fight BEGIN SELECT RAISE(FAIL, 'disk full'); END",
    )
    with pytest.raises(stymie.SaveError, match="disk full"):
        fight.say("pass")
    assert fight.state == stymie.play(path).state() == before


def test_odds_and_simulation_leave_the_file_alone(path):
    at_a_soak(path)
    before = path.read_bytes()
    stymie.odds(path, "Orc attack Ana", script="undo\nroll 2\nend")
    stymie.simulate(path, 5)
    assert path.read_bytes() == before


def copy_over(backup, path):
    shutil.copy2(backup, path)


def rename_over(backup, path):
    backup.copy(path.with_name("moving")).replace(path)


def delete_and_copy(backup, path):
    path.unlink()
    shutil.copy(backup, path)


@pytest.mark.parametrize("restore", [copy_over, rename_over, delete_and_copy])
@pytest.mark.parametrize("others", range(3))
def test_a_restored_file_is_noticed_whatever_its_count_of_lines(path, restore, others):
    fight, backup = at_a_soak(path).referee, path.with_name("backup")
    before = fight.lines()
    shutil.copy(path, backup)
    fight.say("set Orc shock 5")
    restore(backup, path)
    said = ["set Ana shock 2"] * others
    stymie.play(path).run("\n".join(said))
    fight.say("note last")
    for each in (fight, stymie.play(path)):
        assert each.lines() == [*before, *said, "note last"]
        fighters = each.state()["fighters"]
        assert (fighters["Orc"]["shock"], fighters["Ana"]["shock"]) == (0, 2 if others else 0)
    assert edit(path, "PRAGMA integrity_check") == [("ok",)]


def test_a_restore_while_a_line_waits_to_be_confirmed_is_kept(path):
    fight, backup = at_a_soak(path).referee, path.with_name("backup")
    shutil.copy(path, backup)
    stymie.play(backup).say("set Ana shock 2")
    fight.say("set Ana shock 5")
    fight.say("end", confirm=lambda chances: shutil.copy(backup, path))
    assert stymie.play(path).state()["fighters"]["Ana"]["shock"] == 2
    assert fight.lines()[-2:] == ["set Ana shock 2", "end"]


def test_another_fight_in_its_place_brings_its_own_game_and_dice(path):
    fight, other = at_a_soak(path).referee, path.with_name("other")
    duel = Scripted("d20", hero("Bo"), villain("Imp", hp=999)).encounter
    twin = stymie.play(duel, seed=3, save=other)
    shutil.copy(other, path)
    for each in (fight, twin):
        each.run("Bo attack Imp\nend round\n" * 5)
    assert fight.log() == twin.log()


@pytest.mark.parametrize("kept", [None, 0, 50, 5000])
def test_while_the_file_is_missing_or_half_copied_lines_are_refused(path, kept):
    fight = at_a_soak(path).referee
    before, whole = fight.lines(), path.read_bytes()
    path.unlink() if kept is None else path.write_bytes(whole[:kept])
    with pytest.raises(stymie.SaveError, match=path.name):
        fight.say("note lost")
    assert not path.exists() if kept is None else path.read_bytes() == whole[:kept]
    path.write_bytes(whole)
    fight.say("note kept")
    assert stymie.play(path).lines() == [*before, "note kept"]


def test_it_keeps_to_its_file_when_the_program_changes_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fight = at_a_soak("night.fight")
    monkeypatch.chdir(tmp_path.parent)
    fight.say("note here")
    assert stymie.play(tmp_path / "night.fight").lines()[-1] == "note here"


def test_a_new_fight_is_not_damaged_by_the_journal_of_a_deleted_one(path):
    encounter = at_a_soak(path).encounter
    journal = path.with_name(f"{path.name}-journal")
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA synchronous = OFF")  # so that the journal is valid from the start
        db.execute("UPDATE fight SET cursor = 0")
        left_by_a_kill = journal.read_bytes()
    path.unlink()
    journal.write_bytes(left_by_a_kill)
    assert stymie.play(encounter, save=path).state()["waiting"][0]["for"] == "turn"
