"""Waiting for slow work, without keeping others from the database."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db import connection


@contextmanager
def turn_at(lock: AbstractContextManager[object]) -> Iterator[None]:
    """Takes the lock. Pages share a few connections, so it first gives this thread's back."""
    if not connection.in_atomic_block:
        connection.close()
    with lock:
        yield
