"""Where DATABASE_URL names several hosts: connections to whichever is the primary now.

libpq would take the first host that accepts writes. It would wait for a dead one each time, and
would return to an old primary that has been switched on again.
"""

import os
import re
import socket
import weakref
from collections.abc import Callable
from contextlib import suppress
from threading import Condition, Event
from typing import Any, Self

import psycopg

from casino.postgresql.hosts import Host, hosts
from casino.postgresql.lookout import Lookout, Sighting, is_vouched_for, noting_cancelled_waits
from tables.log.lost_standby import standby_is_lost

#: How long a new process lets the other hosts answer, once one has said that it is the primary.
GRACE_SECONDS = 0.25
#: How long work waits to learn whether there is a primary to use.
PATIENCE_SECONDS = 5

_NO_STANDBY = "the primary is waiting for its standby. See `cutcard standby status`"
_STILL_WAIT = "SELECT FROM pg_stat_activity WHERE pid = ANY(%s) AND wait_event = 'SyncRep'"
_WRITES = re.compile(r"^\s*(INSERT|UPDATE|DELETE)\b| FOR (NO KEY )?UPDATE\b")


class Primary:
    def __init__(self) -> None:
        self._news = Condition()
        self._lookouts: dict[Host, Lookout] = {}
        self._seen: dict[Host, Sighting] = {}
        self._connections: weakref.WeakSet[PrimaryConnection] = weakref.WeakSet()
        #: The highest timeline that was ever seen. A primary on a lower one has been replaced.
        self._timeline = 1
        self._host: Host | None = None

    def host(self) -> Host:
        """Raises `psycopg.OperationalError` unless there is a primary that may be read."""
        with self._news:
            if not self._lookouts:
                self._start()
            self._news.wait_for(self._is_known, PATIENCE_SECONDS)
            if self._host and self._seen[self._host].is_trusted:
                return self._host
            raise psycopg.OperationalError(self._why_not())

    def stuck(self) -> frozenset[int]:
        """The process ids of commits that wait for a lost standby. Raises as `host` does."""
        with self._news:
            return self._seen[self.host()].stuck

    def note(self, connection: "PrimaryConnection") -> None:
        with self._news:
            self._connections.add(connection)
            if connection.host != self._host:
                connection.cut()

    def doubt(self, host: Host) -> None:
        with self._news:
            self._lookouts[host].doubt()
            self._seen[host] = self._seen[host]._replace(is_trusted=False)

    def _start(self) -> None:
        self._lookouts = {host: Lookout(host, self._hear) for host in hosts()}
        for lookout in self._lookouts.values():
            lookout.start()
        self._news.wait_for(self._have_all_answered, GRACE_SECONDS)

    def _have_all_answered(self) -> bool:
        return len(self._seen) == len(self._lookouts)

    def _is_known(self) -> bool:
        if self._host is None:
            return self._have_all_answered()
        seen = self._seen[self._host]
        return seen.is_trusted or bool(seen.stuck and self._have_all_answered())

    def _why_not(self) -> str:
        if self._host:
            return _NO_STANDBY
        states = (
            f"{host}: {seen.trouble or ('replaced' if seen.timeline else 'read-only')}"
            for host, seen in self._seen.items()
        )
        return f"no host takes writes ({'; '.join(states)})"

    def _hear(self, host: Host, seen: Sighting) -> None:
        with self._news:
            self._seen[host] = seen
            self._timeline = max(self._timeline, seen.timeline)
            newest = [it for it in self._seen if self._seen[it].timeline == self._timeline]
            if self._host not in newest:
                self._host = next(iter(newest), None)
            stuck = self._seen[self._host].stuck if self._host else frozenset()
            (standby_is_lost.set if stuck else standby_is_lost.clear)()
            for connection in list(self._connections):
                if connection.host != self._host or connection.pid in stuck:
                    connection.cut()
            self._news.notify_all()


primary = Primary()


class PrimaryConnection(psycopg.Connection[Any]):
    host: Host
    pid: int
    _socket: socket.socket
    _cancelled: Event | None = None

    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        host = primary.host()
        options |= {"host": host.name, "port": host.port, "target_session_attrs": "read-write"}
        self = super().connect(conninfo, **options)
        self.host, self.pid = host, self.info.backend_pid
        # A copy, since libpq may close its own at any moment, and the number be used again.
        self._socket = socket.socket(fileno=os.dup(self.fileno()))
        weakref.finalize(self, self._socket.close)
        self._cancelled = noting_cancelled_waits(self)
        primary.note(self)
        # It may have restarted since the lookout's last look.
        if not is_vouched_for(self):
            self.close()
            raise psycopg.OperationalError(_NO_STANDBY)
        return self

    def wait(self, *arguments: Any, **options: Any) -> Any:
        """Every statement and every commit passes through this."""
        outcome = super().wait(*arguments, **options)
        if self._cancelled and self._cancelled.is_set():
            self._cancelled.clear()
            primary.doubt(self.host)
            self.cut()
            raise psycopg.OperationalError(_NO_STANDBY)
        return outcome

    def cut(self) -> None:
        """Frees the thread that waits on it. A commit goes on waiting in PostgreSQL, unseen."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)


def guarded(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any) -> Any:
    """Wraps every statement, so that with no standby it only reads, and only what both have."""
    database = context["connection"]
    with database.wrap_database_errors:
        # Each write that began would wait for ever, and use up one of PostgreSQL's connections.
        if (stuck := primary.stuck()) and _WRITES.search(sql):
            raise psycopg.OperationalError(_NO_STANDBY)
        outcome = execute(sql, values, many, context)
        # A commit that still waits after the statement was hidden from it.
        if stuck and database.connection.execute(_STILL_WAIT, [[*stuck]]).rowcount < len(stuck):
            raise psycopg.OperationalError(_NO_STANDBY)
        return outcome
