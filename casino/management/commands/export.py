from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from casino.commands.progress import showing_progress
from casino.management.command import CasinoCommand
from tables.audit.exports.command_line import COMMAND_LINE, add_options, check, deliver, format_of
from tables.audit.exports.orders import ROUNDS, WAGERS, Order
from tables.audit.search.period import PeriodForm

FORMATS = ("jsonl", "csv", "xlsx")


class Command(CasinoCommand):
    help = "Writes finished and void rounds, oldest first, as a round file or a spreadsheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_options(parser, FORMATS)
        parser.add_argument(
            "--rows", choices=[ROUNDS, WAGERS], default=ROUNDS, help="what a spreadsheet lists"
        )

    @showing_progress("Exporting", "rounds")
    def handle(self, *_args: Any, **options: Any) -> None:
        form, format_ = PeriodForm(options, COMMAND_LINE), format_of(options, FORMATS)
        check(form)
        if format_ == "jsonl" and options["rows"] == WAGERS:
            raise CommandError("--rows wagers needs --format csv or xlsx.", returncode=2)
        deliver(Order(options["rows"], format_, form.criteria()), options["output"])
