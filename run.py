#!/usr/bin/env python3
"""Sets up .venv, keeps it up to date with the source, and runs something in it.

python3 run.py demo     or any other stymie command
python3 run.py install  installs and compiles again, as after getting a C compiler
python3 run.py test     the tests, on the compiled build and then on the plain source
python3 run.py lint     ruff, mypy and the import rules
python3 run.py bench    the benchmark, beside its peers
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
STAMP = VENV / "installed"


def call(tool: str, *args: str, cwd: Path | None = ROOT, **env: str) -> None:
    if code := subprocess.call([str(BIN / tool), *args], cwd=cwd, env=os.environ | env):
        sys.exit(code)


def digest(*patterns: str) -> str:
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file())
    kept = [path for path in paths if "__pycache__" not in path.parts]
    return hashlib.sha256(b"".join(bytes(path) + path.read_bytes() for path in kept)).hexdigest()


def venv_is_current() -> bool:
    """Whether .venv is whole, and was made by this version of Python."""
    python = shutil.which("python", path=BIN)
    if python is None or not STAMP.exists():
        return False
    version = subprocess.run([python, "--version"], capture_output=True, text=True).stdout
    return version.startswith("Python {}.{}.".format(*sys.version_info))


def install(dev: bool, again: bool) -> None:
    wanted = digest("src/stymie/**/*", "pyproject.toml", "setup.py", "constraints.txt")
    have = STAMP.read_text() if venv_is_current() else ""
    if not again and have in (f"{wanted} dev", f"{wanted} dev" if dev else wanted):
        return
    print("Installing stymie in .venv. Compiling it takes a few minutes, once.", file=sys.stderr)
    if not have:
        venv.create(VENV, clear=True, with_pip=True)
    pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    call("python", *pip, "--constraint", "constraints.txt", ".[dev]" if dev else ".")
    STAMP.write_text(f"{wanted} dev" if dev else wanted)
    # pip hides the build's own warning.
    call("python", "-I", "-c", "import stymie.build; stymie.build.warn_if_compiling_failed()")


def install_chromium() -> None:
    """The web table is tested in a real browser: the system's, or else Playwright's own."""
    if shutil.which("chromium"):
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=False)
    if not shutil.which("chromium"):
        call("playwright", "install", "chromium")


def main(command: str = "--help", *args: str) -> None:
    if sys.version_info < (3, 15):
        sys.exit("stymie needs Python 3.15 or later, and this is {}.{}.".format(*sys.version_info))
    install(dev=command in ("test", "lint", "bench"), again=command == "install")
    if command == "install":
        call("stymie", "--version")
    elif command == "test":
        install_chromium()
        call("pytest", "-q", "-n", "auto", *args)
        call("pytest", "-q", "-n", "auto", "-m", "not once", *args, PYTHONPATH=str(ROOT / "src"))
    elif command == "lint":
        call("ruff", "check", ".")
        call("ruff", "format", "--check", ".")
        call("mypy")
        call("lint-imports", PYTHONPATH=str(ROOT / "src"))
    elif command == "bench":
        call("python", "benchmark/run.py", *args)
    else:
        # Ctrl-C is the command's to handle. A handler, unlike ignoring it, is not inherited.
        signal.signal(signal.SIGINT, lambda *_: None)
        call("stymie", command, *args, cwd=None)


if __name__ == "__main__":
    main(*sys.argv[1:])
