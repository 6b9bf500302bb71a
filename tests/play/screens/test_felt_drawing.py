"""The felt draws a step by touching only what changed, at sizes that it works out itself."""

import pytest
from playwright.sync_api import expect

from tests.play.screens.crowded_felt import CROWDED, place_bets, play
from tests.play.screens.dealing_at_console import TABLET
from tests.play.screens.seats import SIZES, layout_faults, open_tables, until_live

NOTE_TOUCHED_BOXES = """() => {
  window.cards = [...document.querySelectorAll(".felt [data-card]")];
  window.touched = new Set();
  for (const box of document.querySelectorAll(".felt [data-box]")) {
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(() => touched.add(box.dataset.box)).observe(box, everything);
  }
}"""
#: Less than 1 if the boxes took more room than was worked out, and had to be shrunk.
SHARE_OF_WIDTH = "boxes => boxes.getBoundingClientRect().width / boxes.parentElement.clientWidth"


@pytest.fixture(scope="module")
def tables(demo):
    chips = {"game": "free_bet", "kind": "chip"}
    return open_tables(demo, HIT=chips, MINE=chips, FULL=CROWDED)


def test_a_hit_touches_only_its_box_and_resizes_no_other_card(demo, tables, new_page):
    table = tables["HIT"]
    table.take_bets()
    for box in range(1, 8):
        table.bet(box)
    table.deal("2S 9S 8S 7S 6S 5S 4S 7H 3H 9H 8H TH JH QH KH")
    page = until_live(new_page(demo.screen("dealer", "HIT"), TABLET))
    neighbour = page.locator('.felt [data-box="2"] [data-nth="0"]')
    expect(neighbour).to_be_visible()
    assert layout_faults(page) == []
    width = neighbour.bounding_box()["width"]
    page.evaluate(NOTE_TOUCHED_BOXES)

    table.deal("hit 2D hit 3D hit 4D")
    expect(page.locator('.felt [data-box="1"] [data-card]')).to_have_count(5)
    assert layout_faults(page) == []
    assert page.evaluate("[...touched]") == ["1"]
    assert page.evaluate("cards.every((card) => card.isConnected)")
    assert neighbour.bounding_box()["width"] == pytest.approx(width, abs=0.5)


def test_the_arithmetic_agrees_with_the_style_sheet(demo, tables, new_page):
    table = tables["FULL"]
    place_bets(table)
    play(table)
    page = until_live(new_page(demo.screen("dealer", "FULL")))
    expect(page.locator(".box .hand")).to_have_count(14)
    for size in (TABLET, (1280, 720), (1920, 1080)):
        assert layout_faults(page, size) == []
        assert page.locator(".felt-boxes .fitted").evaluate(SHARE_OF_WIDTH) > 0.97


def test_an_empty_felt_shows_a_seat_which_box_is_its_own(tables, new_page):
    tables["MINE"].take_bets()
    page = until_live(new_page(tables["MINE"].address(3)))
    expect(page.locator(".felt .circle")).to_have_text(["", "", "", "", "You", "", ""])
    assert [fault for size in SIZES.values() for fault in layout_faults(page, size)] == []
