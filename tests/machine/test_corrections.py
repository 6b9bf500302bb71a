import pytest

from tests.machine.machine_table import MachineTable

BOX_3_WAS_BOX_2 = [{"edit": "bet", "box": 2, "bet": "10"}, {"edit": "bet", "box": 3, "bet": "0"}]


def card(index, to):
    return [{"edit": "card", "action": "change", "index": index, "card": to}]


def approved(table, type_, **fields):
    table.send("call")
    table.send(type_, table.pit, reason="Seen on the felt", **fields)


@pytest.fixture
def credit():
    table = MachineTable(kind="credit")
    table.send("buy_in", box=1, amount="100")
    return table


def test_a_supervisor_alone_only_halts_the_table(free_bet):
    free_bet.bet(1)
    free_bet.deal("8S")
    free_bet.send("void", free_bet.pit, reason="Shoe jammed")
    request = free_bet.view()["console"]["request"]["request"]
    assert (free_bet.awaiting, free_bet.events("round_voided")) == ("supervisor", [])
    assert "someone else" in free_bet.refusal("approve", free_bet.pit, request=request)
    assert "someone else" in free_bet.refusal("void", free_bet.pit, reason="Again")
    free_bet.send("approve", free_bet.other_pit, request=request)
    assert free_bet.record.void == "Shoe jammed"
    assert "already" in free_bet.refusal("approve", free_bet.other_pit, request=request)


def test_a_declined_request_lets_play_go_on(free_bet):
    free_bet.bet(1)
    free_bet.deal("8S")
    free_bet.send("void", reason="I am not sure")
    request = free_bet.view()["console"]["request"]["request"]
    free_bet.send("decline", free_bet.pit, request=request)
    assert free_bet.awaiting == "card"


def test_a_void_needs_a_reason_and_a_round(free_bet):
    assert "No round" in free_bet.refusal("void", free_bet.pit, reason="Nothing")
    free_bet.bet(1)
    free_bet.deal("8S call")
    assert "reason" in free_bet.refusal("void", free_bet.pit, reason=" ")


@pytest.mark.parametrize("dealt", range(1, 12))
def test_a_void_at_any_stage_gives_every_stake_back(dealt):
    table = MachineTable("classic", kind="credit")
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
    assert classic.view()["console"]["request"]["changes"] == [
        "Replace 7♦ with A♦",
        "The dealer peeks again, with 10.00 in play",
    ]


def test_a_correction_cannot_run_ahead_of_the_cards(classic):
    classic.bet(1)
    classic.deal("TS call")
    insured = [{"edit": "insurance", "box": 1, "amount": "5"}]
    assert "before the deal" in classic.refusal("correct", classic.pit, reason="?", edits=insured)
    peeked = [{"edit": "peek", "blackjack": True}]
    assert "no peek" in classic.refusal("correct", classic.pit, reason="?", edits=peeked)
    classic.deal("KD TH 5C next")
    assert classic.awaiting == "decision"


def test_a_paid_round_whose_up_card_becomes_an_ace_is_still_settled(credit):
    credit.round("AS TD KH 5C")
    approved(credit, "correct", round=1, edits=card(1, "AD"))
    assert (credit.balance(1), credit.house_win) == ("115.00", -1500)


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
    assert (free_bet.house_win, free_bet.tasks()) == (-10_000, [])


def test_a_box_that_was_paid_early_can_be_moved(free_bet):
    free_bet.bet(1)
    free_bet.bet(3)
    free_bet.deal("TS AS 9D 8H KH")
    approved(free_bet, "correct", edits=BOX_3_WAS_BOX_2)
    assert free_bet.tasks() == ["Take 15.00 from box 3", "Pay 15.00 to box 2"]


def test_a_missed_blackjack_cancels_the_decisions_taken_since(classic):
    classic.bet(1)
    classic.deal("TS KD 9H next next")
    classic.send("peek", blackjack=False)
    classic.send("stand")
    approved(classic, "correct", edits=[{"edit": "peek", "blackjack": True}])
    classic.deal("AS")
    assert classic.tasks() == ["Take 10.00 from box 1"]
