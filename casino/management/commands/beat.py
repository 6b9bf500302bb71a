from typing import Any

from casino import celery
from casino.jobs.service import run_until_stopped
from casino.management.command import CasinoCommand


class Command(CasinoCommand):
    help = "Hands each scheduled job to the workers when it is due. Start exactly one."
    needs_keys = False

    def handle(self, *_args: Any, **_options: Any) -> None:
        run_until_stopped("beat", celery.beat().start)
