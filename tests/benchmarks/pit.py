"""Times a day's win report and the dashboard, over many stored rounds.

    python -m tests.benchmarks.pit [--rounds 1000000] [--tables 100] [--days 10]

The tables are opened with real counts. The rounds are bare rows, with no hands, wagers or log,
put in by one statement; so the markers' share of the dashboard's first drawing is not measured.
"""

import argparse
import os
import statistics
import tempfile
import time
from datetime import timedelta

import django

ROUNDS = """
WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < %s)
INSERT INTO tables_round (
    table_id, number, shoe_id, rule_set_id, started_at, gaming_day, shift, status,
    record, dealer_cards, staked, house_win, marker_count, flags
)
SELECT code, %s - n, %s, rule_set_id, %s, %s, %s, 'finished',
    %s, '', 5000, n %% 7 * 500 - 1400, 0, ''
FROM numbers, tables_table
"""
#: About the size of a real round's record.
RECORD = "x" * 700


def build(options):
    from django.core.management import call_command
    from django.db import connection, transaction
    from django.utils import timezone

    from tables.cage.periods import Shift
    from tables.models import Shoe
    from tests.cage.counted_table import CountedTable

    call_command("migrate", verbosity=0)
    with transaction.atomic(), connection.cursor() as cursor:
        tables = [CountedTable(f"T{number + 1}") for number in range(options.tables)]
        hours, shoe = options.days * 24, Shoe.objects.first().id
        each_hour = options.rounds // options.tables // hours + 1
        today = Shift.at(timezone.now()).gaming_day
        for hour in reversed(range(hours)):
            at = timezone.now() - timedelta(hours=hour)
            day, shift = Shift.at(at)
            last = 10**9 - hour * each_hour
            began = connection.ops.adapt_datetimefield_value(at)
            cursor.execute(ROUNDS, [each_hour, last, shoe, began, day, shift, RECORD])
    return tables, today - timedelta(days=1)


def measure(name, work, before=lambda: None):
    walls, processors = [], []
    for _run in range(7):
        before()
        wall, processor = time.perf_counter(), time.process_time()
        work()
        walls.append(time.perf_counter() - wall)
        processors.append(time.process_time() - processor)
    wall, processor = (1000 * statistics.median(each) for each in (walls, processors))
    print(f"{name}: {wall:.0f} ms, {processor:.0f} ms of this process's time (medians of 7)")


def run(options):
    from tables.cage.win import takings_between, to_date
    from tables.models import Round
    from tables.pit.live.floor import FloorPage

    tables, day = build(options)
    in_the_day = Round.objects.filter(gaming_day=day).count()
    print(f"{Round.objects.count():,} rounds at {len(tables)} tables, {in_the_day:,} in the day")
    measure("a day's win", lambda: takings_between(day, day))
    measure("the year to date", lambda: to_date(day))
    measure("the dashboard, from nothing", lambda: FloorPage(None).draw())
    page = FloorPage(None)
    page.draw()
    measure("the dashboard, nothing changed", page.draw)
    measure("the dashboard, 10 changed", page.draw, lambda: [each.bet() for each in tables[:10]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--days", type=int, default=10)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CUTCARD_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="casino.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        run(parser.parse_args())
