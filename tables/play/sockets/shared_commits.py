"""SQLite has one writer. Whatever queues for it shares one commit, and so one flush to the disk."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

from django.db import transaction

#: The limit is low because the first write waits for the last.
MOST_IN_A_COMMIT = 8


class Write(NamedTuple):
    work: Callable[[], Any]
    outcome: Future[Any]


def commit_waiting(waiting: deque[Write]) -> None:
    """Commit the waiting writes, and only then give each its outcome."""
    writes = [waiting.popleft() for _write in range(min(len(waiting), MOST_IN_A_COMMIT))]
    writes = [write for write in writes if write.outcome.set_running_or_notify_cancel()]
    results = _together(writes) if len(writes) > 1 else None
    for index, write in enumerate(writes):
        try:
            write.outcome.set_result(results[index] if results else write.work())
        except Exception as trouble:
            write.outcome.set_exception(trouble)


def _together(writes: list[Write]) -> list[Any] | None:
    """Run the writes in one transaction. If any fails, undo them all and return None."""
    try:
        with transaction.atomic():
            results = [write.work() for write in writes]
            # Work that catches the database's error can still have spoilt the transaction.
            is_spoilt = transaction.get_rollback()
    except Exception:
        return None
    return None if is_spoilt else results
