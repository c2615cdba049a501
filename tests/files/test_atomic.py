"""Every file is written whole or not at all."""

import errno
import os
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import stymie
from stymie.files.atomic import ExistsError, create_file, replace_file
from stymie.web.rooms import GM_TOKEN_FILE, Folder

resource = pytest.importorskip("resource")

ROSTER = Path(__file__).parent / "samples" / "roster.csv"
SIMULATE = ["simulate", "d20:starter", "--fights", "5", "--workers", "1"]
WRITERS = {
    "new": ["new", "torg"],
    "schema": ["schema", "d20", "-o", "new.json"],
    "import": ["import", ROSTER, "--game", "torg", "-o", "new.toml"],
    "fight": ["play", "d20:starter", "--script", "-", "--save", "new.fight"],
    "new page": [*SIMULATE, "--html", "new.html"],
    "old page": [*SIMULATE, "--html", "old.html", "--force"],
    "old figures": [*SIMULATE, "--csv", "old.csv", "--force"],
    "token": ["serve", "--port", "0", "--new-token"],
}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.once
@pytest.mark.parametrize("writer", WRITERS)
def test_a_write_that_fails_leaves_the_folder_as_it_was(writer, tmp_path):
    for name in ("old.html", "old.csv", GM_TOKEN_FILE):
        (tmp_path / name).write_text("k" * 32)
    before = contents(tmp_path)
    run = subprocess.run(
        [sys.executable, "-B", "-m", "stymie", *WRITERS[writer]],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)),
        cwd=tmp_path,
        input="",
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (run.returncode, "cannot be written: File too large" in run.stderr) == (2, True)
    assert contents(tmp_path) == before


@pytest.fixture(params=["hard links", "no hard links"])
def folder(request, tmp_path, monkeypatch):
    def refuse(*paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", refuse)
    return tmp_path


def test_of_several_who_create_one_name_exactly_one_succeeds(folder, monkeypatch):
    together = threading.Barrier(8)
    # Each has found the name free, and written its content, before any moves it in.
    monkeypatch.setattr(
        os, "fsync", lambda file: stat.S_ISREG(os.fstat(file).st_mode) and together.wait()
    )
    with ThreadPoolExecutor(8) as threads:
        tries = [threads.submit(create_file, folder / "a", bytes([each])) for each in range(8)]
    [winner] = [place for place, each in enumerate(tries) if not each.exception()]
    assert sum(isinstance(each.exception(), ExistsError) for each in tries) == 7
    assert contents(folder) == {"a": bytes([winner])}


def test_a_new_file_has_the_usual_permissions_and_may_have_the_longest_name(folder):
    usual, new = folder / "usual", folder / ("n" * 255)
    usual.touch()
    create_file(new, b"new")
    assert (new.stat().st_mode, new.stat().st_nlink) == (usual.stat().st_mode, 1)


def test_a_link_to_nothing_counts_as_a_name_in_use(folder):
    (folder / "link").symlink_to("missing")
    with pytest.raises(ExistsError):
        create_file(folder / "link", b"new")
    assert [path.name for path in folder.iterdir()] == ["link"]


def test_a_replaced_file_keeps_its_permissions_and_its_link(tmp_path):
    report, link = tmp_path / "report", tmp_path / "link"
    report.write_text("old")
    report.chmod(0o660)
    os.utime(report, (0, 0))
    link.symlink_to("report")
    replace_file(link, b"new")
    assert (link.readlink().name, stat.S_IMODE(report.stat().st_mode)) == ("report", 0o660)
    assert report.stat().st_mtime > 0
    assert contents(tmp_path) == {"report": b"new", "link": b"new"}


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as threads:
        read = threads.submit(pipe.read_bytes)
        replace_file(pipe, b"new")
    assert (read.result(), pipe.is_fifo()) == (b"new", True)


def test_the_gms_token_is_private_and_never_written_over_another_file(tmp_path):
    stored, diary = tmp_path / GM_TOKEN_FILE, tmp_path / "diary"
    stored.touch(0o644)
    assert Folder(tmp_path).gm_token == stored.read_text() != ""
    assert stat.S_IMODE(stored.stat().st_mode) == 0o600
    diary.write_text("A long day. " * 9)
    stored.unlink()
    stored.symlink_to(diary)
    with pytest.raises(stymie.StymieError, match="is a link"):
        Folder(tmp_path).replace_gm_token()
    assert diary.read_text() == "A long day. " * 9
