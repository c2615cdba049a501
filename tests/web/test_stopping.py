"""Stopping the server, as a terminal does: the signal goes to its workers too."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial

import psutil
import pytest
from serving import Server

pytestmark = pytest.mark.once


@pytest.fixture
def server(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        apart = partial(subprocess.Popen, stderr=subprocess.PIPE, start_new_session=True)
        patch.setattr(subprocess, "Popen", apart)
        running = Server(tmp_path)
    yield running
    running.stop(kill=True)
    running.process.stderr.close()


def ending(server):
    return server.process.stderr.read(), server.process.wait(30)


@pytest.mark.parametrize(
    "signals",
    [[signal.SIGINT], [signal.SIGINT] * 2, [signal.SIGTERM]],
    ids=["once", "twice", "term"],
)
def test_it_stops_quietly_with_a_stream_open_and_the_lab_at_work(server, signals):
    gm = server.start("torg:harbor-ambush")
    with gm.watching() as views, ThreadPoolExecutor() as pool:
        next(views)
        asked = [pool.submit(gm.post, "/lab", question="report", fights=100_000) for _ in range(2)]
        replies = (each.result().status_code for each in as_completed(asked))
        assert next(replies) == 429  # so the other is at work
        for each in signals:
            (os.killpg if each == signal.SIGINT else os.kill)(server.process.pid, each)
            assert list(views) == []
        assert next(replies) == 503
    assert ending(server) == ("", 0)


def test_it_stops_quietly_while_its_worker_is_starting(server):
    server.gm.get("/fights").raise_for_status()
    os.killpg(server.process.pid, signal.SIGINT)
    assert ending(server) == ("", 0)


def test_a_worker_that_was_killed_is_replaced(server):
    gm = server.start("torg:starter")
    before = gm.get("/options").raise_for_status().json()
    children = psutil.Process(server.process.pid).children()
    workers = [each for each in children if "popen_loky" in " ".join(each.cmdline())]
    assert workers
    for worker in workers:
        worker.kill()
    for _ in workers:
        gm.get("/options")  # which may have been given to one of them
    assert gm.get("/options").json() == before
