"""The same table behind a real server: commands by HTTP, and readings by an agent's socket."""

import json
import time
from itertools import count
from uuid import uuid4

import msgspec
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from devices import protocol
from tables.access.tokens import issue_token
from tables.cage.counts import open_with_count
from tables.core.actor import SYSTEM, Role
from tables.machine import commands as c
from tables.models import Table
from tables.play.store import terms
from tables.play.store.change import changing
from tables.play.store.setup import create_table
from tests.dealt_table import PIN, acting, add_rule_set, hire
from tests.running_casino import PATIENCE_SECONDS
from tests.simulation.pure_table import LIMITS, devices_of
from tests.simulation.screen import cents, recorded_in, screen_in

STAFF = {"pit": Role.PIT, "other pit": Role.PIT, "first": Role.DEALER, "relief": Role.DEALER}


def set_up(venues):
    """Runs in the server's own shell, and prints each table's tokens and everyone's badge."""
    staff = {name: hire(name.replace(" ", "-"), role) for name, role in STAFF.items()}
    keys = {}
    for code, venue in venues.items():
        rule_set = add_rule_set(code, venue.game, venue.options)
        # Nobody's time runs out here, however busy the machine that runs the test.
        settings = LIMITS | venue.settings | {"decision_seconds": 0}
        create_table(Table(code=code, rule_set=rule_set, **settings), SYSTEM)
        with changing(code, acting(staff["pit"])) as change:
            # A random house may favour the player, which would wait for a second person.
            terms.withdraw(change)
            open_with_count(change, {10_000: 10_000_000}, staff["first"])
        tokens = {role: issue_token(SYSTEM, Role(role), role, code) for role in ("dealer", "agent")}
        tokens |= {box: issue_token(SYSTEM, Role.SEAT, "seat", code, box) for box in range(1, 8)}
        for name in ("pit", "other pit"):
            tokens[name] = issue_token(SYSTEM, Role.PIT, name, staff=staff[name])
        keys[code] = {"tokens": tokens, "badges": {name: it.badge for name, it in staff.items()}}
    print(json.dumps(keys))


class ServedTable:
    def __init__(self, casino, code, venue, keys):
        self.casino, self.code, self.venue = casino, code, venue
        self.tokens, self.badges = keys["tokens"], keys["badges"]
        self.spool_id, self.readings, self.clock = uuid4(), 0, time.time()
        self.socket, self._view, self.expected, self.restarts_left = None, None, {}, 0
        self.sittings, self.ids = {}, count(1)
        if venue.reader:
            self.link_up([])

    @property
    def view(self):
        self._view = self._view or self.casino.view(self.code, self.tokens["dealer"])
        return self._view

    @property
    def screen(self):
        return screen_in(self.view)

    @property
    def recorded(self):
        return recorded_in(self.view, self.sittings)

    last_paid = recorded

    def balance(self, box, place):
        players = self.view["console"]["players"]
        return next(cents(e["balance"]) for e in players if (e["seat"], e["place"]) == (box, place))

    def sitting_at(self, box, place):
        """The console does not show a sitting's id, so the newcomer is given one here."""
        self.sittings[box, place] = next(self.ids)
        return self.sittings[box, place]

    def remark(self, _text):
        pass

    def wait(self, seconds):
        self.clock += seconds

    def send(self, who, command, *, signer=None, after=2, **fields):
        if signer:
            fields |= {"badge": self.badges[signer], "pin": PIN}
        body, self.clock = msgspec.json.encode(command(id=uuid4(), **fields)), self.clock + after
        path = f"/api/tables/{self.code}/commands"
        status, answer = self.casino.request(path, self.tokens[str(who)], body)
        assert status in (200, 403, 409), answer
        self._view = answer if status == 200 and who == "dealer" else None
        if status == 200 and command is c.CashOut:
            del self.sittings[fields["box"], fields["place"]]
        return status == 200

    def spool(self, reading, role, rescans, after):
        self.clock, self.readings = max(self.clock + after, time.time()), self.readings + 1
        return protocol.Delivery(self.readings, self.clock, role, reading, rescans)

    def deliver(self, delivery):
        try:
            self._say(delivery)
        except ConnectionClosed:
            # The server closes the socket of an agent that has been silent for a while.
            self._connect(delivery.number - 1)
            self._say(delivery)

    def link_down(self):
        self.socket.close()
        self.socket, self._view = None, None

    def link_up(self, spooled):
        self._connect(self.readings)
        for (delivery,) in spooled:
            self.deliver(delivery)

    def restart(self):
        if self.restarts_left:
            self.restarts_left -= 1
            self.casino.kill()
            self.casino.serve()

    def dismiss_dealer(self):
        return False

    def let_time_run_out(self):
        return False

    def expect(self, number, truth, true):
        self.expected[f"{self.code}-{number}"] = (truth, true)

    def close(self):
        self.send("dealer", c.ClearBets)
        if self.socket:
            self.socket.close()

    def _connect(self, spooled):
        url = f"ws://127.0.0.1:{self.casino.port}{protocol.AGENT_PATH}"
        headers = {"Authorization": f"Bearer {self.tokens['agent']}"}
        self.socket = connect(url, additional_headers=headers, proxy=None, legacy=True)
        self._say(protocol.Hello(self.spool_id, spooled))
        self._say(devices_of(self.venue))

    def _say(self, message):
        self.socket.send(msgspec.json.encode(message).decode())
        answer, self._view = json.loads(self.socket.recv(PATIENCE_SECONDS)), None
        assert answer["type"] != "refused", answer
