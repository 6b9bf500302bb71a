"""Saying who a player is, at the console."""

import pytest
from playwright.sync_api import expect

from tests.accessibility import serious_faults
from tests.play.screens.dealing_at_console import Dealer, Floor


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(free_bet=(3, "free_bet", {}), credit=(1, "free_bet", {"kind": "credit"}))


def names_at(dealer):
    return [player["name"] for player in dealer.view["console"]["players"]]


def test_a_new_player_is_announced_and_near_matches_come_first(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    dealer.press("m 1 1 m A n n a Enter")
    expect(dealer.pad_title).to_contain_text("New player: Anna")
    dealer.pad("5 0 Enter")
    expect(dealer.message).to_contain_text("Seat 1 bought in")

    dealer.press("m 1 2 m A n a Enter")
    expect(dealer.pad_title).to_have_text("Who is it?")
    assert serious_faults(dealer.page) == []
    dealer.pad("+ 6 0 Enter")
    expect(dealer.message).to_contain_text("Seat 2 bought in")
    assert names_at(dealer) == ["Anna", "Anna"]


def test_the_dealer_is_told_whom_to_ask_to_stop_and_the_keys_still_work(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    limited = {"name": "Wu Lei", "limits": {"loss_per_day": "10"}}
    assert floor.request("/api/players", floor.directory["pit"], limited)[0] == 201
    dealer.send("seat_player", box=1, player="Wu Lei")
    dealer.bet(1)
    dealer.deal("TS 9D 8H stand TC next")
    expect(dealer.notices).to_have_text("Quietly ask seat 1 to stop.")
    dealer.pad("+")
    assert list(dealer.bets) == [1]


def test_paper_is_taken_with_its_number_and_large_cash_waits_for_identification(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    dealer.pad("* 1 4 / 2 2 0 4 Enter")
    expect(dealer.pad_title).to_have_text("Seat 4 buys in with paper · Front money 204")
    dealer.pad("5 0 0 0 Enter")
    expect(dealer.message).to_contain_text("always a named player's")
    dealer.press("Escape Escape m 1 4 m B o Enter")
    dealer.pad("/ 2 2 0 4 Enter 5 0 0 0 Enter")
    expect(dealer.page.locator(".prompt")).to_contain_text("Front money 204: $5,000.00 for seat 4")
    dealer.pad("2 Enter 2 1 2 1 Enter")
    expect(dealer.message).to_contain_text("$5,000.00, with paper")

    for _buy_in in range(3):
        dealer.pad("* 1 3 4 0 0 0 Enter")
    expect(dealer.pad_title).to_contain_text("the pit has seen no identification")
    dealer.pad("*")
    expect(dealer.notices).not_to_be_empty()
    assert floor.shell(f"print(LedgerEntry.objects.filter(table='{dealer.code}').count())") == "3\n"


def test_a_supervisor_signs_for_a_tip_and_reverses_the_buy_in_that_was_chosen(floor, new_page):
    dealer = Dealer(floor, new_page, "credit")
    dealer.pad("* 1 1 3 0 0 Enter  * 1 1 / 3 7 Enter 3 0 0 Enter  * 4 1 2 0 Enter")
    expect(dealer.page.locator(".prompt")).to_contain_text("Tip of $20.00 from seat 1")
    dealer.pad("2 Enter 2 1 2 1 Enter  * Enter")
    expect(dealer.pad_title).to_have_text("Reverse seat 1's buy-in of $300.00 (Coupon 7)?")
    dealer.pad("* Enter 2 Enter 2 1 2 1 Enter")
    expect(dealer.notices).to_contain_text("is reversed")
    entries = f"LedgerEntry.objects.filter(table='{dealer.code}').order_by('id')"
    printed = floor.shell(f"print(*{entries}.values_list('destination', flat=True))")
    assert printed.split() == ["balance", "balance", "tips", "cash"]
