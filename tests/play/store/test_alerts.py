"""The alerts that play raises and closes."""

import pytest

from tables.models import Alert, Player
from tables.wording.sentences import say
from tests.dealt_table import DealtTable
from tests.machine.edits import approved, bet, card

pytestmark = pytest.mark.django_db


def alerts(kind):
    return list(
        map(say, Alert.objects.filter(kind=kind).order_by("id").values_list("message", flat=True))
    )


def test_a_standing_large_bet_alert_hides_only_bets_that_are_no_larger():
    table = DealtTable(max_bet=500_000)
    for amount in (1500, 1000, 1500, 2000):
        table.round("TS 9D 7H stand TC", bets={1: amount})
    assert alerts(Alert.Kind.LARGE_BET) == ["Box 1 bet 1,500.00.", "Box 1 bet 2,000.00."]


def test_a_corrections_bet_and_payout_raise_their_alerts(free_bet):
    free_bet.round("AS 7D KH")
    approved(free_bet, bet(1, 2000), round=1)
    assert alerts(Alert.Kind.LARGE_BET) == ["Box 1 bet 2,000.00."]
    assert alerts(Alert.Kind.LARGE_PAYOUT) == ["Round 1 paid 3,000.00 to box 1 (Main bet)."]


def test_so_does_a_void_that_gives_a_large_loss_back():
    table = DealtTable(max_bet=500_000)
    table.round("TS 9D 7H stand TC", bets={1: 3000})
    table.send("void", table.pit, round=1, reason="Misdeal")
    table.send("approve", request=table.view()["console"]["request"]["request"])
    assert alerts(Alert.Kind.LARGE_PAYOUT) == ["Round 1 paid 3,000.00 to box 1 (Correction)."]


def test_the_pit_showing_the_hole_card_raises_an_alert(classic):
    classic.bet(1)
    classic.deal("TS 7D 9H QC")
    approved(classic, card("remove", 2))
    assert classic.hands() == ["TS QC"]
    alert = Alert.objects.get(kind=Alert.Kind.HOLE_CARD)
    assert say(alert.message) == "Putting round 1 right showed its face-down card."


def test_large_bets_and_payouts_alert_the_pit():
    DealtTable(max_bet=500_000).round("AS 7D KH", bets={1: 2000})
    assert set(map(say, Alert.objects.values_list("message", flat=True))) == {
        "Box 1 bet 2,000.00.",
        "Round 1 paid 3,000.00 to box 1 (Main bet).",
    }


WIN = "TS 9D QH stand 8C"


def test_approving_a_request_leaves_an_unanswered_call_standing(free_bet):
    free_bet.round(WIN)
    free_bet.send("void", round=1, reason="Misdeal")
    free_bet.send("call")
    free_bet.send("approve", free_bet.pit, request=free_bet.view()["console"]["request"]["request"])
    assert free_bet.view()["console"]["call"] == "waiting"
    assert Alert.objects.get(closed_at=None).kind == Alert.Kind.CALL


def test_cash_is_added_up_for_one_person_across_tables():
    Player.objects.create(name="Ada Quill", card_number="A77")
    DealtTable().send("buy_in", box=1, amount="3,000", player="ada  quill")
    assert not Alert.objects.exists()
    DealtTable(code="T2").send("buy_in", box=1, amount="7000.50", player="a77")
    expected = (
        "Ada Quill: cash in of 10,000.50 today. This must be reported. Enter it in the cash log."
    )
    assert say(Alert.objects.get(kind="cash").message) == expected


def test_cash_brought_in_before_a_player_was_named_counts_as_theirs():
    DealtTable().send("buy_in", box=1, amount="2,500", player="Ada Quill")
    other = DealtTable(code="T2")
    other.send("buy_in", box=1, amount="8,000")
    other.send("seat_player", other.pit, box=1, player="Ada Quill")
    expected = (
        "Ada Quill: cash in of 10,500.00 today. This must be reported. Enter it in the cash log."
    )
    assert say(Alert.objects.latest("id").message) == expected


def test_a_hole_card_that_belies_the_peek_alerts_the_pit(classic):
    classic.bet(1)
    classic.deal("TS KD TH next next")
    classic.send("peek", blackjack=False)
    classic.deal("stand AS")
    assert "not what the peek said" in say(Alert.objects.get().message)


def test_the_alert_for_a_seventh_copy_names_the_shoes_rounds(free_bet):
    free_bet.round("TS TS TS stand TS")
    free_bet.bet(1)
    free_bet.deal("TS TS TS")
    alert = Alert.objects.get(kind=Alert.Kind.IMPOSSIBLE_CARD)
    assert say(alert.message).endswith("Shoe 1 dealt rounds 1 to 2.")
