"""Several tables ask for the last of one person's limit at the same instant. Runs against a real
database file or server, since a test's own transaction is invisible to other threads."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from tables.core.actor import SYSTEM
from tables.players import merging, records
from tests.dealt_table import DealtTable
from tests.players.limits.guest import buy_in, limit

HEATS = 6


def at_once(tables, type_, **fields):
    start = Barrier(len(tables))

    def send(table):
        table.view()
        start.wait()
        try:
            return table.attempt(type_, **fields).status
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tables)) as threads:
        return sorted(threads.map(send, tables))


def heat(tables, box):
    """The person sits under two records, which are then merged."""
    cards = [f"{box}{each}" for each in range(2)]
    own = [
        records.save_player(SYSTEM, None, {"name": f"Guest {it}", "card_number": it})
        for it in cards
    ]
    for at, table in enumerate(tables):
        buy_in(table, 100, box, cards[at % 2], paid_with="chips")
    limit(own[0], loss_per_day=100, buy_in_per_day=500)
    merging.merge(SYSTEM, own[0].id, own[1].id)
    return [
        at_once(tables, "bet", box=box, bet="60"),
        at_once(tables, "buy_in", box=box, amount="100", paid_with="chips"),
    ]


def race():
    tables = [DealtTable("classic", f"C{each}", kind="credit") for each in range(4)]
    print(json.dumps([it for box in range(1, HEATS + 1) for it in heat(tables, box)]))
