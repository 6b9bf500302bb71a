from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.core.management import CommandError

from casino.management.command import CasinoCommand
from tables.core.actor import SYSTEM
from tables.jobs.clock_watch import confirm_clock, why_in_doubt
from tables.wording.sentences import say


class Command(CasinoCommand):
    help = "Says whether the server's clock has jumped, and exits with 1 while it is in doubt."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--confirm",
            metavar="TODAY",
            type=date.fromisoformat,
            help="the clock is right: give today's date in the casino, such as 2026-03-31",
        )

    def handle(self, *_args: Any, confirm: date | None, **_options: Any) -> None:
        if why := why_in_doubt():
            if confirm is None:
                raise CommandError(f"{say(why)} To confirm it: cutcard clock --confirm TODAY")
            confirm_clock(SYSTEM, confirm)
        self.stdout.write("The clock is confirmed." if why else "The clock is not in doubt.")
