"""The rows by which a standby knows when it last heard from the primary, and on what terms."""

from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from psycopg import Connection

from tables.log.other_machine import is_alone

#: As `cluster_name` in deploy/standby/postgresql.conf.
STANDBY_NAME = "cutcard"

_STREAM = (
    f"FROM pg_stat_replication WHERE application_name = '{STANDBY_NAME}' AND state = 'streaming'"
)
#: For a primary: it acknowledges nothing that the standby, which is connected, does not have.
IS_SYNCHRONOUS = f"EXISTS (SELECT {_STREAM} AND sync_state = 'sync')"
# After a restart, the position received is null, or the start of a file, until the stream resumes.
_LAST = """
    SELECT at, is_synchronous,
        at > pg_postmaster_start_time()
            AND (NOT pg_is_in_recovery() OR coalesce(pg_last_wal_receive_lsn() > lsn, false)),
        extract(epoch FROM clock_timestamp() - at)::float
    FROM standby.heartbeat ORDER BY id DESC LIMIT 1
"""


class Heartbeat(NamedTuple):
    at: datetime
    is_synchronous: bool
    #: This machine's PostgreSQL has not been restarted since.
    is_since_start: bool
    seconds_old: float


def is_set_up(connection: Connection[Any]) -> bool:
    return _is_true(connection, "to_regclass('standby.heartbeat') IS NOT NULL")


def last_heartbeat(connection: Connection[Any]) -> Heartbeat | None:
    row = connection.execute(_LAST).fetchone()
    return row and Heartbeat(*row)


def beat(primary: Connection[Any]) -> None:
    """Adds a heartbeat, and makes the pair synchronous if the standby has had the last one."""
    last = "SELECT lsn FROM standby.heartbeat ORDER BY id DESC LIMIT 1"
    has_caught_up = f"EXISTS (SELECT {_STREAM} AND flush_lsn > ({last}))"
    if is_alone(primary) and _is_true(primary, has_caught_up):
        wait_for_standby(primary, STANDBY_NAME)
        # The setting takes a moment to reach every process, so the next beat is the first to tell.
        return
    # A commit that waits for a lost standby keeps its locks, so no row is ever updated.
    primary.execute(
        "WITH old AS (DELETE FROM standby.heartbeat) "
        f"INSERT INTO standby.heartbeat (is_synchronous) SELECT {IS_SYNCHRONOUS}"
    )


def tell_of_going_alone(primary: Connection[Any]) -> None:
    """Comes before any commit that the standby may lack, so that it gets this one first."""
    with primary.transaction():
        primary.execute("SET LOCAL synchronous_commit = local")
        primary.execute("INSERT INTO standby.heartbeat (is_synchronous) VALUES (false)")


def note_whether_alone(*, alone: bool) -> None:
    """A standby whose stream has broken hears nothing, but its machine's servers still may."""
    if alone:
        _alone_mark().touch()
    else:
        _alone_mark().unlink(missing_ok=True)


def was_seen_alone_after(last: Heartbeat) -> bool:
    try:
        return _alone_mark().stat().st_mtime > last.at.timestamp()
    except FileNotFoundError:
        return False


def _alone_mark() -> Path:
    return Path(settings.DATA_DIR, "seen_alone")


def is_standby(connection: Connection[Any]) -> bool:
    return _is_true(connection, "pg_is_in_recovery()")


def has_replayed_all(standby: Connection[Any]) -> bool:
    """After a restart it answers before it has read all that it was sent."""
    asks_for_more = "wait_event IN ('RecoveryWalStream', 'RecoveryRetrieveRetryInterval')"
    return _is_true(standby, f"EXISTS (SELECT FROM pg_stat_activity WHERE {asks_for_more})")


def wait_for_standby(connection: Connection[Any], name: str) -> None:
    """Makes commits wait for the standby of that name or, with no name, for none."""
    connection.execute(f"ALTER SYSTEM SET synchronous_standby_names = '{name}'")
    connection.execute("SELECT pg_reload_conf()")


def _is_true(connection: Connection[Any], condition: str) -> bool:
    return connection.execute(f"SELECT {condition}").fetchone() == (True,)
