import json

import pytest

from tables.core.actor import SYSTEM, Role
from tables.core.refusal import Refusal
from tables.models import Event, Round, RuleSet, Sitting
from tables.play.store.change import changing
from tables.play.store.setup import close_table, configure
from tests.dealt_table import PIN, DealtTable, hire


def change_settings(table, **settings):
    with changing(table.code, SYSTEM) as change:
        configure(change, **settings)


def close(table):
    with changing(table.code, SYSTEM) as change:
        close_table(change)


def test_limits_change_only_between_rounds_and_are_logged(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS")
    change_settings(free_bet, min_bet=2500)
    assert free_bet.row.min_bet == 500
    free_bet.deal("7D TH stand TD next")
    assert "25.00 to 500.00" in free_bet.refusal("rebet")
    logged = json.loads(Event.objects.get(kind="table_configured").text)["data"]
    assert (logged["before"], logged["after"]) == ({"min_bet": 500}, {"min_bet": 2500})


def test_an_old_round_keeps_the_rules_that_it_was_dealt_under(free_bet):
    free_bet.round("AS 7D KH")
    six_to_five = RuleSet.objects.create(
        name="6:5", game="free_bet", options={"blackjack_pays": "6:5"}
    )
    change_settings(free_bet, rule_set_id=six_to_five.id)
    free_bet.round("AS 7D KH")
    free_bet.send("call")
    edits = [{"edit": "bet", "box": 1, "bet": "20"}]
    free_bet.send("correct", free_bet.pit, round=2, edits=edits, reason="Miskeyed")
    free_bet.send("correct", round=1, edits=edits, reason="Miskeyed")
    free_bet.send("approve", free_bet.pit, request=free_bet.view()["console"]["request"]["request"])
    assert list(Round.objects.order_by("number").values_list("house_win", flat=True)) == [
        -3000,
        -2400,
    ]


@pytest.mark.django_db
def test_a_table_cannot_close_with_a_round_or_a_balance_open():
    table = DealtTable(kind="credit")
    table.send("buy_in", box=1, amount="50")
    table.bet(1)
    table.deal("TS")
    with pytest.raises(Refusal, match="round is open"):
        close(table)
    table.deal("7D TH stand TD next")
    with pytest.raises(Refusal, match="has a balance"):
        close(table)
    table.send("cash_out", box=1)
    close(table)
    assert (table.awaiting, table.refusal("shuffle")) == ("supervisor", "The table is closed.")


def test_a_change_of_dealer_burns_a_card(free_bet):
    free_bet.round("TS 7D TH stand TD")
    relief = hire("relief", Role.DEALER)
    free_bet.send("tap_in", badge=relief.badge, pin=PIN)
    assert (free_bet.awaiting, free_bet.view()["dealer_name"]) == ("burn", "Relief")
    free_bet.round("9S 7C 9H stand TC")
    assert Round.objects.get(number=2).dealer == relief


def test_a_dealers_call_ends_with_the_close(free_bet):
    free_bet.round("TS 9D QH stand 8C")
    free_bet.send("call")
    close(free_bet)
    free_bet.send("void", free_bet.pit, round=1, reason="Days later")
    assert Round.objects.get().status == "finished"


@pytest.mark.django_db
def test_a_players_choice_of_side_bets_goes_with_the_game():
    table = DealtTable(kind="credit")
    table.send("buy_in", box=1, amount="100")
    table.send("choose_side_bets", table.seat(1), side_bets=["any_pair"])
    change_settings(table, rule_set_id=RuleSet.objects.create(name="New", game="classic").id)
    assert Sitting.objects.get().side_bets == []


def test_a_correction_is_held_to_the_limits_of_its_round(free_bet):
    free_bet.round("TS 9D QH stand 8C")
    change_settings(free_bet, min_bet=2500)
    change_settings(free_bet, min_bet=5000)
    free_bet.send("call")
    edits = [{"edit": "bet", "box": 1, "bet": "15"}]
    free_bet.send("correct", free_bet.pit, round=1, edits=edits, reason="Miskeyed")
    assert set(Round.objects.get().flags.split()) == {"keyed_card", "corrected"}
    assert free_bet.row.min_bet == 5000


def test_a_round_is_put_right_only_at_the_kind_of_table_that_dealt_it(free_bet):
    free_bet.round("TS 9D QH stand 8C")
    close(free_bet)
    change_settings(free_bet, kind="credit")
    assert "kind has changed" in free_bet.refusal("void", free_bet.pit, round=1, reason="Late")
    change_settings(free_bet, kind="chip")
    free_bet.send("void", free_bet.pit, round=1, reason="Late")
