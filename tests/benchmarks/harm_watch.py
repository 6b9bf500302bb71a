"""Times one look for signs of harm, with every seat of 500 tables taken by a regular.

    CUTCARD_DATA_DIR=/tmp/harm-watch python -m tests.benchmarks.harm_watch [--tables N]

It fills the configured database, which should be new, with only the rows that the look reads.
"""

import argparse
import os
from datetime import timedelta
from random import Random
from time import process_time

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402
from django.utils import timezone  # noqa: E402

from tables.core.actor import SYSTEM  # noqa: E402
from tables.harm.watching import look_for_signs  # noqa: E402
from tables.models import Alert, Player, Round, Seat, Shoe, Sitting, Table, Wager  # noqa: E402
from tables.models.statements import insert  # noqa: E402
from tables.play.store.setup import create_table  # noqa: E402
from tests.dealt_table import add_rule_set  # noqa: E402

#: Each player's, with the one that they are in the middle of.
VISITS, ROUNDS = 9, 80
WAGER = {"place": 1, "kind": "main", "hand_number": 1, "stake": 1000, "first_stake": 1000}
WAGER |= {"free_stake": 0, "outcome": "win", "line": "", "rounding": 0}


@transaction.atomic
def fill(table, chance):
    create_table(table, SYSTEM)
    shoe = Shoe.objects.create(table=table, number=1, started_at=timezone.now())
    seats = {it: Player.objects.create() for it in Seat.objects.filter(table=table)}
    for visit in range(VISITS):
        began = timezone.now() - timedelta(days=VISITS - 1 - visit, minutes=ROUNDS)
        times = [began + timedelta(minutes=it) for it in range(ROUNDS)]
        spell = {"started_at": began, "ended_at": times[-1] if visit < VISITS - 1 else None}
        sittings = Sitting.objects.bulk_create(
            Sitting(table=table, seat=seat, player=player, boxes=[seat.box], **spell)
            for seat, player in seats.items()
        )
        same = {"table": table, "shoe": shoe, "rule_set": table.rule_set, "status": "finished"}
        rounds = Round.objects.bulk_create(
            Round(number=number, started_at=at, finished_at=at, gaming_day=began.date(), **same)
            for number, at in enumerate(times, start=visit * ROUNDS)
        )
        wagers = [
            WAGER
            | {"round_id": round_.id, "box": it.home_box, "sitting_id": it.id}
            | {"net": chance.choice((-1000, 1000))}
            for round_ in rounds
            for it in sittings
        ]
        insert(Wager, wagers)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    count, chance = parser.parse_args().tables, Random(1)
    call_command("migrate", verbosity=0)
    if not Table.objects.exists():
        rule_set = add_rule_set("Classic", "classic")
        for number in range(count):
            fill(Table(code=f"T{number}", rule_set=rule_set), chance)
    began = process_time()
    with CaptureQueriesContext(connection) as queries:
        look_for_signs()
    print(
        f"{Sitting.objects.filter(ended_at=None).count():,} seats: {len(queries)} queries,",
        f"{process_time() - began:.1f} CPU seconds, {Alert.objects.count()} alerts",
    )


if __name__ == "__main__":
    main()
