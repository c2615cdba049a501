"""Every feature through every interface, for each game and size, in milliseconds.

The fights are drawn at random from each game's bundled fighters, so nothing is tuned to them.
"""

import contextlib
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
from tools import STYMIE, ms, output, print_table, timed

from serving import Server  # isort: skip

import stymie
from stymie.files.bundled import bundled
from stymie.files.toml_writer import to_toml
from stymie.games import NAMES

SIZES = {"1 v 1": (1, 1), "4 v 7": (4, 7), "100 v 100": (100, 100)}
FEATURES = (
    "load",
    "line",
    "options",
    "odds",
    "post",
    "simulate",
    "compare",
    "sweep",
    "balance",
    "report",
    "advise",
    "solve",
)
PRACTICE = 0.01  # or it would be nearly all of the lab's time, which `peers` measures
REFUSALS = (stymie.LimitError, subprocess.CalledProcessError, httpx.HTTPStatusError)


def drawn(game, sizes):
    chooser = random.Random(f"{game} {sizes}")
    data = stymie.load(next(iter(bundled(game).values()))).brief()
    fighters = []
    for side, letter, count in zip(("heroes", "villains"), "HV", sizes, strict=True):
        for number in range(count):
            sheet = chooser.choice(data["fighter"])
            fighters.append(
                sheet | {"name": f"{letter}{number}x", "side": side, "at": None, "count": 1}
            )
    return stymie.Encounter.from_data(data | {"fighter": fighters}).with_rules(order="listed")


class Case:
    def __init__(self, game, sizes, folder):
        self.encounter = drawn(game, sizes)
        self.file = folder / "drawn.toml"
        self.file.write_text(to_toml(self.encounter.brief()), "utf-8")
        weighed = [each for each in stymie.options(self.encounter, most_targets=1) if each.chance]
        self.line = f"H0x {weighed[0].line}"
        self.fights = 2000 // sum(sizes)
        self.change = "villains.tactic=damage-only"
        self.axis = "V0x.count=1..3"


def through_api(case, place):
    encounter, effort = case.encounter, {"fights": case.fights, "seed": 1, "workers": 1}
    fight = stymie.play(place.file)
    return {
        "load": lambda: stymie.load(case.file),
        "line": lambda: (fight.say(case.line), fight.state()),
        "options": lambda: stymie.options(encounter),
        "odds": lambda: stymie.odds(encounter, case.line),
        "post": lambda: stymie.write_post(fight),
        "simulate": lambda: stymie.simulate(encounter, **effort),
        "compare": lambda: stymie.compare(encounter, case.change, **effort),
        "sweep": lambda: stymie.sweep(encounter, case.axis, **effort),
        "balance": lambda: stymie.balance(encounter, case.axis, **effort),
        "report": lambda: stymie.report(encounter, **effort),
        "advise": lambda: stymie.advise(encounter),
        "solve": lambda: stymie.solve(encounter),
    }


def through_cli(case, place):
    def command(*words, stdin=""):
        return lambda: output(STYMIE, *words, stdin=stdin)

    effort = ("--fights", case.fights, "--seed", 1, "--workers", 1)
    return {
        "load": command("check", case.file),
        "line": command("play", place.file, "--script", "-", stdin=case.line),
        "options": command("odds", case.file),
        "odds": command("odds", case.file, case.line),
        "post": command("post", place.file),
        "simulate": command("simulate", case.file, *effort),
        "compare": command("compare", case.file, case.change, *effort),
        "sweep": command("sweep", case.file, case.axis, *effort),
        "balance": command("balance", case.file, case.axis, *effort),
        "report": command("report", case.file, *effort),
        "advise": command("advise", case.file),
        "solve": command("solve", case.file),
    }


def through_http(case, place):
    def get(path, **params):
        return lambda: idle.get(path, **params).raise_for_status()

    def lab(question, *changes):
        body = {"question": question, "changes": changes, "fights": case.fights, "seed": 1}
        return lambda: idle.post("/lab", **body).raise_for_status()

    idle, gm = place.server.start(case.encounter), place.server.gm
    upload = {
        "content": case.file.read_bytes(),
        "headers": {"Content-Type": "application/octet-stream"},
    }
    return {
        "load": lambda: gm.post("/encounters/read", **upload).raise_for_status(),
        "line": lambda: place.say(case.line).view,
        "options": get("/options"),
        "odds": get("/odds", line=case.line),
        "post": lambda: place.post("/posts/write").raise_for_status(),
        "simulate": lab("simulate"),
        "compare": lab("compare", case.change),
        "sweep": lab("sweep", case.axis),
        "balance": lab("balance", case.axis),
        "report": lab("report"),
        "advise": get("/advice"),
        "solve": get("/solution"),
    }


def cell(feature, work):
    """Only `solve` may refuse, and then the time to its refusal is in brackets."""
    finished = []

    def attempt():
        with contextlib.suppress(*REFUSALS if feature == "solve" else ()):
            finished.append(work())

    time = ms(timed(attempt))
    return time if finished else f"({time})"


def rows(server):
    for game in NAMES:
        for size, sizes in SIZES.items():
            case = Case(game, sizes, server.folder)
            for name, interface in {
                "API": through_api,
                "CLI": through_cli,
                "HTTP": through_http,
            }.items():
                work = interface(case, server.start(case.encounter))
                yield game, size, name, *(cell(feature, work[feature]) for feature in FEATURES)


def action_rows():
    for game in NAMES:
        cells = []
        for sizes in SIZES.values():
            result = stymie.simulate(drawn(game, sizes), 20_000 // sum(sizes), seed=1, workers=1)
            cells.append(f"{1e6 * result.seconds / result.actions:.2f}")
        yield game, *cells, peak_megabytes(next(iter(bundled(game).values())))


def peak_megabytes(party):
    code = f"import stymie; stymie.simulate({str(party)!r}, 20_000, workers=1)"
    code += "; print(open('/proc/self/status').read())"
    if not Path("/proc").exists():
        return "?"
    return int(re.search(r"VmHWM:\s*(\d+)", output(sys.executable, "-c", code))[1]) // 1024


def main():
    os.environ["STYMIE_PRACTICE"] = str(PRACTICE)
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            print_table(["Game", "Size", "Through", *FEATURES], rows(server))
        finally:
            server.stop()
    print_table(["Microseconds for one action", *SIZES, "Peak MB, party fight"], action_rows())
