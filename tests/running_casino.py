"""Cutcard as a real process, in a folder and a database of its own."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

import psycopg
from filelock import FileLock
from websockets.sync.client import connect

ROOT = Path(__file__).parents[1]
CUTCARD = (sys.executable, str(ROOT / "manage.py"))
PATIENCE_SECONDS = 60


def eventually(condition, seconds=PATIENCE_SECONDS):
    """Asks less and less often, since asking takes the processor from what is awaited."""
    began = time.monotonic()
    while not (outcome := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, "Gave up waiting."
        time.sleep(min(0.02 + waited / 20, 0.25))
    return outcome


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def administer(statement, *values):
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
        return connection.execute(statement, values or None).rowcount


def address_of(database):
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=database).geturl()


# Migrating is much of a server's first start, so each kind of database has an empty one to copy.
_SCHEMA = sorted([*ROOT.glob("tables/migrations/*.py"), *ROOT.glob("tables/*/triggers.py")])
_TEMPLATE = f"cutcard_migrated_{sha256(b''.join(map(Path.read_bytes, _SCHEMA))).hexdigest()[:16]}"


@contextmanager
def _templates_folder():
    folder = ROOT / ".pytest_cache" / _TEMPLATE
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        yield folder


@cache
def sqlite_template():
    with _templates_folder() as folder:
        if not (folder / "done").exists():
            RunningCasino(folder, DATABASE_URL="").run("migrate", "--skip-checks", check=True)
            (folder / "done").touch()
    return folder / "cutcard.sqlite3"


@cache
def postgresql_template():
    with _templates_folder() as folder:
        if not administer("SELECT FROM pg_database WHERE datname = %s", _TEMPLATE):
            draft = f"cutcard_{uuid4().hex}"
            administer(f"CREATE DATABASE {draft}")
            casino = RunningCasino(folder, DATABASE_URL=address_of(draft))
            casino.run("migrate", "--skip-checks", check=True)
            administer(f"ALTER DATABASE {draft} RENAME TO {_TEMPLATE}")
    return _TEMPLATE


class RunningCasino:
    """On PostgreSQL if the tests are, and otherwise on SQLite."""

    #: What a client needs to know: whom to trust, and how many seconds to wait in silence.
    tls, patience = None, PATIENCE_SECONDS

    def __init__(self, folder, **environment):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes, self._database = [], None
        self.environment = os.environ | {
            "CUTCARD_DATA_DIR": str(folder),
            "DJANGO_SETTINGS_MODULE": "casino.settings",
        }
        if os.environ.get("DATABASE_URL") and "DATABASE_URL" not in environment:
            self._database = f"cutcard_{uuid4().hex}"
            administer(f"CREATE DATABASE {self._database} TEMPLATE {postgresql_template()}")
            self.environment["DATABASE_URL"] = address_of(self._database)
        self.environment |= environment
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def migrated(self):
        database = self.folder / "cutcard.sqlite3"
        if not (self.environment.get("DATABASE_URL") or database.exists()):
            shutil.copy(sqlite_template(), database)
        return self

    def start_demo(self, *options):
        directory = self.folder / "demo.json"
        directory.unlink(missing_ok=True)
        self.migrated()
        self.server = self.start("demo", "--port", self.port, *options, says="demo is ready")
        self.directory = json.loads(directory.read_text())
        self.tables = {table["id"]: table for table in self.directory["tables"]}
        return self

    def serve(self):
        self.server = self.start("serve", "--port", self.port, says="is serving")
        return self

    def start_agent(self, table, *options):
        token = self.tables[table]["agent"]
        return self.start(
            "agent", "--server", self.url, *options, says="ready", CUTCARD_TOKEN=token
        )

    def start(self, *arguments, says, program=CUTCARD, **environment):
        """Starts `cutcard`, and waits for it to say so. Its messages are in `process.log`."""
        log = self.folder / f"{arguments[0]}-{len(self.processes)}.log"
        with log.open("w") as stderr:
            process = subprocess.Popen(
                [*program, *map(str, arguments)], env=self.environment | environment, stderr=stderr
            )
        process.log = log
        self.processes.append(process)
        eventually(lambda: says in log.read_text() or process.poll() is not None)
        assert says in log.read_text(), log.read_text()
        return process

    def kill(self):
        self.server.kill()
        self.server.wait()

    def run(self, *arguments, environment=None, **options):
        command = [*CUTCARD, *map(str, arguments)]
        environment = self.environment | (environment or {})
        return subprocess.run(command, env=environment, capture_output=True, text=True, **options)

    def configure(self, **settings):
        """Changes every table. One that is open is closed for it, and opened as it was."""
        self.shell(f"from tests.dealt_table import configure_all; configure_all({settings})")

    def work_out_odds(self, code):
        """A demo's tables have none yet, and a page that needs them would wait for seconds."""
        self.shell(
            "from tables.play.store.terms import work_out_odds;"
            f"work_out_odds(Table.objects.get(code={code!r}).rule_set_id)"
        )

    def shell(self, code):
        """Runs Python with every model imported, and returns what it prints."""
        done = self.run("shell", "-v", "0", "-c", code)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def request(self, path, token=None, body=None):
        """The status and the JSON of the answer."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        try:
            answer = build_opener(ProxyHandler({})).open(Request(self.url + path, data, headers))
        except HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, json.load(answer)

    def view(self, table, token=None):
        status, view = self.request(f"/api/tables/{table}", token or self.tables[table]["dealer"])
        assert status == 200, view
        return view

    def send(self, table, type_, token=None, **fields):
        """Sends a command, as the dealer unless a token is given, and returns the new view."""
        command = {"id": str(uuid4()), "type": type_, **fields}
        token = token or self.tables[table]["dealer"]
        status, view = self.request(f"/api/tables/{table}/commands", token, command)
        assert status == 200, view
        return view

    def wait_for_change(self, table, seq):
        eventually(lambda: self.view(table)["seq"] > seq)

    def socket(self, table, token):
        headers = {"Authorization": f"Bearer {token}"}
        url = f"ws://127.0.0.1:{self.port}/ws/tables/{table}"
        return connect(url, additional_headers=headers, proxy=None, open_timeout=PATIENCE_SECONDS)

    def deal(self, table, steps):
        """Cards and plain commands in order, as in "shuffle 2C"."""
        for step in steps.split():
            view = self.send(table, "card", card=step) if step.isupper() else self.send(table, step)
        return view

    def screen(self, name, table=None, box=None):
        """The demo's address that signs in and opens a screen."""
        query = "&".join(f"{k}={v}" for k, v in (("table", table), ("box", box)) if v)
        return f"{self.url}/demo/{name}?{query}"

    def close(self):
        for process in reversed(self.processes):
            process.kill()
            process.wait()
        if self._database:
            administer(f"DROP DATABASE {self._database} WITH (FORCE)")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
