"""The benchmark. Prints Markdown tables; name some parts to run only those."""

import importlib
import os
import platform
import sys

from stymie.build import describe_build

PARTS = ("peers", "features", "load", "neighbors", "tactics", "advice")

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}. Choose from {', '.join(PARTS)}.")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{describe_build()}, Python {platform.python_version()}, {machine}\n")
    for part in sys.argv[1:] or PARTS:
        importlib.import_module(part).main()
