"""Runs a heavy command in a process of its own, where it cannot hold up the tables."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from threading import Thread
from typing import IO

from django.core.management import execute_from_command_line


def start(*arguments: str, stdout: IO[bytes] | int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
    """The command ends with this process, whose end closes the pipe."""
    command = [sys.executable, "-m", __name__, *arguments]
    return subprocess.Popen(
        command, cwd=Path(__file__).parents[3], stdin=subprocess.PIPE, stdout=stdout
    )


def start_and_leave(*arguments: str) -> None:
    def wait_for(child: subprocess.Popen[bytes]) -> None:
        child.wait()
        child.communicate()

    Thread(target=wait_for, args=[start(*arguments)], name="proof-child", daemon=True).start()


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()
    execute_from_command_line(["cutcard", *sys.argv[1:]])
