"""Runs database work off the event loop, so that one table's trouble slows no other."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error as DatabaseTrouble
from django.db import close_old_connections, connection

from tables.play.sockets.shared_commits import Write, commit_waiting
from tables.play.sockets.write_watch import write_watch

P = ParamSpec("P")
T = TypeVar("T")


def _serve_tables() -> None:
    """Mark this thread, so that PostgreSQL's pool keeps it a connection that no page can take."""
    connection.serves_tables = True  # type: ignore[attr-defined]


# SQLite has one writer, and several threads that queue for it only make the slowest slower.
_HAS_ONE_WRITER = connection.vendor == "sqlite"
_writers = ThreadPoolExecutor(1 if _HAS_ONE_WRITER else 10, "writer", _serve_tables)
_waiting: deque[Write] = deque()
_readers = ThreadPoolExecutor(3, "reader", _serve_tables)
_turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)


async def read(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.wrap_future(_readers.submit(_tidily, partial(work, *args, **kwargs)))


async def write(table_code: str, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Write for one table at a time, so that a locked table ties up only one thread."""
    async with _turns[table_code]:
        try:
            return await asyncio.wrap_future(_queue_write(partial(work, *args, **kwargs)))
        except DatabaseTrouble:
            write_watch.doubt()
            raise


def _queue_write(work: Callable[[], T]) -> Future[T]:
    if not _HAS_ONE_WRITER:
        return _writers.submit(_tidily, work)
    _waiting.append(write := Write(work, Future()))
    _writers.submit(_tidily, partial(commit_waiting, _waiting))
    return write.outcome


def _tidily(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        close_old_connections()
