from typing import Any

from django.core.management import BaseCommand

from casino import celery
from casino.jobs.service import run_until_stopped


class Command(BaseCommand):
    help = "Hands each scheduled job to the workers when it is due. Start exactly one."
    requires_system_checks: list[str] = []

    def handle(self, *_args: Any, **_options: Any) -> None:
        run_until_stopped("beat", celery.clock().start)
