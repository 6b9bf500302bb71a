"""Sealing at intervals, and the nightly check."""

from tables.audit.proof import nightly, sealing
from tables.audit.proof.verify import all_logs
from tables.jobs.schedule import every

SEAL_EVERY_MINUTES = 5


@every(SEAL_EVERY_MINUTES * 60)
def seal_every_log() -> None:
    for log in all_logs():
        sealing.seal_or_alert(log)


# Asking often makes up for a night on which the server was down.
@every(15 * 60)
def check_if_due() -> None:
    if nightly.is_due() and not nightly.is_running():
        nightly.CHECK.queue()
