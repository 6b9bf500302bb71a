"""What every server does before it answers, whether it is Uvicorn or Daphne."""

import gc
import logging
import resource
import time
import warnings
from contextlib import suppress
from importlib import import_module

from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection

from casino import celery
from casino.config.logs import without_secrets
from casino.jobs.backup_thread import start_watching_the_backups
from casino.jobs.clock_thread import start_watching_the_clock
from casino.server.application import application
from casino.server.bounds import Application
from casino.standby.keys import wait_for_keys
from casino.storage import schema
from casino.storage.in_use import share_data_dir
from tables.audit.proof.sealing import check_no_restore_is_undone, logs_behind_their_seals
from tables.core.refusal import Refusal
from tables.models import Casino, Staff
from tables.play.store.setup import upgrade_tables
from tables.wording.sentences import say

log = logging.getLogger("casino.serve")


def start_casino() -> Application:
    """Migrates and checks the database, and starts the jobs. Raises `CommandError`."""
    wait_for_keys()
    share_data_dir()
    told = None
    while trouble := _outage_in_preparing():
        if trouble != told:
            log.warning("Waiting. The database is out of reach: %s", told := trouble)
        time.sleep(1)
    return start_serving()


def _outage_in_preparing() -> str | None:
    """With two machines an outage is waited out, so that the server can say why play waits."""
    try:
        with connection.wrap_database_errors:
            _prepare()
    except OperationalError as trouble:
        if not settings.HAS_STANDBY:
            raise
        connection.close()
        return without_secrets(str(trouble).partition("\n")[0]) or "no answer"
    return None


def _prepare() -> None:
    schema.migrate()
    _check_nothing_sealed_is_missing()
    upgrade_tables()
    if Casino.current().is_demo:
        log.warning("This is a demo database: every table in it is for practice.")
    elif not Staff.objects.exists():
        log.warning("Nobody can sign in yet. Run `cutcard add_administrator`.")


def start_serving() -> Application:
    """Starts the jobs and tunes the process, on a database that is ready."""
    start_watching_the_clock()
    start_watching_the_backups()
    if settings.HAS_STANDBY:
        # A casino on SQLite may have no libpq.
        from casino.standby.beating import Beating

        Beating().start()
    # This thread's connection would be one fewer for the pages.
    connection.close()
    logging.captureWarnings(True)
    # Django warns of each static file that it reads whole. They are all small.
    warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
    _allow_many_sockets()
    if not settings.REDIS_URL:
        celery.start_in_this_process()
    # What is loaded by now stays for good; walking it in each collection pauses every table.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    return application


def _check_nothing_sealed_is_missing() -> None:
    """Play would reuse the lost events' numbers, and the gap could never be owned up to."""
    try:
        check_no_restore_is_undone()
    except Refusal as refusal:
        advice = "Put that right, then run `cutcard restore --in-place`."
        raise CommandError(f"{say(refusal)} {advice}") from None
    if gaps := logs_behind_their_seals():
        raise CommandError(
            f"The records of {', '.join(gap.log for gap in gaps)} end before their last seal. "
            "If this is the right database and it has been restored, run "
            "`cutcard restore --in-place`. If not, `cutcard verify` shows what is missing."
        )


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is about a hundred tables' screens."""
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
