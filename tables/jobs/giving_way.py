"""Lets the tables write between the transactions of a long job, since SQLite keeps no queue."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import connection


class Rest(NamedTuple):
    #: How many times as long as the transaction took.
    times: float
    shortest_seconds: float
    longest_seconds: float


#: Until every writer that was kept waiting has tried again: one does so after at most 25 ms at
#: first, and after 100 ms later on.
SHORT_REST = Rest(0.5, 0.03, 0.11)
#: For work that nobody waits for, so that a table seldom finds the lock held at all.
LONG_REST = Rest(100, 0, 5)
NO_REST = Rest(0, 0, 0)


@contextmanager
def then_giving_way(rest: Rest = SHORT_REST) -> Iterator[None]:
    """Put it around a transaction."""
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite":
        held = time.monotonic() - began
        time.sleep(min(max(rest.shortest_seconds, held * rest.times), rest.longest_seconds))
