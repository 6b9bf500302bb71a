"""How far long work has got. The work reports it, and whoever started the work may listen."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")

REPORT_SECONDS = 0.25


class Progress(NamedTuple):
    done: int = 0
    total: int | None = None


_listener: Callable[[Progress], None] | None = None
_reported_at = 0.0


def report_progress(done: int, total: int | None = None) -> None:
    """Cheap enough to call for every row. It does nothing unless somebody listens."""
    global _reported_at
    if _listener and time.monotonic() - _reported_at > REPORT_SECONDS:
        _reported_at = time.monotonic()
        _listener(Progress(done, total))


def reporting_each(items: Collection[Item]) -> Iterator[Item]:
    """Yields the items, and reports how many of them have been dealt with."""
    for done, item in enumerate(items):
        report_progress(done, len(items))
        yield item


@contextmanager
def listening(listener: Callable[[Progress], None]) -> Iterator[None]:
    """Hears every thread's reports, so it is only for a process with one piece of work."""
    global _listener, _reported_at
    earlier, _listener, _reported_at = _listener, listener, 0.0
    try:
        yield
    finally:
        _listener = earlier
