"""Fills the configured database with a long history that `cutcard verify` passes.

    CUTCARD_DATA_DIR=/tmp/history python -m tests.benchmarks.history --rounds 100000 --tables 20

One shift of each game and kind of table is really dealt. It is then copied to each table and
shift, with other dealers and players, and chained and sealed anew. So the cards repeat: the history
is for measuring speed, and says nothing about chance. It makes a demo database, whose tables are
closed and whose last shift has just ended; `cutcard demo` in the same folder opens them.
"""

import argparse
import math
import os
import sys
import time
from datetime import timedelta
from itertools import product
from unittest.mock import patch

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()

from django.core.management import call_command  # noqa: E402
from django.core.management.color import no_style  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from casino.demo import sample_casino  # noqa: E402
from casino.demo.plan import Plan  # noqa: E402
from tables.audit.proof.sealing import seal  # noqa: E402
from tables.blackjack.rules.ruleset import GAME_NAMES  # noqa: E402
from tables.core.actor import SYSTEM, Role  # noqa: E402
from tables.log.appending import log_in_office  # noqa: E402
from tables.models import Casino, Player, RuleSet, Staff, Table  # noqa: E402
from tables.play.store.setup import create_table  # noqa: E402
from tests.benchmarks.restamping import append_shift  # noqa: E402
from tests.benchmarks.sample_shift import LENGTH, MODELS, deal_sample  # noqa: E402

ROUNDS_A_SHIFT = 200
DEALERS, PLAYERS = 60, 2_000


def build(rounds, table_count):
    """Rounds are shared evenly among the tables, in whole shifts, so there may be a few more."""
    if Table.objects.exists():
        raise SystemExit("This database already has tables. Give it an empty one.")
    a_shift = min(ROUNDS_A_SHIFT, math.ceil(rounds / table_count))
    shifts = math.ceil(rounds / table_count / a_shift)
    sample_casino.set_up(Plan("", tables=0, robots=0, pace=0, seed=0, rounds=None))
    first = _last_change_of_shift() - LENGTH * shifts
    dealers, players = _people()
    with _clock_at(first - timedelta(hours=1)):
        tables = [_table(index) for index in range(table_count)]
    samples = [deal_sample(like, a_shift, first, dealers, players) for like in tables[:4]]

    for done, (shift, index) in enumerate(product(range(shifts), range(table_count)), start=1):
        turn = 3 * index + 7 * shift
        relief = dict(zip(dealers, _rotated(dealers, turn), strict=True))
        ids = [player.id for player in players]
        guests = dict(zip(ids, _rotated(ids, 13 * done), strict=True))
        begins = first + LENGTH * shift + timedelta(seconds=index % 60)
        with transaction.atomic():
            append_shift(samples[index % 4], tables[index].code, begins, relief, guests)
        with _clock_at(begins + LENGTH * 0.99):
            seal(tables[index].code)
        if done % 100 == 0:
            print(f"{done * a_shift:,} rounds", file=sys.stderr)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), MODELS):
            cursor.execute(statement)
    return shifts * table_count * a_shift


def _clock_at(moment):
    return patch("django.utils.timezone.now", lambda: moment)


def _last_change_of_shift():
    casino, now = Casino.current(), timezone.now()
    began = casino.day_begins(casino.gaming_day(now))
    return began + (now - began) // LENGTH * LENGTH


@transaction.atomic
def _people():
    dealers = (
        Staff(username=f"dealer-{number}", name=f"Dealer {number}", role=Role.DEALER, password="!")
        for number in range(1, DEALERS + 1)
    )
    players = (
        Player(name=f"Player {number}", card_number=f"P{number:05}").set_keys()
        for number in range(1, PLAYERS + 1)
    )
    people = Staff.objects.bulk_create(dealers), Player.objects.bulk_create(players)
    log_in_office(SYSTEM)
    return people


@transaction.atomic
def _table(index):
    """As in the demo, odd tables deal Free Bet. They go two chip, two credit."""
    game = ("free_bet", "classic")[index % 2]
    kind = (Table.Kind.CHIP, Table.Kind.CREDIT)[index // 2 % 2]
    rule_set, _new = RuleSet.objects.get_or_create(name=GAME_NAMES[game], version=1, game=game)
    return create_table(Table(code=f"T{index + 1}", rule_set=rule_set, kind=kind), SYSTEM)


def _rotated(items, by):
    by %= len(items)
    return items[by:] + items[:by]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=100_000)
    parser.add_argument("--tables", type=int, default=20)
    options = parser.parse_args()
    started = time.monotonic()
    call_command("migrate", verbosity=0)
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA synchronous=OFF").execute("PRAGMA cache_size=-500000")
    rounds = build(options.rounds, options.tables)
    if connection.vendor == "postgresql":
        # As autovacuum would have, over so long a time.
        connection.cursor().execute("VACUUM ANALYZE")
    print(f"{rounds:,} rounds at {options.tables} tables in {time.monotonic() - started:.0f} s")


if __name__ == "__main__":
    main()
