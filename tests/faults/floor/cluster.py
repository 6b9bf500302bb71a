"""A real casino on PostgreSQL: two servers and, if it has Redis, a worker and beat."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.running_casino import RunningCasino
from tests.services import PostgreSQL, Redis

OPEN_TABLES = """
import json
from django.db import transaction
from tables.access.tokens import issue_token
from tables.core.actor import SYSTEM, Role
from tables.log.appending import log_in_office
from tests.dealt_table import DealtTable

tables = {{}}
for number in range(1, {count} + 1):
    code = f"T{{number}}"
    with transaction.atomic():
        DealtTable("free_bet" if number % 2 else "classic", code, kind="credit", **{settings})
        log_in_office(SYSTEM)
    tables[code] = {{
        "dealer": issue_token(SYSTEM, Role.DEALER, "dealer", code),
        "agent": issue_token(SYSTEM, Role.AGENT, "agent", code),
        "seat": issue_token(SYSTEM, Role.SEAT, "seat", code, 1),
        "pit": issue_token(SYSTEM, Role.PIT, "pit", code),
    }}
print(json.dumps(tables))
"""
ISSUE_AUDITORS_TOKEN = """
from tables.access.tokens import issue_token
from tables.core.actor import SYSTEM

print(issue_token(SYSTEM, "auditor", "warehouse"))
"""


def open_tables(casino, count, **settings):
    """Real balance tables, awaiting bets. Returns each one's tokens."""
    casino.tables = json.loads(casino.shell(OPEN_TABLES.format(count=count, settings=settings)))
    return casino.tables


class Cluster(ExitStack):
    """Everything starts at the same moment, on an empty database, as after a power cut."""

    def __init__(self, folder, tables, *, has_redis=True, **environment):
        super().__init__()
        self.folder, self._count, self._environment = folder, tables, environment
        self.has_redis = has_redis

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    def _start(self):
        self.postgresql = self.enter_context(PostgreSQL())
        self.redis = self.enter_context(Redis()) if self.has_redis else None
        self.database_url = self.postgresql.new_database()
        self.servers = [self._process("first"), self._process("second")]
        self.worker, self.beat = self._process("worker"), self._process("beat")
        starts = [each.serve for each in self.servers]
        starts += [self.start_worker, self._start_beat] if self.redis else []
        with ThreadPoolExecutor() as threads:
            for started in [threads.submit(start) for start in starts]:
                started.result()
        self.tables = self.servers[1].tables = open_tables(self.servers[0], self._count)
        self.auditor = self.servers[0].shell(ISSUE_AUDITORS_TOKEN).strip()

    def _process(self, name):
        (self.folder / name).mkdir()
        environment = {
            "CUTCARD_DATA_DIR": str(self.folder / "data"),
            "DATABASE_URL": self.database_url,
            "REDIS_URL": self.redis.url if self.redis else "",
        }
        process = RunningCasino(self.folder / name, **environment, **self._environment)
        return self.enter_context(process)

    def start_worker(self):
        self.worker.server = self.worker.start("worker", says="is running")

    def _start_beat(self):
        self.beat.server = self.beat.start("beat", says="is running")

    def logs(self):
        return "".join(path.read_text() for path in sorted(self.folder.glob("*/*.log")))
