import signal

from casino.celery import app
from tests.running_casino import PATIENCE_SECONDS, ROOT, eventually
from tests.services import TlsRedis

SERVE_WITH_AN_ENDLESS_JOB = """
import sys, threading
from django.core.management import call_command
from casino.celery import app

@app.task(name="endless")
def endless():
    print("the endless job has begun", file=sys.stderr)
    threading.Event().wait()

endless.delay()
call_command("serve", port={port})
"""


def test_jobs_run_on_time_beside_a_long_one_which_does_not_hold_up_ctrl_c(casino):
    code = SERVE_WITH_AN_ENDLESS_JOB.format(port=casino.port)
    server = casino.migrated().start("shell", "-c", code, says="is serving")
    eventually(lambda: "has begun" in server.log.read_text())

    ready = (200, {"database": True, "redis": None, "jobs": True})
    eventually(lambda: casino.request("/ready") == ready)

    server.send_signal(signal.SIGINT)
    assert server.wait(PATIENCE_SECONDS) == 0
    assert "Traceback" not in server.log.read_text()


SERVE_WITH_GREEDY_TASKS = """
from django.core.management import call_command
from casino.celery import app

@app.task(name="greedy")
def greedy():
    raise MemoryError

for _thread in range(app.conf.worker_concurrency):
    greedy.delay()
call_command("serve", port={port})
"""


def test_a_memory_error_in_every_thread_does_not_end_the_jobs(casino):
    code = SERVE_WITH_GREEDY_TASKS.format(port=casino.port)
    server = casino.migrated().start("shell", "-c", code, says="is serving")

    eventually(lambda: casino.request("/ready")[1]["jobs"])
    assert server.log.read_text().count("A task failed") == app.conf.worker_concurrency


def test_a_redis_over_tls_must_show_a_trusted_certificate_for_its_name(casino):
    with TlsRedis() as redis:
        trusted = f"?ssl_ca_certs={redis.certificate}"

        def complaint(host, query):
            casino.environment["REDIS_URL"] = f"rediss://{host}:{redis.tls_port}/0{query}"
            connect = "from casino.celery import app; app.connection_for_write().connect()"
            return casino.run("shell", "-v", 0, "-c", connect).stderr

        assert "self-signed certificate" in complaint("localhost", "")
        assert "mismatch" in complaint("127.0.0.1", trusted)
        assert complaint("localhost", trusted) == ""


def test_every_scheduled_job_exists_and_none_that_repeats_can_pile_up():
    for entry in app.conf.beat_schedule.values():
        assert entry["task"] in app.tasks
        assert entry["options"]["expires"]


def test_a_worker_knows_every_task_and_kind_of_job_that_any_module_declares(casino):
    code = """
import casino.celery
from tables.jobs.kinds import KINDS
print(len(KINDS), len(casino.celery.SCHEDULE))
"""
    source = "".join(
        it.read_text() for top in ("casino", "tables") for it in ROOT.glob(f"{top}/**/*.py")
    )

    declared = [source.count("= JobKind("), source.count("\n@every(")]
    assert list(map(int, casino.shell(code).split())) == declared
