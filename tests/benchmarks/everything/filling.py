"""Gives the configured casino its players and exclusions, assesses its latest shoes, and sums."""

import sys
import tempfile
from datetime import date
from pathlib import Path

import django

django.setup()

from django.core.management import call_command  # noqa: E402

from casino.demo import sample_casino  # noqa: E402
from casino.demo.plan import Plan  # noqa: E402
from tables.core.actor import SYSTEM  # noqa: E402
from tables.models import Bookmark, Shoe, Table  # noqa: E402
from tables.office.casino_settings import configure_casino  # noqa: E402
from tables.summaries.tasks import SUMMARIES  # noqa: E402
from tables.surveillance.assessor import catch_up  # noqa: E402
from tests.benchmarks import importing  # noqa: E402

#: At each table. The assessor rests between shoes, and would take an hour over them all.
SHOES_ASSESSED = 4


def import_players(count, excluded):
    with tempfile.TemporaryDirectory() as folder:
        importing.write(path := Path(folder, "players.csv"), importing.players(count, excluded))
        call_command("import", "players", path, "--yes")


def assess_latest_shoes():
    configure_casino(SYSTEM, {"assesses_play": True})
    for table in Table.objects.all():
        shoes = Shoe.objects.filter(table=table).order_by("-id")
        if passed_over := shoes[SHOES_ASSESSED:].first():
            Bookmark.objects.create(log=table.code, event=table.log_length, shoe=passed_over.number)
    catch_up()


if __name__ == "__main__":
    players, exclusions = map(int, sys.argv[1:])
    call_command("migrate", verbosity=0)
    sample_casino.set_up(Plan("", tables=0, robots=0, pace=0, seed=0, rounds=None))
    if players:
        import_players(players, exclusions)
    assess_latest_shoes()
    for summary in SUMMARIES:
        summary.bring_up_to_date(date.min, date.max)
