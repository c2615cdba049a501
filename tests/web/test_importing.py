from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SAMPLES = Path(__file__).parents[1] / "files/samples"
PICKER = "Foundry exports or a spreadsheet"


@pytest.mark.once
def test_an_export_and_a_roster_become_a_fight(server, screen):
    page = screen(server.link)
    page.get_by_role("button", name="Import characters").click()
    page.get_by_label(PICKER).set_input_files(SAMPLES / "roster.csv")
    expect(page.get_by_role("dialog")).to_contain_text("say which game")
    page.get_by_label(PICKER).set_input_files(SAMPLES / "torg-knight.json")
    expect(page.get_by_role("status")).to_contain_text("Inés Quill: spell: Squall")
    page.get_by_role("dialog").get_by_text("Import characters").click()
    page.get_by_label(PICKER).set_input_files(SAMPLES / "roster.csv")
    expect(page.get_by_role("status")).to_contain_text('all under "Player"')
    assert Axe().run(page).violations_count == 0
    page.get_by_role("button", name="Play", exact=True).click()
    for name in ("Inés Quill", "Bo", "Dock Thug 3"):
        expect(page.get_by_role("article", name=name, exact=True)).to_be_visible()


@pytest.mark.once
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_roster_is_uploaded_as_excel_saves_it(server, screen, tmp_path, encoding):
    path = tmp_path / "party.txt"
    path.write_bytes("Name\tDex\r\nInés\t9\r\n".encode(encoding))
    page = screen(server.link)
    page.get_by_role("button", name="Import characters").click()
    page.get_by_role("dialog").get_by_role("combobox").select_option("torg")
    page.get_by_label(PICKER).set_input_files(path)
    expect(page.get_by_role("status")).to_contain_text("Imported Inés.")


def test_only_the_gm_imports(server):
    content = (SAMPLES / "mvrpg-npc.json").read_bytes()
    headers = {"Content-Type": "application/octet-stream"}
    assert server.gm.post("/import", content=content, headers=headers).json()["game"] == "d616"
    assert server.client().post("/import", content=content, headers=headers).status_code == 401


def test_nothing_sent_to_the_server_can_include_its_files(server):
    path = server.folder / "secret.toml"
    path.write_text('include = "d20:starter"')
    data, headers = {"include": [str(path)]}, {"Content-Type": "application/octet-stream"}
    upload = {"content": f"include = '{path}'", "headers": headers}
    for reply in (
        server.gm.post("/encounters/read", params={"name": str(path.with_stem("a"))}, **upload),
        server.gm.post("/encounters/write", json=data),
        server.gm.post("/fights", json={"encounter": data}),
    ):
        assert (reply.status_code, "is not bundled" in reply.text) == (400, True)
