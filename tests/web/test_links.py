"""Nothing that a player is sent depends on the name of the fight's file."""

import re
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect
from scripted import Scripted, hero, villain
from serving import Place, Server

import stymie

pytestmark = pytest.mark.once

DUEL = Scripted("d20", hero("Ana"), villain("Orc"), villain("Lurker", hidden=True)).encounter


def named(server, name):
    stymie.play(DUEL, seed=1, save=server.folder / f"{name}.fight").close()
    return Place(server, server.gm, name)


def following(server, link):
    given = dict(parse_qsl(urlsplit(link).fragment))
    return Place(server, server.client(given["token"]), given["fight"])


def all_sent(place):
    replies = [place.get(path) for path in ("", "/log", "/help", "/options", "/advice", "/seats")]
    replies += [place.get("/odds", line="Ana attack Orc")]
    replies += [place.send(line) for line in ("Ana dance", "undo", "Ana attack Orc")]
    with place.watching() as views:
        streamed = next(views)
    timing = re.compile(r'"seconds":[^,]+')
    return streamed, [
        (each.status_code, timing.sub("", each.text), set(each.headers)) for each in replies
    ]


def test_two_files_of_one_fight_send_a_player_the_same(server):
    links = [named(server, name).seat("Ana").link for name in ("a", "The Lurker strikes")]
    assert len(links[0]) == len(links[1])
    assert "lurker" not in links[1].casefold()
    first, second = (all_sent(following(server, link)) for link in links)
    assert first == second
    assert first[0]["seat"]["fighters"] == ["Ana"]


def test_a_link_shows_nothing_of_the_name_even_to_one_who_knows_the_program(server, tmp_path):
    with Server(tmp_path) as other:
        seats = [named(each, "ambush").seat("Ana") for each in (server, other)]
    assert len({following(server, each.link).fight for each in seats}) == 2


@pytest.mark.parametrize(
    "damage",
    ["UPDATE lines SET snapshot = '{}'", "UPDATE fight SET encounter = '{}'", "DROP TABLE lines"],
)
def test_only_the_gm_is_told_which_file_is_damaged(server, damage):
    gm = named(server, f"lurker-{len(damage)}")
    ana = following(server, gm.seat("Ana").link)
    with closing(sqlite3.connect(gm.file)) as db, db:
        db.execute(damage)
    assert gm.file.name in gm.get().json()["error"]
    for reply in (ana.get(), ana.send("Ana attack Orc"), ana.get("/options")):
        assert (reply.status_code, "lurker" in reply.text) == (400, False)


def test_a_link_keeps_to_its_file_beside_a_copy_and_after_a_restart_with_a_new_token(tmp_path):
    with Server(tmp_path) as first:
        gm = named(first, "night")
        link = gm.seat("Ana").link
    copies = [shutil.copy(gm.file, tmp_path / name) for name in ("a.fight", "z.fight")]
    with Server(tmp_path, "--new-token") as second:
        following(second, link).say("Ana end")
    assert [stymie.play(each).lines() for each in (gm.file, *copies)] == [["Ana end"], [], []]


def test_a_players_page_works_by_the_alias_or_by_the_name(server, screen):
    gm = named(server, "lurker-waits").say("open Orc")
    link = gm.seat("Ana").link
    alias = following(server, link).fight
    page, asked = screen("about:blank"), []
    page.on("request", lambda sent: asked.append(sent.url))
    page.goto(link)
    expect(page.get_by_role("button", name="60%: odds of attack Orc")).to_be_visible()
    assert "lurker" not in f"{asked}{page.content()}".casefold()
    assert alias not in page.content()
    expect(screen(link.replace(alias, gm.fight)).get_by_role("log")).to_contain_text("Round 1")
