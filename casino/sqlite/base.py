"""Django's SQLite backend, which never lets a checkpoint run beside a write.

Up to 3.51.2, SQLite can lose commits if one connection starts a checkpoint just as another's commit
starts the write-ahead log afresh (sqlite.org/wal.html, "The WAL-Reset Bug"). Its own checkpoints
take no write lock, so they are switched off, and these are made under that lock instead. The one
that it makes when the last connection closes has the whole file to itself.
"""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from casino.sqlite.operations import DatabaseOperations

#: About where SQLite would make a checkpoint itself.
WAL_BYTES = 4 * 1024 * 1024
#: Between looks at the log. While a long read keeps it from being emptied, trying is in vain.
REST_SECONDS = 0.25


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    # For the whole process.
    _rest_until = 0.0
    _size_at_checkpoint = 0

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # Python's own conversions would hide an odd value: they read a flag of 2 as false.
        connection = super().get_new_connection(conn_params | {"detect_types": 0})
        connection.execute("PRAGMA wal_autocheckpoint=0")
        # The file is cut back to this when the log starts afresh, so a larger one is a full log.
        connection.execute(f"PRAGMA journal_size_limit={WAL_BYTES}")
        return connection

    def commit(self) -> None:
        super().commit()
        self._checkpoint_if_due()

    def close_if_unusable_or_obsolete(self) -> None:
        # Called after each request and job, which may have written outside any transaction.
        if self.connection is not None and not self.connection.in_transaction:
            self._checkpoint_if_due()
        super().close_if_unusable_or_obsolete()

    def _checkpoint_if_due(self) -> None:
        name, now = self.settings_dict["NAME"], time.monotonic()
        if now < DatabaseWrapper._rest_until:
            return
        DatabaseWrapper._rest_until = now + REST_SECONDS
        # What was committed is safe in the log, so a failure here must not look like its failure.
        with suppress(OSError, sqlite3.OperationalError):
            size = Path(f"{name}-wal").stat().st_size
            if size > WAL_BYTES and size != DatabaseWrapper._size_at_checkpoint:
                _checkpoint(name)
                DatabaseWrapper._size_at_checkpoint = size


def _checkpoint(name: str) -> None:
    """Fails at once if anyone is writing, who will try in turn.

    A FULL checkpoint would wait for readers, and goes on without the lock if it cannot get it.
    """
    with closing(_connect(name)) as holder, closing(_connect(name)) as copier:
        holder.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _connect(name: str) -> sqlite3.Connection:
    return sqlite3.connect(name, timeout=0, isolation_level=None)
