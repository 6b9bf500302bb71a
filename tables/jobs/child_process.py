"""Runs a function in a process of its own, where it cannot hold up the tables.

The function, its arguments and its answer are pickled. A child ends when its parent does, however
that happens. Those of `multiprocessing` would hold up Ctrl-C, or else could start no others.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from threading import BoundedSemaphore, Thread
from typing import Any, TypeVar

import django
from django import db

from tables.core.refusal import Refusal

T = TypeVar("T")

#: Live tables come first.
NICENESS = 10
#: Each child takes some 80 MB, so further callers wait their turn.
_turns = BoundedSemaphore(4)


class ChildFailed(Exception):
    """The child has said why on standard error, unless it was killed."""


def start(
    work: Callable[..., None], *arguments: Any, niceness: int = NICENESS
) -> subprocess.Popen[bytes]:
    """Returns at once."""
    process, line = _launch(work, arguments, niceness, wants_answer=False)

    def wait() -> None:
        with line:
            process.wait()

    Thread(target=wait, name=f"child-{process.pid}", daemon=True).start()
    return process


def call(work: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
    """Waits for the answer. A refusal, or the database's trouble, is raised here as it was there.

    Inside a transaction the work is done in this process, since no other could see its rows.
    """
    if db.connection.in_atomic_block:
        return work(*arguments)
    db.connection.close()
    with _turns:
        process, line = _launch(work, arguments, NICENESS, wants_answer=True)
        with process, line, suppress(EOFError, ConnectionError):
            if line.poll(seconds):
                answer: T | Exception = line.recv()
                if isinstance(answer, Exception):
                    raise answer
                return answer
    raise ChildFailed(f"{work.__qualname__} gave no answer.")


def _launch(
    work: Callable[..., Any], arguments: tuple[Any, ...], niceness: int, *, wants_answer: bool
) -> tuple[subprocess.Popen[bytes], Connection]:
    ours, theirs = Pipe()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(theirs.fileno()), str(niceness)],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
            # This keeps Ctrl-C from it.
            process_group=0,
        )
    ours.send((work, arguments, wants_answer))
    return process, ours


def _main(line: Connection, niceness: int) -> None:
    os.nice(niceness)
    order = line.recv_bytes()
    Thread(target=_end_with_the_parent, args=[line], daemon=True).start()
    django.setup()
    work, arguments, wants_answer = pickle.loads(order)
    if not wants_answer:
        work(*arguments)
        return
    try:
        line.send(work(*arguments))
    except (Refusal, db.Error) as trouble:
        line.send(trouble)


def _end_with_the_parent(line: Connection) -> None:
    """Nothing more is sent, so the line stirs only when it is closed."""
    line.poll(None)
    os._exit(1)


if __name__ == "__main__":
    _main(Connection(int(sys.argv[1])), int(sys.argv[2]))
