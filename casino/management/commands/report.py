import csv
import json
from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.core.management import BaseCommand, CommandError

from tables.audit.period import PeriodForm
from tables.pit.win import Takings, takings_between
from tables.play.actor import SYSTEM
from tables.rules.money import to_decimal

AMOUNTS = (
    "opener", "fills", "credits", "drop", "closer", "adjustments", "win", "dealt_win", "variance",
)  # fmt: skip


class Command(BaseCommand):
    help = "Prints each table's win for each gaming day."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("report", choices=["win"])
        add("--format", choices=["text", "json", "csv"], default="text")
        add("--table", help="a table's code; by default every table")
        add("--from", metavar="DAY", help="the first gaming day, such as 2026-03-31")
        add("--to", metavar="DAY", help="the last gaming day")
        add("--by", choices=["day", "shift"], default="day")

    def handle(self, *_args: Any, **options: Any) -> None:
        form, by_shift = PeriodForm(options, SYSTEM), options["by"] == "shift"
        if not form.is_valid():
            faults = (f"--{name}: {errors[0]!s}" for name, errors in form.errors.items())
            raise CommandError(" ".join(faults), returncode=2)
        first, last = form.cleaned_data["from"] or date.min, form.cleaned_data["to"] or date.max
        takings = takings_between(first, last, form.tables, by_shift=by_shift)
        columns = ["table", "day", *["shift"] * by_shift, *AMOUNTS, "hold"]
        rows = [[_cell(row, column) for column in columns] for row in takings]
        if options["format"] == "json":
            self.stdout.write(json.dumps([dict(zip(columns, row, strict=True)) for row in rows]))
        elif options["format"] == "csv":
            csv.writer(self.stdout, lineterminator="\n").writerows([columns, *rows])
        else:
            self._print_aligned([columns, *([cell or "-" for cell in row] for row in rows)])

    def _print_aligned(self, lines: list[list[str]]) -> None:
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        for line in lines:
            self.stdout.write("  ".join(map(str.rjust, line, widths)))


def _cell(row: Takings, column: str) -> str | None:
    value = getattr(row, column)
    if value is None:
        return None
    if column == "hold":
        return f"{value:.4f}"
    return str(to_decimal(value) if column in AMOUNTS else value)
