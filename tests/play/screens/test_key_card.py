"""The card of keys that a dealer prints."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tables.blackjack.rules.presets import PRESETS
from tests.accessibility import serious_faults
from tests.play.screens.dealing_at_console import Dealer, Floor

EVERY_KEY = {
    **PRESETS["six_to_five"].options,
    **dict.fromkeys(("surrender", "double_for_less", "partial_insurance"), True),
    "bets_per_box": 3,
}


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    fewer_keys = {"stands_by_itself": True, "seats_decide": True}
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(
            plain=(1, "free_bet", {"kind": "credit", "min_bet": 5000}),
            fullest=(1, "classic", {"options": EVERY_KEY, **fewer_keys}),
        )


def open_card(dealer):
    dealer.type_ahead("NumpadMultiply NumpadDivide")
    expect(dealer.page.locator("#card li").first).to_be_visible()
    rows = dealer.page.locator(".key-card li, .key-card tr")
    return rows.evaluate_all(
        "rows => rows.map(row => [...row.children].map(it => it.textContent).join('|'))"
    )


def test_the_fullest_card_is_one_page_of_a4_or_letter(floor, new_page):
    dealer = Dealer(floor, new_page, "fullest")
    rows = open_card(dealer)
    assert {"4|R|Surrender", ".|L|Double for less", ".||Place 3", "+|Y|Blackjack"} <= set(rows)
    assert serious_faults(dealer.page) == []
    for paper in ("A4", "Letter"):
        (page,) = PdfReader(BytesIO(dealer.page.pdf(format=paper))).pages
        assert "press / and Enter" in " ".join(page.extract_text().split())


def test_a_card_has_only_its_own_tables_keys_and_leads_back(floor, new_page):
    dealer = Dealer(floor, new_page, "plain")
    rows = open_card(dealer)
    assert {"+||Buy-in", "||50|75|100|125|150|175|200|225|No bet"} <= set(rows)
    assert not [row for row in rows if any(it in row for it in ("Same", "Place", "Surrender"))]
    dealer.type_ahead("NumpadSubtract")
    expect(dealer.prompt).to_be_visible()
