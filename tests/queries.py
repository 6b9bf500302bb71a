"""Counting the queries that something takes, and their work."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

#: These are read again whenever they are two seconds old, so their number depends on the machine.
KEPT = ('FROM "tables_casino"', 'FROM "tables_clock"')


def queries_of(action):
    with CaptureQueriesContext(connection) as made:
        action()
    return sum(not any(it in query["sql"] for it in KEPT) for query in made)


def steps_of(action):
    """How many instructions SQLite runs for it. PostgreSQL does not count them, so gives 0."""
    if connection.vendor != "sqlite":
        action()
        return 0
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(None), 1)
    try:
        action()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)
