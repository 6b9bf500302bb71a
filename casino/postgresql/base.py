"""Django's PostgreSQL backend, with a pool that pages cannot take from the tables, and that is
whole again as soon as the database is."""

import select
from threading import BoundedSemaphore
from typing import Any

import psycopg
from django.conf import settings
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper
from psycopg_pool import ConnectionPool

from casino.postgresql.primary import PrimaryConnection, guarded, primary

#: For pages and timed tasks. The rest of the pool is for the threads that serve tables.
_others_share = BoundedSemaphore(6)
OTHERS_WAIT_SECONDS = 10


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None
    serves_tables = False
    _has_a_share = False

    def __init__(self, settings_dict: dict[str, Any], *arguments: Any, **options: Any) -> None:
        super().__init__(settings_dict, *arguments, **options)
        if settings.HAS_STANDBY:
            settings_dict["OPTIONS"].get("pool", {})["connection_class"] = PrimaryConnection
            self.execute_wrappers.append(guarded)

    def outside_the_pool(self) -> psycopg.Connection[Any]:
        kind = PrimaryConnection if settings.HAS_STANDBY else psycopg.Connection
        return kind.connect(**self.get_connection_params(), autocommit=True)

    def preparing_cursor(self) -> CursorWrapper:
        """For statements that come again and again, which PostgreSQL then plans only once."""
        cursor = self.cursor()
        cursor.cursor = psycopg.Cursor(self.connection)
        return cursor

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if settings.HAS_STANDBY:
            if not self.pool:
                return self.outside_the_pool()
            # The pool would wait in vain, and not say why.
            primary.host()
        if self.pool and not (self.serves_tables or self._has_a_share):
            if not _others_share.acquire(timeout=OTHERS_WAIT_SECONDS):
                raise psycopg.OperationalError("too many pages are being served at once")
            self._has_a_share = True
        try:
            return self._live_connection(conn_params)
        except BaseException:
            self._give_the_share_back()
            raise

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._give_the_share_back()

    def _give_the_share_back(self) -> None:
        if self._has_a_share:
            self._has_a_share = False
            _others_share.release()

    def _live_connection(self, conn_params: dict[str, Any]) -> Any:
        # After a restart every pooled connection is dead. The pool's own health check finds
        # them one by one and sleeps between, for many seconds in all; this sweeps them at once.
        connection = super().get_new_connection(conn_params)
        if self.pool is None or not _has_news(connection):
            return connection
        try:
            ConnectionPool.check_connection(connection)
        except psycopg.Error:
            self.pool.putconn(connection)
            self.pool.check()
            return super().get_new_connection(conn_params)
        return connection


def _has_news(idle: psycopg.Connection[Any]) -> bool:
    """An idle connection is sent data only as it ends, so a quiet one is taken to be alive."""
    poll = select.poll()
    poll.register(idle.fileno(), select.POLLIN)
    return bool(poll.poll(0))
