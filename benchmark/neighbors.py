"""How long one table waits for quick odds, while another keeps the server's workers busy."""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from load import Connection
from tools import ms, print_table

from serving import Server  # isort: skip

import stymie

QUIET = stymie.load("d20:starter").with_rules(order="listed")
LONG = stymie.load("d616:zeppelin-heist").with_rules(order="listed")
CROWD = stymie.Encounter.from_data(
    {
        "game": "rd6",
        "rules": {"order": "listed"},
        "fighter": [
            {"name": "Giant", "side": "heroes", "agility": "40D", "strength": "40D"},
            {"name": "Imp", "side": "villains", "agility": "40D", "stamina": "40D", "count": 99},
        ],
    }
)
SLOW_ODDS = "/odds?" + urlencode({"line": "Giant attack Imp 1"})
# The other table's fight, its request, how many it sends, and whether it abandons them.
CASES = {
    "Nothing": (LONG, "", 0, False),
    "4 requests for advice, abandoned": (LONG, "/advice", 4, True),
    "64 requests for advice, abandoned": (LONG, "/advice", 64, True),
    "64 requests for advice, still open": (LONG, "/advice", 64, False),
    "64 requests for slow odds, still open": (CROWD, SLOW_ODDS, 64, False),
}


async def wait_beside(server, encounter, path, count, abandoned):
    quiet, busy = server.start(QUIET), server.start(encounter)
    wait = quiet.view["waiting"][0]
    line = f"{wait['who']} {wait['options'][0]}"
    quiet.get("/odds", line=line).raise_for_status()
    await asyncio.sleep(3)  # for the workers to start
    connections = [Connection(server, server.token) for _ in range(count)]
    for connection in connections:
        await connection.send("GET", busy.path + path)
    await asyncio.sleep(1)
    for connection in connections * abandoned:
        connection.writer.close()
    times = []
    for _ in range(9):
        await asyncio.sleep(0.1)
        began = time.perf_counter()
        if not quiet.get("/odds", line=line).is_success:
            return "refused", "refused"
        times.append(time.perf_counter() - began)
    for connection in connections:
        connection.writer.close()
    return f"{ms(median(times))} ms", f"{ms(max(times))} ms"


def main():
    rows = []
    for name, case in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            server = Server(Path(folder))
            try:
                rows.append((name, *asyncio.run(wait_beside(server, *case))))
            finally:
                server.stop()
    print_table(["Another table has sent", "Median", "Longest"], rows)
