"""The rows, the tray and the debts after a void or a correction."""

import json

import pytest

from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import verify
from tables.blackjack.rules.record import read_record
from tables.blackjack.rules.roundfile import line_of, settle
from tables.cage.periods import expected_tray
from tables.models import Alert, Event, FreeBetMarker, Round, Sitting
from tables.play.store.snapshot import read_snapshot
from tables.wording.sentences import say
from tests.dealt_table import DealtTable

pytestmark = pytest.mark.django_db


BOX_2_WON_TOO = [
    {"edit": "card", "action": "insert", "index": 1, "card": "TC"},
    {"edit": "card", "action": "insert", "index": 4, "card": "QD"},
    {"edit": "decision", "action": "insert", "index": 1, "decision": "stand"},
    {"edit": "bet", "box": 2, "bet": "10"},
]


def card(index, to):
    return [{"edit": "card", "action": "change", "index": index, "card": to}]


def approved(table, type_, **fields):
    table.send("call")
    table.send(type_, table.pit, reason="Seen on the felt", **fields)


@pytest.fixture
def credit(db):
    table = DealtTable(kind="credit")
    table.send("buy_in", box=1, amount="100")
    return table


def test_the_dealers_call_makes_one_supervisors_word_enough(free_bet):
    free_bet.bet(1, any_pair=5)
    free_bet.deal("8S 7D 8H split")
    approved(free_bet, "void")
    row = Round.objects.get()
    assert (row.status, row.house_win, free_bet.awaiting) == ("void", 0, "bets")
    assert free_bet.tasks() == ["Take 55.00 from box 1"]
    assert FreeBetMarker.objects.get().is_collected
    logged = json.loads(Event.objects.get(kind="round_voided").text)["data"]
    assert (logged["asked_by"]["name"], logged["approved_by"]["name"]) == ("Dealer", "Pit")
    assert not Alert.objects.filter(closed_at=None).exists()


def test_a_paid_round_is_worked_out_again_and_the_difference_shown(free_bet):
    free_bet.round("TS 9D 8H stand TD")
    free_bet.send("correct", round=1, edits=card(2, "QH"), reason="Misread")
    request = free_bet.view()["console"]["request"]
    assert request["changes"][:2] == ["Replace 8♥ with Q♥", "Box 1 is due 20.00 more"]
    assert free_bet.awaiting == "bets"
    free_bet.send("approve", free_bet.pit, request=request["request"])
    row = Round.objects.get()
    assert (row.house_win, row.hands.get().cards, free_bet.row.tray) == (-1000, "TS QH", 999_000)
    assert free_bet.tasks() == ["Pay 20.00 to box 1"]
    original = json.loads(Event.objects.get(kind="round_finished").text)["data"]
    assert original["record"]["script"]["cards"][2] == "8H"
    record = read_record(row.record)
    assert settle(line_of("r", record.rules, record.script)).boxes[0].net == 10


@pytest.mark.parametrize(
    ("ending", "tasks"),
    [("paid", ["Take 10.00 from box 1", "Pay 20.00 to box 1"]), ("void", ["Pay 20.00 to box 1"])],
)
def test_a_difference_approved_with_bets_down_is_paid_once_at_the_end(free_bet, ending, tasks):
    free_bet.round("TS 9D 8H stand TD")
    free_bet.bet(1)
    approved(free_bet, "correct", round=1, edits=card(2, "QH"))
    free_bet.deal("TS")
    assert (free_bet.tasks(), expected_tray(read_snapshot("T1"))) == ([], 1_001_000)
    free_bet.deal("9D 7H stand TC") if ending == "paid" else approved(free_bet, "void")
    assert free_bet.tasks() == tasks
    free_bet.deal("next" if ending == "paid" else "rebet 5S")
    assert free_bet.tasks() == []


def test_a_paid_round_can_lose_a_marker(free_bet):
    free_bet.round("5S 7D 6H double TC TD")
    edits = [{"edit": "decision", "action": "change", "index": 0, "decision": "hit"}]
    approved(free_bet, "correct", round=1, edits=edits)
    assert (Round.objects.get().house_win, FreeBetMarker.objects.count()) == (-1000, 0)


def test_what_a_balance_cannot_cover_is_owed_and_repaid_on_leaving(credit):
    credit.round("TS 9D TH stand TD", bets={1: 100})
    credit.bet(1, 170)
    approved(credit, "void", round=1)
    assert Sitting.objects.values_list("balance", "owed").get() == (0, 7000)
    assert "owes 70.00" in say(Alert.objects.get(kind=Alert.Kind.OWED).message)
    credit.bet(1, 0)
    credit.send("cash_out", box=1)
    assert credit.view()["console"]["notices"] == ["Give 100.00 in chips to seat 1."]
    assert Sitting.objects.get().owed == 0


def test_a_player_who_has_left_is_owed_the_difference(credit):
    credit.round("TS 9D 8H stand TD")
    credit.send("cash_out", box=1)
    credit.send("buy_in", box=1, amount="50")
    approved(credit, "void", round=1)
    assert list(Sitting.objects.order_by("id").values_list("balance", "owed")) == [
        (0, -1000),
        (5000, 0),
    ]


def test_a_box_added_to_a_paid_round_goes_to_whoever_sat_there_then(credit):
    credit.send("buy_in", box=2, amount="100")
    credit.round("TS 9D QH stand 8C")
    credit.send("cash_out", box=2)
    credit.send("buy_in", box=2, amount="50")
    approved(credit, "correct", round=1, edits=BOX_2_WON_TOO)
    at_seat_two = Sitting.objects.filter(seat__box=2).order_by("id")
    assert list(at_seat_two.values_list("balance", "owed")) == [(0, -1000), (5000, 0)]


def test_a_claimed_box_added_to_a_paid_round_goes_to_its_claimant(credit):
    credit.send("claim_box", credit.seat(1), box=2)
    credit.round("TS 9D QH stand 8C")
    approved(credit, "correct", round=1, edits=BOX_2_WON_TOO)
    assert credit.balance(1) == "120.00"


def test_the_rows_verify_after_a_spare_card_begins_the_next_round(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 9D QH stand 8C")
    approved(
        free_bet, "correct", edits=[{"edit": "card", "action": "insert", "index": 4, "card": "7H"}]
    )
    free_bet.send("answer", answer="next_round")
    free_bet.deal("rebet 9C TH stand TD next")
    assert verify(Trail(log="T1")).fault is None


def test_a_replaced_hole_card_stays_out_of_the_stored_log_and_verifies(classic):
    classic.bet(1)
    classic.deal("9S AD 8C 2D")
    approved(classic, "correct", edits=card(3, "JD"))
    classic.deal("next")
    log = " ".join(Event.objects.values_list("text", flat=True))
    assert not [value for value in ("2D", "JD") if f'"{value}"' in log]
    classic.deal("next next shuffle")
    assert Round.objects.get().dealer_cards == "AD JD"
    assert verify(Trail(log="T2")).fault is None
