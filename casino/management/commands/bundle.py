from argparse import ArgumentParser
from itertools import count
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from casino.commands.progress import showing_progress
from casino.management.command import CasinoCommand
from tables.audit.exports.command_line import check
from tables.audit.proof.bundling import BundleOrder, write_bundle
from tables.audit.proof.offline.bundle import Manifest
from tables.audit.proof.verify import all_logs
from tables.audit.search.period import PeriodForm
from tables.core.actor import SYSTEM
from tables.core.progress import report_progress


class Command(CasinoCommand):
    help = "Writes an evidence bundle, which `cutcard check-bundle` verifies on any machine."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the ZIP file to make")
        parser.add_argument("--table", help="a table's code; by default every log")
        parser.add_argument("--from", metavar="DAY", help="the first gaming day, as 2026-03-31")
        parser.add_argument("--to", metavar="DAY", help="the last gaming day")

    @showing_progress("Bundling", "logs")
    def handle(self, *_args: Any, file: Path, **options: Any) -> None:
        check(form := PeriodForm(options, SYSTEM))
        logs = sorted(form.tables) if form.tables else all_logs()
        order = BundleOrder(logs, form.cleaned_data["from"], form.cleaned_data["to"])
        try:
            manifest = _write(order, file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}", returncode=2) from None
        order.log(SYSTEM)
        for remark in manifest.beyond_its_days():
            self.stderr.write(remark)


def _write(order: BundleOrder, path: Path) -> Manifest:
    """Never replaces a file, or leaves half of one."""
    done = count(1)
    with path.open("xb") as file:
        try:
            return write_bundle(order, file, lambda: report_progress(next(done), len(order.logs)))
        except BaseException:
            path.unlink()
            raise
