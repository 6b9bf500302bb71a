"""Saying who a player is, at the console."""

import pytest
from playwright.sync_api import expect

from tests.accessibility import serious_faults
from tests.play.screens.dealing_at_console import Dealer, Floor


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(free_bet=(2, "free_bet", {}))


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


def test_paper_is_taken_with_its_number_and_large_cash_waits_for_identification(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    dealer.pad("* 1 3 / 1 2 0 4 Enter")
    expect(dealer.pad_title).to_have_text("Seat 3 buys in with paper · Loan 204")
    dealer.pad("5 0 0 0 Enter")
    expect(dealer.message).to_contain_text("$5,000.00, with paper")

    for _buy_in in range(3):
        dealer.pad("* 1 3 4 0 0 0 Enter")
    expect(dealer.pad_title).to_contain_text("the pit has seen no identification")
    dealer.pad("*")
    expect(dealer.notices).not_to_be_empty()
    assert floor.shell(f"print(LedgerEntry.objects.filter(table='{dealer.code}').count())") == "3\n"
