"""Even money, doubling for less and a bet's or a player's own limits, at the console and a seat."""

import pytest
from playwright.sync_api import expect

from tables.blackjack.rules.presets import PRESETS
from tests.accessibility import serious_faults
from tests.play.screens.dealing_at_console import Dealer, Floor
from tests.play.screens.seats import SIZES, circle, key, layout_faults, open_tables, until_live

AMERICAN = PRESETS["american"].options | {"side_bet_limits": {"lucky_ladies": ["5", "100"]}}
RAISE_THE_MINIMUM = """
from tables.core.actor import SYSTEM
from tables.play.store.change import changing
from tables.play.store.setup import configure
with changing({code!r}, SYSTEM) as change:
    configure(change, min_bet=2500, players_keep_minimum=True)
"""


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(american=(1, "classic", {"options": AMERICAN}))


def fits(page):
    assert [fault for size in SIZES.values() for fault in layout_faults(page, size)] == []
    assert serious_faults(page) == []


def test_even_money_is_one_key_and_a_double_for_less_two(floor, new_page):
    dealer = Dealer(floor, new_page, "american")
    dealer.pad("1 1  2 5  2 .")
    assert dealer.bets[2]["side_bets"] == {"lucky_ladies": "5.00"}
    dealer.deal("AS 5D AD KS 6H 8C")
    dealer.pad(".")
    expect(dealer.page.locator('.felt [data-box="1"]')).to_contain_text("Even money")
    dealer.pad("Enter . 2")
    dealer.deal("9C next")
    nets = [box["net"] for box in dealer.view["felt"]["boxes"]]
    assert nets == ["5.00", "30.00"]

    dealer.pad("7 2 Enter 5 Enter Enter")
    request = dealer.view["console"]["request"]
    assert request["changes"] == ["Box 2 is due 5.00 less", "Stake on box 2: 35.00 → 30.00"]
    floor.send(dealer.code, "decline", floor.directory["pit"], request=request["request"])

    dealer.deal("next")
    floor.shell(RAISE_THE_MINIMUM.format(code=dealer.code))
    dealer.catch_up()
    dealer.pad("1 2  3 2")
    expect(dealer.message).to_have_text("That key is not one of these.")
    assert [(box, bet["bet"]) for box, bet in dealer.bets.items()] == [(1, "10.00")]


def test_a_seat_keeps_its_minimum_takes_even_money_and_doubles_for_less(floor, new_page):
    table = open_tables(floor, SEAT={"game": "classic", "options": AMERICAN})["SEAT"].seat_player()
    floor.shell(RAISE_THE_MINIMUM.format(code="SEAT"))
    page = until_live(new_page(table.address()))
    expect(page.locator("#limits")).to_have_text("$5–$500")
    expect(page.locator("#side-limits")).to_have_text("$1–$100")
    circle(page).click()
    expect(page.locator("#staked")).to_have_text("$5.00")

    table.deal("next AS AD KS KC")
    expect(key(page, "Even money")).to_be_visible()
    fits(page)
    key(page, "Even money").click()
    expect(page.locator("#insured-for")).to_have_text("Even money taken")
    table.deal("next next")
    expect(page.locator("#balance")).to_have_text("$1,005.00")

    table.take_bets()
    table.bet(4, 20)
    table.deal("next 4S 9D 4H TC")
    expect(key(page, "Double for less")).to_be_visible()
    fits(page)
    key(page, "Double for less").click()
    key(page, "Less").click()
    fits(page)
    key(page, "Double $9.50").click()
    expect(page.locator("#staked")).to_have_text("$29.50")
