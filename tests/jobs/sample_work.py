"""Work that misbehaves, for real children to run. Importing this declares it as kinds of job."""

import os
import signal
import time
from pathlib import Path

from django.conf import settings
from django.db import connection

from tables.core.progress import report_progress
from tables.core.refusal import Refusal
from tables.jobs.child_process import Limits
from tables.jobs.kinds import JobKind


def refuse(box):
    raise Refusal("Box {box} is empty.", box=box)


def sleep(*_arguments):
    time.sleep(600)


def take_memory(_job=None):
    return len(bytearray(300 * 2**20))


def write_to_a_folder():
    Path(settings.DATA_DIR).write_text("")


def die(_job=None):
    os.kill(os.getpid(), signal.SIGKILL)


def hold_until_told(job):
    """Holds a connection, and writes its process's id to a file. It ends when that is removed."""
    connection.ensure_connection()
    report_progress(3, 10)
    mark = Path(settings.DATA_DIR, f"held-{job.id}-{job.attempts}")
    mark.with_name(f"draft-{job.id}").write_text(str(os.getpid()))
    mark.with_name(f"draft-{job.id}").replace(mark)
    while mark.exists():
        time.sleep(0.05)


JobKind("slow", sleep, Limits(seconds=2))
JobKind("greedy", take_memory, Limits(seconds=60, megabytes=250))
JobKind("dying", die, Limits(seconds=60))
JobKind("quick", str, Limits(seconds=60))
for number in range(6):
    JobKind(f"held{number}", hold_until_told, Limits(seconds=600))
