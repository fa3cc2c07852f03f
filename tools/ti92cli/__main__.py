"""Starts the `ti92` command."""

import os
import sys


def start() -> None:
    _fix_hash_seed()
    from ti92cli.main import main

    main(prog_name="ti92")


def _fix_hash_seed() -> None:
    """Start again if need be. A build runs the program's code, which may loop over a set of strings."""
    if "PYTHONHASHSEED" in os.environ:
        return
    os.environ["PYTHONHASHSEED"] = "0"
    command = [sys.executable, *sys.orig_argv[1:]]
    if os.name == "posix":
        os.execv(sys.executable, command)
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)  # the new process gets it too
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    start()
