"""Counting the queries that something takes."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

#: These are read again whenever they are two seconds old, so their number depends on the machine.
KEPT = ('FROM "tables_casino"', 'FROM "tables_clock"')


def queries_of(action):
    with CaptureQueriesContext(connection) as made:
        action()
    return sum(not any(it in query["sql"] for it in KEPT) for query in made)
