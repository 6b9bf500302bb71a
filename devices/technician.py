"""Talks with the technician at the terminal, while the event loop goes on reading devices."""

import asyncio
import sys
from contextlib import suppress
from threading import Thread


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def typed_lines() -> asyncio.Queue[str | None]:
    """Each line that is typed from now on, and None when the input ends."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def pass_lines() -> None:
        # A thread that is waiting in `sys.stdin` holds a lock that Python needs in order to exit.
        with suppress(OSError, RuntimeError), open(0, "rb", buffering=0, closefd=False) as keys:
            for line in keys:
                loop.call_soon_threadsafe(lines.put_nowait, line.decode(errors="replace").strip())
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(lines.put_nowait, None)

    Thread(target=pass_lines, daemon=True).start()
    return lines
