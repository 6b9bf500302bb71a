from typing import Any

from casino import celery
from casino.jobs.clock_thread import start_watching_the_clock
from casino.jobs.service import run_until_stopped
from casino.management.command import CasinoCommand


class Command(CasinoCommand):
    help = "Runs background jobs, such as alerts, seals and the nightly check. Start one or more."
    needs_keys = False

    def handle(self, *_args: Any, **_options: Any) -> None:
        run_until_stopped("worker", _work)


def _work() -> None:
    start_watching_the_clock()
    celery.worker().start()
