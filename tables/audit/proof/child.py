"""Runs heavy work in a process of its own, where it cannot hold up the tables."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from threading import Thread
from typing import IO

import django
import msgspec
from django.core.management import execute_from_command_line


def verify_in_background(*options: str) -> None:
    Thread(target=run, args=["verify", *options], name="verify", daemon=True).start()


def run(*arguments: str, output: IO[bytes] | int = subprocess.DEVNULL) -> int:
    """Waits for its exit status. If this process ends first, the closed pipe ends the child."""
    command = [sys.executable, "-m", __name__, *arguments]
    folder = Path(__file__).parents[3]
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=output) as child:
        return child.wait()


def _main(job: str, *arguments: str) -> None:
    os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()
    if job == "verify":
        execute_from_command_line(["cutcard", job, *arguments])
        return
    django.setup()
    from tables.audit.proof.bundling import BundleOrder, write_bundle

    write_bundle(msgspec.json.decode(arguments[0], type=BundleOrder), sys.stdout.buffer)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    _main(*sys.argv[1:])
