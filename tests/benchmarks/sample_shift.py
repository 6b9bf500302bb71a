"""One whole shift, from opener to drop, really dealt and then rolled back. See history.py."""

import json
from datetime import timedelta
from random import Random
from typing import NamedTuple
from unittest.mock import patch
from uuid import uuid4

from django.db import transaction

from casino.demo.pit_boss import COUNTER, OPENING_TRAY, SUPERVISOR, do_the_rest, move_chips
from casino.demo.players import RobotPlayer
from devices.protocol import Delivery
from devices.readings import Button, CardRead
from tables.blackjack.odds.strategy import best_decision
from tables.cage import counts
from tables.cage.drops import enter_drop
from tables.core.actor import SYSTEM, Actor, Role
from tables.core.cards import DECK
from tables.log.stored import page_after
from tables.models import (
    Count,
    Drop,
    FreeBetMarker,
    Hand,
    LedgerEntry,
    Round,
    Shoe,
    Sitting,
    Slip,
    Staff,
    Table,
    Wager,
)
from tables.play.store.agent_link import take_reading
from tables.play.store.change import changing
from tables.play.store.setup import create_table, set_dealer
from tables.play.store.snapshot import read_snapshot
from tables.play.store.submit import submit

CODE = "SAMPLE"
LENGTH = timedelta(hours=8)
#: In an order that lets foreign keys stand, each with its way to the table.
MODELS = {
    Shoe: "table", Sitting: "table", Round: "table", Hand: "round__table", Wager: "round__table",
    FreeBetMarker: "hand__round__table", LedgerEntry: "table", Count: "table", Slip: "table",
    Drop: "table",
}  # fmt: skip


class Sample(NamedTuple):
    began: object
    ended: object
    #: Each event's content, and whether it bears a command's id. The table's creation is left out.
    events: list
    rows: dict
    #: The box of each seat, by id.
    boxes: dict


def deal_sample(like, rounds, began, dealers, players):
    """`like` is the table whose game and kind it has."""
    with transaction.atomic():
        with patch("django.utils.timezone.now", lambda: began):
            shift = _Shift(like, began, dealers, players)
        with patch("django.utils.timezone.now", shift.tick):
            shift.deal(rounds)
        events = []
        while page := page_after(CODE, len(events) + 1, 5_000):
            events += page
        sample = Sample(
            began,
            shift.now,
            [(json.loads(each.line.text), each.line.command_id != "-") for each in events],
            {
                model: list(model.objects.filter(**{way: CODE}).order_by("id").values())
                for model, way in MODELS.items()
            },
            dict(Table.objects.get(code=CODE).seats.values_list("id", "box")),
        )
        transaction.set_rollback(True)
    return sample


class _Shift:
    def __init__(self, like, began, dealers, players):
        guards = {"reread_ms": 0, "double_tap_ms": 0, "late_key_ms": 0}
        create_table(Table(code=CODE, rule_set=like.rule_set, kind=like.kind, **guards), SYSTEM)
        self.rules, self.is_credit = like.rule_set.rules, like.is_credit
        self.began = self.now = began
        self.dealers, self.names = dealers, iter(players)
        self.chance, self.seated = Random(f"{like.rule_set.game} {like.kind}"), {}
        pit = Staff.objects.get(username="pit")
        self.pit = Actor(Role.PIT, pit.name, staff_id=pit.id)
        self.console = Actor(Role.DEALER, "console", token_id=1)
        self.agent = Actor(Role.AGENT, "agent", token_id=2)
        self.spool, self.readings, self.shoe = uuid4(), 0, []

    def tick(self):
        self.now += timedelta(milliseconds=self.chance.randint(400, 1600))
        return self.now

    def deal(self, rounds):
        with changing(CODE, self.pit) as change:
            counts.open_with_count(change, OPENING_TRAY, self.dealers[0])
        for number in range(rounds):
            self.now = max(self.now, self.began + LENGTH * 0.98 * number / rounds)
            if number % 25 == 24:
                with changing(CODE, self.pit) as change:
                    set_dealer(change, self.dealers[(number // 25 + 1) % 3])
            self._round(number)
        for box in self.seated:
            self._send("cash_out", box=box)
        self._close()

    def _round(self, number):
        side_deck = self.chance.sample(DECK, 3)
        while (table := read_snapshot(CODE).state).round_number == number + 1:
            match table.stage:
                case "shuffle":
                    self.shoe = self.chance.sample(DECK * 6, 312)
                    self._read(Button("shuffle"))
                case "bets":
                    self._take_bets(table, number)
                case "card" if self.chance.random() < 0.002:
                    self._send("card", card=self.shoe.pop())
                case "burn" | "card" | "hole":
                    self._read(CardRead(self.shoe.pop()))
                case "side_card":
                    self._read(CardRead(side_deck.pop()))
                case "decision":
                    self._decide(table)
                case "pay" if number % 199 == 120:
                    self._put_right("void")
                case _:
                    self._read(Button("next"))
        if number % 199 == 60:
            bet = table.last_round.script.bets[0]
            edit = {"edit": "bet", "box": bet.box, "bet": str(bet.amount // 100 + 5)}
            self._put_right("correct", round=number + 1, edits=[edit])

    def _take_bets(self, table, number):
        if number % 20 == 0 and self.seated:
            box = self.chance.choice(list(self.seated))
            self._send("cash_out", box=box)
            del self.seated[box]
        while len(self.seated) < 2 + number // 20 % 3:
            box = self.chance.choice([box for box in range(1, 8) if box not in self.seated])
            player = self.seated[box] = RobotPlayer(
                CODE, box, self.rules, self.chance, "by_the_book"
            )
            name = next(self.names).name if self.chance.random() < 0.7 else ""
            self._send("buy_in", box=box, amount=str(player.top_up(None)), player=name)
        for sitting in read_snapshot(CODE).sittings if self.is_credit else ():
            if amount := self.seated[sitting.home_box].top_up(sitting.balance / 100):
                self._send("buy_in", box=sitting.home_box, amount=str(amount))
        for player in self.seated.values():
            self._send("bet", **player.next_bet([]))
        self._read(Button("next"))

    def _decide(self, table):
        decision = best_decision(table.position.round, table.position.due)
        if not self.is_credit and decision == "stand" and self.chance.random() < 0.01:
            self._read(Button("hit"))
            self._read(Button("undo"))
        self._read(Button(decision))

    def _put_right(self, type_, **fields):
        self._send("call")
        self._send(type_, self.pit, reason="Seen on the camera", **fields)

    def _close(self):
        """A fill or a credit brings the tray back to par, so that the next shift can follow."""
        with changing(CODE, SUPERVISOR) as change:
            dealer, short = change.table.dealer, sum(OPENING_TRAY.values()) - change.table.tray
            chips, left = {}, abs(short)
            for chip in OPENING_TRAY:
                chips[chip], left = left - left % chip, left % chip
            if short:
                kind = Slip.Kind.FILL if short > 0 else Slip.Kind.CREDIT
                move_chips(change, kind, chips, dealer)
        do_the_rest(CODE, dealer)
        with changing(CODE, self.pit) as change:
            closer = counts.close_with_count(change, OPENING_TRAY, dealer)
        with changing(CODE, COUNTER) as change:
            enter_drop(change, closer, closer.cash_in)

    def _send(self, type_, by=None, **fields):
        body = json.dumps({"id": str(uuid4()), "type": type_, **fields}).encode()
        if error := submit(CODE, by or self.console, body).error:
            raise RuntimeError(f"The sample's {type_} was refused: {error}")

    def _read(self, reading):
        self.readings += 1
        device = "buttons" if isinstance(reading, Button) else "shoe"
        delivery = Delivery(self.readings, self.now.timestamp(), device, reading, False)
        take_reading(CODE, self.agent, self.spool, delivery)
