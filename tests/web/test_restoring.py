"""A served fight's file is replaced, or deleted."""

import shutil

import pytest
from playwright.sync_api import expect
from scripted import Scripted, hero, villain

import stymie

pytestmark = pytest.mark.once

DUEL = Scripted("d20", hero("Ana"), villain("Orc")).encounter


def notes(view):
    return [event["text"] for event in view["log"] if event["kind"] == "remark"]


@pytest.mark.parametrize("restore", [shutil.copyfile, shutil.move])
def test_a_restore_and_the_lines_after_it_are_kept_and_shown(server, cli, tmp_path, restore):
    gm = server.start(DUEL)
    ana = gm.seat("Ana")
    backup = shutil.copy(gm.file, tmp_path)
    with ana.watching() as views:
        gm.say("set Ana hp 5")
        next(view for view in views if view["fighters"]["Ana"]["hp"] == 5)
        restore(backup, gm.file)
        assert cli("play", gm.file, "--script", "-", stdin="set Ana hp 7").returncode == 0
        next(view for view in views if view["fighters"]["Ana"]["hp"] == 7)
    assert gm.say("note web").view["fighters"]["Ana"]["hp"] == 7
    assert stymie.play(gm.file).lines() == ["set Ana hp 7", "note web"]


def test_screens_see_a_copy_that_differs_only_in_an_earlier_note(server, tmp_path):
    gm = server.start(DUEL)
    copy = shutil.copy(gm.file, tmp_path)
    stymie.play(copy).run("note theirs\nnote same")
    with gm.say("note ours", "note same").watching() as views:
        assert notes(next(views)) == ["ours", "same"]
        shutil.copyfile(copy, gm.file)
        assert notes(next(views)) == ["theirs", "same"]


def test_a_page_says_that_its_file_is_gone_and_follows_what_takes_its_place(
    server, screen, tmp_path
):
    gm = server.start(DUEL).say("note before")
    page = screen(server.link)
    page.get_by_role("link", name=gm.fight).first.click()
    expect(page.get_by_role("log")).to_contain_text("before")
    backup = shutil.move(gm.file, tmp_path)
    expect(page.get_by_role("alert")).to_contain_text("no such fight")
    assert gm.send("note lost").status_code == 404
    shutil.copyfile(backup, gm.file)
    expect(page.get_by_role("log")).to_contain_text("before")
    other = server.start("torg:starter").say("note another game")
    shutil.copyfile(other.file, gm.file)
    expect(page.get_by_role("log")).to_contain_text("another game")
