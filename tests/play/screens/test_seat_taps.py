"""A stray or doubled tap stakes nothing and plays no hand.

The page's clock moves only when a test moves it, so the machine's speed changes no gap.
"""

import pytest
from playwright.sync_api import expect

from tests.play.screens.seats import circle, expect_balance, key, open_tables, stop_the_clock

#: While `window.held` is a list, whatever the server sends waits in it.
HOLDS_ANSWERS = """window.WebSocket = class extends WebSocket {
    set onmessage(receive) {
        super.onmessage = (event) =>
            window.held ? held.push(() => receive(event)) : receive?.(event);
    }
}"""
LET_ANSWERS_THROUGH = "() => { const all = held; window.held = null; all.forEach((it) => it()); }"
CATCH_UP = """async () => (await import("/static/js/seat/seat.js")).seat.socket.catchUp()"""


@pytest.fixture(scope="module")
def tables(demo):
    return open_tables(demo, **{f"F{number}": {"game": "free_bet"} for number in range(7)})


@pytest.fixture
def table(tables):
    return tables.popitem()[1].seat_player()


@pytest.fixture
def page(table, new_page):
    page = new_page(table.address(), (800, 480))
    page.add_init_script(HOLDS_ANSWERS)
    stop_the_clock(page)
    return page


def settle(page):
    """The server answers in order, so whatever a tap sent has then had its answer."""
    page.evaluate(CATCH_UP)


def wait(page, milliseconds=500):
    settle(page)
    page.clock.run_for(milliseconds)
    settle(page)


def stray_tap(button):
    """A real tap, at the last moment before the button has rested."""
    expect(button).to_be_visible()
    wait(button.page, 499)
    button.click(force=True)
    settle(button.page)


def test_a_tap_meant_for_the_menu_does_not_stand_the_hand(table, page):
    table.bet(4, 10)
    key(page, "Menu").click()
    table.deal("next TS 9D 5H")
    stray_tap(key(page, "Stand"))
    assert table.view["prompt"] == "Box 4 has 15"

    wait(page, 1)
    key(page, "Stand").click(force=True)
    settle(page)
    assert table.view["prompt"] == "Card to the dealer"


def test_a_finger_that_came_down_on_something_else_does_not_tap_what_replaced_it(table, page):
    table.bet(4, 10)
    table.deal("next TS 9D")
    expect(page.locator("#status")).to_have_text("Dealing")
    page.mouse.move(460, 395)
    page.mouse.down()
    table.deal("5H")
    expect(key(page, "Stand")).to_be_visible()
    wait(page)
    expect(key(page, "Stand")).to_be_enabled()
    key(page, "Stand").dispatch_event("click", {"detail": 1})
    page.mouse.up()
    settle(page)
    assert table.view["prompt"] == "Box 4 has 15"


@pytest.mark.parametrize("by_the_dealer", [False, True])
def test_a_second_tap_on_stand_does_not_stand_the_next_hand_too(table, page, by_the_dealer):
    table.claim(5)
    table.bet(4, 10)
    table.bet(5, 10)
    table.deal("next TS 9S 9D 9H 5H")
    expect(key(page, "Stand")).to_be_visible()
    wait(page)
    if by_the_dealer:
        table.deal("stand")
    else:
        key(page, "Stand").click()
    expect(page.locator("#status")).to_have_text("Your turn. Box 5 has 14")
    stray_tap(key(page, "Stand"))
    assert table.view["prompt"] == "Box 5 has 14"


def test_bet_times_two_counts_once_until_its_answer_has_come(table, page):
    table.bet(4, 5)
    expect_balance(page, "$995.00")
    wait(page)
    page.evaluate("window.held = []")
    key(page, "Bet ×2").dblclick()
    page.clock.run_for(900)
    key(page, "Bet ×2").click(force=True)
    page.evaluate(LET_ANSWERS_THROUGH)
    expect_balance(page, "$990.00")
    stray_tap(key(page, "Bet ×2"))
    assert table.view["console"]["bets"][0]["bet"] == "10.00"


def test_a_double_tap_on_a_tip_places_no_bet(page):
    for name in ("Tip", "Chip of $5"):
        key(page, name).click()
        wait(page)
    key(page, "Tip $5.00").click()
    expect(page.locator("#tip")).to_be_hidden()
    stray_tap(circle(page))
    expect_balance(page, "$995.00")


def test_a_double_tap_on_a_result_places_no_bet(table, page):
    table.bet(4, 10)
    table.deal("next TS 9D TH stand TC next")
    expect(page.locator("#announcement")).to_contain_text("You win")
    expect(page.locator("#status")).to_have_text("Place your bets")
    page.mouse.click(400, 250)
    stray_tap(circle(page))
    expect_balance(page, "$1,010.00")
