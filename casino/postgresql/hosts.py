"""The hosts that DATABASE_URL names, each reached by itself."""

from typing import Any, NamedTuple

import psycopg
from django.conf import settings

#: A machine that loses power sends no reset, so silence must end a connection.
_IMPATIENT = {
    "connect_timeout": 2,
    "keepalives_idle": 1,
    "keepalives_interval": 1,
    "tcp_user_timeout": 3000,
}
#: The other options in the settings are for Django or psycopg.
_LIBPQS_OPTIONS = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
#: For a primary alone. Each promotion begins a higher timeline.
TIMELINE = "('x' || left(pg_walfile_name(pg_current_wal_lsn()), 8))::bit(32)::int"
#: The process ids of Cutcard's commits that have waited over a second for the standby.
LONG_WAITERS = """ARRAY(
    SELECT pid FROM pg_stat_activity
    WHERE wait_event = 'SyncRep' AND abs(extract(epoch FROM clock_timestamp() - query_start)) > 1
)"""


class Host(NamedTuple):
    name: str
    port: int

    def __str__(self) -> str:
        return f"[{self.name}]:{self.port}" if ":" in self.name else f"{self.name}:{self.port}"

    def parameters(self) -> dict[str, Any]:
        """For libpq, whether this host is the primary or not."""
        database = settings.DATABASE
        given = {k: v for k, v in database["OPTIONS"].items() if k in _LIBPQS_OPTIONS}
        who = {"user": database["USER"] or None, "password": database["PASSWORD"] or None}
        where = {"host": self.name, "port": self.port, "dbname": database["NAME"]}
        return who | given | where | _IMPATIENT | {"target_session_attrs": "any"}

    def connect(self) -> psycopg.Connection[Any]:
        return psycopg.connect(**self.parameters(), autocommit=True)


def hosts() -> list[Host]:
    """Empty unless DATABASE_URL names several."""
    if not settings.HAS_STANDBY:
        return []
    names, ports = (settings.DATABASE[key].split(",") for key in ("HOST", "PORT"))
    return [Host(name, int(port)) for name, port in zip(names, ports, strict=True)]
