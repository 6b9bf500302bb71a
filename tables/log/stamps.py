"""Turns the records that a transaction has written into stamps for the office's log."""

from itertools import takewhile

from django.db import connection, transaction

from tables.log.entries import Stamps
from tables.models.record import Write, digests_of


def unlogged_writes() -> list[Write]:
    """Those of this transaction, oldest first."""
    newest_first = (hook[1] for hook in reversed(connection.run_on_commit))
    unlogged = takewhile(lambda callback: callback is not _logged_so_far, newest_first)
    return [write for write in unlogged if isinstance(write, Write)][::-1]


def take_stamps(salt: str) -> Stamps:
    stamps: Stamps = {}
    for write in unlogged_writes():
        before, after = write.before, dict(digests_of(write.rows, salt))
        own = stamps.setdefault(write.rows.model._meta.model_name, {})
        for key in before | after:
            own.setdefault(key, (before.get(key, ""), after.get(key, "")))
    transaction.on_commit(_logged_so_far)
    return {
        model: changed
        for model, own in stamps.items()
        if (changed := {key: stamp for key, stamp in own.items() if stamp[0] != stamp[1]})
    }


def _logged_so_far() -> None:
    """Marks a place among the transaction's callbacks, and is rolled back with the entry."""
