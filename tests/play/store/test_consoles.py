"""Whom a console acts for."""

import json

import msgspec
import pytest

from tables.access.actors import bearer_actor
from tables.access.pairing import Place, issue_code, pair
from tables.core.actor import SYSTEM, Role
from tables.models import Event, Round, Staff, Table
from tables.play.store.change import changing
from tests.dealt_table import PIN, hire

WIN = "TS 9D QH stand 8C"


def new_console(table):
    _place, secret = pair(issue_code(table.pit, Place(Role.DEALER, table.code)), "127.0.0.1")
    return bearer_actor(f"Bearer {secret}")


def signature(username):
    return {"badge": Staff.objects.get(username=username).badge, "pin": PIN}


def latest(kind):
    return json.loads(Event.objects.filter(kind=kind).latest("number").text)


def test_a_supervisor_who_pairs_a_console_does_not_speak_for_the_dealer(free_bet):
    free_bet.round(WIN)
    console = new_console(free_bet)
    assert "newly paired" in free_bet.refusal("call", console)
    assert latest("refused")["by"] == "T1 dealer console"
    assert "newly paired" in free_bet.refusal("void", console, round=1, reason="Mine")
    free_bet.send("void", free_bet.pit, round=1, reason="Mine")
    request = free_bet.view()["console"]["request"]["request"]
    for proof in ({}, signature("pit"), signature("dealer") | {"pin": "0000"}):
        free_bet.refusal("tap_in", console, **proof)
        assert "newly paired" in free_bet.refusal("approve", console, request=request)
    assert Round.objects.get().status == "finished"


def test_the_dealer_signs_for_a_new_console_in_mid_round_and_deals_on(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 9D")
    free_bet.dealer = new_console(free_bet)
    free_bet.send("tap_in", **signature("dealer"))
    free_bet.deal("QH stand 8C next")
    assert latest("console_signed_for")["by"] == latest("round_finished")["by"] == "Dealer"
    assert free_bet.awaiting == "bets"


def test_pairing_again_takes_a_pin_again_and_one_given_elsewhere_is_no_use(free_bet):
    free_bet.send("tap_in", new_console(free_bet), **signature("dealer"))
    console = new_console(free_bet)
    free_bet.send("tap_in", free_bet.console, badge=hire("relief", Role.DEALER).badge, pin=PIN)
    assert "newly paired" in free_bet.refusal("call", console)


@pytest.mark.parametrize(("version", "status"), [(2, 200), (3, 409)])
def test_only_a_console_that_was_paired_before_0_3_0_goes_on_unsigned(free_bet, version, status):
    console = new_console(free_bet)
    with changing("T1", SYSTEM) as change:
        change.stored = msgspec.structs.replace(change.stored, version=version)
        change.upgrade()
    assert free_bet.attempt("call", console).status == status


def test_a_sign_in_that_was_left_at_the_console_taps_nobody_in(free_bet):
    free_bet.send("tap_in", badge=hire("relief", Role.DEALER).badge, pin=PIN)
    assert "badge number and PIN" in free_bet.refusal("tap_in", free_bet.dealer)
    free_bet.refusal("undo")
    assert Table.objects.get().dealer.name == "Relief"
