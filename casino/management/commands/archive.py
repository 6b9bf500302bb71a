from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.core.management import CommandError
from filelock import Timeout

from casino.commands.progress import showing_progress
from casino.management.command import CasinoCommand
from tables.audit import archiving
from tables.core.progress import reporting_each
from tables.forms.fields import earliest_today
from tables.jobs.clock_watch import why_in_doubt
from tables.log import archive_folder, seal_folder
from tables.log.other_machine import check_is_in_charge
from tables.models import Casino
from tables.wording.sentences import say


class Command(CasinoCommand):
    help = (
        "Moves the logs of closed months into signed, compressed files. A job does this by "
        "itself. Play goes on meanwhile, and an archived round cannot be corrected."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--to", metavar="MONTH", help="close every month up to this one now, such as 2026-03"
        )

    @showing_progress("Archiving", "tables")
    def handle(self, *_args: Any, to: str | None, **_options: Any) -> None:
        check_is_in_charge()
        if doubt := why_in_doubt():
            self.stderr.write(f"{say(doubt)} Until then, the jump closes no month.")
        stays = _month_after(to) if to else archiving.first_open_month()
        before = Casino.current().day_begins(stays)
        try:
            with seal_folder.locked("archive", timeout=1):
                failures = [
                    say(why)
                    for log in reporting_each(archiving.tables_due(before))
                    if (why := archiving.archive_or_alert(log, before, self.stdout.write))
                ]
        except Timeout:
            raise CommandError("Archiving is under way already.", returncode=2) from None
        except OSError as error:
            raise CommandError(f"The seals cannot be reached: {error}", returncode=2) from None
        if failures:
            raise CommandError("\n".join(failures))
        self.stderr.write(f"All play before {stays} is archived, in {archive_folder.folder()}.")


def _month_after(typed: str) -> date:
    try:
        year, month = map(int, typed.split("-"))
        following = archiving.month_after(date(year, month, 1))
    except (ValueError, OverflowError):
        why = "--to: give a year and a month, such as 2026-03."
        raise CommandError(why, returncode=2) from None
    # A day's rest, so that the month's last rounds can still be corrected.
    if following >= earliest_today():
        raise CommandError(f"--to: {typed} can be closed a day after it ends.", returncode=2)
    return following
