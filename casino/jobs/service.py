"""What `cutcard worker` and `cutcard beat` share."""

import logging
import signal
import sys
import time
from collections.abc import Callable
from threading import Thread

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from casino.standby.keys import wait_for_keys
from casino.storage import schema
from casino.storage.in_use import share_data_dir

log = logging.getLogger("casino.jobs")


def run_until_stopped(name: str, service: Callable[[], None]) -> None:
    """Runs the service in a thread, so that a signal ends it whatever it is waiting for."""
    if not settings.REDIS_URL:
        raise CommandError("With no REDIS_URL, `cutcard serve` runs the jobs itself.", returncode=2)
    share_data_dir()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_signal: sys.exit(0))
    wait_for_keys()
    _wait_for_the_database()
    thread = Thread(target=service, name=name, daemon=True)
    thread.start()
    log.info("Cutcard's %s is running", name)
    thread.join()
    raise CommandError(f"The {name} stopped on an error.")


def _wait_for_the_database() -> None:
    """A server that started at the same moment may still be migrating it."""
    if reason := schema.why_unusable():
        log.warning("Waiting. %s", reason)
        while schema.why_unusable():
            time.sleep(1)
    connection.close()
