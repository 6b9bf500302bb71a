"""Keeps asking one host whether it is the primary, and whether its standby has all that it shows.

A commit that waits for the standby is hidden from readers. But if PostgreSQL restarts, or the wait
is cancelled, the commit shows though it is on one disk only. So after either, nothing is read until
a trial commit has reached the standby, since that takes every earlier commit with it.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import Any, NamedTuple

import psycopg

from casino.postgresql.hosts import LONG_WAITERS, TIMELINE, Host

LOOK_EVERY_SECONDS = 0.5

#: Each lookout that has no doubt shares this lock, so that a new process can take its word.
_TRUST = int.from_bytes(b"sure")
_IS_TRUSTED = f"SELECT FROM pg_locks WHERE locktype = 'advisory' AND objid = {_TRUST}"
_LOOK = f"""
    SELECT CASE WHEN current_setting('transaction_read_only') = 'off' THEN {TIMELINE} ELSE 0 END,
        {LONG_WAITERS}
"""
TRIAL_COMMIT = "SELECT pg_logical_emit_message(true, 'cutcard', '')"
#: PostgreSQL's function that warns a client whose commit has stopped waiting.
_WAITS_FOR_STANDBY = "SyncRepWaitForLSN"


class Sighting(NamedTuple):
    #: Why the host cannot be used at all.
    trouble: str = ""
    #: 0 unless it is a primary.
    timeline: int = 0
    #: Everything that can be read there is on the standby too, or it is going on alone.
    is_trusted: bool = False
    #: The process ids of commits that were waiting for the standby at this look and the last.
    stuck: frozenset[int] = frozenset()


def is_vouched_for(connection: psycopg.Connection[Any]) -> bool:
    """Some lookout has trusted this PostgreSQL since it last started."""
    return bool(connection.execute(_IS_TRUSTED).rowcount)


def noting_cancelled_waits(connection: psycopg.Connection[Any]) -> Event:
    """PostgreSQL reports a commit whose wait was cancelled as a success, with only a warning."""
    cancelled = Event()

    def note(notice: psycopg.errors.Diagnostic) -> None:
        if notice.source_function == _WAITS_FOR_STANDBY:
            cancelled.set()

    connection.add_notice_handler(note)
    return cancelled


class Lookout:
    def __init__(self, host: Host, report: Callable[[Host, Sighting], None]) -> None:
        self._host, self._report = host, report
        #: Is set once a trial has passed that began after the latest doubt.
        self._trusted = Event()
        self._trial: Thread | None = None
        self._look_now = Event()

    def start(self) -> None:
        Thread(target=self._keep_looking, name=f"lookout {self._host}", daemon=True).start()

    def doubt(self) -> None:
        self._trusted = Event()
        self._look_now.set()

    def _keep_looking(self) -> None:
        while True:
            try:
                with self._host.connect() as connection:
                    self._look_through(connection)
            except psycopg.Error as trouble:
                self._report(self._host, Sighting(str(trouble).partition("\n")[0] or "no answer"))
            time.sleep(LOOK_EVERY_SECONDS)

    def _look_through(self, connection: psycopg.Connection[Any]) -> None:
        """While the connection lasts, PostgreSQL has not restarted."""
        self._trusted = Event()
        if is_vouched_for(connection):
            self._trusted.set()
        # A new process must not add a commit of its own to those that wait.
        if waiters := frozenset(connection.execute(_LOOK).fetchall()[0][1]):
            time.sleep(LOOK_EVERY_SECONDS)
        has_lock = False
        while True:
            self._look_now.clear()
            [(timeline, pids)] = connection.execute(_LOOK)
            earlier, waiters = waiters, frozenset(pids)
            if earlier - waiters:
                self._trusted = Event()
            # Behind other waiters, a trial would only use up another connection.
            if timeline and not (self._trusted.is_set() or waiters):
                self._begin_a_trial()
            is_trusted = bool(timeline) and self._trusted.is_set()
            if has_lock != is_trusted:
                verb = "lock" if (has_lock := is_trusted) else "unlock"
                connection.execute(f"SELECT pg_advisory_{verb}_shared({_TRUST})")
            self._report(self._host, Sighting("", timeline, is_trusted, earlier & waiters))
            self._look_now.wait(LOOK_EVERY_SECONDS)

    def _begin_a_trial(self) -> None:
        if not (self._trial and self._trial.is_alive()):
            self._trial = Thread(target=self._try_a_commit, args=[self._trusted], daemon=True)
            self._trial.start()

    def _try_a_commit(self, passed: Event) -> None:
        with suppress(psycopg.Error), self._host.connect() as connection:
            cancelled = noting_cancelled_waits(connection)
            connection.execute(TRIAL_COMMIT)
            if not cancelled.is_set():
                passed.set()
                self._look_now.set()
