"""The package builds with any compiler or none, and every build is the same program."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from stymie.build import is_compiled

pytestmark = pytest.mark.once

ROOT = Path(__file__).parent.parent
FINGERPRINTS = """
import stymie
from stymie.build import is_compiled
from stymie.conformance import fingerprint
from stymie.files.bundled import bundled
from stymie.games import NAMES
print(is_compiled())
for game in NAMES:
    for name, path in bundled(game).items():
        print(game, name, fingerprint(stymie.load(path), seed=7))
"""


def python(*args, **env):
    run = subprocess.run(
        [sys.executable, *map(str, args)], env=os.environ | env, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.mark.skipif(
    not is_compiled() and not os.environ.get("CI"), reason="this build is not compiled"
)
def test_both_builds_give_the_same_play_odds_and_simulation():
    compiled = python("-c", FINGERPRINTS).splitlines()
    plain = python("-c", FINGERPRINTS, PYTHONPATH=str(ROOT / "src")).splitlines()
    assert (compiled[0], plain[0]) == ("True", "False")
    assert compiled[1:] == plain[1:]


posix = pytest.mark.skipif(os.name != "posix", reason="CC chooses the compiler only on POSIX")

ONE_FUNCTION = """
import runpy, sys
from setuptools import Extension, setup
setup(
    script_args=["build_ext", "--build-lib", "built"],
    ext_modules=[Extension("small", ["small.c"], extra_compile_args=["-Werror"])],
    cmdclass={"build_ext": runpy.run_path(sys.argv[1])["AllOrNothing"]},
)
"""


@posix
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_each_compiler_is_given_only_the_flags_that_it_takes(compiler, tmp_path, monkeypatch):
    if not shutil.which(compiler):
        pytest.skip("that compiler is not installed")
    monkeypatch.chdir(tmp_path)
    Path("small.c").write_text("int small(void) { return 1; }\n")
    commands = python("-c", ONE_FUNCTION, ROOT / "setup.py", CC=compiler).splitlines()
    assert [path.name.split(".")[0] for path in Path("built").iterdir()] == ["small"]
    [flags] = [command.split() for command in commands if "-c small.c" in command]
    assert "-fomit-frame-pointer" in flags


def installed(folder, **env):
    """Returns a function that runs the command from there."""
    source, target = folder / "source", folder / "target"
    shutil.copytree(ROOT / "src/stymie", source / "src/stymie")
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, source)
    install = ("-m", "pip", "install", "--no-build-isolation", "--no-deps", "--no-index")
    python(*install, "--target", target, source, **env)

    def stymie(*args, **env):
        env = os.environ | {"PYTHONPATH": str(target), "STYMIE_COMPILE": ""} | env
        command = [sys.executable, "-m", "stymie", *args]
        return subprocess.run(command, env=env, capture_output=True, text=True, check=True)

    return stymie


SIMULATE = ("simulate", "d20:starter", "--fights", "5", "--json")


@posix
def test_with_no_c_compiler_it_runs_and_its_slow_commands_say_why(tmp_path):
    stymie = installed(tmp_path, CC=str(tmp_path / "no-such-compiler"), STYMIE_COMPILE="")
    assert "(uncompiled)" in stymie("--version").stdout
    assert "95% interval" in stymie("demo", "d20").stdout
    slow = stymie(*SIMULATE)
    assert json.loads(slow.stdout)["fights"] == 5
    assert "Install a C compiler" in slow.stderr
    assert "no-such-compiler" in (tmp_path / "target/stymie/build-failure.txt").read_text()
    assert stymie("rules", "d20").stderr == stymie(*SIMULATE, STYMIE_COMPILE="0").stderr == ""


def test_whoever_chose_not_to_compile_is_told_nothing(tmp_path):
    assert installed(tmp_path, STYMIE_COMPILE="0")(*SIMULATE).stderr == ""


def test_the_lowest_versions_declared_are_the_pinned_ones_that_the_tests_run_on():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    project = settings["project"]
    groups = [settings["build-system"]["requires"], project["dependencies"]]
    groups += project["optional-dependencies"].values()
    pins = dict(re.findall(r"(?m)^(\S+)==(\S+)", (ROOT / "constraints.txt").read_text("utf-8")))
    for wanted in [Requirement(each) for group in groups for each in group]:
        floors = [each.version for each in wanted.specifier if each.operator in (">=", "==")]
        assert list(map(Version, floors)) == [Version(pins[wanted.name])], wanted
