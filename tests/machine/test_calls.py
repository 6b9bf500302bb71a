"""When a dealer's call stands as the asking, and who must be tapped in."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone

from devices.readings import Button, CardRead
from tables.core.actor import Role
from tables.models import Alert, Event, Round, Staff
from tests.audit.history import story_of
from tests.dealt_table import PIN, DealtTable, acting, hire

WIN = "TS 9D QH stand 8C"


def is_voided_at_once(table, **fields):
    table.send("void", table.pit, reason="Seen on the camera", **fields)
    return table.view()["console"]["request"] is None


def relieve(table):
    table.send("tap_in", badge=hire("relief", Role.DEALER).badge, pin=PIN)


def dismiss_the_dealer():
    Staff.objects.filter(username="dealer").update(is_active=False)


def test_a_call_for_a_fill_approves_nothing_in_the_round_after_it(free_bet):
    free_bet.send("call")
    free_bet.send("answer_call", free_bet.pit)
    free_bet.bet(1)
    free_bet.deal("TS")
    assert not is_voided_at_once(free_bet)


def test_nor_once_that_round_is_paid(free_bet):
    free_bet.send("call")
    free_bet.round(WIN)
    assert not is_voided_at_once(free_bet, round=1)


def test_a_call_counts_once(free_bet):
    free_bet.round(WIN)
    free_bet.bet(1)
    free_bet.deal("TC call")
    assert is_voided_at_once(free_bet, round=1)
    assert not is_voided_at_once(free_bet)


@pytest.mark.parametrize(("minutes", "counts"), [(9, True), (11, False)])
def test_a_call_counts_for_ten_minutes(free_bet, monkeypatch, minutes, counts):
    free_bet.round(WIN)
    free_bet.send("call")
    later = timezone.now() + timedelta(minutes=minutes)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert is_voided_at_once(free_bet, round=1) == counts


@pytest.mark.parametrize("leave", [relieve, lambda _table: dismiss_the_dealer()])
def test_a_call_goes_with_the_dealer_who_made_it(free_bet, leave):
    free_bet.round(WIN)
    free_bet.send("call")
    leave(free_bet)
    assert not is_voided_at_once(free_bet, round=1)


def test_a_call_that_waited_out_an_outage_asks_for_nothing(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS")
    free_bet.read(Button("call"), late_since=time.time() - 60)
    assert free_bet.view()["console"]["call"] == "waiting"
    assert not is_voided_at_once(free_bet)


def test_approving_a_request_leaves_an_unanswered_call_standing(free_bet):
    free_bet.round(WIN)
    free_bet.send("void", round=1, reason="Misdeal")
    free_bet.send("call")
    free_bet.send("approve", free_bet.pit, request=free_bet.view()["console"]["request"]["request"])
    assert free_bet.view()["console"]["call"] == "waiting"
    assert Alert.objects.get(closed_at=None).kind == Alert.Kind.CALL


def test_a_leavers_waiting_void_lapses(free_bet):
    free_bet.round(WIN)
    free_bet.send("void", round=1, reason="Misdeal")
    request = free_bet.view()["console"]["request"]["request"]
    dismiss_the_dealer()
    assert free_bet.attempt("approve", free_bet.pit, request=request).status == 409
    assert Round.objects.get().status == "finished"
    assert not Alert.objects.filter(closed_at=None).exists()


def test_an_empty_console_cannot_ask_on_a_supervisors_behalf(free_bet):
    free_bet.round(WIN)
    free_bet.deal("tap_out call")
    assert "Tap in" in free_bet.refusal("void", free_bet.console, round=1, reason="Mine")
    assert not is_voided_at_once(free_bet, round=1)


def test_a_void_names_its_approver_whoevers_screen_carried_it(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS")
    free_bet.send("void", reason="Shoe jammed")
    request = free_bet.view()["console"]["request"]["request"]
    free_bet.send("approve", request=request, badge=free_bet.pit.staff_id, pin=PIN)
    assert story_of(free_bet).steps[-1].by == "Pit"
    assert Event.objects.get(kind="round_voided").content["by"] == "Pit"


def test_rounds_and_cash_need_a_dealer(free_bet):
    free_bet.send("tap_out")
    free_bet.bet(1, by=free_bet.console)
    assert free_bet.view()["prompt"] == "Tap in with your badge"
    assert "Tap in" in free_bet.refusal("next", free_bet.console)
    assert "Tap in" in free_bet.refusal("buy_in", free_bet.console, box=1, amount="100")
    free_bet.read(CardRead("TS"))
    assert not Round.objects.exists()
    relieve(free_bet)
    free_bet.send("next")
    assert free_bet.hands() == ["TS"]


@pytest.mark.django_db
def test_a_deactivated_dealer_finishes_the_round_and_then_a_badge_is_needed():
    table = DealtTable(kind="credit")
    table.dealer = table.console
    table.send("buy_in", box=1, amount="100")
    table.bet(1)
    table.deal("TS 9D")
    dismiss_the_dealer()
    table.deal("QH stand 8C next")
    assert (table.balance(1), table.row.dealer) == ("110.00", None)
    assert "Tap in" in table.refusal("cash_out", box=1)
    relieve(table)
    table.send("cash_out", box=1)


def test_a_relief_at_a_console_signed_in_by_password_works_in_their_own_name(free_bet):
    assert free_bet.dealer == acting(hire("dealer", Role.DEALER))
    relieve(free_bet)
    free_bet.send("buy_in", box=1, amount="100")
    free_bet.round(WIN)
    since = Event.objects.filter(kind="dealer_changed").latest("number").number
    assert {event.content["by"] for event in Event.objects.filter(number__gte=since)} == {"Relief"}
    signed_in, _role = Event.objects.get(kind="round_finished").content["input"]["sender"]
    assert signed_in["name"] == "Dealer"


def test_play_is_not_said_to_go_on_while_it_cannot(classic):
    classic.bet(1, pair_n_match=1)
    classic.deal("TS 9D 9H 9C 2C 2C")
    assert "Play cannot go on" in classic.refusal("resume", classic.pit, reason="Looks fine")
