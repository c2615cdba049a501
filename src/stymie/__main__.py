"""Starts the `stymie` command as quickly as it can."""

import gc
import os

lazy from stymie.cli.main import run


def main() -> None:
    # Looking for pydantic's plug-ins reads every installed package's metadata.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    gc.disable()  # imports make many objects, and no garbage
    try:
        command = run  # its first use imports it
        gc.freeze()
        gc.enable()
        command()
    except KeyboardInterrupt:
        raise SystemExit(130) from None  # as Typer does, once a command has begun


if __name__ == "__main__":
    main()
