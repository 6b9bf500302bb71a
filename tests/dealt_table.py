"""A table in the test's own database, driven through the same door as any command."""

import json
from uuid import uuid4

import msgspec
from django.db import transaction

from devices.protocol import Delivery
from tables.core.actor import SYSTEM, Actor, Role
from tables.log.appending import log_in_office
from tables.models import RuleSet, Staff, Table
from tables.play.screen_data import Views
from tables.play.store.agent_link import take_reading
from tables.play.store.change import changing
from tables.play.store.setup import close_table, configure, create_table, open_table
from tables.play.store.snapshot import read_snapshot
from tables.play.store.submit import submit
from tests.driven_table import DrivenTable

PIN = "2468"


@transaction.atomic
def hire(username, role):
    staff, is_new = Staff.objects.get_or_create(
        username=username, defaults={"name": username.title(), "role": role}
    )
    if is_new:
        staff.badge, staff.pin_hash = staff.id, staff.hash_pin(PIN)
        staff.save()
        log_in_office(SYSTEM)
    return staff


@transaction.atomic
def add_rule_set(name, game, options=None):
    """The office's service would take seconds, to work out the odds."""
    rule_set = RuleSet.objects.create(name=name, game=game, options=options or {})
    log_in_office(SYSTEM)
    return rule_set


def acting(staff):
    return Actor(Role(staff.role), staff.name, staff_id=staff.id)


def signed(actor):
    return {"badge": actor.staff_id, "pin": PIN}


def configure_all(settings):
    for table in Table.objects.all():
        with changing(table.code, SYSTEM) as change:
            reopens = table.is_open and "kind" in settings
            if reopens:
                close_table(change)
            configure(change, **settings)
            if reopens:
                open_table(change, table.tray, table.dealer)


class DealtTable(DrivenTable):
    """Opens with a shuffled shoe, awaiting bets, unless `is_open` is false."""

    def __init__(self, game="free_bet", code="T1", *, options=None, is_open=True, **settings):
        self.code = code
        self.dealer = acting(hire("dealer", Role.DEALER))
        self.pit = acting(hire("pit", Role.PIT))
        self.other_pit = acting(hire("supervisor", Role.PIT))
        self.auditor = acting(hire("auditor", Role.AUDITOR))
        self.console = Actor(Role.DEALER, "console", token_id=99, tables=frozenset({code}))
        self.agent = Actor(Role.AGENT, "agent", token_id=100, tables=frozenset({code}))
        self.spool, self.readings, self.clock = uuid4(), 0, 1_000_000.0
        rule_set = add_rule_set(f"{code} rules", game, options)
        create_table(Table(code=code, rule_set=rule_set, **settings), SYSTEM)
        if is_open:
            with changing(code, SYSTEM) as change:
                open_table(change, 1_000_000, Staff.objects.get(username="dealer"))
            self.shuffle_if_due()

    @property
    def row(self):
        return Table.objects.get(code=self.code)

    @property
    def seq(self):
        return self.row.seq

    def seat(self, box):
        return Actor(Role.SEAT, f"seat {box}", None, box, frozenset({self.code}), box)

    def view(self, viewer=None):
        view = Views(read_snapshot(self.code)).of(viewer or self.dealer)
        return json.loads(msgspec.json.encode(view))

    def attempt(self, type_, by=None, **fields):
        body = json.dumps({"id": str(uuid4()), "type": type_, **fields})
        return submit(self.code, by or self.dealer, body.encode())

    def read(self, reading, *, after=5.0, role="shoe", rescans=True, late_since=None):
        """Delivers a reading as an agent would, `after` seconds on from the last."""
        self.readings, self.clock = self.readings + 1, self.clock + after
        delivery = Delivery(self.readings, self.clock, role, reading, rescans)
        take_reading(self.code, self.agent, self.spool, delivery, late_since)
        return delivery
