"""The felt with three bets on every box, and what the rules card and the sign say of them."""

import pytest
from playwright.sync_api import expect

from tests.accessibility import serious_faults
from tests.play.screens.crowded_felt import CROWDED, place_bets, play
from tests.play.screens.dealing_at_console import TABLET
from tests.play.screens.seats import (
    SIZES,
    layout_faults,
    open_tables,
    smallest_text,
    until_live,
)

MAKE_THE_MAXIMUM_FOR_EACH_BET = """
from tables.core.actor import SYSTEM
from tables.play.store.change import changing
from tables.play.store.setup import configure
with changing("SAYS", SYSTEM) as change:
    configure(change, max_is_for_each_bet=True)
"""


@pytest.fixture(scope="module")
def tables(demo):
    return open_tables(demo, FULL=CROWDED, GAP=CROWDED, SAYS=CROWDED)


def lines(page, box, within):
    """Each line as its place and then its parts."""
    return page.locator(f'.felt [data-box="{box}"] {within} [data-bet]').evaluate_all(
        """all => all.map((line) => [line.dataset.bet, ...[...line.lastChild.children].map(
            (part) => (part.dataset.marker ? "free " : "") + part.lastChild.data)].join(" | "))"""
    )


def test_bets_keep_their_places_over_a_gap(demo, tables, new_page):
    table = tables["GAP"]
    table.take_bets()
    table.send("bet", box=2, bet="10")
    table.send("bet", box=2, place=3, bet="30", side_bets={"any_pair": "5"})
    page = until_live(new_page(demo.screen("dealer", "GAP"), TABLET))
    expect(page.locator(".felt .spot [data-bet]")).to_have_count(2)
    assert lines(page, 2, ".spot") == ["1 | 10", "3 | 30"]
    assert lines(page, 2, "[data-wager=any_pair]") == ["3 | 5"]


def test_a_full_table_shows_every_bet_on_every_hand(demo, tables, new_page):
    table = tables["FULL"]
    place_bets(table)
    play(table)
    console = until_live(new_page(demo.screen("dealer", "FULL"), TABLET))
    expect(console.locator(".box .hand")).to_have_count(14)
    assert lines(console, 1, '[data-hand="2"]') == [
        "1 | free 150 | free 150",
        "2 | free 25 | free 25",
        "3 | free 37.50 | free 37.50",
    ]
    assert lines(console, 2, '[data-hand="1"]') == ["1 | 150", "2 | Declined", "3 | 37.50"]
    assert lines(console, 4, ".hand") == [
        "1 | 300 | −300",
        "2 | 25 | −25 | No double",
        "3 | 75 | −75",
    ]
    assert lines(console, 4, ".nets") == ["1 | −245", "2 | +30", "3 | −20"]
    assert lines(console, 5, "[data-wager=insurance]") == ["1 | 75", "2 | 12.50", "3 | 18.50"]
    assert smallest_text(console, ".felt-boxes") >= 11
    assert layout_faults(console) == []
    assert serious_faults(console) == []

    seat = until_live(new_page(table.address(3)))
    own = seat.locator('.felt-boxes [data-box="2"]')
    expect(own).to_contain_text("Behind")
    expect(own.locator(".stake")).to_have_text(["25"])
    expect(own.locator(".declined")).to_have_text(["Declined split"] * 2)
    for size in SIZES.values():
        assert layout_faults(seat, size) == []
        assert smallest_text(seat, ".felt-boxes") >= 12


def test_the_sign_and_the_rules_card_follow_what_the_maximum_covers(demo, tables, new_page):
    sign = until_live(new_page(demo.screen("sign", "SAYS")))
    limits = sign.get_by_role("definition")
    expect(limits).to_have_text(["$5", "for each bet", "$500", "for a box's bets together"])
    expect(sign.locator(".sign-face")).to_contain_text("Up to 3 bets on a box")
    assert [fault for size in SIZES.values() for fault in layout_faults(sign, size)] == []
    assert serious_faults(sign) == []
    seat = until_live(new_page(tables["SAYS"].address()))
    card = seat.locator("[data-page=rules]")
    expect(card).to_contain_text("The maximum is for a box's main bets together.")

    demo.shell(MAKE_THE_MAXIMUM_FOR_EACH_BET)
    expect(limits).to_have_text(["$5", "for each bet", "$500", "for each bet"])
    expect(card).to_contain_text("The maximum is for each bet.")

    tables["SAYS"].take_bets()
    for box in range(1, 8):
        tables["SAYS"].send("bet", box=box, bet="10")
    expect(sign.get_by_role("status")).to_have_text("All seats taken")
