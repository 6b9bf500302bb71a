"""The rows that follow from play."""

import pytest

from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import verify
from tables.models import (
    FreeBetMarker,
    Hand,
    LedgerEntry,
    Round,
    Shoe,
    Wager,
)
from tests.dealt_table import DealtTable

pytestmark = pytest.mark.django_db


def markers():
    rows = FreeBetMarker.objects.order_by("hand__number", "-reason")
    return list(rows.values_list("hand__number", "reason", "worth", "paid", "is_collected"))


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


def credit_table(game="free_bet", **settings):
    table = DealtTable(game, kind="credit", **settings)
    table.send("buy_in", box=4, amount="100")
    return table, table.seat(4)


def test_the_tray_follows_chips_in_and_out():
    table, me = credit_table()
    table.send("buy_in", box=4, amount="50", paid_with="chips")
    table.send("tip", me, box=4, amount="5")
    table.send("send_to_cage", table.pit, box=4)
    assert table.row.tray == 1_000_000 + 5000 - 500 - 14_500
    assert list(LedgerEntry.objects.order_by("id").values_list("source", "destination")) == [
        ("cash", "balance"),
        ("chips", "balance"),
        ("balance", "tips"),
        ("balance", "cage"),
    ]


def test_a_shoes_row_lists_what_was_burned(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 7D TH stand TD 4C next next shuffle")
    assert list(Shoe.objects.order_by("number").values_list("burned", flat=True)) == ["?? 4C", ""]


def test_undo_takes_away_a_markers_row_and_an_undealt_rounds(free_bet):
    free_bet.bet(1)
    free_bet.deal("next undo")
    assert not Round.objects.exists()
    free_bet.deal("5S 7D 6H double")
    assert list(FreeBetMarker.objects.values_list("hand__box", flat=True)) == [1]
    free_bet.deal("undo")
    assert not FreeBetMarker.objects.exists()
    free_bet.deal("stand TD next")
    assert "undo" in Round.objects.get().flags.split()


def test_a_dead_boxs_wager_is_stored_as_dead(free_bet):
    free_bet.bet(1)
    free_bet.bet(2)
    free_bet.deal("TS 5S 7D TH")
    free_bet.send("correct", edits=[{"edit": "skipped", "box": 2, "skipped": "second"}])
    free_bet.deal("stand TD next")
    nets = Round.objects.get().wagers.order_by("box").values_list("outcome", "net")
    assert list(nets) == [("win", 1000), ("dead", 0)]


def test_the_rows_of_hands_that_stood_by_themselves_verify():
    table = DealtTable(stands_by_itself=True)
    table.round("TS 5S 7D 7H 4H KC TD", bets={1: 10, 2: 10})
    assert verify(Trail(log="T1")).fault is None
