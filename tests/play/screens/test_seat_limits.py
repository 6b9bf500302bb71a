"""A player's limits on the seat's screen. The page's clock moves only where a test stops it."""

import pytest
from playwright.sync_api import expect

from tests.accessibility import serious_faults
from tests.play.screens.seats import (
    SHORT_PHONE,
    SIZES,
    circle,
    key,
    layout_faults,
    open_tables,
    stop_the_clock,
    until_live,
)

HELP = "<b>Free</b> advice: 1800 858 858"
_SET_HELP = f"""
from django.db import transaction
from tables.core.actor import SYSTEM
from tables.log.appending import log_in_office
with transaction.atomic():
    casino = Casino.lock()
    casino.help_message = {HELP!r}
    casino.save()
    log_in_office(SYSTEM)
"""


@pytest.fixture(scope="module")
def tables(demo):
    demo.shell(_SET_HELP)
    return open_tables(demo, L1={"game": "free_bet"}, L2={"game": "free_bet", "kind": "chip"})


def seated(table, name):
    table.take_bets()
    table.send("buy_in", box=4, amount="500", player=name)
    return table


def assert_fits(page):
    for size in (SHORT_PHONE, SIZES["small"]):
        assert layout_faults(page, size) == []


def open_my_play(page):
    key(page, "Menu").click()
    key(page, "My play").click()
    expect(key(page, "Set a limit")).to_be_visible()


def ask_for_a_loss_limit(page, digits):
    key(page, "Set a limit").click()
    page.get_by_role("button", name="Loss in a day").click()
    for digit in digits:
        key(page, digit).click()
    key(page, "Continue").click()


def test_a_player_sets_a_limit_is_warned_and_is_stopped(tables, new_page):
    table = seated(tables["L1"], "Ada Lovelace")
    page = until_live(new_page(table.address(), SIZES["small"]))
    my_play, notice = page.locator("[data-page=my-play]"), page.locator("#limit-notice")

    open_my_play(page)
    ask_for_a_loss_limit(page, "100")
    expect(page.get_by_role("alertdialog")).to_contain_text("Loss in a day: at most $100?")
    expect(page.get_by_role("alertdialog")).to_contain_text("ask a supervisor and then wait 24 h")
    assert_fits(page)
    key(page, "Set this limit").click()
    expect(my_play).to_contain_text("Used: $0. Left: $100.")
    assert_fits(page)
    ask_for_a_loss_limit(page, "200")
    expect(page.locator("#limit-objection")).to_contain_text("can only be tightened here")
    assert_fits(page)
    assert serious_faults(page) == []

    # No notice shows yet, and a neighbour must not read the refusal either.
    key(page, "Back").click()
    table.bet(4, 75)
    expect(page.locator("#balance")).to_have_text("$425.00")
    page.locator("#bet-twice").click()
    expect(page.locator("#remark[data-discreet]")).to_contain_text("more than your limit has left")

    open_my_play(page)
    ask_for_a_loss_limit(page, "100")
    table.bet(4, 80)
    table.deal("next TS TD 8S TC")
    expect(key(page, "Stand")).to_be_visible()
    assert "$" not in page.locator("#own-limit").text_content() + my_play.text_content()
    table.deal("stand next")
    expect(notice).to_contain_text("You are close to a limit.")
    assert_fits(page)

    table.take_bets()
    table.bet(4, 20)
    table.deal("next TH KD 8H KC")
    expect(key(page, "Stand")).to_be_visible()
    expect(notice).to_be_hidden()
    table.deal("stand next")
    table.take_bets()
    expect(page.locator("#status")).to_have_text("Between rounds")
    expect(circle(page)).not_to_contain_text("Tap")
    circle(page).click()
    expect(page.locator("#remark")).to_contain_text("You have reached a limit")
    assert_fits(page)
    notice.get_by_text("You can finish this round, and cash out.").click()
    expect(my_play).to_contain_text("Used: $100. Left: $0.")
    key(page, "OK").click()
    expect(notice).to_be_hidden()

    with page.expect_event("load"):
        table.send("cash_out", box=4)
    key(until_live(page), "Menu").click()
    key(page, "My play").click()
    expect(my_play).to_contain_text(HELP)
    assert "$" not in my_play.text_content()


def test_my_play_closes_for_a_chip_players_turn_and_when_left_alone(tables, new_page):
    table = seated(tables["L2"], "Charles Babbage")
    page = until_live(new_page(table.address(), SIZES["small"]))
    my_play = page.locator("[data-page=my-play]")

    open_my_play(page)
    ask_for_a_loss_limit(page, "100")
    expect(page.get_by_role("alertdialog")).to_contain_text("If that is not you, tell the dealer.")
    assert_fits(page)
    key(page, "Back").click()
    open_my_play(page)
    table.send("bet", box=4, bet="10")
    table.deal("next TS TD 8S TC")
    expect(my_play).to_be_hidden()
    expect(my_play).to_be_empty()

    stop_the_clock(page)
    key(page, "Menu").click()
    page.clock.run_for(500)
    key(page, "My play").click()
    expect(my_play).to_contain_text("Since you sat down")
    page.clock.fast_forward(120_000)
    expect(my_play).to_be_empty()
