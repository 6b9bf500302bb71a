"""A stray or doubled tap stakes nothing and plays no hand."""

import pytest
from playwright.sync_api import expect

from tests.play.screens.hurried_dealer import SCRIPT
from tests.play.screens.seats import circle, expect_balance, key, open_tables, until_live

#: A finger comes down on `wanted` in the very moment that it can be reached.
TAP_ON_ARRIVAL = """(wanted) => new MutationObserver((_changes, watcher) => {
    const button = document.querySelector(wanted);
    if (!button.checkVisibility() || button.closest("[inert]")) return;
    watcher.disconnect();
    setTimeout(() => { button.click(); window.hasTapped = true; });
}).observe(document.body, {subtree: true, attributes: true})"""
OWN_CIRCLE = "[data-place='4'] .main-spot"


@pytest.fixture(scope="module")
def tables(demo):
    return open_tables(demo, **{f"F{number}": {"game": "free_bet"} for number in range(6)})


@pytest.fixture
def table(tables):
    return tables.popitem()[1].seat_player()


@pytest.fixture
def page(table, new_page):
    page = new_page("about:blank", (800, 480))
    page.add_init_script(path=SCRIPT)
    page.goto(table.address())
    return until_live(page)


def after_the_stray_tap(page):
    """Commands go in order, so once a tip has been taken, so has anything before it."""
    page.wait_for_function("() => window.hasTapped")
    key(page, "Tip").click()
    key(page, "Chip of $1").click()
    key(page, "Tip $1.00").click()
    expect(page.locator("#remark")).to_contain_text("You tipped $1.00")


def test_a_tap_meant_for_the_menu_does_not_stand_the_hand(table, page):
    table.bet(4, 10)
    key(page, "Menu").click()
    page.evaluate(TAP_ON_ARRIVAL, "[data-decision=stand]")
    table.deal("next TS 9D 5H")
    after_the_stray_tap(page)
    assert table.view["prompt"] == "Box 4 has 15"


def test_a_finger_that_came_down_on_something_else_does_not_tap_what_replaced_it(table, page):
    table.bet(4, 10)
    table.deal("next TS 9D")
    page.mouse.move(460, 395)
    page.mouse.down()
    table.deal("5H")
    expect(key(page, "Stand")).to_be_enabled()
    key(page, "Stand").dispatch_event("click", {"detail": 1})
    page.mouse.up()
    page.evaluate("window.hasTapped = true")
    after_the_stray_tap(page)
    assert table.view["prompt"] == "Box 4 has 15"


def test_a_double_tap_on_stand_does_not_stand_the_next_hand_too(table, page):
    table.claim(5)
    table.bet(4, 10)
    table.bet(5, 10)
    table.deal("next TS 9S 9D 9H 5H")
    expect(key(page, "Stand")).to_be_enabled()
    page.evaluate(TAP_ON_ARRIVAL, "[data-decision=stand]")
    table.deal("stand")
    after_the_stray_tap(page)
    assert table.view["prompt"] == "Box 5 has 14"


def test_bet_times_two_counts_once_until_its_answer_has_come(table, page):
    circle(page).click()
    expect_balance(page, "$995.00")
    page.evaluate("hurried.lateness = () => 900")
    key(page, "Bet ×2").dblclick()
    key(page, "Bet ×2").evaluate(
        "button => setTimeout(() => { button.click(); window.hasTapped = true; }, 600)"
    )
    expect_balance(page, "$990.00")
    page.evaluate("hurried.lateness = () => 0")
    after_the_stray_tap(page)
    assert table.view["console"]["bets"][0]["bet"] == "10.00"


def test_a_double_tap_on_a_tip_places_no_bet(table, page):
    key(page, "Tip").click()
    key(page, "Chip of $5").click()
    page.evaluate(TAP_ON_ARRIVAL, OWN_CIRCLE)
    key(page, "Tip $5.00").click()
    after_the_stray_tap(page)
    expect_balance(page, "$994.00")


def test_a_double_tap_on_a_result_places_no_bet(table, page):
    table.bet(4, 10)
    table.deal("next TS 9D TH stand TC next")
    expect(page.locator("#announcement")).to_contain_text("You win")
    page.evaluate(TAP_ON_ARRIVAL, OWN_CIRCLE)
    page.mouse.click(400, 250)
    after_the_stray_tap(page)
    expect_balance(page, "$1,009.00")
