import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from tables.audit.exports.round_file import round_file_line
from tables.audit.exports.stored import read_rounds
from tables.audit.period import PeriodForm
from tables.audit.search.criteria import Criteria, matching
from tables.audit.search.paging import ids_in_batches
from tables.models import Casino
from tables.play.actor import SYSTEM


class Command(BaseCommand):
    help = "Writes ended rounds, oldest first, as a round file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--table", help="a table's code; by default every table")
        parser.add_argument("--from", metavar="DAY", help="the first gaming day, as 2026-03-31")
        parser.add_argument("--to", metavar="DAY", help="the last gaming day")

    def handle(self, *_args: Any, **options: Any) -> None:
        form = PeriodForm(options, SYSTEM)
        if not form.is_valid():
            raise CommandError(form.errors.as_text(), returncode=2)
        days = form.cleaned_data
        criteria = Criteria(tables=form.tables, first_day=days["from"], last_day=days["to"])
        zone = Casino.current().zone
        for ids in ids_in_batches(matching(criteria)):
            sys.stdout.buffer.writelines(round_file_line(each, zone) for each in read_rounds(ids))
