"""Fails a test in which the product writes a record and does not log it in the same transaction."""

import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from django.db import connection, transaction

from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.records import faults_in_records, follow_stamps
from tables.core.actor import SYSTEM
from tables.core.event import Event
from tables.log.appending import log_in_office
from tables.log.reading import entries_after
from tables.log.stamps import unlogged_writes
from tables.models import Casino
from tables.models.log import OFFICE_LOG
from tables.models.record import Write, digests_of

ROOT = Path(__file__).parents[1]
PRODUCT, MODELS, TESTS = (
    (f"{ROOT}/tables/", f"{ROOT}/casino/"),
    (f"{ROOT}/tables/models/", f"{ROOT}/tables/migrations/"),
    f"{ROOT}/tests/",
)


@contextmanager
def writes_watched():
    """What a test itself writes through the ORM is logged for it, with the next event."""
    on_commit, leave = transaction.on_commit, transaction.Atomic.__exit__
    writers, forgotten = [], []

    def note(callback, *arguments, **options):
        if isinstance(callback, Write) and (writer := _writer_in_the_product()):
            writers.append((callback, writer))
        on_commit(callback, *arguments, **options)

    def check_on_leaving(atomic, *exception):
        leave(atomic, *exception)
        if writers and all(block._from_testcase for block in connection.atomic_blocks):
            unlogged = set(map(id, unlogged_writes()))
            forgotten.extend(by for it, by in writers if id(it) in unlogged and _changes(it))
            writers.clear()

    with (
        patch.object(transaction, "on_commit", note),
        patch.object(transaction.Atomic, "__exit__", check_on_leaving),
    ):
        yield
    assert not forgotten, f"These wrote a record, and did not log it afterwards: {forgotten}"
    if connection.in_atomic_block and not connection.needs_rollback:
        _check_records()


def _check_records():
    """This finds what was written in plain SQL."""
    log_in_office(SYSTEM)
    trail = Trail(log=OFFICE_LOG)
    for entry in entries_after(OFFICE_LOG, 0, Event):
        follow_stamps(trail, entry)
    for fault in faults_in_records(trail, Casino.lock().salt):
        raise fault


def _changes(write):
    salt = Casino.objects.values_list("salt", flat=True).first() or ""
    return dict(digests_of(write.rows, salt)) != write.before


def _writer_in_the_product():
    frame = sys._getframe(2)
    while frame and not (path := frame.f_code.co_filename).startswith(TESTS):
        if path.startswith(PRODUCT) and not path.startswith(MODELS):
            return f"{path}:{frame.f_lineno}"
        frame = frame.f_back
    return None
