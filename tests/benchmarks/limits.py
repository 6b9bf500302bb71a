"""Times a seat's bet and a whole round under limits, and the timed look at 3,500 seated players.

    CUTCARD_DATA_DIR=/tmp/limits python -m tests.benchmarks.limits

It fills the configured database, which should be new. Past play is made up as bare rows. Times
are CPU times, which on SQLite include the database's work.
"""

import os
from datetime import timedelta
from itertools import count, islice
from statistics import median
from time import process_time

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()

from django.core.management import call_command  # noqa: E402
from django.utils import timezone  # noqa: E402

from tables.models import Casino, Player, Round, Seat, Shoe, Sitting, Wager  # noqa: E402
from tables.models.statements import insert  # noqa: E402
from tables.play.store.limit_watch import review_all_seats  # noqa: E402
from tables.players.limits.totals import add_up  # noqa: E402
from tests.dealt_table import DealtTable  # noqa: E402
from tests.players.limits.guest import LOSES, WINS, buy_in, house, limit  # noqa: E402

SEATED, LIMITED, VISITS = 3_500, 175, 20
OWN = {"loss_per_day": 10**6, "loss_per_month": 10**6, "minutes_per_day": 1_440}
HOUSE = {"break_after_minutes": 600, "most_hours_a_week": 160, "cash_cap": 10**9}
_places = count(2)


def past_visits(table, players, wagers_each):
    """All within today, so that they count whatever the date."""
    now, seat = timezone.now(), Seat.objects.get(table=table.code, box=1)
    where = {"table_id": table.code, "seat": seat, "boxes": [1], "started_at": now}
    first, shoe, row = Round.objects.count() + 1, Shoe.objects.last(), table.row
    rounds = Round.objects.bulk_create(
        Round(
            table_id=table.code,
            number=number,
            shoe=shoe,
            rule_set_id=row.rule_set_id,
            dealer_id=table.dealer.staff_id,
            gaming_day=Casino.current().gaming_day(now),
            started_at=now,
            status=Round.Status.FINISHED,
        )
        for number in range(first, first + wagers_each)
    )
    same = {"box": 1, "kind": "main", "hand_number": 1, "stake": 500, "first_stake": 500}
    same |= {"free_stake": 0, "outcome": "push", "net": 0, "line": "", "rounding": 0}
    for place, player in enumerate(players):
        visits = Sitting.objects.bulk_create(
            Sitting(player=player, ended_at=now + timedelta(seconds=1), **where)
            for _ in range(VISITS)
        )
        own = (
            {"round_id": it.id, "sitting_id": visits[at % VISITS].id}
            for at, it in enumerate(rounds)
        )
        while some := [it | same | {"place": place} for it in islice(own, 1_000)]:
            insert(Wager, some)
        add_up([it.id for it in visits])
    return where


def timed(work):
    began = process_time()
    work()
    return (process_time() - began) * 1000


def report(what, table):
    bets, rounds = [], []
    for steps in [LOSES, WINS] * 15:
        table.send("shuffle")
        table.shuffle_if_due()
        bets.append(timed(lambda: table.bet(1, 10, table.seat(1))))
        rounds.append(timed(lambda steps=steps: table.round(steps, {})))
    print(f"{what}: a bet {median(bets):.1f} ms, the rest of a round {median(rounds):.1f} ms")


def main():
    call_command("migrate", verbosity=0)
    table, past = DealtTable("classic", "C1", kind="credit"), DealtTable("classic", "T1")
    buy_in(table, player="")
    report("Unnamed", table)
    buy_in(table)
    report("Named, with no limits", table)
    limit(guest := Player.objects.get(), **OWN)
    report("With limits", table)
    past_visits(past, [guest], 20_000)
    report("With limits, and 20,000 wagers this month", table)

    crowd = Player.objects.bulk_create(Player(name=f"Guest {at}") for at in range(SEATED))
    where = past_visits(past, crowd[:LIMITED], 2_000)
    Sitting.objects.bulk_create(Sitting(player=it, place=next(_places), **where) for it in crowd)
    for player in crowd[:LIMITED]:
        limit(player, **OWN)
    for what, settings in (("their own limits", {}), ("the house's too", HOUSE)):
        house(**settings)
        took = median(timed(review_all_seats) for _ in range(3))
        print(f"A look at {SEATED} seats, {LIMITED} with {what}: {took:.0f} ms")


if __name__ == "__main__":
    main()
