from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from casino.backup import archives
from casino.backup.backup_file import restore
from casino.commands.progress import showing_progress
from casino.management.command import CasinoCommand
from casino.storage import schema
from casino.storage.in_use import take_data_dir
from tables.audit.proof.records import take_older_records
from tables.audit.proof.sealing import admit_gaps, logs_unlike_their_seals
from tables.core.refusal import Refusal
from tables.models import Table
from tables.models.log import OFFICE_LOG
from tables.wording.sentences import say


class Command(CasinoCommand):
    help = (
        "Fills an empty database, of either kind, from a backup. Where the seals show that later "
        "play has been lost, it logs the gap and halts the table for a count."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("file", nargs="?", type=Path, help="written by `cutcard backup`")
        source.add_argument(
            "--in-place",
            action="store_true",
            help="the database's own tools have restored it: only look for gaps",
        )

    @showing_progress("Restoring", "rows")
    def handle(self, *_args: Any, file: Path | None, **_options: Any) -> None:
        take_data_dir()
        try:
            self._restore(file)
            gaps, unlike = admit_gaps(), logs_unlike_their_seals()
            take_older_records()
        except OSError as fault:
            raise CommandError(f"Cannot restore: {fault}", returncode=2) from None
        except Refusal as refusal:
            advice = "Put that right, then run `cutcard restore --in-place`."
            raise CommandError(f"{say(refusal)} {advice}") from None
        for gap in gaps:
            lost = f"{gap.log}: sealed events {gap.kept + 1} to {gap.sealed} are lost."
            self.stdout.write(f"{lost} {_what_follows(gap.log)}")
        if lacking := archives.missing_or_damaged():
            self.stdout.write(
                f"These archive files are missing or damaged: {archives.in_brief(lacking)}. "
                f"Copy them into {settings.ARCHIVES_DIR}. An incremental backup keeps them in "
                "archives/ beside it."
            )
        if unlike:
            raise CommandError(
                f"Restored, but the records of {', '.join(unlike)} are not those that were sealed. "
                "`cutcard verify` shows where they differ."
            )
        if gaps:
            raise CommandError("Restored, with the gaps above. Each is now in the log.")
        if lacking:
            raise CommandError("Restored, without the archive files above. Play can go on.")
        self.stderr.write("No log is behind its seals. Run `cutcard verify` next.")

    def _restore(self, file: Path | None) -> None:
        if file is None:
            schema.migrate()
            return
        manifest = restore(file)
        count = sum(manifest.rows.values())
        self.stderr.write(f"Restored {count:,} rows, as of {manifest.made_at:%Y-%m-%d %H:%M} UTC.")


def _what_follows(log: str) -> str:
    if log == OFFICE_LOG:
        return "Staff and tokens are as they were then: revoke again any that were revoked since."
    if Table.objects.filter(code=log).exists():
        return "The table is halted for a count."
    return "The table is newer than the backup."
