import pytest

from tables.models import Alert, FreeBetMarker, Hand, Round, Shoe, Wager
from tables.play.store.snapshot import read_snapshot
from tests.dealt_table import DealtTable


def markers():
    rows = FreeBetMarker.objects.order_by("hand__number", "-reason")
    return list(rows.values_list("hand__number", "reason", "worth", "paid", "is_collected"))


def test_a_free_bet_round_asks_for_each_step_in_turn(free_bet):
    free_bet.bet(1)
    free_bet.bet(3)
    prompts = []
    for step in "next TS 9S AD 7H 9H next stand stand 8C".split():
        free_bet.deal(step)
        prompts.append((free_bet.awaiting, free_bet.view()["prompt"]))
    assert prompts == [
        ("card", "Card to box 1"),
        ("card", "Card to box 3"),
        ("card", "Card to the dealer"),
        ("card", "Card to box 1"),
        ("card", "Card to box 3"),
        ("insurance", "Offer insurance"),
        ("decision", "Box 1 has 17"),
        ("decision", "Box 3 has 18"),
        ("card", "Card to the dealer"),
        ("pay", "Pay and take"),
    ]


def test_a_classic_round_has_side_cards_a_turn_and_then_a_shuffle(classic):
    classic.bet(1, pair_n_match=1)
    awaited = []
    for step in "TS 9D 9H 9C 2C 3C 4C stand next next".split():
        classic.deal(step)
        awaited.append(classic.awaiting)
    assert awaited == [
        *("card", "card", "card", "side_card", "side_card", "side_card"),
        *("decision", "turn", "pay", "shuffle"),
    ]


def test_a_round_is_stored_as_dealt(free_bet):
    free_bet.bet(2, any_pair=5)
    free_bet.deal("8S 7D 8H split TC stand 9C stand TD next")
    row = Round.objects.get()
    assert (row.status, row.dealer_cards, row.staked, row.house_win) == (
        "finished",
        "7D TD",
        1500,
        -6500,
    )
    assert list(Hand.objects.order_by("number").values_list("box", "cards", "total")) == [
        (2, "8S TC", 18),
        (2, "8H 9C", 17),
    ]
    assert set(Wager.objects.values_list("kind", "hand_number", "stake", "outcome", "net")) == {
        ("main", 1, 1000, "win", 1000),
        ("main", 2, 0, "push", 0),
        ("any_pair", 1, 500, "win", 5500),
    }
    assert free_bet.row.tray == 1_000_000 - 6500


def test_a_markers_life_is_in_its_row(free_bet):
    free_bet.bet(2)
    free_bet.deal("8S 6D 8H split")
    assert free_bet.tasks() == ["Place a Free Bet marker on box 2"]
    assert markers() == [(2, "split", 1000, 0, False)]
    free_bet.deal("TC stand 3C double TH TD 9C")
    assert markers() == [(2, "split", 1000, 1000, False), (2, "double", 1000, 1000, False)]
    free_bet.send("next")
    assert markers() == [(2, "split", 1000, 1000, True), (2, "double", 1000, 1000, True)]


def test_a_bust_free_hands_marker_is_collected_at_once(free_bet):
    free_bet.bet(2)
    free_bet.deal("8S 6D 8H split TC stand 6C hit TH")
    assert markers() == [(2, "split", 1000, 0, True)]


def test_early_payments_are_prompted_once_and_left_out_at_the_end(free_bet):
    free_bet.bet(1, 10)
    free_bet.bet(5, 25)
    free_bet.deal("TS AS 7D 9H KH")
    assert free_bet.tasks() == ["Pay box 5 37.50"]
    free_bet.send("stand")
    assert free_bet.tasks() == []
    free_bet.deal("TD")
    assert free_bet.tasks() == ["Pay box 1 10.00"]


def test_an_early_payment_stays_in_view_while_players_insure(free_bet):
    free_bet.bet(1, any_pair=5)
    free_bet.deal("8S AD 8H")
    free_bet.send("insure", box=1)
    assert free_bet.tasks() == ["Pay box 1 55.00"]


def test_a_round_starts_with_no_bets_and_rebet_brings_them_back(free_bet):
    free_bet.round("TS 9S 7D TH 9H stand stand TD", bets={1: 10, 2: 25})
    assert free_bet.view()["console"]["bets"] == []
    free_bet.bet(2, 50)
    free_bet.send("rebet")
    assert [bet["bet"] for bet in free_bet.view()["console"]["bets"]] == ["10.00", "50.00"]


def test_rebet_keeps_a_new_bet_for_the_dealer_and_repeats_no_old_one(free_bet):
    free_bet.bet(1)
    free_bet.send("bet", box=2, bet="10", for_dealer="5")
    free_bet.deal("TS TC 9D QH QD stand stand 8C next")
    free_bet.send("bet", box=1, bet="10", for_dealer="2")
    free_bet.send("rebet")
    bets = read_snapshot("T1").state.bets
    assert (bets[1].for_dealer, bets[2].for_dealer) == (200, 0)


def test_undo_reopens_betting_until_a_card_is_out(free_bet):
    free_bet.bet(1)
    free_bet.deal("next undo")
    assert (free_bet.awaiting, Round.objects.count()) == ("bets", 0)
    free_bet.round("TS 9S 7D TH 9H stand stand TD", bets={2: 10})
    assert Round.objects.get().house_win == -2000


def test_the_cut_card_calls_for_a_shuffle_after_the_round(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS cut_card 7D TH stand TD next")
    assert free_bet.awaiting == "shuffle"


@pytest.mark.django_db
def test_with_no_cut_card_a_shuffle_is_due_at_the_set_depth():
    table = DealtTable(options={"decks": 1, "shuffle_at_percent": 15})
    table.round("TS 7D TH stand TD")
    assert table.awaiting == "bets"
    table.round("KS 7C KH stand KD")
    assert table.awaiting == "shuffle"


@pytest.mark.django_db
def test_a_continuous_shuffler_gives_each_round_a_full_shoe():
    table = DealtTable(options={"decks": 1, "continuous_shuffler": True})
    for _round in range(2):
        table.round("TS 7D TH stand TD")
        assert table.awaiting == "bets"
    assert "continuous shuffler" in table.refusal("shuffle")


def test_the_discards_are_shuffled_in_mid_round_only_when_the_shoe_ran_out(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 7D")
    assert "Finish the round" in free_bet.refusal("shuffle")
    free_bet.send("shuffle", ran_out=True)
    free_bet.deal("TH stand TD next")
    assert (free_bet.awaiting, Shoe.objects.count()) == ("shuffle", 2)
    assert "reshuffled" in Round.objects.get().flags


@pytest.mark.django_db
def test_large_bets_and_payouts_alert_the_pit():
    DealtTable(max_bet=500_000).round("AS 7D KH", bets={1: 2000})
    assert set(Alert.objects.values_list("text", flat=True)) == {
        "Box 1 bet 2,000.00.",
        "Round 1 paid box 1 3,000.00 (Main bet).",
    }
