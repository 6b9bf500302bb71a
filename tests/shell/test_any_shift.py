"""Whatever is sent to a table, in whatever order, its books and rows stay right."""

from collections import Counter
from random import Random

import pytest
from django.db.models import Sum

from devices.readings import Button, CardRead, Gap, Misread
from tables.machine.record import read_record
from tables.models import Event, FreeBetMarker, Hand, LedgerEntry, Round, Sitting, Wager
from tables.rules.cards import DECK
from tables.rules.round import DECISIONS
from tables.rules.roundfile import line_of, settle
from tables.shell.rows import rows_of_record
from tables.shell.shoe import CARD_EVENTS
from tables.shell.snapshot import read_snapshot
from tests.dealt_table import DealtTable

STEPS = 400


class Shift:
    def __init__(self, table, chance):
        self.table, self.chance = table, chance

    def card(self):
        return self.chance.choice([card for card in DECK if card[0] in "A358TK"])

    def box(self):
        return self.chance.randint(1, 3)

    def sensible_step(self):
        table, view = self.table, self.table.view()
        match view["awaiting"]:
            case "bets" if not view["console"]["bets"] or self.chance.random() < 0.4:
                box, side_bet = self.box(), self.chance.choice(list(view["side_bets"]))
                table.attempt("buy_in", box=box, amount="15")
                table.attempt("bet", box=box, bet="10", side_bets={side_bet: "1"})
            case "burn" | "card" | "side_card":
                table.attempt("card", card=self.card())
            case "decision":
                table.send(self.chance.choice(view["turn"]["decisions"])["decision"])
            case "shuffle":
                table.send("shuffle")
            case "peek":
                table.send("peek", blackjack=False)
            case "check":
                answer = self.chance.choice(view["console"]["answers"])["answer"]
                table.attempt("answer", answer=answer)
            case "supervisor":
                self.ruling(view["console"]["request"])
            case _:
                table.attempt("next")

    def ruling(self, request):
        if request:
            ruling = self.chance.choice(["approve", "approve", "decline"])
            self.table.attempt(ruling, self.table.other_pit, request=request["request"])
        else:
            self.table.attempt("call")
            self.table.send("void", self.table.pit, reason="Halted")

    def slip(self):
        table, pick = self.table, self.chance.choice
        readings = [Misread(), Gap("lost_frame"), CardRead(self.card()), Button(pick(DECISIONS))]
        paid_round = pick([None, max(table.view()["round"] - 1, 1)])
        pick(
            [
                lambda: table.attempt(pick([*DECISIONS, "next", "undo", "discard", "rebet"])),
                lambda: table.attempt(pick(["undo", "call", "shuffle", "cut_card"])),
                lambda: table.attempt(pick(["insure", "cash_out"]), box=self.box()),
                lambda: table.read(pick(readings), rescans=pick([True, False])),
                lambda: table.attempt("correct", edits=[self.edit()]),
                lambda: self.put_right("correct", round=paid_round, edits=[self.edit()]),
                lambda: self.put_right(
                    pick(["correct"] * 3 + ["void"]), round=paid_round, edits=[self.edit()]
                ),
            ]
        )()

    def put_right(self, type_, **fields):
        self.table.attempt(type_, self.table.pit, reason="Checked", **fields)
        if request := self.table.view()["console"]["request"]:
            self.ruling(request)

    def edit(self):
        pick = self.chance.choice
        where = {"action": pick(["change", "insert", "remove"]), "index": self.chance.randint(0, 4)}
        return pick(
            [
                {
                    "edit": "card",
                    "card": self.card(),
                    "side_deck": pick([True, False, False]),
                    **where,
                },
                {"edit": "decision", "decision": pick(DECISIONS), **where},
                {"edit": "bet", "box": self.box(), "bet": pick(["0", "10", "50"])},
                {"edit": "insurance", "box": self.box(), "amount": pick(["0", "5"])},
                {"edit": "skipped", "box": self.box(), "skipped": pick(["first", "both", None])},
                {"edit": "peek", "blackjack": pick([True, False])},
            ]
        )

    def wind_up(self):
        if request := self.table.view()["console"]["request"]:
            self.table.send("decline", self.table.other_pit, request=request["request"])
        if read_snapshot(self.table.code).state.play:
            self.ruling(None)
        self.table.attempt("clear_bets")


@pytest.mark.django_db
@pytest.mark.parametrize("kind", ["chip", "credit"])
@pytest.mark.parametrize("game", ["free_bet", "classic"])
def test_slips_and_corrections_never_break_the_books(game, kind):
    table = DealtTable(game, kind=kind)
    shift = Shift(table, Random(f"{game} {kind} 1"))
    for _step in range(STEPS):
        shift.slip() if shift.chance.random() < 0.25 else shift.sensible_step()
    shift.wind_up()

    assert Round.objects.filter(status="finished").count() >= 3
    for row in Round.objects.all():
        check_round(row)
    check_no_card_is_dealt_twice()
    if kind == "credit":
        check_balances(read_snapshot(table.code).state.booked)


def check_round(row):
    record = read_record(row.record)
    rows = rows_of_record(record)[1]
    stored = Hand.objects.filter(round=row).values_list("box", "number", "cards")
    assert set(stored) == {(*key, hand["cards"]) for key, hand in rows.hands.items()}
    stored = Wager.objects.filter(round=row).values_list("box", "kind", "hand_number", "net")
    assert set(stored) == {(*key, wager["net"]) for key, wager in rows.wagers.items()}
    markers = FreeBetMarker.objects.filter(hand__round=row)
    assert list(markers.values_list("is_collected", flat=True)) == [True] * len(rows.markers)
    if record.void is None:
        result = settle(line_of("r", record.rules, record.script))
        assert sum(box.net for box in result.boxes) * -100 == row.house_win


def check_no_card_is_dealt_twice():
    drawn = set(Event.objects.filter(kind__in=CARD_EVENTS).values_list("number", flat=True))
    dealt = Counter(
        origin.event
        for record in map(read_record, Round.objects.values_list("record", flat=True))
        for origin in (*record.card_origins, *record.side_card_origins)
        if origin.source != "corrected"
    )
    assert set(dealt.values()) == {1}
    assert dealt.keys() <= drawn


def check_balances(on_the_layout):
    def total(rows, column):
        return rows.aggregate(total=Sum(column, default=0))["total"]

    for sitting in Sitting.objects.all():
        entries = LedgerEntry.objects.filter(sitting=sitting)
        bought = total(entries.filter(kind="buy_in"), "amount")
        cashed = total(entries.filter(kind="cash_out"), "amount")
        won = total(sitting.wagers, "net") + on_the_layout.get(sitting.id, 0)
        assert sitting.balance - sitting.owed == bought - cashed + won
