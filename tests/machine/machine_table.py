"""A table of the pure machine, driven like a `DealtTable`.

Every step is also held to the simulation's promises: the log verifies and rebuilds the table,
no card is lost, and no answer depends on a face-down card.
"""

import json
from types import SimpleNamespace
from typing import NamedTuple

import msgspec

from devices.protocol import Delivery
from tables.core.actor import Actor, Role
from tables.machine import commands as c
from tables.machine import inputs
from tables.machine.move import refused
from tables.play.screen_data import Views
from tables.play.store.normalising import plainly
from tables.wording.sentences import say
from tests.driven_table import DrivenTable
from tests.simulation.houses import Venue
from tests.simulation.pure_table import NO_ID, PEOPLE, SPOOL, PureTable


class Verdict(NamedTuple):
    status: int
    error: str = ""


class MachineTable(DrivenTable, PureTable):
    """Opens with a shuffled shoe, awaiting bets. Senders are named as in `PEOPLE`."""

    dealer, console, pit, other_pit = "first", "dealer", "pit", "other pit"

    def __init__(self, game="free_bet", *, options=None, **settings):
        settings = {"kind": "chip", "decision_seconds": 0} | settings
        super().__init__(Venue(game, options or {}, settings, None, False, False))
        self.told, self.promises.texts, self.agents_clock = [], [], 1_000_000.0
        self.shuffle_if_due()

    @property
    def seq(self):
        return self.state.seq

    @property
    def log(self):
        """Each event's text."""
        return self.promises.texts

    @property
    def record(self):
        """The last round that ended, as it now stands."""
        return self.state.last_round

    @property
    def house_win(self):
        """The last round's, as it was last logged."""
        return self.events("round_finished", "round_corrected")[-1].house_win

    def events(self, *kinds):
        return [event for event in self.told if event.kind_name in kinds]

    def event(self, kind):
        (only,) = self.events(kind)
        return only

    def seat(self, box):
        return box

    def view(self, viewer=None):
        person, role = PEOPLE[viewer or self.dealer]
        snapshot = SimpleNamespace(
            state=self.state,
            table=SimpleNamespace(code="T1", is_practice=False),
            stored=SimpleNamespace(refusals=(), cautions={}),
            names={},
        )
        actor = Actor(Role(role), person.name, box=viewer if role == "seat" else None)
        return json.loads(msgspec.json.encode(Views(snapshot).of(actor)))

    def attempt(self, type_, by=None, *, signer=None, **fields):
        """`signer` is whoever's badge and PIN come with the command."""
        body = json.dumps({"id": str(NO_ID), "type": type_, **fields})
        command = plainly(msgspec.json.decode(body, type=c.AnyCommand))
        self.wait(0.001)
        if self.obey(by or self.dealer, command, signer):
            return Verdict(200)
        return Verdict(refused(type_, self.last_refusal).status, say(self.last_refusal))

    def read(self, reading, *, after=5.0, role="shoe", rescans=True, late_since=None):
        """Delivers a reading as an agent would, `after` seconds on from the last by its clock."""
        self.readings, self.agents_clock = self.readings + 1, self.agents_clock + after
        delivery = Delivery(self.readings, self.agents_clock, role, reading, rescans)
        self.wait(0.001)
        assert self._feed("agent", inputs.Read(SPOOL, delivery, late_since))

    def report(self, status):
        assert self._feed("agent", status)

    def tick(self, serving_since=0):
        assert self._feed("system", inputs.Tick(serving_since))
