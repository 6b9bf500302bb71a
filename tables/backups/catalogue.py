"""The list of the nightly backups.

It is a file beside them, and not rows, since a restore or a second machine would take rows to where
the backups are not.
"""

from datetime import datetime
from enum import StrEnum
from pathlib import Path

import msgspec
from django.conf import settings
from filelock import FileLock
from msgspec import Struct

from tables.core.message import Message
from tables.log.seal_folder import write_whole


class Step(StrEnum):
    BACKUP = "backup"
    COPY = "copy"
    TRIAL = "trial"


class Backup(Struct):
    name: str
    made_at: datetime
    size: int
    sha256: str
    #: How large the database was, from which the next backup's size is judged.
    database_size: int
    #: When it was restored and verified.
    passed_at: datetime | None = None
    #: Why it is no good.
    flaw: Message | None = None


class Shelf(Struct):
    """The backups in one folder, in the order of their making, whatever the clock said."""

    since: datetime
    backups: list[Backup] = []
    #: The name of one that is being written, or was when its process was killed.
    unfinished: str = ""
    #: Whether a second place was a disk of this same machine, at the last copy.
    is_attached: bool = False

    @property
    def newest(self) -> Backup | None:
        return self.backups[-1] if self.backups else None

    @property
    def last_good(self) -> Backup | None:
        return next((it for it in reversed(self.backups) if not it.flaw), None)

    @property
    def last_passed(self) -> Backup | None:
        return next((it for it in reversed(self.backups) if it.passed_at and not it.flaw), None)


class Catalogue(Struct):
    here: Shelf
    #: By their folders. One that is no longer the second place is left as it is.
    elsewhere: dict[str, Shelf] = {}
    #: Why a step could not be done, the last time that it was tried.
    troubles: dict[Step, Message] = {}

    @property
    def copies(self) -> Shelf | None:
        return self.elsewhere.get(settings.BACKUP_COPIES_DIR)

    def save(self) -> None:
        """The caller holds `locked()`."""
        write_whole(_file(), [msgspec.json.encode(self)], mode=0o600)


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def locked(timeout: float) -> FileLock:
    folder().mkdir(mode=0o700, exist_ok=True)
    return FileLock(folder() / "catalogue.lock", timeout)


def read() -> Catalogue | None:
    """None if it is missing or damaged. The files that it listed are then never removed."""
    try:
        return msgspec.json.decode(_file().read_bytes(), type=Catalogue)
    except (OSError, msgspec.DecodeError):
        return None


def _file() -> Path:
    return folder() / "catalogue.json"
