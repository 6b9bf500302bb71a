"""Waiting and reading for a long time, without keeping others from the database."""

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


@contextmanager
def one_moment() -> Iterator[None]:
    """Every query inside sees the same commits. `atomic` would take SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
