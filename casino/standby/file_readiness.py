"""Whether the standby has the files that it would need after a promotion."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg
from django.conf import settings

from casino.standby.copying import COPIED, copied_mark, missing_archives
from casino.standby.keys import KEYS
from casino.standby.machines import Pair
from tables.log.other_machine import rsync, there

FRESH_SECONDS = 120
_ADVICE = "See the log of `cutcard mirror` there."
_NEVER_COPIED = f"The keys, seals and archives have not reached the standby. {_ADVICE}"


def why_files_are_not_ready(pair: Pair, *, without_archives: bool) -> str | None:
    if not settings.OTHER_MACHINE:
        return None
    if pair.here.is_standby:
        return _why_not_here(pair, without_archives)
    return _why_not_there() if pair.other.is_standby else None


def lacking_archives(standby: psycopg.Connection[Any]) -> list[str]:
    """The files that a promotion would lose. One that the primary has lost is not among them."""
    if not settings.OTHER_MACHINE:
        return []
    lost_on_both = set(copied_mark().read_text().splitlines())
    return [name for name in missing_archives(standby) if name not in lost_on_both]


def _why_not_here(pair: Pair, without_archives: bool) -> str | None:
    if not all(Path(settings.DATA_DIR, name).exists() for name in (COPIED, *KEYS)):
        return _NEVER_COPIED
    with pair.here.host.connect() as standby:
        if not without_archives and (lacking := lacking_archives(standby)):
            return (
                f"The standby lacks archive files ({len(lacking)}), such as {lacking[0]}. Wait for "
                "`cutcard mirror` or, if the primary is lost, promote with --without-archives, "
                "which is logged. Their rounds cannot be opened until you copy them from a backup."
            )
    # Once the primary is lost nothing newer can come, and seals that lag harm no record.
    return _why_stale(copied_mark()) if pair.primary else None


def _why_not_there() -> str | None:
    with TemporaryDirectory() as folder:
        try:
            rsync("--dirs", "--times", f"--include=/{COPIED}", "--exclude=*", there(), folder)
        except OSError as trouble:
            return str(trouble)
        mark = Path(folder, COPIED)
        return _why_stale(mark) if mark.exists() else _NEVER_COPIED


def _why_stale(mark: Path) -> str | None:
    if (seconds := time.time() - mark.stat().st_mtime) > FRESH_SECONDS:
        return f"The standby last copied the files {seconds / 60:.0f} minutes ago. {_ADVICE}"
    return None
