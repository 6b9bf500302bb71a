"""Bringing the database up to date, and saying why it cannot be used."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import Error as DatabaseTrouble
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from casino.config.logs import without_secrets
from casino.storage.in_use import share_data_dir

_TRY_THE_LOCK = f"SELECT pg_try_advisory_lock({int.from_bytes(b'cutcard')})"


def open_for_use() -> None:
    """Migrates the database, and keeps a restore away from it until this process ends."""
    share_data_dir()
    migrate()


def migrate() -> None:
    with migration_lock():
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def migration_lock() -> Iterator[None]:
    """Several servers may start at the same moment: on PostgreSQL, from different machines."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    connection.ensure_connection()
    with _outside_the_pool() as holder:
        # Waiting inside the database would run into the lock timeout that protects play.
        while holder.execute(_TRY_THE_LOCK).fetchone() != (True,):
            time.sleep(0.1)
        yield


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def why_unusable() -> str | None:
    """None if the database answers and is up to date."""
    where = connection.settings_dict["NAME"]
    try:
        if connection.vendor == "postgresql":
            # The pool would only say that it waited in vain.
            with connection.wrap_database_errors:
                _outside_the_pool().close()
        if is_up_to_date():
            return None
    except DatabaseTrouble as trouble:
        reason = without_secrets(str(trouble).partition("\n")[0])
        return f"The database {where} is out of reach: {reason}"
    return (
        f"The database {where} is empty or out of date. If it is the right one, run "
        "`cutcard migrate`; if not, set CUTCARD_DATA_DIR or DATABASE_URL."
    )


def _outside_the_pool() -> Any:
    return connection.outside_the_pool()  # type: ignore[attr-defined]
