"""Lets the tables write between the transactions of a long job, since SQLite keeps no queue."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

#: A writer that waits tries again after at most 25 ms at first, and after 100 ms later on.
SHORTEST_REST_SECONDS, LONGEST_REST_SECONDS = 0.03, 0.11


@contextmanager
def then_giving_way() -> Iterator[None]:
    """Put it around a transaction. It rests until every writer that was kept waiting has tried."""
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite":
        held = time.monotonic() - began
        time.sleep(min(max(SHORTEST_REST_SECONDS, held / 2), LONGEST_REST_SECONDS))
