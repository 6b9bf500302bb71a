import sys
from argparse import ArgumentParser
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from casino.management.command import CasinoCommand
from casino.storage import schema
from tables.audit.exports.command_line import COMMAND_LINE
from tables.importing.importer import SUBJECTS, run_import
from tables.importing.plan import Plan, Remark

#: How many new rows are listed, unless it is a dry run.
MOST_LISTED = 50


class Command(CasinoCommand):
    help = "Brings in players, staff, tables or chips from CSV or Excel: all of it, or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("subject", choices=list(SUBJECTS))
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="only show what would change")
        parser.add_argument("--yes", action="store_true", help="at a terminal, do not ask first")

    def handle(self, *_args: Any, subject: str, file: Path, **options: Any) -> None:
        self._is_dry, self._asks = options["dry_run"], sys.stdin.isatty() and not options["yes"]
        if isinstance(sys.stdout, TextIOWrapper):
            # A name that the terminal cannot show must not stop an import, or hide a password.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with file.open("rb") as opened:
                content = opened.read(settings.LARGEST_IMPORT + 1)
            schema.open_for_use()
            plan = run_import(COMMAND_LINE, subject, file.name, content, self._agrees)
        except OSError as fault:
            raise CommandError(f"Cannot read {file}: {fault.strerror}.", returncode=2) from None
        if plan.faults:
            self.stderr.write(_lines("", plan.faults))
            raise CommandError(plan.summary)
        if not plan.has_work:
            self._show(plan)
        if plan.secrets:
            self.stdout.write("Hand these out. They cannot be shown again.")
        for made in plan.secrets:
            password = made.password and f", password {made.password}"
            pin = made.pin and f", badge {made.badge}, PIN {made.pin}"
            self.stdout.write(f"  {made.name}: username {made.username}{password}{pin}")
        self.stdout.write(plan.summary)

    def _agrees(self, plan: Plan) -> bool:
        self._show(plan)
        if self._is_dry or not self._asks:
            return not self._is_dry
        return input(f"{plan.summary} Import? [y/N] ").strip().lower() in ("y", "yes")

    def _show(self, plan: Plan) -> None:
        additions = plan.additions if self._is_dry else plan.additions[:MOST_LISTED]
        more = len(plan.additions) - len(additions)
        parts = (
            _lines("new: ", additions),
            more and f"{more} more are new. --dry-run lists them all.",
            _lines("", plan.changes + plan.left + plan.grave),
            *plan.notes,
        )
        for part in filter(None, parts):
            self.stdout.write(str(part))


def _lines(prefix: str, remarks: list[Remark]) -> str:
    return "\n".join(f"Row {each.row}: {prefix}{each.text}" for each in remarks)
