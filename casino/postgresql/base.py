"""Django's PostgreSQL backend, with a pool that is whole again as soon as the database is."""

import select
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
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
    """An idle connection hears only of its end, so a quiet one needs no round trip to check it."""
    poll = select.poll()
    poll.register(idle.fileno(), select.POLLIN)
    return bool(poll.poll(0))
