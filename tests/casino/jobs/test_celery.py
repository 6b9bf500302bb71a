"""With no Redis, the server runs the jobs itself."""

import signal

from casino.celery import app
from tests.running_casino import PATIENCE_SECONDS, eventually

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
    server = casino.start("shell", "-c", code, says="is serving")
    eventually(lambda: "has begun" in server.log.read_text())

    ready = (200, {"database": True, "redis": None, "jobs": True})
    eventually(lambda: casino.request("/ready") == ready)

    server.send_signal(signal.SIGINT)
    assert server.wait(PATIENCE_SECONDS) == 0
    assert "Traceback" not in server.log.read_text()


def test_every_scheduled_job_exists_and_none_that_repeats_can_pile_up():
    for entry in app.conf.beat_schedule.values():
        assert entry["task"] in app.tasks
        if isinstance(entry["schedule"], int | float):
            assert entry["options"]["expires"]
