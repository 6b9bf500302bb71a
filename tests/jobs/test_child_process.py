import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tables.core.refusal import Refusal
from tables.jobs import child_process
from tables.jobs.child_main import ChildFailed
from tables.jobs.child_process import Limits, call, get_ready
from tests.jobs import sample_work
from tests.running_casino import eventually

CALL_AND_WAIT = """
import sys
from tables.jobs.child_process import call
from tests.jobs.sample_work import sleep
call(int)
print("started", file=sys.stderr)
call(sleep)
"""

# Closing the connection needs leave to use the database, and a transaction would keep work here.
pytestmark = pytest.mark.usefixtures("no_transaction")


@pytest.fixture
def no_transaction(django_db_blocker):
    with django_db_blocker.unblock():
        yield


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_work_is_done_elsewhere_and_yields_to_the_tables():
    assert call(os.nice, 0) == min(os.nice(0) + child_process.NICENESS, 19)


def test_a_child_is_used_again_unless_it_has_died():
    first = call(os.getpid)
    assert call(os.getpid) == first != os.getpid()

    os.kill(first, signal.SIGKILL)
    eventually(lambda: has_ended(first) and psutil.Process(first).num_threads() == 1)

    assert call(os.getpid) != first


def test_an_idle_child_ends_when_it_is_old(monkeypatch):
    monkeypatch.setattr(child_process, "CHILD_LIFE_SECONDS", 5)
    monkeypatch.setattr(child_process, "_idle", [])

    pid = call(os.getpid)

    eventually(lambda: has_ended(pid))


def pid_if_loaded(module):
    return os.getpid() if module in sys.modules else None


@pytest.fixture
def idle(monkeypatch):
    monkeypatch.setattr(child_process, "_idle", children := [])
    yield children
    for child in children:
        child.end()


def test_one_child_is_got_ready_however_often_it_is_asked_and_it_does_the_work(idle):
    for _page in range(3):
        get_ready(__name__, "colorsys")
    (child,) = idle

    assert call(pid_if_loaded, "colorsys") == child._process.pid
    assert call(int, "7") == 7


def test_a_child_that_will_soon_retire_is_not_the_one_got_ready(idle):
    call(int)
    (old,) = idle
    old._started_at -= 0.6 * child_process.CHILD_LIFE_SECONDS

    get_ready(__name__, "colorsys")

    assert call(pid_if_loaded, "colorsys") not in (None, old._process.pid)


def test_a_child_starts_no_others():
    assert call(call, os.getppid) == os.getpid()


def test_a_refusal_comes_back_whole():
    with pytest.raises(Refusal, match="Box 3 is empty"):
        call(sample_work.refuse, 3)


@pytest.mark.parametrize(
    ("work", "limits", "said"),
    [
        (sample_work.die, Limits(60), "was cut short"),
        (sample_work.sleep, Limits(2), "took more than 2 seconds"),
        (sample_work.take_memory, Limits(60, 250), "needs more than 250 MB"),
        (sample_work.write_to_a_folder, Limits(60), "failed: .* Is a directory"),
        (divmod, Limits(60), "The server's log says why"),
    ],
)
def test_work_that_fails_says_why_and_gives_its_turn_back(settings, work, limits, said):
    for _turn in range(settings.PAGE_CHILDREN):
        with pytest.raises(ChildFailed, match=said):
            call(work, limits=limits)

    assert call(sample_work.take_memory) == 300 * 2**20


def wait_at(gate):
    (gate / str(os.getpid())).touch()
    while gate.exists():
        time.sleep(0.05)


def test_one_kind_of_work_leaves_a_child_for_the_others(settings, tmp_path):
    (gate := tmp_path / "gate").mkdir()
    with ThreadPoolExecutor(settings.PAGE_CHILDREN) as pages:
        for _page in range(settings.PAGE_CHILDREN):
            pages.submit(call, wait_at, gate)
        try:
            eventually(lambda: len(list(gate.iterdir())) >= settings.PAGE_CHILDREN - 1)
            assert call(int, "7") == 7
        finally:
            gate.rename(tmp_path / "open")


def test_a_child_ends_when_its_parent_is_killed(casino):
    parent = casino.start("shell", "-v", 0, "-c", CALL_AND_WAIT, says="started")
    (orphan,) = psutil.Process(parent.pid).children()

    parent.kill()

    eventually(lambda: has_ended(orphan.pid))
