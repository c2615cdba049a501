import asyncio
import json
import socket
import sqlite3
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from scripted import gunner, hero, torg, villain
from serving import Place, Server

import stymie
from stymie.web.middleware import Guard

pytestmark = pytest.mark.once

SOAKER = {"possibilities": 1, "skills": {"reality": 10}}
ENCOUNTER = torg(
    gunner("Orc", "villains"), hero("Ana", **SOAKER), hero("Bo"), villain("Lurker", hidden=True)
).encounter


@pytest.fixture
def gm(server):
    return server.start(ENCOUNTER)


def test_every_route_needs_a_token_and_the_gms_are_closed_to_players(server, gm):
    paths = server.client().get(f"{server.address}/openapi.json").json()["paths"]
    ana, stranger = gm.seat("Ana"), server.start(ENCOUNTER).seat("Ana")
    open_to_players = set()
    for template, methods in paths.items():
        path = template.removeprefix("/api").format(fight=gm.fight, name="Bo", game="torg")
        for method in methods:
            for client in (server.client(), server.client("guess"), stranger.client):
                assert client.request(method, path).status_code == 401, (method, path)
            with ana.client.stream(method, path) as response:
                if response.status_code not in (401, 403):
                    open_to_players.add(template.removeprefix("/api/fights/{fight}"))
    asking = {"/options", "/odds", "/advice", "/help"}
    assert open_to_players == {"", "/events", "/lines", "/log"} | asking


def test_other_sites_cannot_drive_or_frame_it(gm):
    response = gm.client.post(
        f"{gm.path}/lines", json={"line": "end"}, headers={"Origin": "https://other.example"}
    )
    assert (response.status_code, gm.view["turn"]) == (403, "Orc")
    assert "access-control-allow-origin" not in response.headers
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]


def test_it_listens_on_one_loopback_address_unless_told_to_share(server):
    port = int(server.address.rpartition(":")[2])
    with pytest.raises(OSError, match="refused"):
        socket.create_connection(("127.0.0.2", port), timeout=5)


def test_a_fight_outside_the_folder_cannot_be_reached_or_made(server):
    stymie.play(ENCOUNTER, save=server.folder.parent / "outside.fight").close()
    for name in ("..%2Foutside", "%00", "x" * 300):
        assert server.gm.get(f"/fights/{name}").status_code == 404
    new = {"encounter": ENCOUNTER.brief(), "name": "../Escape"}
    assert server.gm.post("/fights", json=new).json() == {"name": "escape"}
    assert "never overwritten" in server.gm.post("/fights", json=new).json()["error"]
    assert server.gm.post("/fights", json=new | {"party": "../outside"}).status_code == 404


def test_a_revoked_seat_is_shut_out_and_its_stream_ends(gm):
    ana = gm.seat("Ana")
    with ana.watching() as views:
        next(views)
        gm.client.delete(f"{gm.path}/seats/Ana").raise_for_status()
        assert list(views) == []
    assert ana.get().status_code == 401


def test_a_prompt_waits_for_an_absent_player_whose_answer_sent_twice_applies_once(gm):
    ana = gm.seat("Ana")
    gm.say("Orc attack Ana", "roll 11")
    with ana.watching() as views:
        view = next(views)
    assert view["waiting"][0]["options"] == ["soak"]
    answer = {"key": "one", "question": view["question"]}
    assert [ana.send("soak", **answer).status_code for _ in range(2)] == [200, 200]
    assert gm.view["fighters"]["Ana"]["possibilities"] == 0
    late = ana.send("pass", key="two", question=view["question"])
    assert (late.status_code, late.json()["view"]["waiting"][0]["for"]) == (409, "roll")
    assert "Lurker" not in late.text + ana.get("/log").text + ana.get("/options").text


def test_two_players_answer_one_window_at_the_same_time(gm):
    players = [gm.seat("Ana"), gm.seat("Bo")]
    question = gm.say("Orc attack Ana, Bo").view["question"]
    with ThreadPoolExecutor() as pool:
        responses = list(pool.map(lambda each: each.send("defend", question=question), players))
    assert [each.status_code for each in responses] == [200, 200]
    assert [gm.view["fighters"][name]["conditions"] for name in ("Ana", "Bo")] == [
        ["defending"]
    ] * 2


def test_the_gm_confirms_before_going_past_a_players_prompt_but_can_answer_for_them(gm):
    gm.seat("Bo")
    response = gm.say("Orc attack Bo").send("roll 2")
    assert (response.status_code, response.json()["confirm"]) == (
        409,
        ["Bo may defend: Orc is about to roll"],
    )
    assert gm.send("Bo pass").status_code == 200


def test_a_stream_shows_lines_from_the_command_line_and_nothing_of_what_is_hidden(gm):
    with gm.seat("Ana").watching() as views:
        next(views)
        gm.say("set Lurker shock 2")
        with stymie.play(gm.file) as referee:
            referee.say("note a bell rings")
        assert next(views)["log"][-1]["text"] == "a bell rings"


def test_the_server_and_another_process_lose_none_of_each_others_lines(gm, cli):
    script = "".join(f"note cli {n}\n" for n in range(150))
    with ThreadPoolExecutor() as pool:
        run = pool.submit(cli, "play", gm.file, "--script", "-", "--json", stdin=script)
        sent = 0
        while not run.done():
            sent += bool(gm.say(f"note web {sent}"))
    assert run.result().returncode == 0, run.result().stderr
    notes = [event["text"] for event in gm.get("/log").json() if event["kind"] == "remark"]
    assert [note for note in notes if "cli" in note] == [f"cli {n}" for n in range(150)]
    assert [note for note in notes if "web" in note] == [f"web {n}" for n in range(sent)]


def test_a_locked_file_is_not_taken_for_a_revoked_link(gm):
    ana = gm.seat("Ana")
    with closing(sqlite3.connect(gm.file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert ana.get().status_code == 503
    assert ana.get().status_code == 200


def test_a_file_that_is_no_fight_is_listed_with_the_reason(server, gm):
    (server.folder / "notes.fight").write_text("Buy dice.")
    (server.folder / "moved.fight").symlink_to(server.folder / "gone")
    errors = {each["name"]: each.get("error") for each in server.gm.get("/fights").json()}
    assert errors[gm.fight] is None
    assert errors["notes"].endswith("is not a saved fight.")
    assert errors["moved"].endswith("does not exist.")


def test_odds_for_the_gm_and_for_a_player_once_the_foe_is_open(gm):
    ana = gm.say("end").seat("Ana")
    assert gm.get("/odds", line="Ana taunt Orc").json()["success"] == pytest.approx(0.55)
    assert ana.get("/odds", line="taunt Orc").status_code == 400
    gm.say("open Orc")
    assert list(ana.get("/odds", line="taunt Orc").json()["after"]) == ["Orc", "Ana", "Bo"]


def test_an_upload_is_checked_and_downloads_again(server):
    def upload(content):
        headers = {"Content-Type": "application/octet-stream"}
        return server.gm.post("/encounters/read?name=mine.toml", content=content, headers=headers)

    text = server.gm.post("/encounters/write", json=ENCOUNTER.brief()).text
    assert stymie.Encounter.from_data(tomllib.loads(text)).data() == ENCOUNTER.data()
    assert upload(text.encode("utf-8-sig")).json() == ENCOUNTER.brief()
    assert (
        upload(text.replace("hidden", "hiden"))
        .json()["error"]
        .startswith('mine.toml: fighter "Lurker"')
    )
    assert upload(b"#" * 2_000_001).status_code == 413


def test_play_by_post(gm):
    found = gm.post("/posts/read", fighters=["Ana"], text="OOC: aim; end; Bo aim").json()
    gm.post(
        "/posts/say", fighters=["Ana"], lines=[*found["lines"], "remove Orc"]
    ).raise_for_status()
    [post] = gm.say("end").post("/posts/write", format="text").json()["parts"]
    assert "Ana is aiming" in post
    assert "Next to post: Bo" in post
    assert not gm.view["fighters"]["Orc"]["out"]


def test_a_refused_line_that_is_no_unicode_is_quoted_without_it(gm):
    body = json.dumps({"fighters": ["Ana"], "lines": ["dance \ud800"]})
    headers = {"Content-Type": "application/json"}
    reply = gm.client.post(f"{gm.path}/posts/say", content=body, headers=headers)
    assert "is refused" in reply.raise_for_status().json()["problems"][0]


def test_lines_and_links_survive_a_kill_and_the_gms_token_can_be_revoked(tmp_path):
    first = Server(tmp_path)
    gm = first.start(ENCOUNTER)
    token = gm.seat("Ana").link.rpartition("=")[2]
    gm.say("Orc attack Ana", "roll 11")
    first.stop(kill=True)
    second = Server(tmp_path)
    try:
        assert Place(second, second.client(token), gm.fight).view["waiting"][0]["options"] == [
            "soak"
        ]
        fresh = second.client(first.token).post("/gm-token").json()["token"]
        assert [
            second.client(each).get("/fights").status_code for each in (first.token, fresh)
        ] == [401, 200]
    finally:
        second.stop()


def test_requests_past_the_rate_limit_are_refused():
    """Straight to the guard, since no real client here is quick enough to be sure of it."""
    statuses = []

    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})

    async def note(message):
        statuses.append(message.get("status"))

    async def flood(*senders):
        guard = Guard(app, admitted={("dock", "ana"), ("dock", "bo")})
        statuses.clear()
        for address, token in senders:
            headers = [(b"authorization", f"Bearer {token}".encode())]
            request = {"type": "http", "path": "/api/fights/dock/odds", "headers": headers}
            await guard(request | {"client": (address, 1)}, None, note)
        return statuses[0], 429 in statuses, statuses[-1]

    guesses = [("127.0.0.1", guess) for guess in range(5000)]
    for senders in (
        [*guesses, ("127.0.0.2", "")],
        [*guesses, ("127.0.0.1", "bo")],
        [("127.0.0.1", "ana")] * 5000 + [("127.0.0.1", "bo")],
    ):
        assert asyncio.run(flood(*senders)) == (200, True, 200)
