import gc
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import tracemalloc
from contextlib import closing

import psutil
import pytest
from scripted import Scripted, hero, villain
lazy from distributed import LocalCluster

import stymie
from stymie.analysis import worker_pools

DUEL = Scripted("d20", hero("A", hp=1, attack=3), villain("B", hp=1, attack=3)).encounter


def figures(result):
    """Everything but the time taken."""
    return json.loads(
        json.dumps(result.json()), object_hook=lambda each: each | {"seconds": 0, "notes": 0}
    )


def test_it_plays_to_a_precision_and_little_further():
    result = stymie.simulate(DUEL, precision=0.01, seed=1, workers=1)
    needed = 1.96**2 * (2 / 3) * (1 / 3) / 0.01**2
    assert result.wins["heroes"].margin <= 0.01
    assert 0.9 * needed < result.fights < 1.15 * needed
    assert "precision" not in repr(result)
    short = stymie.simulate(DUEL, 500, precision=0.01, workers=1)
    assert short.fights == 500
    assert "before a precision of 1%" in repr(short)


def test_a_precision_gives_one_result_on_any_number_of_workers():
    def run(workers):
        effort = {"precision": 0.02, "seed": 4, "workers": workers}
        return figures(stymie.compare(DUEL, "A.attack=8", **effort))

    assert run(1) == run(2)


def test_memory_does_not_grow_with_the_number_of_fights():
    def held_at_the_end(fights):
        seen = []

        def look(done, planned):
            if done == planned:
                gc.collect()
                seen[:] = [tracemalloc.get_traced_memory()[0]]

        tracemalloc.start()
        stymie.sweep(DUEL, "A.attack=3", fights=fights, seed=1, workers=1, progress=look)
        tracemalloc.stop()
        return seen[0]

    held_at_the_end(10)  # for what is loaded once
    assert held_at_the_end(5000) < held_at_the_end(500) + 30_000  # under 7 bytes a fight


def interrupt_after(chunks):
    calls = iter(range(chunks - 1, -99, -1))

    def progress(done, planned):
        if not next(calls):
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("workers", [1, 2])
def test_an_interrupt_keeps_the_first_fights_of_the_run(workers):
    part = stymie.simulate(DUEL, 10**9, seed=2, workers=workers, progress=interrupt_after(9))
    whole = stymie.simulate(DUEL, part.fights, seed=2, workers=1)
    assert part.stopped
    assert figures(part) | {"stopped": False} == figures(whole)


@pytest.mark.parametrize(
    "ask",
    [
        lambda **effort: stymie.compare(DUEL, "A.hp=9", **effort),
        lambda **effort: stymie.sweep(DUEL, "A.hp=1..3", **effort),
        lambda **effort: stymie.balance(DUEL, "A.hp", 0.8, **effort),
        lambda **effort: stymie.report(DUEL, **effort),
    ],
)
def test_every_question_has_an_answer_however_soon_it_is_stopped(ask):
    stops = [{"time_limit": 0}, *({"progress": interrupt_after(n)} for n in (1, 4, 5, 7))]
    for stop in stops:
        assert "Stopped early" in ask(fights=10**8, seed=1, workers=1, **stop).html()


@pytest.mark.once
def test_a_real_ctrl_c_keeps_what_is_done():
    program = (
        "import signal, stymie\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # a background job ignores it
        "tell = lambda done, planned: done > 5000 and print(flush=True)\n"
        "print(stymie.simulate('d20:starter', 10**9, workers=2, progress=tell).stopped)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[0].split() == [b"True"]


@pytest.mark.parametrize(
    "effort", [{"precision": 0}, {"precision": 5}, {"workers": 2, "scheduler": "never reached"}]
)
def test_efforts_that_are_refused(effort):
    with pytest.raises(stymie.StymieError):
        stymie.simulate(DUEL, **effort)


def test_a_killed_process_keeps_what_is_done():
    def kill_a_worker(done, planned):
        others = set(multiprocessing.active_children()) - before
        if others:
            others.pop().terminate()

    before = set(multiprocessing.active_children())
    part = stymie.simulate(DUEL, 10**9, seed=2, workers=2, progress=kill_a_worker)
    assert part.stopped
    assert "A worker was killed" in repr(part)
    assert part.wins == stymie.simulate(DUEL, part.fights, seed=2, workers=1).wins


@pytest.fixture
def small_cluster(tmp_path, monkeypatch):
    """Its one worker is a thread of this process."""
    monkeypatch.setattr(worker_pools, "CLUSTER_PATIENCE", 2)
    with LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        local_directory=tmp_path,
    ) as running:
        yield running


@pytest.mark.once
@pytest.mark.parametrize(("lost", "told"), [("workers", "has no workers"), ("link", "was lost")])
def test_losing_a_cluster_keeps_what_is_done(small_cluster, lost, told):
    address, scheduler, gone = small_cluster.scheduler_address, small_cluster.scheduler, []

    def lose(done, planned):
        if scheduler.n_tasks > 2 and not gone:
            gone.append(done)
            if lost == "link":
                for link in list(scheduler.client_comms.values()):
                    small_cluster.loop.add_callback(link.abort)
            else:
                small_cluster.scale(0)

    part = stymie.simulate(DUEL, 10**9, seed=2, scheduler=address, progress=lose)
    assert (part.stopped, part.fights >= gone[0]) == (True, True)
    assert told in part.assumptions[-1]
    assert part.wins == stymie.simulate(DUEL, part.fights, seed=2, workers=1).wins


@pytest.mark.once
def test_a_cluster_that_never_has_a_worker_is_refused(small_cluster):
    small_cluster.scale(0)
    small_cluster.sync(small_cluster._correct_state)
    with pytest.raises(stymie.StymieError, match="has no workers"):
        stymie.simulate(DUEL, 10**9, scheduler=small_cluster.scheduler_address)


@pytest.mark.once
def test_workers_that_join_later_are_counted(small_cluster, monkeypatch):
    monkeypatch.setattr(worker_pools, "_RECOUNT_SECONDS", -1)
    with closing(worker_pools.Cluster(small_cluster.scheduler_address)) as pool:
        assert pool.width == 1
        small_cluster.scale(3)
        small_cluster.wait_for_workers(3)
        assert pool.width == 3


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        local_directory=tmp_path_factory.mktemp("dask"),
    ) as running:
        yield running


@pytest.mark.once
def test_a_cluster_gives_the_same_figures(cluster, cli):
    def run(**where):
        return figures(
            stymie.compare("d20:skirmish", "heroes.hp+=2", precision=0.02, seed=3, **where)
        )

    assert run(scheduler=cluster.scheduler_address) == run(workers=1)
    command = ["simulate", "torg:starter", "--fights", 300, "--seed", 1, "--json"]
    there, here = cli(*command, "--scheduler", cluster.scheduler_address), cli(*command)
    assert json.loads(there.stdout) | {"seconds": 0} == json.loads(here.stdout) | {"seconds": 0}


@pytest.mark.once
def test_a_worker_can_die_without_changing_them(cluster):
    victim = cluster.workers[0].process.process
    scheduler, done_before = cluster.scheduler, cluster.scheduler.n_tasks

    def kill_once_it_is_busy(done, planned):
        if scheduler.n_tasks > done_before + 8 and not killed_at:
            killed_at.append(done)
            os.kill(victim.pid, signal.SIGKILL)

    killed_at = []
    fights = 20 * stymie.simulate(DUEL, 10**9, workers=1, time_limit=0.1).fights
    there = stymie.simulate(
        DUEL, fights, seed=5, scheduler=cluster.scheduler_address, progress=kill_once_it_is_busy
    )
    assert killed_at[0] < fights
    assert not victim.is_alive()
    assert figures(there) == figures(stymie.simulate(DUEL, fights, seed=5))


FIRST_USE = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
from stymie.core.schema import Spec

def read(model):
    together.wait()
    return model.model_validate({"game": "d20"}).game

sys.setswitchinterval(1e-6)
together = threading.Barrier(4)
with ThreadPoolExecutor(4) as threads:
    for _ in range(300):
        class Unused(Spec):
            game: str
        assert list(threads.map(read, [Unused] * 4)) == ["d20"] * 4
"""


@pytest.mark.once
def test_a_workers_threads_can_make_the_first_use_of_a_model_together():
    """Before 2.14, pydantic could give one of them the validator of the model's parent."""
    run = subprocess.run([sys.executable, "-c", FIRST_USE], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")


# As on Windows, the workers' parent never seems to change.
PARENT = """
import multiprocessing, os, stymie
from stymie.analysis.child_processes import follow_parent
from stymie.analysis import worker_pools

def as_on_windows(pipe):
    parent = os.getppid()
    os.getppid = lambda: parent
    follow_parent(pipe)

worker_pools.follow_parent = as_on_windows
tell = lambda done, planned: multiprocessing.active_children() and os.write(1, b"playing\\n")
stymie.simulate("d20:starter", 10**9, workers=2, progress=tell)
"""


@pytest.mark.once
def test_workers_end_when_their_parent_is_killed():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", PARENT], **pipes) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        assert sum("loky" in " ".join(each.cmdline()) for each in children) >= 2
        parent.kill()
        parent.communicate(timeout=60)  # a worker would hold the pipe open
