"""Which build is running."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path
lazy from importlib.metadata import version

FAILURE = Path(__file__).with_name("build-failure.txt")  # setup.py leaves it, with the cause

_COMPILERS = frozendict(darwin="run xcode-select --install", win32="Microsoft C++ Build Tools")


def is_compiled() -> bool:
    spec = find_spec("stymie.core.fight")
    return spec is not None and not str(spec.origin).endswith(".py")


def describe_build() -> str:
    return f"stymie {version('stymie')} ({'compiled' if is_compiled() else 'uncompiled'})"


def warn_if_compiling_failed() -> None:
    """Warn of a failed build, unless the user chose to run uncompiled."""
    if FAILURE.exists() and os.environ.get("STYMIE_COMPILE") != "0":
        compiler = _COMPILERS.get(sys.platform, "gcc or clang, with Python's headers")
        print(
            f"stymie could not be compiled, so it runs far more slowly. The cause is in {FAILURE}\n"
            f"Install a C compiler ({compiler}), and then repeat `pip install .` or run "
            "`python3 run.py install`. STYMIE_COMPILE=0 hides this note.",
            file=sys.stderr,
        )
