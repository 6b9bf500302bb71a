from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from casino.backup import archives
from casino.backup.backup_file import back_up
from casino.commands.progress import showing_progress
from casino.management.command import CasinoCommand
from tables.log import seal_folder


class Command(CasinoCommand):
    help = "Writes the records, archives, seals and keys to one file. Play goes on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, such as cutcard-2026-12-25.zip")
        parser.add_argument(
            "--no-keys", action="store_true", help="leave out the secret key and the signing key"
        )
        parser.add_argument(
            "--incremental",
            action="store_true",
            help="keep the archive files in archives/ beside it, and copy any missing or damaged",
        )

    @showing_progress("Backing up", "rows")
    def handle(self, *_args: Any, file: Path, no_keys: bool, **options: Any) -> None:
        try:
            if file.exists():
                raise CommandError(f"{file} exists already. Name a new file.", returncode=2)
            manifest = back_up(file, with_keys=not no_keys, is_incremental=options["incremental"])
        except OSError as fault:
            raise CommandError(f"Cannot back up to {file}: {fault}", returncode=2) from None
        keys = "It holds no keys." if no_keys else "It holds the keys, so guard it as you do them."
        if not no_keys and seal_folder.sealed_logs() and not Path(settings.SEAL_KEY).exists():
            keys += f" But the signing key is not at {settings.SEAL_KEY}, and a restore needs it."
        self.stderr.write(f"Wrote {sum(manifest.rows.values()):,} rows to {file}. {keys}")
        if manifest.lacks:
            lacking = archives.in_brief(manifest.lacks)
            raise CommandError(f"It lacks archive files that are missing or damaged: {lacking}.")
