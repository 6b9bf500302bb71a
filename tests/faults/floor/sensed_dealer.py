"""Deals a chip table whose bets come from chip readers, through a real agent that is killed too."""

import json
import time
from contextlib import suppress
from http.client import HTTPException
from uuid import uuid4

import psycopg

from casino.demo.chips import VALUES
from tables.core.cards import DECK
from tests.machine.sensing.readers import chip_readers, list_the_chips
from tests.running_casino import eventually

TABLE, BOXES, OVERPAYMENT = "S1", (1, 2), 2_500
OPEN_THE_TABLE = f"""
import json
from django.db import transaction
from tables.access.tokens import issue_token
from tables.core.actor import SYSTEM
from tables.log.appending import log_in_office
from tests.dealt_table import DealtTable

options = dict(continuous_shuffler=True, shuffle_every_round=False, burn_after_shuffle=False)
with transaction.atomic():
    DealtTable("classic", "{TABLE}", options=options)
    log_in_office(SYSTEM)
print(json.dumps({{it: issue_token(SYSTEM, it, it, "{TABLE}") for it in ("dealer", "agent")}}))
"""


class SensedDealer:
    def __init__(self, cluster, chance, note):
        self.servers, self.chance, self.note = cluster.servers, chance, note
        self.database_url = cluster.database_url
        self.tokens = json.loads(self.servers[0].shell(OPEN_THE_TABLE))
        list_the_chips(self.servers[0])

    def deal_until(self, is_over):
        with chip_readers(self.servers[0].folder, BOXES, sweep=0.1) as (self.readers, options):
            while not is_over():
                self.readers.unlock()
                server = self.chance.choice(self.servers)
                agent = server.start(
                    "agent",
                    "--server",
                    server.url,
                    *options,
                    says="ready",
                    CUTCARD_TOKEN=self.tokens["agent"],
                    # The agent's computer keeps its own clock.
                    PYTHONPATH="",
                )
                for _round in range(3):
                    self._deal_round()
                agent.kill()
                agent.wait()

    def _deal_round(self):
        self.began = time.time()
        bets = {box: self.chance.choice((500, 1_000, 2_500, 3_500)) for box in BOXES}
        for box, amount in bets.items():
            self.readers.take(str(box))
            self.readers.add(str(box), amount)

        def has_the_bets():
            console = self._view()["console"]
            shown = {bet["box"]: float(bet["bet"]) * 100 for bet in console["bets"]}
            return shown == bets and not console["device_trouble"]

        eventually(has_the_bets)
        # Two bets of one amount show alike, and these chips must be the ones that are watched.
        eventually(self._has_sensed_every_chip)
        view, shoe = self._view(), self.chance.sample(DECK, len(DECK))
        number = view["round"]
        while view["awaiting"] != "pay":
            step = {"bets": "card", "card": "card", "decision": "stand"}.get(
                view["awaiting"], "next"
            )
            view = self._send(step, **({"card": shoe.pop()} if step == "card" else {}))
        self._pay(view, bets, number)

    def _pay(self, view, bets, number):
        nets = {box["box"]: round(float(box["net"]) * 100) for box in view["felt"]["boxes"]}
        winner = next((box for box in nets if nets[box] > 0), None)
        # All at once, since chips that follow a right payment are the next bet.
        laid = self.readers.add(str(winner), nets[winner] + OVERPAYMENT) if winner else []
        extra = [tag for tag in laid if VALUES[tag] == OVERPAYMENT][:1]
        for box in nets.keys() - {winner}:
            self.readers.make_up(str(box), bets[box] + nets[box])
        eventually(self._has_sensed_every_chip)
        self._send("next")
        eventually(lambda: (now := self._view())["round"] > number or now["awaiting"] == "check")
        was_stopped = "25.00 over" in self._view()["prompt"]
        if extra:
            self.readers.take(str(winner), extra)
        eventually(lambda: self._view()["round"] > number)
        outcome = {"overpaid": bool(extra), "stopped": was_stopped}
        self.note(round=number, began=self.began, bets=bets, **outcome)

    def _has_sensed_every_chip(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.database_url) as database:
            rows = database.execute("SELECT state FROM tables_table WHERE code = %s", [TABLE])
            (stored,) = rows.fetchone()
            spots = json.loads(stored)["table"]["sensing"]["spots"]
            sensed = {name: set(spot.get("chips", ())) for name, spot in spots.items()}
            return sensed == self.readers.tags()

    def _view(self):
        return self._ask(f"/api/tables/{TABLE}")

    def _send(self, type_, **fields):
        command = {"id": str(uuid4()), "type": type_, **fields}
        return self._ask(f"/api/tables/{TABLE}/commands", command)

    def _ask(self, path, body=None):
        def answer():
            time.sleep(0.05)
            with suppress(OSError, HTTPException, ValueError):
                status, view = self.chance.choice(self.servers).request(
                    path, self.tokens["dealer"], body
                )
                assert status in (200, 503), (body, view)
                return status == 200 and view

        return eventually(answer)
