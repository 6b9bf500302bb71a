"""`demo --fewer-keys`: hands stand by themselves, and seats may decide."""

import pytest
from playwright.sync_api import expect

from tests.play.screens.dealing_at_console import Dealer
from tests.play.screens.seats import key, until_live
from tests.running_casino import RunningCasino


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with RunningCasino(tmp_path_factory.mktemp("demo")) as floor:
        floor.start_demo("--robots", 0, "--tables", 3, "--fewer-keys")
        floor.unused = {"free_bet": ["T1", "T3"]}
        yield floor


def test_a_hand_that_stood_by_itself_plays_on_with_its_key(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    dealer.bet(1, 2, 3)
    dealer.deal("TS TH 5S 6D 7S 9H 4S")
    expect(dealer.prompt).to_have_text("Box 3 has 9")
    dealer.press("b 1 h 3 c")
    assert dealer.hands(1) == ["TS 7S 3C"]
    expect(dealer.prompt).to_have_text("Box 3 has 9")


def test_a_seat_decides_with_nobody_seated_and_the_dealer_still_can(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    seat = until_live(new_page(floor.screen("seat", dealer.code, 1)))
    dealer.bet(1, 2)
    dealer.deal("5S TH 6D 6S 3H")
    key(seat, "Free Double").click()
    expect(dealer.board).to_contain_text("Place a Free Bet marker on box 1")
    dealer.press("9 c s t d 2 c")
    expect(seat.locator("#announcement")).to_contain_text("You win $20.00")
    expect(seat.locator("#betting")).to_be_hidden()
