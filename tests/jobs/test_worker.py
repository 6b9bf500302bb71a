"""Jobs in a real server, with real children."""

import json
import os
import signal
import sqlite3
from contextlib import closing

import psutil
import psycopg
import pytest

from tests.jobs.test_child_process import has_ended
from tests.running_casino import RunningCasino, eventually

pytestmark = pytest.mark.database

SERVE = """
from django.core.management import call_command
from tables.jobs import worker
import tests.jobs.sample_work
worker.CLAIM_AFTER_SECONDS.update(running=4, failed=2)
call_command("serve", port={port})
"""


class Server:
    def __init__(self, casino):
        self.casino = casino.migrated()
        self.start()

    def start(self):
        code = SERVE.format(port=self.casino.port)
        self.casino.server = self.casino.start("shell", "-c", code, says="is serving")

    def queue(self, *kinds, owner="staff:1"):
        """Returns their ids."""
        each = f"KINDS[kind].queue(owner={owner!r}).id"
        imports = "import tests.jobs.sample_work; from tables.jobs.kinds import KINDS"
        return json.loads(self.casino.shell(f"{imports}; print([{each} for kind in {kinds}])"))

    def row(self, job, columns="status, attempts"):
        url, file = (
            self.casino.environment.get("DATABASE_URL"),
            self.casino.folder / "cutcard.sqlite3",
        )
        database = (
            psycopg.connect(url) if url else sqlite3.connect(f"file:{file}?mode=ro", uri=True)
        )
        with closing(database):
            return database.execute(f"SELECT {columns} FROM tables_job WHERE id = {job}").fetchone()

    def why_failed(self, job):
        eventually(lambda: self.row(job, "status") == ("failed",))
        return self.casino.shell(f"print(Job.objects.get(id={job}).fault)").strip()

    def mark(self, job, attempt):
        """The file that a held job writes."""
        mark = self.casino.folder / f"held-{job}-{attempt}"
        eventually(mark.exists)
        return mark


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RunningCasino(tmp_path_factory.mktemp("jobs")) as casino:
        yield Server(casino)


def test_a_job_past_a_limit_fails_at_once_and_says_which(server):
    slow, greedy = server.queue("slow", "greedy")

    assert server.why_failed(slow) == "The work was stopped: it took more than 2 seconds."
    assert server.why_failed(greedy) == "The work was stopped: it needs more than 250 MB of memory."
    attempts, fault = server.row(greedy, "attempts, fault")
    assert (attempts, json.loads(fault)["values"]) == (1, {"most": 250})


def test_a_job_that_always_dies_is_given_up_and_others_still_run(server):
    (dying,) = server.queue("dying")
    assert server.why_failed(dying) == "The work was cut short 5 times, and has been given up."

    (quick,) = server.queue("quick")
    eventually(lambda: server.row(quick) == ("done", 1))


def test_the_casinos_own_job_is_tried_again_after_a_failure_and_deleted_when_done(server):
    greedy, quick = server.queue("greedy", "quick", owner="")

    eventually(lambda: server.row(quick) is None)
    eventually(lambda: server.casino.server.log.read_text().count(f"Job {greedy} (greedy)") > 1)
    server.casino.shell(f"Job.objects.filter(id={greedy}).delete()")


def test_a_job_shows_its_progress_and_is_begun_again_after_each_kind_of_kill(server):
    (job,) = server.queue("held0")
    eventually(lambda: server.row(job, "status, done, total") == ("running", 3, 10))

    os.kill(int(server.mark(job, 1).read_text()), signal.SIGKILL)
    server.mark(job, 2)
    server.casino.kill()
    server.start()
    server.mark(job, 3).unlink()

    eventually(lambda: server.row(job) == ("done", 3))


def test_a_long_job_keeps_its_claim_and_its_kind_waits_until_it_is_cancelled(server):
    (first,) = server.queue("held0")
    (second,) = server.queue("held0", owner="staff:2")
    child = int(server.mark(first, 1).read_text())
    eventually(lambda: server.row(first, "renewals")[0] > 7)
    assert (server.row(first), server.row(second)) == (("running", 1), ("waiting", 0))

    server.casino.shell(f"Job.objects.filter(id={first}).delete()")

    eventually(lambda: has_ended(child))
    server.mark(second, 1).unlink()


def test_on_postgresql_a_child_has_one_connection_and_none_when_idle(
    postgresql, tmp_path, settings
):
    url = postgresql.new_database()

    def connections_of(pids):
        ports = "SELECT client_port FROM pg_stat_activity WHERE datname = current_database()"
        with psycopg.connect(url) as database:
            open_ = {port for (port,) in database.execute(ports)}
        held = [psutil.Process(pid).net_connections() for pid in pids]
        return [sum(each.laddr.port in open_ for each in sockets) for sockets in held]

    with RunningCasino(tmp_path, DATABASE_URL=url) as casino:
        server, most = Server(casino), settings.JOB_CHILDREN
        *first, last = server.queue(*(f"held{number}" for number in range(most + 1)))
        marks = [server.mark(job, 1) for job in first]
        children = [int(mark.read_text()) for mark in marks]
        eventually(lambda: server.row(first[-1], "renewals")[0] > 3)
        assert connections_of(children) == [1] * most
        assert server.row(last) == ("waiting", 0)

        for mark in marks:
            mark.unlink()
        server.mark(last, 1).unlink()
        eventually(lambda: connections_of(children) == [0] * most)
