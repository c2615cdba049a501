"""Play, overrides, undo and reloading in any order; and processes killed while they write."""

import contextlib
import os
import random
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
lazy import resource

import httpx
import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from serving import Server

import stymie
from stymie.conformance import random_lines
from stymie.files.bundled import bundled
from stymie.games import NAMES

pytestmark = pytest.mark.once

KILLS = int(os.environ.get("STYMIE_KILLS", "4"))  # of each process; raise it for a long run
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


class Evening(RuleBasedStateMachine):
    """The model is a list of all that the fight has looked like, and a place in it."""

    def __init__(self, encounter):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.referee = stymie.play(encounter, seed=1, save=self.folder / "a.fight")
        self.history, self.place = [self.look()], 0

    def teardown(self):
        self.referee.close()
        shutil.rmtree(self.folder)

    def look(self):
        return self.referee.state(), self.referee.log()

    def attempt(self, line, seat=None, **options):
        with contextlib.suppress(stymie.LineError):
            self.referee.say(line, seat, **options)
            self.place += 1
            self.history[self.place :] = [self.look()]

    @rule(seed=st.integers(0, 10**6), count=st.integers(1, 4))
    def play(self, seed, count):
        for line in random_lines(self.referee, random.Random(seed), count):
            before = self.place
            self.attempt(line)
            assert self.place > before, f"{line} is refused"

    @rule(data=st.data())
    def step_in(self, data):
        state, game = self.referee.state(), self.referee.encounter.game
        name = data.draw(st.sampled_from(state["order"]))
        lines = [f"{verb} {name}" for verb in ("remove", "return", "hide", "auto", "dice manual")]
        lines += [f"set {name} {track} {value}" for track in state["tracks"] for value in (0, 500)]
        lines += [f"apply {name} {each.names[-1]}" for each in game.layout.conditions]
        lines += [
            f"{name} {mode} {verb.name}" for mode in ("always", "never") for verb in game.reactions
        ]
        lines += [
            "pass",
            "end step",
            "end round",
            f"order {name} first",
            f"{name} card +3",
            f"place {name} 1,1",
        ]
        self.attempt(data.draw(st.sampled_from(lines)))

    @rule(data=st.data(), patient=st.booleans())
    def speak_as_a_player(self, data, patient):
        state = self.referee.state()
        seat = stymie.player(self.referee, data.draw(st.sampled_from(state["order"])))
        offered = [line for wait in self.referee.state(seat)["waiting"] for line in wait["options"]]
        self.attempt(
            data.draw(st.sampled_from([*offered, "end", "pass", "roll 3 2", "cancel"])),
            seat,
            patient=patient,
        )

    @rule(back=st.booleans())
    def undo_or_redo(self, back):
        wanted = self.place + (-1 if back else 1)
        if 0 <= wanted < len(self.history):
            self.referee.say("undo" if back else "redo")
            self.place = wanted

    @rule()
    def reload(self):
        self.referee.close()
        self.referee = stymie.play(self.folder / "a.fight")

    @invariant()
    def is_as_it_was_at_this_place(self):
        state, log = self.look()
        assert (state, log) == self.history[self.place]
        assert bool(state["winner"]) != bool(state["waiting"])
        assert not [event for event in log if "starts over" in event["text"]]


@pytest.mark.parametrize("game", NAMES)
def test_any_order_of_play_overrides_undo_and_reloading(game):
    encounters = [stymie.load(path) for path in bundled(game).values()]
    examples = int(os.environ.get("STYMIE_EXAMPLES", "3"))
    for encounter in encounters:
        run_state_machine_as_test(
            lambda encounter=encounter: Evening(encounter),
            settings=settings(max_examples=examples, stateful_step_count=25),
        )


def notes_in(path):
    with stymie.play(path) as referee:
        assert referee.save.rows("PRAGMA integrity_check") == [("ok",)]
        return [event["text"] for event in referee.log() if event["kind"] == "remark"]


def start_prompt(path, **options):
    command = [sys.executable, "-u", "-m", "stymie", "play", path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, text=True, **pipes, **options)


def kill_in_a_write(process, journal, chooser):
    """SQLite's journal exists from a write's first change until it commits."""

    def when(writing):
        while journal.exists() != writing and process.poll() is None:
            pass
        return time.perf_counter()

    when(False)
    began, ended = when(True), when(False)
    deadline = when(True) + chooser.uniform(0, ended - began)  # any part of the next write
    while time.perf_counter() < deadline:
        pass
    process.kill()


def notes_to_the_prompt(path, notes, kill):
    with start_prompt(path) as prompt:
        prompt.stdin.write("".join(f"note {note}\n" for note in notes))
        prompt.stdin.close()
        first = next(line for line in prompt.stdout if notes[0] in line)
        kill(prompt)
        return [line.strip() for line in (first, *prompt.stdout) if line.strip() in notes]


def notes_to_the_server(path, notes, kill):
    server, acknowledged = Server(path.parent), []
    killer = threading.Thread(target=kill, args=[server.process])
    with contextlib.suppress(httpx.TransportError):
        for note in notes:
            server.gm.post("/fights/a/lines", json={"line": f"note {note}"}).raise_for_status()
            acknowledged.append(note)
            if note is notes[0]:
                killer.start()
    server.stop(kill=True)
    killer.join()
    return acknowledged


@posix
@pytest.mark.parametrize("send", [notes_to_the_prompt, notes_to_the_server])
def test_a_kill_in_the_middle_of_a_write_loses_no_acknowledged_line(tmp_path, send):
    """Only a kill that leaves the journal behind is counted."""
    path, journal, chooser = tmp_path / "a.fight", tmp_path / "a.fight-journal", random.Random(1)
    stymie.play("torg:starter", save=path).close()
    standing, landed, hot = [], 0, 0
    for attempt in range(1, 10 * KILLS + 1):
        notes = [f"k{attempt}n{count}" for count in range(2000)]
        acknowledged = send(path, notes, lambda process: kill_in_a_write(process, journal, chooser))
        landed += journal.exists()
        hot += journal.exists() and any(journal.read_bytes()[:8])  # set before the file is changed
        stored = notes_in(path)
        assert stored in (standing + acknowledged, standing + notes[: len(acknowledged) + 1])
        standing = stored
        if landed == KILLS:
            break
    print(f"{landed} of {attempt} kills landed in a write, and {hot} needed rolling back")
    assert landed == KILLS


@posix
def test_a_server_that_is_killed_as_it_starts_leaves_no_worker_behind(tmp_path):
    server = Server(tmp_path)
    server.gm.get("/fights").raise_for_status()
    server.process.kill()
    assert server.process.communicate(timeout=60)[0] == ""  # a worker would hold the pipe open
    server.stop()


@posix
def test_when_the_file_cannot_grow_lines_are_refused_and_the_rest_stand(tmp_path):
    path = tmp_path / "a.fight"
    stymie.play("torg:starter", save=path).close()
    room = path.stat().st_size + 20_000
    with start_prompt(
        path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    ) as prompt:
        printed = prompt.communicate("".join(f"note line{count}\n" for count in range(100)))[0]
    assert prompt.returncode == 0
    assert "Nothing was changed" in " ".join(printed.split())
    acknowledged = [
        line.strip() for line in printed.splitlines() if line.strip().startswith("line")
    ]
    assert 0 < len(acknowledged) < 100
    assert notes_in(path) == acknowledged


FOES = 'fighter = [{ name = "A", side = "a", %s }, { name = "B", side = "b", count = %d }]'
PAST_LIMITS = {
    "file size": ("check", "#" * 5_000_000, "limit"),
    "fighters": ("simulate", 'game = "d20"\n' + FOES % ("hp = 1", 10**6), "500"),
    "d20 dice": ("simulate", 'game = "d20"\n' + FOES % ('damage = "99999d99"', 1), "100"),
    "rd6 dice": ("simulate", 'game = "rd6"\n' + FOES % ('agility = "99999D"', 1), "agility"),
    "formula": (
        "simulate",
        'game = "forum"\nrules.dodge = "9 ** 9 ** 9"\n' + FOES % ("hp = 1", 1),
        "dodge",
    ),
    "includes": (
        "simulate",
        'game = "d20"\ninclude = ["big.toml"]\n' + FOES % ("hp = 1", 1),
        "include",
    ),
    "states": ("solve", 'game = "torg"\n' + FOES % ("armor = 1", 400), "simulate"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
@pytest.mark.parametrize("limit", PAST_LIMITS)
def test_input_past_a_limit_is_refused_within_a_gigabyte(limit, tmp_path):
    command, content, naming = PAST_LIMITS[limit]
    (tmp_path / "big.toml").write_text(content)
    run = subprocess.run(
        [sys.executable, "-m", "stymie", command, tmp_path / "big.toml"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
        capture_output=True,
        text=True,
    )
    assert run.returncode == 2, run.stderr
    assert naming in run.stderr
