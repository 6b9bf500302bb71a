"""Whether the database takes writes. One whose disk is full still answers every read."""

import logging
import secrets
import time
from threading import Lock, Thread

from django.contrib.sessions.models import Session
from django.db import Error as DatabaseTrouble
from django.db import connection
from django.utils import timezone

log = logging.getLogger(__name__)

TRY_AGAIN_SECONDS = 0.5
#: A trial is larger than any command's write, so that a little spare room does not pass.
TRIAL_BYTES = 256 * 1024


class WriteWatch:
    def __init__(self) -> None:
        self.takes_writes = True
        self._trying = Lock()

    def doubt(self) -> None:
        """Try a write of our own after one has failed, to tell a locked table from a full disk."""
        if self._trying.acquire(blocking=False):
            Thread(target=self._try_until_it_works, name="write-watch", daemon=True).start()

    def _try_until_it_works(self) -> None:
        # Otherwise busy pages could take every connection, and so stop the screens.
        connection.serves_tables = True  # type: ignore[attr-defined]
        try:
            while trouble := _trouble_with_a_trial():
                if self.takes_writes:
                    log.error("The database takes no writes, so play has stopped: %s", trouble)
                self.takes_writes = False
                time.sleep(TRY_AGAIN_SECONDS)
        finally:
            self.takes_writes = True
            self._trying.release()


def _trouble_with_a_trial() -> DatabaseTrouble | None:
    """Write and delete an expired session, which is harmless if it is left behind."""
    filler = secrets.token_hex(TRIAL_BYTES // 2)
    try:
        Session.objects.create(
            session_key=secrets.token_hex(16), session_data=filler, expire_date=timezone.now()
        ).delete()
    except DatabaseTrouble as trouble:
        return trouble
    finally:
        connection.close()
    return None


write_watch = WriteWatch()
