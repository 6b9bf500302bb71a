"""When each step of the nightly backups last succeeded, and what is wrong with it.

Nothing here touches the second place, since a lost mount can hang whoever does.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings

from tables.backups import catalogue
from tables.backups.catalogue import Catalogue, Shelf, Step
from tables.core.message import Message
from tables.core.sentences import BackupNews
from tables.log.other_machine import is_in_charge
from tables.models import Alert, Casino, Job
from tables.models.clock import is_running
from tables.wording.events import moment_text

JOB_KIND = "backup"
#: A night or a week, and time enough for the work or for a day's closing.
TOO_OLD = {
    Step.BACKUP: timedelta(hours=36),
    Step.COPY: timedelta(hours=36),
    Step.TRIAL: timedelta(days=9),
}
_OVERDUE = {
    Step.BACKUP: BackupNews.BACKUP_OVERDUE,
    Step.COPY: BackupNews.COPY_OVERDUE,
    Step.TRIAL: BackupNews.TRIAL_OVERDUE,
}


class Standing(NamedTuple):
    last_at: datetime | None = None
    worry: Message | None = None
    #: The copy is on a disk of this same machine.
    is_attached: bool = False


def are_made_here() -> bool:
    """A demo takes no backups, and a standby takes none until it is promoted."""
    return settings.NIGHTLY_BACKUPS and not Casino.current().is_demo and is_in_charge()


def standings() -> dict[Step, Standing]:
    """A casino with no second place has none for the copy."""
    if not are_made_here():
        return {}
    steps = [step for step in Step if step != Step.COPY or settings.BACKUP_COPIES_DIR]
    listed = catalogue.read()
    found = {step: _standing(listed, step) if listed else Standing() for step in steps}
    # A job that ran out of time, or could not write the catalogue, has left no word in it.
    fault = Job.objects.filter(kind=JOB_KIND).values_list("fault", flat=True).first()
    if fault and not (listed and fault in listed.troubles.values()):
        worry = BackupNews.NOT_FINISHED(why=fault)
        found[Step.BACKUP] = found[Step.BACKUP]._replace(worry=worry)
    return found


def review_alerts() -> None:
    """An alert that is acknowledged comes back while its cause remains."""
    found = standings()
    for step in Step:
        Alert.follow(Alert.Kind.BACKUP, None, step, found.get(step, Standing()).worry)


def _standing(listed: Catalogue, step: Step) -> Standing:
    shelf = listed.copies if step == Step.COPY else listed.here
    if shelf is None:
        return Standing()
    last_at = _last_success(shelf, step)
    worry = listed.troubles.get(step)
    if step == Step.BACKUP and shelf.newest:
        worry = worry or shelf.newest.flaw
    if not (worry or is_running(TOO_OLD[step], since := last_at or shelf.since)):
        worry = _OVERDUE[step](since=moment_text(since))
    return Standing(last_at, worry, shelf.is_attached)


def _last_success(shelf: Shelf, step: Step) -> datetime | None:
    if step == Step.TRIAL:
        return shelf.last_passed.passed_at if shelf.last_passed else None
    return shelf.last_good.made_at if shelf.last_good else None
