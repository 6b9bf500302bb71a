"""Sealing at intervals, and the nightly check."""

from typing import Any

from celery import shared_task

from tables.audit.proof import nightly, sealing
from tables.audit.proof.verify import all_logs

SEAL_EVERY_MINUTES = 5

SCHEDULE: dict[str, dict[str, Any]] = {
    "seal": {"task": f"{__name__}.seal_every_log", "schedule": SEAL_EVERY_MINUTES * 60},
    # Asking often makes up for a night on which the server was down.
    "verify": {"task": f"{__name__}.check_if_due", "schedule": 15 * 60},
}


@shared_task  # type: ignore[untyped-decorator]
def seal_every_log() -> None:
    for log in all_logs():
        sealing.seal_or_alert(log)


@shared_task  # type: ignore[untyped-decorator]
def check_if_due() -> None:
    if nightly.is_due() and not nightly.is_running():
        nightly.check_in_background("--nightly")
