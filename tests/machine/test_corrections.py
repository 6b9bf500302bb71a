import pytest

from tables.blackjack.rules.record import read_record
from tables.blackjack.rules.roundfile import line_of, settle
from tables.cage.periods import expected_tray
from tables.models import Alert, Event, FreeBetMarker, Round, Sitting
from tables.play.store.snapshot import read_snapshot
from tests.dealt_table import PIN, DealtTable

BOX_3_WAS_BOX_2 = [{"edit": "bet", "box": 2, "bet": "10"}, {"edit": "bet", "box": 3, "bet": "0"}]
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
    logged = Event.objects.get(kind="round_voided").content["data"]
    assert (logged["asked_by"]["name"], logged["approved_by"]["name"]) == ("Dealer", "Pit")
    assert not Alert.objects.filter(closed_at=None).exists()


def test_a_supervisor_alone_only_halts_the_table(free_bet):
    free_bet.bet(1)
    free_bet.deal("8S")
    free_bet.send("void", free_bet.pit, reason="Shoe jammed")
    request = free_bet.view()["console"]["request"]["request"]
    assert (free_bet.awaiting, Round.objects.get().status) == ("supervisor", "playing")
    assert "someone else" in free_bet.refusal("approve", free_bet.pit, request=request)
    assert "someone else" in free_bet.refusal("void", free_bet.pit, reason="Again")
    free_bet.send("approve", free_bet.other_pit, request=request)
    assert Round.objects.get().status == "void"
    assert "already" in free_bet.refusal("approve", free_bet.other_pit, request=request)


def test_the_dealer_may_call_after_the_supervisor_has_spoken(free_bet):
    free_bet.bet(1)
    free_bet.deal("8S")
    free_bet.send("void", free_bet.pit, reason="Shoe jammed")
    free_bet.send("call")
    assert Round.objects.get().status == "void"


def test_a_declined_request_lets_play_go_on(free_bet):
    free_bet.bet(1)
    free_bet.deal("8S")
    free_bet.send("void", reason="I am not sure")
    request = free_bet.view()["console"]["request"]["request"]
    free_bet.send("decline", free_bet.pit, request=request)
    assert free_bet.awaiting == "card"


def test_a_supervisor_approves_by_pin_and_guessing_locks_the_badge(free_bet):
    free_bet.bet(1)
    free_bet.deal("8S 7D")
    free_bet.send("correct", edits=card(0, "9S"), reason="Misread")
    request = free_bet.view()["console"]["request"]["request"]
    dealers_own = {"request": request, "badge": free_bet.dealer.staff_id, "pin": PIN}
    assert "may not" in free_bet.refusal("approve", **dealers_own)
    guessed = {"request": request, "badge": free_bet.other_pit.staff_id}
    for _guess in range(5):
        assert "do not match" in free_bet.refusal("approve", **guessed, pin="0000")
    assert "Too many" in free_bet.refusal("approve", **guessed, pin=PIN)
    free_bet.send("approve", request=request, badge=free_bet.pit.staff_id, pin=PIN)
    assert free_bet.hands() == ["9S"]
    assert not Event.objects.filter(text__contains=f'"{PIN}"').exists()


def test_a_void_needs_a_reason_and_a_round(free_bet):
    assert "No round" in free_bet.refusal("void", free_bet.pit, reason="Nothing")
    free_bet.bet(1)
    free_bet.deal("8S call")
    assert "reason" in free_bet.refusal("void", free_bet.pit, reason=" ")


@pytest.mark.parametrize("dealt", range(1, 12))
def test_a_void_at_any_stage_gives_every_stake_back(db, dealt):
    table = DealtTable("classic", kind="credit")
    table.send("buy_in", box=1, amount="100")
    table.bet(1, by=table.seat(1), sweetheart_16=1, pair_n_match=2)
    table.deal(" ".join("8S AD 8H 9C 2C 3C 4D next double 2S next".split()[:dealt]))
    approved(table, "void")
    assert (table.balance(1), table.awaiting) == ("100.00", "shuffle")


def test_a_void_shows_the_hole_card(classic):
    classic.bet(1)
    classic.deal("TS 7D TH QC")
    approved(classic, "void")
    assert classic.view()["felt"]["dealer"]["cards"] == ["7D", "QC"]


@pytest.mark.parametrize("hole", ["QC", "5C"])
def test_asking_for_a_correction_tells_nothing_of_the_hole_card(classic, hole):
    classic.bet(1)
    classic.deal(f"TS 7D 2H {hole} hit 3C")
    classic.send("correct", edits=card(1, "AD"), reason="Misread")
    assert classic.view()["console"]["request"]["changes"] == ["Card 2: 7D → AD"]


def test_a_correction_cannot_run_ahead_of_the_cards(classic):
    classic.bet(1)
    classic.deal("TS call")
    insured = [{"edit": "insurance", "box": 1, "amount": "5"}]
    assert "before the deal" in classic.refusal("correct", classic.pit, reason="?", edits=insured)
    peeked = [{"edit": "peek", "blackjack": True}]
    assert "no peek" in classic.refusal("correct", classic.pit, reason="?", edits=peeked)
    classic.deal("KD TH 5C next")
    assert classic.awaiting == "decision"


def test_a_paid_round_is_worked_out_again_and_the_difference_shown(free_bet):
    free_bet.round("TS 9D 8H stand TD")
    free_bet.send("correct", round=1, edits=card(2, "QH"), reason="Misread")
    request = free_bet.view()["console"]["request"]
    assert request["changes"] == ["Card 3: 8H → QH", "Box 1 is due 20.00 more"]
    assert free_bet.awaiting == "bets"
    free_bet.send("approve", free_bet.pit, request=request["request"])
    row = Round.objects.get()
    assert (row.house_win, row.hands.get().cards, free_bet.row.tray) == (-1000, "TS QH", 999_000)
    assert free_bet.tasks() == ["Pay box 1 20.00"]
    original = Event.objects.get(kind="round_finished").content["data"]
    assert original["record"]["script"]["cards"][2] == "8H"
    record = read_record(row.record)
    assert settle(line_of("r", record.rules, record.script)).boxes[0].net == 10


@pytest.mark.parametrize(
    ("ending", "tasks"),
    [("paid", ["Take 10.00 from box 1", "Pay box 1 20.00"]), ("void", ["Pay box 1 20.00"])],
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


def test_a_paid_round_whose_up_card_becomes_an_ace_is_still_settled(credit):
    credit.round("AS TD KH 5C")
    approved(credit, "correct", round=1, edits=card(1, "AD"))
    assert (credit.balance(1), Round.objects.get().house_win) == ("115.00", -1500)


def test_a_paid_round_can_lose_a_marker(free_bet):
    free_bet.round("5S 7D 6H double TC TD")
    edits = [{"edit": "decision", "action": "change", "index": 0, "decision": "hit"}]
    approved(free_bet, "correct", round=1, edits=edits)
    assert (Round.objects.get().house_win, FreeBetMarker.objects.count()) == (-1000, 0)


def test_a_correction_that_leaves_the_dealer_short_of_a_card_is_refused(free_bet):
    free_bet.round("TS 9D 8H stand TD")
    reason = free_bet.refusal("correct", free_bet.pit, round=1, edits=card(3, "2D"), reason="?")
    assert "cards run out" in reason


def test_a_paid_round_can_be_voided_in_the_middle_of_the_next(credit):
    credit.round("TS 9D TH stand TD")
    credit.bet(1, 25)
    credit.deal("9S")
    approved(credit, "void", round=1)
    assert (credit.balance(1), credit.view()["prompt"]) == ("75.00", "Card to the dealer")
    assert "already void" in credit.refusal("void", credit.pit, round=1, reason="Twice")


def test_what_a_balance_cannot_cover_is_owed_and_repaid_on_leaving(credit):
    credit.round("TS 9D TH stand TD", bets={1: 100})
    credit.bet(1, 170)
    approved(credit, "void", round=1)
    assert Sitting.objects.values_list("balance", "owed").get() == (0, 7000)
    assert "owes 70.00" in Alert.objects.get(kind=Alert.Kind.OWED).text
    credit.bet(1, 0)
    credit.send("cash_out", box=1)
    assert credit.view()["console"]["notices"] == ["Give seat 1 100.00 in chips."]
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


def test_a_corrected_bet_for_the_dealer_is_spelt_out_and_is_for_chip_tables(credit, classic):
    edits = [{"edit": "bet", "box": 1, "bet": "10", "for_dealer": "5"}]
    credit.round("TS 9D QH stand 8C")
    assert "tip the dealer" in credit.refusal("correct", round=1, edits=edits, reason="Missed")
    classic.round("TS 9D QH 8C stand")
    classic.send("correct", round=1, edits=edits, reason="Missed")
    changes = classic.view()["console"]["request"]["changes"]
    assert changes[0] == "Box 1: 10.00 → 10.00 + 5.00 for the dealer"


def test_moving_a_paid_box_keeps_anothers_insurance(free_bet):
    free_bet.bet(1, 100)
    free_bet.bet(3)
    free_bet.deal("AS AC AD KH KC")
    free_bet.send("insure", box=1)
    free_bet.deal("next QD next")
    approved(free_bet, "correct", round=1, edits=BOX_3_WAS_BOX_2)
    assert (Round.objects.get().house_win, free_bet.tasks()) == (-10_000, [])


def test_a_box_that_was_paid_early_can_be_moved(free_bet):
    free_bet.bet(1)
    free_bet.bet(3)
    free_bet.deal("TS AS 9D 8H KH")
    approved(free_bet, "correct", edits=BOX_3_WAS_BOX_2)
    assert free_bet.tasks() == ["Take 15.00 from box 3", "Pay box 2 15.00"]


def test_a_missed_blackjack_cancels_the_decisions_taken_since(classic):
    classic.bet(1)
    classic.deal("TS KD 9H next next")
    classic.send("peek", blackjack=False)
    classic.send("stand")
    approved(classic, "correct", edits=[{"edit": "peek", "blackjack": True}])
    classic.deal("AS")
    assert classic.tasks() == ["Take 10.00 from box 1"]


def test_a_claimed_box_added_to_a_paid_round_goes_to_its_claimant(credit):
    credit.send("claim_box", credit.seat(1), box=2)
    credit.round("TS 9D QH stand 8C")
    approved(credit, "correct", round=1, edits=BOX_2_WON_TOO)
    assert credit.balance(1) == "120.00"
