"""The GM's lab, on a real server and in real Chromium."""

from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from scripted import Scripted, hero, villain

import stymie

DUEL = Scripted("d20", hero("Ana"), villain("Orc")).encounter


def test_it_answers_from_where_the_fight_stands_or_from_the_start(server):
    gm = server.start(DUEL).say("set Orc hp 1")
    asked = {"question": "simulate", "fights": 100, "seed": 1}
    now, start = (gm.post("/lab", **asked, from_start=each).json() for each in (False, True))
    assert now["result"]["wins"]["heroes"]["rate"] > 0.95
    assert start["result"]["wins"] == stymie.simulate(DUEL, 100, seed=1).json()["wins"]


def test_it_is_the_gms_alone_and_has_limits(server):
    gm = server.start(DUEL)
    assert gm.seat("Ana").post("/lab", question="simulate").status_code == 403
    assert gm.post("/lab", question="simulate", fights=10**6).status_code == 422
    refused = gm.post("/lab", question="compare", changes=["Ork.hp=3"])
    assert (refused.status_code, "Did you mean Orc" in refused.json()["error"]) == (400, True)


@pytest.mark.once
def test_play_and_odds_go_on_while_it_works_and_it_stops_at_its_limit(server):
    gm = server.start(DUEL)
    endless = {"question": "sweep", "changes": ["all.hp=901..1000"], "fights": 100_000}
    with ThreadPoolExecutor(2) as threads:
        both = [threads.submit(gm.post, "/lab", **endless) for _ in range(2)]
        [refused], [working] = wait(both, return_when=FIRST_COMPLETED)
        assert refused.result().status_code == 429
        assert gm.get("/odds", line="Ana attack Orc").json()["success"] == pytest.approx(0.6)
        gm.say("Ana attack Orc", "roll 1")
        assert not working.done()
    assert working.result().json()["result"]["stopped"]


@pytest.mark.once
def test_the_dialog_asks_each_question_and_downloads_the_report(server, screen, tmp_path):
    gm = server.start("forum:hare-and-bear")
    page = screen(server.link)
    expect(page.locator("main.lobby")).to_be_visible()
    page.goto(f"{server.address}/#fight={gm.fight}")
    page.get_by_role("button", name="Lab", exact=True).click()
    page.get_by_label("Fights", exact=True).fill("40")

    def ask(question, shown, changes=None):
        page.get_by_role("button", name=question, exact=True).click()
        if changes:
            page.locator("dialog textarea").fill(changes)
        page.get_by_role("button", name="Run").click()
        expect(page.get_by_role("dialog")).to_contain_text(shown)
        assert Axe().run(page).response["violations"] == []

    ask("Simulate", "Who goes down")
    ask("Compare", "Did you mean Bear", "Baer.hp=1")
    ask("Compare", "heroes win more often", "Bear.hp=1")
    ask("Sweep", "Each is within", "Bear.hp=50..250:100\nHare.hp=40,160")
    ask("Balance", "nearest to 70%", "Bear.hp")
    ask("Report", "What each option is worth")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the page").click()
    download.value.save_as(tmp_path / "report.html")

    report = screen("about:blank")
    report.set_content((tmp_path / "report.html").read_text("utf-8"))
    expect(report.get_by_text("Bear aims swipe at Hare").first).to_be_visible()
    assert Axe().run(report).response["violations"] == []
