"""Times a named buy-in and seating beside unnamed ones, among 100,000 players, 10,000 excluded.

    pip install names faker name-variants
    CUTCARD_DATA_DIR=/tmp/exclusions python -m tests.benchmarks.exclusions [--names world]

It fills the configured database, which should be new, with `near_names`' names. Commands go
straight to the store, and are timed by the CPU that they use, which on SQLite includes its work.
"""

import argparse
import os
from collections import defaultdict
from random import Random
from statistics import median, quantiles
from time import process_time

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()

from django.core.management import call_command  # noqa: E402

from tables.core.actor import SYSTEM  # noqa: E402
from tables.importing import player_parts  # noqa: E402
from tables.log.events import Imported  # noqa: E402
from tables.players.finding import near_matches  # noqa: E402
from tests.benchmarks.near_names import EXCLUSIONS, census_names, world_names  # noqa: E402
from tests.dealt_table import DealtTable  # noqa: E402

PLAYERS, TURNS = 100_000, 300
NAMES = {"census": census_names, "world": world_names}


def fill(names):
    terms = player_parts.Terms("house", None)
    steps = [
        player_parts.PlannedPlayer(None, str(at), name, False, terms if at < EXCLUSIONS else None)
        for at, name in enumerate(names)
    ]
    player_parts.apply(SYSTEM, steps, Imported("players", "", len(steps), 0))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--names", choices=NAMES, default="census")
    draw, chance = NAMES[parser.parse_args().names], Random(1)
    call_command("migrate", verbosity=0)
    fill(known := draw(chance, PLAYERS))
    table, took = DealtTable(), defaultdict(list)
    for new in draw(chance, TURNS):
        for type_, fields in (("buy_in", {"amount": "5"}), ("seat_player", {})):
            card, name = (chance.randrange(EXCLUSIONS, PLAYERS) for _each in range(2))
            given = {"unnamed": "", "card": str(card), "name": known[name], "stranger": new}
            for how, player in given.items():
                began = process_time()
                verdict = table.attempt(type_, box=1, player=player, **fields)
                took[type_, how].append(process_time() - began)
                if verdict.status == 200:
                    table.send("cash_out", box=1)
        began = process_time()
        near_matches(new)
        took["did you mean", ""].append(process_time() - began)
    for (type_, how), times in took.items():
        middle, slow = median(times), quantiles(times, n=20)[-1]
        ratio = f", {middle / median(took[type_, 'unnamed']):.1f} times unnamed" if how else ""
        print(f"{type_} {how}: median {middle * 1000:.1f} ms, 95% {slow * 1000:.1f} ms{ratio}")


if __name__ == "__main__":
    main()
