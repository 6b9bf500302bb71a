"""Runs database work off the event loop, so that one table's trouble slows no other."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error as DatabaseTrouble
from django.db import close_old_connections, connection

from tables.live.write_watch import write_watch

P = ParamSpec("P")
T = TypeVar("T")


def _serve_tables() -> None:
    """PostgreSQL's pool keeps a connection for each such thread, which no page can take."""
    connection.serves_tables = True  # type: ignore[attr-defined]


# SQLite has one writer, and several threads that queue for it only make the slowest slower.
_writers = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 10, "writer", _serve_tables)
_readers = ThreadPoolExecutor(3, "reader", _serve_tables)
_turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)


async def read(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _run_in(_readers, partial(work, *args, **kwargs))


async def write(table_code: str, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """A table waits its turn here, so one whose row is locked ties up a single thread."""
    async with _turns[table_code]:
        try:
            return await _run_in(_writers, partial(work, *args, **kwargs))
        except DatabaseTrouble:
            write_watch.doubt()
            raise


async def _run_in(threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    def run() -> T:
        try:
            return work()
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(threads, run)
