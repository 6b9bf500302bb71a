"""An evening's play, and what someone who owns the database could do to it."""

from contextlib import contextmanager

from django.db import transaction

from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import verify
from tables.core.event import FIRST_HEAD
from tables.log.entries import link
from tables.log.triggers import drop_triggers
from tables.models import Event, Table
from tests.dealt_table import DealtTable

FREE_DOUBLE = "5S 9D 6H double 9C 9H"
LOSS = "TS 9D 7H stand TC"


def deal_an_evening():
    """At a balance table, Ada wins 10, wins 20 on a free double, and loses 10."""
    table = DealtTable("free_bet", kind="credit")
    table.send("buy_in", box=1, amount="100", player="Ada")
    for steps in ("TS 9D TH stand 8C", FREE_DOUBLE, LOSS):
        table.round(steps)
    return table


def check(log="T1"):
    return verify(Trail(log=log))


def place_of(finding):
    assert finding.fault
    return finding.fault_event, finding.fault_round


def event(kind, round_number, index=0, log="T1"):
    events = Event.objects.filter(log=log, kind=kind, round_number=round_number)
    return list(events.order_by("number"))[index]


def alter(row, old, new):
    drop_triggers()
    row.refresh_from_db()
    assert old in row.text
    Event.objects.filter(id=row.id).update(text=row.text.replace(old, new))


def rechain(log="T1"):
    """Makes every hash, and the table's head, agree with the events as they now are."""
    head, events = FIRST_HEAD, list(Event.objects.filter(log=log).order_by("number"))
    for each in events:
        each.hash = head = link(head, each.text)
    drop_triggers()
    Event.objects.bulk_update(events, ["hash"])
    Table.objects.filter(code=log).update(log_head=head, log_length=len(events))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
