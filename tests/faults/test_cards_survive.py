"""Cards go from a pseudo-terminal to the log while the agent, the server and the link fail.

The long run: `FAULT_RUN_CARDS=10000 pytest -s tests/faults/test_cards_survive.py`.
`FAULT_RUN_SEED` picks other cards and faults.
"""

import json
import os
import random
import shutil
import sqlite3
import time
from collections import Counter
from contextlib import closing
from uuid import uuid4

import pytest

from devices.faces import DECK
from devices.simulator import SimulatedDevice
from tests.faults.cable import Cable
from tests.running_casino import eventually

CARDS = int(os.environ.get("FAULT_RUN_CARDS", 150))
SEED = int(os.environ.get("FAULT_RUN_SEED", 1))
FAULTS = ("kill the agent", "kill the server", "cut the link", "lose the answers")
MOST_BURSTS_BETWEEN_FAULTS = max(10, CARDS // 250)
TABLE = "T2"
GAP = "gap"

CLOSE_THE_TABLE = f"""
from tables.core.actor import SYSTEM
from tables.play.store.change import changing
from tables.play.store.setup import close_table
with changing("{TABLE}", SYSTEM) as change:
    close_table(change)
"""
PRINT_THE_LOG = f"""
from tables.log.stored import page_after
after = 0
while page := page_after("{TABLE}", after, 5_000):
    print(*(event.line.text for event in page), sep="\\n")
    after += len(page)
"""


def shuffled_for_ever(chance, things):
    while True:
        yield from chance.sample(things, len(things))


def readings_in_the_log(casino):
    """Each reading's number, and its card or kind. Judged from the stored text alone."""
    events = [json.loads(line) for line in casino.shell(PRINT_THE_LOG).splitlines()]
    shown = {e["data"]["event"]: e["data"]["card"] for e in events if e["kind"] == "card_shown"}
    return [
        (
            sent["delivery"]["number"],
            event["data"].get("card") or shown.get(event["number"], event["kind"]),
        )
        for event in events
        if (sent := event.get("input", {}).get("what", {})).get("type") == "Read"
    ]


class Rig:
    """One table's shoe, agent and cable, with its own account of what has been spooled."""

    def __init__(self, casino, shoe, cable):
        self.casino, self.shoe, self.cable = casino, shoe, cable
        self.spool = casino.folder / "agent.sqlite3"
        self.spooled = []

    def start_agent(self):
        self.agent = self.casino.start(
            *("agent", "--server", self.cable.url, "--shoe", f"beetek:{self.shoe.port}"),
            *("--spool", self.spool),
            says="Agent ready",
            CUTCARD_TOKEN=self.casino.tables[TABLE]["agent"],
        )
        self.offered = [GAP]

    def draw(self, card):
        self.shoe.draw(card)
        self.offered.append(card)

    def kill_agent(self):
        """What it spooled can only be the start of what it was offered."""
        assert self.agent.poll() is None, self.agent.log.read_text()
        self.agent.kill()
        self.agent.wait()
        self.shoe.unlock()
        count = self._last_number_spooled() - len(self.spooled)
        assert 0 <= count <= len(self.offered)
        self.spooled += self.offered[:count]
        self.offered = []

    def _last_number_spooled(self):
        # From a copy, so that it is the next agent that has to recover the file.
        folder = self.casino.folder / uuid4().hex
        folder.mkdir()
        for file in self.casino.folder.glob(f"{self.spool.name}*"):
            shutil.copy(file, folder)
        with closing(sqlite3.connect(folder / self.spool.name)) as copy:
            (number,) = copy.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()
        shutil.rmtree(folder)
        return number

    def suffer(self, fault):
        """Returns what puts it right."""
        strike, repair = {
            "kill the agent": (self.kill_agent, self.start_agent),
            "kill the server": (self.casino.kill, self.casino.serve),
            "cut the link": (self.cable.cut, self.cable.mend),
            "lose the answers": (self.cable.lose_answers, self.cable.mend),
        }[fault]
        strike()
        return repair


def deal_until_a_card_is_due(casino):
    """The dealer's part. Cards may come before they are due, so a refusal is only a lost race."""
    while (view := casino.view(TABLE))["awaiting"] not in ("card", "burn"):
        command = {"id": str(uuid4()), "type": "next"}
        token = casino.tables[TABLE]["dealer"]
        match view["awaiting"]:
            case "shuffle":
                command["type"] = "shuffle"
            case "decision":
                command["type"] = "stand"
            case "bets" if (box := len(view["console"]["bets"]) + 1) <= 3:
                command |= {"type": "bet", "box": box, "bet": "10"}
            case "supervisor":
                command["type"], token = "resume", casino.directory["pit"]
        status, answer = casino.request(f"/api/tables/{TABLE}/commands", token, command)
        assert status == 200 or casino.view(TABLE)["seq"] != view["seq"], (command, answer)


@pytest.fixture
def rig(casino):
    casino.start_demo("--tables", 2, "--robots", 0)
    with SimulatedDevice("beetek") as shoe, closing(Cable(casino.port)) as cable:
        rig = Rig(casino, shoe, cable)
        rig.start_agent()
        yield rig


def test_the_log_holds_each_spooled_card_once_and_in_order(rig, casino):
    chance = random.Random(SEED)
    cards, faults = shuffled_for_ever(chance, DECK), shuffled_for_ever(chance, FAULTS)
    suffered, drawn = Counter(), 0

    def draw(count):
        for _ in range(count):
            rig.draw(next(cards))
            time.sleep(chance.uniform(0, 0.004))
        return count

    def link_is_up():
        return not casino.view(TABLE)["console"]["device_trouble"]

    while len(rig.spooled) + len(rig.offered) < CARDS + suffered["kill the agent"] + 1:
        for _ in range(chance.randint(1, MOST_BURSTS_BETWEEN_FAULTS)):
            deal_until_a_card_is_due(casino)
            drawn += draw(chance.randint(1, 8))
        repairs = []
        for fault in dict.fromkeys(next(faults) for _ in range(chance.randint(1, 2))):
            repairs.append(rig.suffer(fault))
            suffered[fault] += 1
            drawn += draw(chance.randint(1, 12))
        for repair in chance.sample(repairs, len(repairs)):
            repair()
        # Mostly the next fault meets a working link; sometimes, one that is still recovering.
        if chance.random() < 0.8:
            eventually(link_is_up)

    spooled = rig.spooled + rig.offered
    eventually(lambda: len(readings_in_the_log(casino)) >= len(spooled))
    # Face-down cards are in the log by value only once their round and their shoe are over.
    deal_until_a_card_is_due(casino)
    if casino.view(TABLE)["awaiting"] == "card":
        casino.send(TABLE, "void", casino.directory["pit"], reason="The fault run is over.")
    casino.shell(CLOSE_THE_TABLE)

    assert readings_in_the_log(casino) == list(enumerate(spooled, 1))
    assert set(suffered) == set(FAULTS)
    rounds = casino.view(TABLE)["round"] - 1
    print(f"\n{drawn} drawn, {len(spooled) - spooled.count(GAP)} spooled, {rounds} rounds")
    print(dict(suffered))


def test_a_replaced_agent_has_the_dealer_check_the_felt_and_then_loses_nothing(rig, casino):
    casino.deal(TABLE, "shuffle 2C")
    casino.send(TABLE, "bet", box=1, bet="10")
    rig.draw("TS")
    eventually(lambda: casino.view(TABLE)["awaiting"] == "card")
    rig.kill_agent()
    rig.draw("6D")

    rig.spool = casino.folder / "replacement.sqlite3"
    rig.start_agent()
    rig.draw("9H")
    eventually(lambda: len(readings_in_the_log(casino)) == 4)
    view = casino.view(TABLE)
    assert (view["awaiting"], "Check the felt" in view["prompt"]) == ("check", True)

    casino.deal(TABLE, "6D next")
    rig.draw("7C")
    eventually(lambda: casino.view(TABLE)["awaiting"] == "decision")
    assert "19" in casino.view(TABLE)["prompt"]
