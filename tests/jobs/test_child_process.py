import os
import time

import psutil
import pytest

from tables.core.refusal import Refusal
from tables.jobs import child_process
from tests.running_casino import eventually

START_AND_WAIT = """
import sys, time
from tables.jobs import child_process
child_process.start(time.sleep, 600)
print("started", file=sys.stderr)
time.sleep(600)
"""


def refuse(box):
    raise Refusal("Box {box} is empty.", box=box)


def test_the_work_is_done_elsewhere_and_yields_to_the_tables():
    assert child_process.call(os.nice, 0) == min(os.nice(0) + child_process.NICENESS, 19)


def test_a_refusal_comes_back_whole():
    with pytest.raises(Refusal, match="Box 3 is empty"):
        child_process.call(refuse, 3)


@pytest.mark.parametrize(("work", "seconds"), [(os._exit, None), (time.sleep, 0.1)])
def test_a_child_that_dies_or_takes_too_long_is_reported(work, seconds):
    with pytest.raises(child_process.ChildFailed):
        child_process.call(work, 600, seconds=seconds)


def test_a_child_ends_when_its_parent_is_killed(casino):
    parent = casino.start("shell", "-v", 0, "-c", START_AND_WAIT, says="started")
    (orphan,) = psutil.Process(parent.pid).children()

    parent.kill()

    eventually(lambda: not orphan.is_running() or orphan.status() == psutil.STATUS_ZOMBIE)
