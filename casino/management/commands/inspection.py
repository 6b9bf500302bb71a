from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from casino.commands.progress import showing_progress
from casino.management.command import CasinoCommand
from tables.audit.exports.command_line import COMMAND_LINE, check, deliver
from tables.audit.exports.inspection_form import USUAL_DAYS, InspectionForm


class Command(CasinoCommand):
    help = "Writes an inspector's pack. Its contents page says whether the proof holds."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path, help="the ZIP file to write")
        add("--from", metavar="DAY", help=f"the first gaming day; by default it has {USUAL_DAYS}")
        add("--to", metavar="DAY", help="the last gaming day; by default today")

    @showing_progress("Writing the pack", "steps")
    def handle(self, *_args: Any, file: Path, **options: Any) -> None:
        check(form := InspectionForm(options, COMMAND_LINE))
        deliver(form.order(), file)
