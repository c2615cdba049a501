"""Turns at the workers, and stopping work that nobody waits for."""

import asyncio
import os
import select
import socket
import sqlite3
import time
from contextlib import ExitStack, closing
from functools import partial
from urllib.parse import urlsplit

import psutil
import pytest
from fastapi import HTTPException
from playwright.sync_api import expect
from scripted import Scripted, hero, villain

from stymie.web.worker_pool import MOST_OPEN, SHARES, Asker, Workers

pytestmark = pytest.mark.once

DUEL = Scripted("d20", hero("Ana"), villain("Orc")).encounter
# It never ends, and never lets another thread run, as compiled code does not.
ENDLESS = partial(sum, range(10**18))


def with_workers(scenario):
    async def run():
        workers = Workers(niceness=0)
        try:
            await asyncio.wait_for(scenario(workers), 120)
        finally:
            workers.close()

    asyncio.run(run())


@pytest.mark.parametrize("other", [Asker("b", 0, 0), Asker("a", 1, 0), Asker("a", 0, 1)], ids=str)
def test_one_table_seat_or_kind_of_request_leaves_a_worker_for_another(other):
    greedy = [
        Asker("a", seat, kind)
        for seat in range(4 if other.table != "a" else 1)
        for kind in range(4 if other.kind == 0 else 1)
    ]

    async def scenario(workers):
        asleep = partial(time.sleep, 999)
        waiting = [asyncio.create_task(workers.run(each, asleep)) for each in greedy * 9]
        await asyncio.sleep(0)
        assert await workers.run(other, partial(pow, 2, 3)) == 8
        assert not any(each.done() for each in waiting)

    with_workers(scenario)


def test_a_table_that_asks_last_does_not_wait_for_all_that_others_asked(monkeypatch):
    monkeypatch.setattr("stymie.web.worker_pool.SHARES", (1, 1, 1, 1))

    async def scenario(workers):
        async def ask(table):
            await workers.run(Asker(table, 0, 0), int)
            answered.append(table)

        answered = []
        await asyncio.gather(*map(ask, "aaabbbc"))
        assert "".join(answered) == "abcabab"

    with_workers(scenario)


def test_only_the_seat_that_asks_too_much_is_refused():
    async def scenario(workers):
        asker = Asker("a", 0, 0)
        asked = [workers.run(asker, int) for _ in range(MOST_OPEN + 1)]
        asked.append(workers.run(Asker("a", 1, 0), int))
        *answers, refusal, other = await asyncio.gather(*asked, return_exceptions=True)
        assert (answers, other) == ([0] * MOST_OPEN, 0)
        assert (type(refusal), refusal.status_code) == (HTTPException, 429)
        assert await workers.run(asker, int) == 0

    with_workers(scenario)


def test_cancelling_ends_running_work_and_drops_waiting_work(tmp_path):
    async def scenario(workers):
        asker = Asker("a", 0, 0)
        process = psutil.Process(await workers.run(asker, os.getpid))
        works = (ENDLESS, (tmp_path / "ran").touch)
        asked = [asyncio.create_task(workers.run(asker, work)) for work in works]
        spent = process.cpu_times().user
        while process.cpu_times().user < spent + 0.1:
            await asyncio.sleep(0.02)
        for each in asked:
            each.cancel()
        assert await workers.run(asker, os.getpid) != process.pid
        while process.is_running():
            await asyncio.sleep(0.02)

    with_workers(scenario)
    assert not (tmp_path / "ran").exists()


def send(place, request, body=""):
    """Returns the open connection."""
    method, path = request.split()
    connection = socket.create_connection(("127.0.0.1", urlsplit(place.server.address).port))
    connection.sendall(
        f"{method} /api{place.path}{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Authorization: {place.client.headers['Authorization']}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
    )
    return connection


def worker_at_work(server):
    """Waits for one to have used more time than starting takes."""
    spent = {}
    while True:
        for each in psutil.Process(server.process.pid).children():
            used = each.cpu_times().user
            if used > spent.setdefault(each, used) + 2.5:
                return each
        time.sleep(0.05)


LONG_SWEEP = '{"question": "sweep", "changes": ["all.hp=901..1000"], "fights": 100000}'


def test_an_abandoned_request_ends_its_worker_and_frees_the_lab(server):
    gm, other = server.start(DUEL), server.start(DUEL)
    with send(gm, "POST /lab", LONG_SWEEP):
        worker = worker_at_work(server)
        assert other.post("/lab", question="simulate", fights=5).status_code == 200
    worker.wait(60)
    assert gm.post("/lab", question="simulate", fights=5).status_code == 200


def test_a_table_with_many_open_requests_has_no_other_refused(server):
    busy, other = server.start("d616:zeppelin-heist", dice="auto"), server.start(DUEL)
    with ExitStack() as connections:
        for _ in range(SHARES[0] * MOST_OPEN):
            connections.enter_context(send(busy, "GET /advice"))
        assert other.get("/odds", line="Ana attack Orc").json()["success"] == pytest.approx(0.6)
        assert other.get("/advice").json()["who"] == "Ana"


@pytest.mark.parametrize("seated", [False, True])
def test_requests_that_wait_for_a_locked_file_delay_no_other_table(server, seated):
    locked, other = server.start(DUEL), server.start(DUEL)
    asker = locked.seat("Ana") if seated else locked.say("note open")
    with ExitStack() as held:
        held.enter_context(closing(sqlite3.connect(locked.file))).execute("BEGIN EXCLUSIVE")
        # There are more of each than the 40 threads that all routes share.
        requests = ["GET /log", "GET /options"] * 60
        waiting = [held.enter_context(send(asker, each)) for each in requests]
        assert other.say("note heard").view["log"][-1]["text"] == "heard"
        assert len(select.select(waiting, [], [], 0)[0]) < 10


@pytest.mark.parametrize(
    ("route", "clicks"),
    [
        ("advice", ["Advise"]),
        ("solution", ["Solve"]),
        ("odds", ["60%: odds of attack Orc"]),
        ("lab", ["Lab", "Run"]),
    ],
)
def test_closing_a_dialog_abandons_its_request(server, screen, route, clicks):
    gm = server.start(DUEL)
    page = screen(server.link)
    page.get_by_role("link", name=gm.fight, exact=False).first.click()
    page.route(f"**/{gm.fight}/{route}*", lambda held: None)
    with page.expect_request(f"**/{route}*"):
        for name in clicks:
            page.get_by_role("button", name=name, exact=True).click()
    with page.expect_event("requestfailed", lambda request: f"/{route}" in request.url):
        page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
