"""Two real PostgreSQLs on loopback ports, set up from the shipped files, and a server on them."""

import json
import re
from contextlib import ExitStack, contextmanager, suppress
from uuid import uuid4

import psutil
import psycopg

from tests.faults.floor.cluster import open_tables
from tests.running_casino import PATIENCE_SECONDS, RunningCasino, eventually
from tests.services import DEPLOY, PostgreSQL

SHIPPED = DEPLOY / "standby"
PROMOTIONS = """
from tables.core.event import Event
from tables.log.reading import entries_after
print(*(it.kind for it in entries_after("office", 0, Event) if "promoted" in it.kind))
"""


class Machine(PostgreSQL):
    """Its superuser is postgres, so that Cutcard has only the rights that it is given."""

    superuser = "postgres"

    def prepare(self):
        super().prepare()
        data = self.folder / "data"
        with (data / "postgresql.conf").open("a") as settings:
            settings.write((SHIPPED / "postgresql.conf").read_text())
        rules = (SHIPPED / "pg_hba.conf").read_text()
        (data / "pg_hba.conf").write_text(f"host all postgres samehost trust\n{rules}")

    def sql(self, statement, database="cutcard"):
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            done = connection.execute(statement)
            return done.fetchall() if done.description else None

    @contextmanager
    def losing_power(self):
        """Inside, it closes no connection and answers none. Afterwards it is dead."""
        parent = psutil.Process(self.process.pid)
        try:
            parent.suspend()
            for child in parent.children():
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
            yield
        finally:
            self.kill()

    def session(self):
        return psycopg.connect(self.url("cutcard"))

    def waiting(self):
        return len(self.sql("SELECT pid FROM pg_stat_activity WHERE wait_event = 'SyncRep'"))


class Pair(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def start(self):
        self.first, self.second = self.enter_context(Machine()), self.enter_context(Machine())
        self.first.sql("CREATE ROLE cutcard LOGIN PASSWORD 'p@ss'", "postgres")
        self.first.sql("CREATE DATABASE cutcard OWNER cutcard", "postgres")
        self.first.sql((SHIPPED / "setup.sql").read_text())
        hosts = ",".join(f"127.0.0.1:{machine.port}" for machine in (self.first, self.second))
        url = f"postgres://cutcard:p%40ss@{hosts}/cutcard"
        self.casino = self.enter_context(RunningCasino(self.folder, DATABASE_URL=url, REDIS_URL=""))
        self.casino.run("migrate", "--skip-checks", check=True)
        open_tables(self.casino.serve(), 1)
        self.join(self.second)
        return self

    def standby(self, machine, *arguments):
        """Runs `cutcard standby` as if on that machine. Returns its status and all that it said."""
        done = self.casino.run("standby", *arguments, environment={"PGPORT": str(machine.port)})
        return done.returncode, done.stdout + done.stderr

    def join(self, machine):
        machine.stop()
        status, said = self.standby(machine, "join", machine.folder / "data")
        assert status == 0, said
        machine.start()
        self.await_readiness(machine)
        return said

    def await_readiness(self, standby):
        last = "SELECT is_synchronous AND at > pg_postmaster_start_time() FROM standby.heartbeat"
        eventually(lambda: standby.sql(f"{last} ORDER BY id DESC LIMIT 1") == [(True,)])
        eventually(lambda: self.standby(standby, "status")[0] == 0)
        eventually(self.is_ready)

    def promote(self, machine, *options):
        status, said = self.standby(machine, "promote", *options)
        assert status == 1
        if offered := re.search(r"run: cutcard standby (.+)", said):
            return self.standby(machine, *offered[1].split())
        return status, said

    def is_ready(self):
        return self.casino.request("/ready")[0] == 200

    def await_the_reason(self):
        return eventually(lambda: self.casino.request("/ready")[1].get("why"))

    def post(self, command):
        return self.ask("/commands", "dealer", command)

    def ask(self, path="", role="seat", command=None):
        return self.casino.request(f"/api/tables/T1{path}", self.casino.tables["T1"][role], command)

    def apply(self, command):
        eventually(lambda: self.post(command)[0] == 200)

    def balance(self):
        status, view = self.ask()
        return float(view["seat"]["balance"]) if status == 200 else None

    def promotions(self):
        return self.casino.shell(PROMOTIONS).split()

    def alerts(self, primary):
        return [
            kind for (kind,) in primary.sql("SELECT kind FROM tables_alert WHERE closed_at IS NULL")
        ]


def buy_in():
    return {"id": str(uuid4()), "type": "buy_in", "box": 1, "amount": "7"}


def pong_of(screen):
    screen.send("ping")
    while "pong" not in (message := json.loads(screen.recv(PATIENCE_SECONDS))):
        pass
    return message
