"""The job that makes each night's backup, copies it off the machine, and tries one each week."""

from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from typing import NamedTuple

from django.core.management import CommandError
from filelock import Timeout

from casino.backup import archives, room, rows, second_place, shelves, trial
from casino.backup.backup_file import back_up
from tables.backups import catalogue, standing
from tables.backups.catalogue import Backup, Catalogue, Shelf, Step
from tables.core.message import Message, Sentence
from tables.core.refusal import Refusal
from tables.core.sentences import BackupNews
from tables.jobs.child_process import Limits
from tables.jobs.kinds import JobKind
from tables.log import archive_folder, seal_folder
from tables.models import Casino, Job
from tables.models.clock import trusted_now


def look() -> None:
    """Queues the job if it has anything to do, and tells the pit of whatever is wrong."""
    if not (standing.are_made_here() and rows.holds_records()):
        return
    listed = _as_it_stands()
    if listed.troubles or any(work.is_due(listed) for work in _WORK.values()):
        BACK_UP.queue()
    # This begins the wait for a first backup. If it cannot be written, the job will say so.
    with suppress(OSError, Timeout), catalogue.locked(timeout=0):
        if catalogue.read() is None:
            listed.save()
    standing.review_alerts()


def do_what_is_due(_job: Job | None = None) -> None:
    """A step that fails holds up no other. The job then fails, and so is tried again."""
    if not standing.are_made_here():
        return
    with catalogue.locked(timeout=-1):
        trial.clear_scratch()
        listed, failures = _as_it_stands(), []
        for step, work in _WORK.items():
            if why := _why_not_done(work, listed):
                failures.append(Refusal(work.failed, why=why))
                listed.troubles[step] = failures[-1].message
            else:
                listed.troubles.pop(step, None)
            listed.save()
            standing.review_alerts()
    if failures:
        raise failures[0]


BACK_UP = JobKind(standing.JOB_KIND, do_what_is_due, Limits(seconds=20 * 60 * 60))


def _as_it_stands() -> Catalogue:
    listed = catalogue.read() or Catalogue(Shelf(trusted_now()))
    shelves.forget_missing(listed.here, catalogue.folder())
    return listed


def _is_due(listed: Catalogue) -> bool:
    """Once in each gaming day, as soon as it has begun or the server is on."""
    day_of, newest = Casino.current().gaming_day, listed.here.newest
    return newest is None or day_of(newest.made_at) != day_of(trusted_now())


def _back_up(listed: Catalogue) -> None:
    now, place, database_size = trusted_now(), catalogue.folder(), room.database_size()
    # The random part keeps apart the backups of two machines, or of a clock that was put back.
    path = place / f"cutcard-{Casino.current().local(now):%Y-%m-%d-%H%M}-{token_hex(3)}.zip"
    size = _likely_size(listed.here.newest, database_size)
    size += room.archives_size(archive_folder.folder(), but_for=place / archives.FOLDER)
    with shelves.adding(listed, listed.here, place, path.name, size):
        lacks = back_up(
            path, with_keys=True, is_incremental=True, watch=lambda: room.check_room(place)
        ).lacks
        digest = seal_folder.sha256_of(path)
        backup = Backup(path.name, now, path.stat().st_size, digest, database_size)
        if lacks:
            backup.flaw = BackupNews.LACKS(file=path.name, files=archives.in_brief(lacks))
        listed.here.backups.append(backup)


def _likely_size(last: Backup | None, database_size: int) -> int:
    """It errs on the large side: rows take less room in a backup than in the database."""
    if last is None:
        return database_size + sum(it.stat().st_size for it in seal_folder.folder().glob("*.jsonl"))
    return last.size * 5 // 4 + max(database_size - last.database_size, 0)


class _Work(NamedTuple):
    is_due: Callable[[Catalogue], bool]
    do: Callable[[Catalogue], None]
    failed: Sentence


_WORK = {
    Step.BACKUP: _Work(_is_due, _back_up, BackupNews.NOT_MADE),
    Step.COPY: _Work(second_place.is_due, second_place.copy_newest, BackupNews.NOT_COPIED),
    Step.TRIAL: _Work(trial.is_due, trial.try_newest, BackupNews.NOT_TRIED),
}


def _why_not_done(work: _Work, listed: Catalogue) -> Message | str | None:
    try:
        if work.is_due(listed):
            work.do(listed)
    except Refusal as refusal:
        return refusal.message
    except (OSError, CommandError) as error:
        return str(error)
    return None
