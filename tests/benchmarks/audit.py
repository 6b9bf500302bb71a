"""How fast searches, reports and exports are, on the configured database.

    python -m tests.benchmarks.history --rounds 100000 --tables 20
    python -m tests.benchmarks.audit [--only searches|reports|exports] [--days N] [--file F]

A page is timed in this process, from request to HTML, as the median of several after one to warm
up. Beside the clock is the process's own CPU time, which a busy machine disturbs less but which
leaves out PostgreSQL's work. An export is the real command, and includes starting Python.
"""

import argparse
import gc
import os
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from statistics import median

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()

from django.db import connection  # noqa: E402
from django.db.models import Max, Min  # noqa: E402
from django.test import Client  # noqa: E402

from tables.audit.pages.exports import ROUND_FILES  # noqa: E402
from tables.audit.reports.catalogue import REPORTS  # noqa: E402
from tables.core.actor import Role  # noqa: E402
from tables.models import Player, Round, Staff, Wager  # noqa: E402
from tests.benchmarks.verify import measure, report  # noqa: E402


def searches(day):
    oldest, newest = (Round.objects.order_by(order).first() for order in ("id", "-id"))
    player = Player.objects.filter(sittings__isnull=False).first()
    largest = Wager.objects.aggregate(net=Max("net"))["net"] / 100
    return [
        "",
        f"before={oldest.id + 100}",
        "table=T3",
        f"table=T3&day={day}&around=21:40",
        f"day={day}",
        f"to={day}&before={oldest.id + 100}",
        f"from={oldest.gaming_day}&markers=1&side_bet=crimson_aces",
        f"dealer={newest.dealer_id}",
        f"player={player.name}",
        "player=a",
        "player=nobody",
        "table=T3&shoe=2",
        "round=T3-1204",
        "least_stake=10",
        "least_stake=99999",
        f"least_payout={largest:.2f}",
        "side_bet=any",
        "side_bet=insurance",
        "side_bet=any_pair&least_payout=100",
        "markers=1",
        "markers=9",
        "exception=any",
        "exception=impossible_card",
        # Each part is common, and no round has them all.
        "markers=1&side_bet=crimson_aces",
        "side_bet=any_pair&least_stake=100",
        "player=a&least_stake=100&most_payout=1",
        "table=T2&markers=1",
        "table=T3&side_bet=crimson_aces&shift=Day",
        f"dealer={newest.dealer_id}&exception=void&markers=1",
        "markers=1&side_bet=crimson_aces&thorough=1",
    ]


def time_pages(paths, repeats):
    client = Client(SERVER_NAME="localhost")
    client.force_login(Staff.objects.filter(role=Role.AUDITOR).first())
    for path in paths:
        if (status := client.get(path, follow=True).status_code) != 200:
            raise SystemExit(f"{path} gave {status}")
        clock, cpu = [], []
        for _repeat in range(repeats):
            began = time.perf_counter(), time.process_time()
            client.get(path, follow=True)
            clock.append(time.perf_counter() - began[0])
            cpu.append(time.process_time() - began[1])
        print(f"{median(clock) * 1000:6.0f} ms {median(cpu) * 1000:5.0f} ms of CPU  {path}")
    print(f"Load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


def time_exports(first_day, names):
    rounds = Round.objects.filter(gaming_day__gte=first_day).count()
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            file = Path(folder, name)
            cost = measure("export", "--from", first_day, "--rows", file.stem, "--output", file)[1:]
            report(name, rounds, *cost)
            file.unlink()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=["searches", "reports", "exports"])
    parser.add_argument("--days", type=int, help="export only the last so many gaming days")
    parser.add_argument("--file", action="append", choices=ROUND_FILES, help="export only this")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    # As in a server.
    gc.set_threshold(20_000)
    gc.freeze()
    first, last = Round.objects.aggregate(Min("gaming_day"), Max("gaming_day")).values()
    day = max(first, last - timedelta(days=1))
    in_the_day = Round.objects.filter(gaming_day=day).count()
    print(f"{connection.vendor}: {Round.objects.count():,} rounds, {in_the_day:,} on {day}")
    if options.only in (None, "searches"):
        time_pages([f"/audit/?{query}" for query in searches(day)], options.repeats)
    if options.only in (None, "reports"):
        paths = [f"/audit/reports/{name}?from={day}" for name in REPORTS]
        time_pages([*paths, "/audit/rounds/T3/100"], options.repeats)
    if options.only in (None, "exports"):
        since = last - timedelta(days=options.days - 1) if options.days else first
        time_exports(since, options.file or ROUND_FILES)


if __name__ == "__main__":
    main()
