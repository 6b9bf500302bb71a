from typing import Any

from django.core.management import BaseCommand

from casino import celery
from casino.jobs.service import run_until_stopped


class Command(BaseCommand):
    help = "Runs background jobs, such as alerts, seals and the nightly check. Start one or more."
    requires_system_checks: list[str] = []

    def handle(self, *_args: Any, **_options: Any) -> None:
        run_until_stopped("worker", celery.worker().start)
