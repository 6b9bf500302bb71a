from argparse import ArgumentParser
from typing import Any

from casino.commands.progress import showing_progress
from casino.management.command import CasinoCommand
from tables.audit.exports.command_line import COMMAND_LINE, add_options, check, deliver, format_of
from tables.audit.exports.report_form import FORMATS, ReportForm
from tables.audit.reports.catalogue import REPORTS


class Command(CasinoCommand):
    help = "Writes a report, by default for every table and gaming day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("report", choices=list(REPORTS))
        add_options(parser, FORMATS)
        parser.add_argument("--player", metavar="CARD_OR_NAME", help="whose statement")
        parser.add_argument("--cost", metavar="AMOUNT", help="of a table-hour, for the plan")
        parser.add_argument("--occupancy", metavar="'5:70; 10:60'", help="wanted, by minimum")
        layouts = (
            f"{name}: {', '.join(report.layouts)}"
            for name, report in REPORTS.items()
            if len(report.layouts) > 1
        )
        parser.add_argument("--by", metavar="LAYOUT", help=". ".join(layouts))

    @showing_progress("Writing the report", "rows")
    def handle(self, *_args: Any, **options: Any) -> None:
        asked = options | {"format": format_of(options, FORMATS)}
        form = ReportForm(asked, COMMAND_LINE, options["report"])
        check(form)
        deliver(form.order(), options["output"])
