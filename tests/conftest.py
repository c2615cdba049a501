import os
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")
# Most tests ask only that fights are played. Those of how well give their own `practice`.
os.environ["STYMIE_PRACTICE"] = "0.003"


@pytest.fixture
def cli(tmp_path):
    """Runs the real command, in an empty folder."""

    def run(*args, stdin=""):
        command = [sys.executable, "-m", "stymie", *map(str, args)]
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", cwd=tmp_path, timeout=300
        )

    return run
