"""A Celery pool whose threads end with the process.

Python waits at exit for the threads of Celery's own pool, so a long job would hold up Ctrl-C.
Cutting one short loses nothing, since its row remains and is claimed again.
"""

import logging
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any

from celery.concurrency.base import BasePool, apply_target

log = logging.getLogger(__name__)


class JobThreads(BasePool):  # type: ignore[misc]
    body_can_be_buffer = True
    signal_safe = False

    def on_start(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        for number in range(self.limit):
            Thread(target=self._work, name=f"job-{number}", daemon=True).start()

    def on_apply(
        self,
        target: Any,
        args: Any = (),
        kwargs: Any = None,
        callback: Any = None,
        accept_callback: Any = None,
        **_options: Any,
    ) -> None:
        self._jobs.put(partial(apply_target, target, args, kwargs, callback, accept_callback))

    def _work(self) -> None:
        while True:
            try:
                self._jobs.get()()
            except BaseException:
                # Celery lets a MemoryError through, expecting it to end the whole process.
                log.exception("A task failed")
