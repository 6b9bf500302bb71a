"""Several tables ask for the last of one person's limit at the same instant. Runs against a real
database file or server, since a test's own transaction is invisible to other threads."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event
from unittest.mock import patch

from django.db import connection, transaction

from tables.core.actor import SYSTEM
from tables.models import Alert, Casino, Sitting
from tables.play.store import limit_check
from tables.players import merging, records
from tables.players.people import lock_people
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


def naming_beside_an_edit():
    """A buy-in names somebody who has chosen a language, as the pit edits that player, which
    raises an alert at that table."""
    table = DealtTable("classic", "T1")
    ada = records.save_player(SYSTEM, None, {"name": "Ada Ruiz"})
    limit(ada, buy_in_per_day=500)
    table.send("seat_player", box=1)
    table.send("seat_player", box=2, player="Milo Grant")
    Sitting.objects.update(language="es")

    def edit():
        try:
            with transaction.atomic():
                Casino.lock()
                is_editing.set()
                # It ends early only if the buy-in has locked the player first, and will deadlock.
                has_the_player.wait(1)
                records.save_player(SYSTEM, ada.id, {"other_names": ["Grant, Milo"]})
        finally:
            connection.close()

    def lock_and_tell(ids):
        people = lock_people(ids)
        has_the_player.set()
        return people

    is_editing, has_the_player = Event(), Event()
    with ThreadPoolExecutor() as threads, patch.object(limit_check, "lock_people", lock_and_tell):
        edited = threads.submit(edit)
        is_editing.wait()
        buy_in(table, 100, player="Ada Ruiz")
        edited.result()
    print(Alert.objects.filter(kind="limit").count())


def race():
    tables = [DealtTable("classic", f"C{each}", kind="credit") for each in range(4)]
    print(json.dumps([it for box in range(1, HEATS + 1) for it in heat(tables, box)]))
