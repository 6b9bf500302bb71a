from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import psycopg
from django.core.management import CommandError

from casino.commands.progress import showing_progress
from casino.management.command import CasinoCommand
from casino.standby import alone, join, machines, promote, status


class Command(CasinoCommand):
    help = "Looks after a pair of machines, of which DATABASE_URL names both."
    needs_keys = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        steps = parser.add_subparsers(dest="step", required=True)

        def step(name: str, what: str) -> ArgumentParser:
            return steps.add_parser(name, help=what, description=what)

        step("status", "exit with 0 only if the standby is ready to be promoted, or say why not")
        step("join", "make this machine the standby, while its PostgreSQL is stopped").add_argument(
            "folder",
            type=Path,
            help="PostgreSQL's data directory, such as /var/lib/postgresql/15/main. "
            "What it holds is kept beside it",
        )
        promoting = step("promote", "take over on the standby, once the other machine is off")
        promoting.add_argument(
            "--confirm", metavar="TIME", help="the time that it shows when run without this"
        )
        promoting.add_argument(
            "--never-alone",
            action="store_true",
            help="after a restart: you are sure that the other machine did not go on alone",
        )
        promoting.add_argument(
            "--without-archives",
            action="store_true",
            help="take over although archive files are missing here",
        )
        step("alone", "go on without the standby, on the primary").add_argument(
            "--never-promoted",
            action="store_true",
            help="after a restart: you are sure that the other machine did not take over",
        )

    def handle(self, *_args: Any, step: str, **options: Any) -> None:
        pair = machines.look_at_pair()
        try:
            match step:
                case "status":
                    self.stdout.write("\n".join(status.describe(pair)))
                    if reasons := status.why_not_ready(pair, status.Waivers()):
                        raise CommandError(" ".join(["Not ready.", *reasons]))
                    proviso = "" if pair.primary else ", if play stopped at that heartbeat"
                    outcome = f"The standby is ready to be promoted{proviso}."
                case "join":
                    with showing_progress("Joining"):
                        outcome = join.join(pair, options["folder"])
                case "promote":
                    waivers = status.Waivers(options["never_alone"], options["without_archives"])
                    outcome = promote.promote(pair, options["confirm"], waivers)
                case _:
                    outcome = alone.go_alone(pair, never_promoted=options["never_promoted"])
        except psycopg.Error as trouble:
            raise CommandError(f"PostgreSQL stopped the command: {trouble}", returncode=2) from None
        self.stdout.write(outcome)
