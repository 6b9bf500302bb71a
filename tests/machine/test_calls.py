"""When a dealer's call stands as the asking, and who must be tapped in."""

import pytest

from devices.readings import Button, CardRead
from tables.machine.facts import Person
from tables.machine.inputs import Halt
from tests.machine.edits import bet, card
from tests.machine.machine_table import MachineTable
from tests.simulation.pure_table import PEOPLE

WIN = "TS 9D QH stand 8C"
LOSS = "TS 9D 7H stand TC"


def waiting(table):
    request = table.view()["console"]["request"]
    return request and request["request"]


def is_voided_at_once(table, **fields):
    table.send("void", table.pit, reason="Seen on the camera", **fields)
    return not waiting(table)


def is_corrected_at_once(table, *edits, **fields):
    table.send("correct", table.pit, edits=edits, reason="Seen on the camera", **fields)
    return not waiting(table)


def high_limit_table(**options):
    return MachineTable(max_bet=1_000_000, options=options)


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


@pytest.mark.parametrize(("minutes", "counts"), [(9, True), (11, False), (-11, False)])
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


@pytest.mark.parametrize("call", [lambda it: it.send("call"), lambda it: it.read(Button("call"))])
def test_a_call_that_asks_why_the_table_has_stopped_approves_nothing(free_bet, call):
    free_bet.bet(1)
    free_bet.deal("AS 9D KH")
    assert not is_corrected_at_once(free_bet, bet(1, 20))
    call(free_bet)
    assert (free_bet.awaiting, free_bet.view()["console"]["call"]) == ("supervisor", "waiting")
    free_bet.send("decline", free_bet.pit, request=waiting(free_bet))
    assert not is_corrected_at_once(free_bet, bet(1, 20))


def test_nor_does_one_that_asks_why_the_pit_has_halted_it(free_bet):
    free_bet.round(WIN)
    free_bet._feed("pit", Halt("One moment"))
    free_bet.send("call")
    assert not is_voided_at_once(free_bet, round=1)


def test_a_call_for_the_dealers_own_request_is_not_left_over_for_another(free_bet):
    free_bet.round(WIN)
    free_bet.send("call")
    free_bet.send("correct", round=1, edits=[bet(1, 15)], reason="Miskeyed")
    free_bet.send("approve", free_bet.pit, request=waiting(free_bet))
    assert not is_voided_at_once(free_bet, round=1)


@pytest.mark.parametrize(
    ("edit", "is_enough"),
    [
        (bet(1, 500), True),
        (bet(1, 501), False),
        (bet(1, 4), False),
        (bet(1, 10, any_pair=26), False),
        (card("change", 3, "9C"), True),
        (card("remove", 0), False),
    ],
)
def test_a_call_neither_shows_the_hole_card_nor_breaks_the_limits(edit, is_enough):
    table = MachineTable(options={"hole_card": True})
    table.bet(1)
    table.deal("TS 9D 6H 8C call")
    assert is_corrected_at_once(table, edit) == is_enough


@pytest.mark.parametrize(("stake", "is_enough"), [(2_510, True), (2_511, False)])
def test_a_call_gives_no_more_than_a_large_payout(stake, is_enough):
    table = high_limit_table()
    table.round(WIN)
    table.send("call")
    assert is_corrected_at_once(table, bet(1, stake), round=1) == is_enough


@pytest.mark.parametrize(
    ("steps", "bets", "is_enough"),
    [
        (LOSS, {1: 2_500}, True),
        (LOSS, {1: 2_501}, False),
        (WIN, {1: 9_000}, True),
        ("TS TH 9D 7H 7S stand stand TC", {1: 1_300, 2: 1_300}, False),
        ("TS TH 9D 7H QS stand stand TC", {1: 3_000, 2: 3_000}, False),
    ],
)
def test_a_void_gives_the_players_what_they_had_lost(steps, bets, is_enough):
    table = high_limit_table()
    table.round(steps, bets)
    table.send("call")
    assert is_voided_at_once(table, round=1) == is_enough


@pytest.mark.parametrize(
    ("change", "is_enough"),
    [
        (is_voided_at_once, False),
        (lambda table: is_corrected_at_once(table, bet(1, 5)), False),
        (lambda table: is_corrected_at_once(table, card("change", 3, "QH")), False),
        (lambda table: is_corrected_at_once(table, card("change", 5, "7C")), False),
        (lambda table: is_corrected_at_once(table, card("change", 4, "3H")), True),
    ],
    ids=["void", "stake", "its card", "hole card", "a neighbour's card"],
)
def test_a_large_bet_that_is_still_undecided_counts_if_the_change_bears_on_it(change, is_enough):
    table = high_limit_table(hole_card=True)
    table.bet(1, 3_000)
    table.bet(2, 10)
    table.deal("TS TH 9D 6H 2H TC call")
    assert change(table) == is_enough


def test_smaller_changes_to_one_round_are_added_up():
    table = high_limit_table()
    table.round(WIN)
    for stake, is_enough in ((1_000, True), (2_000, True), (3_000, False)):
        table.send("call")
        assert is_corrected_at_once(table, bet(1, stake), round=1) == is_enough
    table.send("approve", request=waiting(table))
    table.round(WIN)
    table.send("call")
    assert is_corrected_at_once(table, bet(1, 2_000), round=2)


@pytest.mark.parametrize(("stake", "is_enough"), [(500, True), (50_000, False)])
def test_a_fault_asks_for_no_more_than_a_call_does(classic, stake, is_enough):
    classic.bet(1, pair_n_match=1)
    classic.deal("TS 9D 9H 9C 2C 2C")
    assert is_corrected_at_once(classic, bet(1, stake, pair_n_match="1")) == is_enough


def test_a_fault_that_the_pit_has_made_asks_for_nothing():
    table = MachineTable(options={"hole_card": True})
    table.bet(1)
    table.deal("9S AD 8C 2D call")
    assert is_corrected_at_once(table, {"edit": "peek", "blackjack": True})
    table.deal("next next")
    assert table.awaiting == "supervisor"
    assert not is_voided_at_once(table)


def test_the_dealer_says_yes_to_that_very_change(free_bet):
    free_bet.round(WIN)
    assert not is_corrected_at_once(free_bet, bet(1, 600), round=1)
    seen = waiting(free_bet)
    free_bet.send("decline", free_bet.pit, request=seen)
    assert not is_corrected_at_once(free_bet, bet(1, 50_000), round=1)
    assert "already been dealt with" in free_bet.refusal("approve", request=seen)
    free_bet.send("approve", free_bet.console, request=waiting(free_bet))
    event = free_bet.event("round_corrected")
    assert (event.asked_by.name, event.approved_by.name) == ("Pit", "First")
    assert free_bet.house_win == -5_000_000


def test_a_yes_is_no_use_from_an_empty_console_or_for_the_dealers_own_request(free_bet):
    free_bet.round(WIN)
    free_bet.send("void", round=1, reason="Misdeal")
    assert "supervisor's badge" in free_bet.refusal("approve", request=waiting(free_bet))
    relieve(free_bet)
    assert "supervisor's badge" in free_bet.refusal("approve", request=waiting(free_bet))
    free_bet.send("decline", free_bet.pit, request=waiting(free_bet))
    free_bet.send("tap_out")
    assert not is_voided_at_once(free_bet, round=1)
    assert "Tap in" in free_bet.refusal("approve", request=waiting(free_bet))


def test_a_supervisors_second_account_cannot_speak_for_the_dealer(free_bet, monkeypatch):
    monkeypatch.setitem(PEOPLE, "own", (Person("staff:9", "Pit"), "dealer"))
    free_bet.round(WIN)
    free_bet.send("call", "own")
    assert not is_voided_at_once(free_bet, round=1)
    assert "two people" in free_bet.refusal("approve", "own", request=waiting(free_bet))
    free_bet.send("decline", free_bet.pit, request=waiting(free_bet))
    free_bet.send("void", "own", round=1, reason="Misdeal")
    assert "two people" in free_bet.refusal("approve", free_bet.pit, request=waiting(free_bet))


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


@pytest.mark.parametrize(
    ("purpose", "is_asking"),
    [("dispute", True), ("correction", True), ("buy_in", False), ("fill", False), ("break", False)],
)
@pytest.mark.parametrize("follows_a_bare_call", [False, True])
def test_only_a_call_about_the_round_stands_as_the_asking(
    free_bet, purpose, is_asking, follows_a_bare_call
):
    free_bet.bet(1)
    free_bet.deal("TS")
    if follows_a_bare_call:
        free_bet.send("call")
    free_bet.send("call", purpose=purpose)
    assert is_voided_at_once(free_bet) == is_asking
