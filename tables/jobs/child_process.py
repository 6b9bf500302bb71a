"""Runs a function in a child process, within limits, where it cannot hold up the tables.

The function, its arguments and its answer are pickled. A child is kept for the next piece of work,
and ends with its parent. Celery's own limits need a worker that forks, which a server cannot be.
"""

import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from contextvars import ContextVar
from multiprocessing.connection import Pipe
from pathlib import Path
from threading import BoundedSemaphore, Event, Lock, Timer
from typing import Any, NamedTuple, Self, TypeVar

from django import db
from django.conf import settings

from tables.core.progress import Progress, report_progress
from tables.core.refusal import gettext_noop
from tables.core.sentences import Failure
from tables.jobs import child_main
from tables.jobs.child_main import ChildFailed

T = TypeVar("T")
#: Called about once a second while the work runs. It stops the work by raising.
Watch = Callable[[Progress], None]

#: Live tables come first.
NICENESS = 10
WATCH_SECONDS = 1.0
#: A killed child that hangs on a lost mount is not waited for any longer than this.
DYING_SECONDS = 5
#: A child is replaced at this age, which frees the memory that its work has left in it.
CHILD_LIFE_SECONDS = 20 * 60


class Limits(NamedTuple):
    seconds: float
    megabytes: int = 1024


#: The shipped proxy waits ten minutes for an answer.
PAGE_LIMITS = Limits(seconds=9 * 60)
#: The server sets this event when the browser that asked for the page has gone.
browser_gone: ContextVar[Event | None] = ContextVar("browser_gone", default=None)


class ChildKilled(ChildFailed):
    """The child ended with no answer, so the same work may succeed another time."""


class TooSlow(ChildFailed):
    """The work passed its limit of time."""


class Child:
    def __init__(
        self, niceness: int = NICENESS, environment: Mapping[str, str] = os.environ
    ) -> None:
        self._started_at = time.monotonic()
        self.last_work: object = None
        #: The modules that it was told to load ahead of its work.
        self.loaded: set[str] = set()
        self._line, theirs = Pipe()
        code = f"from {child_main.__name__} import main; main()"
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-c", code, str(theirs.fileno()), str(niceness)],
                cwd=Path(__file__).parents[2],
                # NumPy would reserve memory for a thread on every core.
                env={**environment, "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                # This keeps Ctrl-C from it.
                process_group=0,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_failure: object) -> None:
        self.end()

    @property
    def seconds_left(self) -> float:
        return self._started_at + CHILD_LIFE_SECONDS - time.monotonic()

    @property
    def is_spent(self) -> bool:
        return self.seconds_left <= 0 or self._process.poll() is not None

    def load(self, module: str) -> None:
        """Does not wait. Work that is sent meanwhile begins once the module has been loaded."""
        if module not in self.loaded:
            self.loaded.add(module)
            with suppress(ConnectionError):
                self._line.send(module)

    def run(
        self, work: Callable[..., T], arguments: tuple[Any, ...], limits: Limits, watch: Watch
    ) -> T:
        """Any failure ends the child. A refusal or a database's error is raised as it was there."""
        self.last_work, progress = work, Progress()
        deadline = time.monotonic() + limits.seconds
        try:
            self._line.send((work, arguments, limits.megabytes))
            while (left := deadline - time.monotonic()) > 0:
                if self._line.poll(min(left, WATCH_SECONDS)):
                    message: T | Progress | Exception = self._line.recv()
                    if isinstance(message, Exception):
                        raise message
                    if not isinstance(message, Progress):
                        return message
                    progress = message
                watch(progress)
            raise TooSlow(Failure.TOO_SLOW, most=round(limits.seconds))
        except (EOFError, ConnectionError):
            self.end()
            raise ChildKilled(Failure.CUT_SHORT) from None
        except BaseException:
            self.end()
            raise

    def end(self) -> None:
        self._process.kill()
        self._line.close()
        if self._process.stdin:
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(DYING_SECONDS)


_idle: list[Child] = []
_idle_lock = Lock()
_page_turns = BoundedSemaphore(settings.PAGE_CHILDREN)
#: No one kind of work takes the last turn, so that slow imports cannot keep out every report.
_turns_by_work: dict[object, BoundedSemaphore] = defaultdict(
    lambda: BoundedSemaphore(settings.PAGE_CHILDREN - 1)
)


def get_ready(*modules: str) -> None:
    """Has a child load these modules while somebody reads a page that offers their work.

    Starting a child takes longer than most work does, and a server that is not asked keeps none.
    """
    if _must_work_here():
        return
    _end_spent_children()
    with _idle_lock:
        lasting = [child for child in _idle if child.seconds_left > CHILD_LIFE_SECONDS / 2]
        child = max(lasting, key=lambda it: len(it.loaded), default=None)
        if child is None:
            try:
                _idle.append(child := _new_child())
            except OSError:
                # The page needs no child. The work will meet this error if it is asked for.
                return
        for module in modules:
            child.load(module)


def call(work: Callable[..., T], *arguments: Any, limits: Limits = PAGE_LIMITS) -> T:
    """Does work that a page waits for, and gives it up if the browser goes away."""
    if _must_work_here():
        return work(*arguments)
    # Pages share a few connections, which none may hold while it waits.
    db.connection.close()
    with ExitStack() as held:
        for turns in (_turns_by_work[work], _page_turns):
            while not turns.acquire(timeout=WATCH_SECONDS):
                _stop_if_browser_gone()
            held.callback(turns.release)
        return run(work, arguments, limits, _watch_for_caller)


def run(work: Callable[..., T], arguments: tuple[Any, ...], limits: Limits, watch: Watch) -> T:
    """The caller holds a turn, which is what bounds the number of children."""
    if _must_work_here():
        return work(*arguments)
    child = _take_idle(work) or _new_child()
    answer = child.run(work, arguments, limits, watch)
    with _idle_lock:
        _idle.append(child)
    _end_spent_children()
    return answer


def _take_idle(work: Callable[..., object]) -> Child | None:
    """Prefers a child that has just done the same work, and then one that was got ready for it."""
    _end_spent_children()
    with _idle_lock:
        _idle.sort(key=lambda child: (child.last_work == work, work.__module__ in child.loaded))
        return _idle.pop() if _idle else None


def _end_spent_children() -> None:
    with _idle_lock:
        for child in [child for child in _idle if child.is_spent]:
            _idle.remove(child)
            child.end()


def _new_child() -> Child:
    child, timer = Child(), Timer(CHILD_LIFE_SECONDS, _end_spent_children)
    timer.daemon = True
    timer.start()
    return child


def _must_work_here() -> bool:
    """A child starts no others, and no other process could see a transaction's rows."""
    return child_main.parent is not None or db.connection.in_atomic_block


def _watch_for_caller(progress: Progress) -> None:
    _stop_if_browser_gone()
    if progress.done:
        report_progress(*progress)


def _stop_if_browser_gone() -> None:
    if (gone := browser_gone.get()) and gone.is_set():
        raise ChildFailed(gettext_noop("The work was stopped: nobody is waiting for it."))
