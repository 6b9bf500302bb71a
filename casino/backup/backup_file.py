"""Writing a backup, and restoring one."""

import os
import zlib
from collections.abc import Callable
from datetime import datetime
from importlib import metadata
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import DataError, IntegrityError, transaction
from django.utils import timezone

from casino.backup import archives, keys_and_seals, rows
from casino.storage import schema

MANIFEST = "cutcard-backup.json"
#: The tables' commits would wait behind a large file that went to the disk all at once.
SYNC_EVERY_BYTES = 4 * 1024**2
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, ValidationError)


class Manifest(msgspec.Struct):
    format: Literal[1]
    cutcard: str
    made_at: datetime
    migration: str
    secret_key_digest: str
    #: How many rows each database table has.
    rows: dict[str, int]
    #: The archive files that were missing or damaged when it was made.
    lacks: list[str] = []


def back_up(
    path: Path, *, with_keys: bool, is_incremental: bool, watch: Callable[[], None] = lambda: None
) -> Manifest:
    """Write a backup that only its owner can read. It appears once it is whole and on disk.

    `watch` is called between batches of rows, and stops the backup by raising.
    """
    migration = rows.last_applied_migration()
    if migration is None or not rows.holds_records():
        why = "The database is empty. Check CUTCARD_DATA_DIR and DATABASE_URL."
        raise CommandError(why, returncode=2)
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
        try:
            with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as backup:
                keys_and_seals.dump(backup, with_keys=with_keys)
                manifest = Manifest(
                    format=1,
                    cutcard=metadata.version("cutcard"),
                    made_at=timezone.now(),
                    migration=migration,
                    secret_key_digest=keys_and_seals.secret_key_digest(settings.SECRET_KEY),
                    rows=rows.dump(backup, migration, _syncing(draft, watch)),
                )
                manifest.lacks = archives.dump(backup, path.parent if is_incremental else None)
                backup.writestr(MANIFEST, msgspec.json.encode(manifest))
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    return manifest


def _syncing(file: IO[bytes], watch: Callable[[], None]) -> Callable[[], None]:
    synced = 0

    def sync_and_watch() -> None:
        nonlocal synced
        if file.tell() - synced >= SYNC_EVERY_BYTES:
            os.fsync(file.fileno())
            synced = file.tell()
        watch()

    return sync_and_watch


def restore(path: Path) -> Manifest:
    try:
        with ZipFile(path) as backup, schema.migration_lock():
            manifest = msgspec.json.decode(backup.read(MANIFEST), type=Manifest)
            _check_may_restore(manifest)
            if damaged := backup.testzip():
                raise BadZipFile(f"{damaged} is not as it was written")
            archive_files = archives.to_restore(backup, path.parent)
            files = keys_and_seals.to_restore(backup, manifest.secret_key_digest)
            rows.prepare(manifest.migration)
            with transaction.atomic():
                total = sum(manifest.rows.values())
                if rows.load(backup, manifest.migration, total) != manifest.rows:
                    raise ValueError("some rows are missing")
                archives.restore(archive_files)
                keys_and_seals.write(files)
    except _DAMAGE as fault:
        why = f"{path} is damaged, or is not a Cutcard backup ({fault}). Nothing was restored."
        raise CommandError(why, returncode=2) from None
    except (DataError, IntegrityError) as fault:
        reason = str(fault).partition("\n")[0]
        raise CommandError(
            f"The database refused a row ({reason}). Nothing was restored."
        ) from None
    schema.migrate()
    return manifest


def _check_may_restore(manifest: Manifest) -> None:
    if not rows.is_known(manifest.migration):
        why = f"This backup needs Cutcard {manifest.cutcard} or later. Upgrade first."
        raise CommandError(why, returncode=2)
    if rows.holds_records():
        raise CommandError(
            "The database holds records, and a restore never overwrites them. Name an empty one "
            f"in DATABASE_URL or, on SQLite, move cutcard.sqlite3* out of {settings.DATA_DIR}.",
            returncode=2,
        )
