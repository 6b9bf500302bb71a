"""Tells whoever waits at a terminal that a command is at work, and how far it has got."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from tables.core.progress import Progress, listening

FIRST_SECONDS, THEN_SECONDS = 2.0, 3.0


@contextmanager
def showing_progress(doing: str, unit: str = "") -> Iterator[None]:
    """Writes whole lines, which the command's own may come between. A pipe or a file gets none.

    `unit` names what the work counts with `report_progress`.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    began, is_over, latest = time.monotonic(), Event(), None

    def note(progress: Progress) -> None:
        nonlocal latest
        latest = progress

    def show() -> None:
        wait = FIRST_SECONDS
        while not is_over.wait(wait):
            count = f" {_count(latest)} {unit} in" if latest and unit else ""
            sys.stderr.write(f"{doing}:{count} {time.monotonic() - began:.0f} s\n")
            wait = THEN_SECONDS

    (thread := Thread(target=show, name="progress", daemon=True)).start()
    try:
        with listening(note):
            yield
    finally:
        is_over.set()
        thread.join()


def _count(progress: Progress) -> str:
    return f"{progress.done:,}" + (f" of {progress.total:,}" if progress.total else "")
