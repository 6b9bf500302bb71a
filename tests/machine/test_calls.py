"""When a dealer's call stands as the asking, and who must be tapped in."""

import pytest

from devices.readings import Button, CardRead
from tests.machine.machine_table import MachineTable

WIN = "TS 9D QH stand 8C"


def is_voided_at_once(table, **fields):
    table.send("void", table.pit, reason="Seen on the camera", **fields)
    return table.view()["console"]["request"] is None


def relieve(table):
    table.send("tap_in", signer="relief")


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
def test_a_call_counts_for_ten_minutes(free_bet, minutes, counts):
    free_bet.round(WIN)
    free_bet.send("call")
    free_bet.wait(minutes * 60)
    assert is_voided_at_once(free_bet, round=1) == counts


@pytest.mark.parametrize("leave", [relieve, MachineTable.dismiss_dealer])
def test_a_call_goes_with_the_dealer_who_made_it(free_bet, leave):
    free_bet.round(WIN)
    free_bet.send("call")
    leave(free_bet)
    assert not is_voided_at_once(free_bet, round=1)


def test_a_call_that_waited_out_an_outage_asks_for_nothing(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS")
    free_bet.read(Button("call"), late_since=free_bet.now - 60)
    assert free_bet.view()["console"]["call"] == "waiting"
    assert not is_voided_at_once(free_bet)


def test_an_empty_console_cannot_ask_on_a_supervisors_behalf(free_bet):
    free_bet.round(WIN)
    free_bet.deal("tap_out call")
    assert "Tap in" in free_bet.refusal("void", free_bet.console, round=1, reason="Mine")
    assert not is_voided_at_once(free_bet, round=1)


def test_rounds_and_cash_need_a_dealer(free_bet):
    free_bet.send("tap_out")
    free_bet.bet(1, by=free_bet.console)
    assert free_bet.view()["prompt"] == "Tap in with your badge"
    assert "Tap in" in free_bet.refusal("next", free_bet.console)
    assert "Tap in" in free_bet.refusal("buy_in", free_bet.console, box=1, amount="100")
    free_bet.read(CardRead("TS"))
    assert not free_bet.events("round_started")
    relieve(free_bet)
    free_bet.send("next")
    assert free_bet.hands() == ["TS"]


def test_play_is_not_said_to_go_on_while_it_cannot(classic):
    classic.bet(1, pair_n_match=1)
    classic.deal("TS 9D 9H 9C 2C 2C")
    assert "Play cannot go on" in classic.refusal("resume", classic.pit, reason="Looks fine")
