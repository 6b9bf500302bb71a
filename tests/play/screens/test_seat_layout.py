"""Nothing on a seat overlaps, is cut off or scrolls, at any size, and axe finds no fault."""

import re

import pytest
from playwright.sync_api import expect

from tables.blackjack.rules.presets import PRESETS
from tables.blackjack.rules.side_bet_library import LIBRARY
from tests.accessibility import serious_faults
from tests.play.screens.seats import (
    SHORT_PHONE,
    SIZES,
    WORST_CASE,
    circle,
    deal_the_worst_case,
    expect_balance,
    key,
    layout_faults,
    open_tables,
    smallest_text,
    until_live,
)

#: The same felt with every box's money on it, as the console and the pit draw it.
DRAW_FOR_STAFF = """async ([view, seenBy]) => {
    const { Felt } = await import("/static/js/table/felt.js");
    const container = document.createElement("div");
    document.querySelector(".cloth").replaceChildren(container);
    new Felt(container, { seenBy }).draw(view);
}"""

BOXES_NEAREST_TO_LABELS = """() => [...document.querySelectorAll(".felt-boxes .plate")].map(
  (label) => {
    const a = label.getBoundingClientRect();
    const gap = (fan) => {
        const b = fan.getBoundingClientRect();
        const apart = (from, to) => Math.max(0, a[from] - b[to], b[from] - a[to]);
        return Math.hypot(apart("left", "right"), apart("top", "bottom"));
    };
    const fans = [...document.querySelectorAll(".felt-boxes .fan")];
    const [nearest] = fans.sort((x, y) => gap(x) - gap(y));
    return nearest.closest(".box").dataset.box;
})"""


@pytest.fixture(scope="module")
def tables(demo):
    return open_tables(
        demo,
        WORST=WORST_CASE,
        FREE={"game": "free_bet", "decision_seconds": 600},
        CLASSIC={"game": "classic", "max_bet": 10**7, "max_side_bet": 10**6},
        FOUR={"game": "classic", "options": PRESETS["six_to_five"].options},
        CROWD={"game": "classic", "options": PRESETS["six_to_five"].options | {"bets_per_box": 3}},
        ALL={"game": "free_bet", "options": {"side_bets": list(LIBRARY)}},
        NONE={"game": "free_bet", "options": {"side_bets": []}},
        SPLIT={"game": "free_bet"},
        LINE={"game": "free_bet"},
        YEN={"game": "free_bet", "min_bet": 100_000, "max_bet": 10**8, "smallest_chip": 100},
    )


def check(page, *, axe=True):
    assert {name: layout_faults(page, size) for name, size in SIZES.items()} == {
        name: [] for name in SIZES
    }
    assert not axe or serious_faults(page) == []


def test_the_checks_find_what_overlaps_is_cut_off_or_has_no_name(tables, new_page):
    page = until_live(new_page(tables["FREE"].address(1)))
    key(page, "Turbo").evaluate("key => { key.style.translate = '3rem'; }")
    key(page, "Menu").evaluate("key => { key.style.translate = '1rem'; }")
    faults = " ".join(layout_faults(page))
    assert "overlaps open-menu" in faults
    assert "cut off: open-menu" in faults
    key(page, "Turbo").evaluate("key => { key.replaceChildren(); key.ariaLabel = null; }")
    page.evaluate("document.documentElement.removeAttribute('lang')")
    assert {rule for rule, _element in serious_faults(page)} == {"button-name", "html-has-lang"}


def test_seven_boxes_all_split_with_long_hands_and_large_amounts(tables, new_page):
    table = tables["WORST"]
    deal_the_worst_case(table)
    staffs_view = table.view
    for seat in (1, 5, 4):
        page = until_live(new_page(table.address(seat)))
        expect(page.locator(".box .hand")).to_have_count(21)
        check(page, axe=seat == 4)
    table.take_bets()
    for box in (3, 4, 5):
        table.bet(box, "987654.50", any_pair="98765.50")
    expect(page.locator("#staked")).to_have_text("$3,259,260.00")
    check(page)

    for seen_by in ("dealer", "players"):
        page.evaluate(DRAW_FOR_STAFF, [staffs_view, seen_by])
        expect(page.locator(".box .net")).to_have_count(7)
        check(page, axe=False)


def test_three_split_boxes_keep_their_figures_legible_and_their_labels_near(tables, new_page):
    table = tables["SPLIT"].seat_player()
    table.claim(3, 5)
    table.buy_in(1)
    for box in (1, 3, 4, 5):
        table.bet(box, 25, any_pair=5)
    page = until_live(new_page(table.address()))
    table.deal(
        "next TS 8S 7S 4S 6S 9S 8H 7H 4H stand"
        " split 8D split 3S double 9H TH stand 2S hit 3H hit 5S stand"
        " split 7D split 4D double 2H TD stand 5H hit KS"
        " split 4C split 7C double 9D TC hit 5D stand 9C stand QS 2D"
    )
    expect(page.locator("#announcement")).to_contain_text("Hands won +$125.00")
    for size in SIZES.values():
        assert layout_faults(page, size) == []
        assert smallest_text(page, ".felt-boxes") >= 12
        assert page.evaluate(BOXES_NEAREST_TO_LABELS) == ["5", "4", "3"]


def test_the_line_under_the_felt_keeps_its_place_after_a_decision(tables, new_page):
    table = tables["LINE"].seat_player()
    table.bet(4, 10)
    page = until_live(new_page(table.address()))
    table.deal("next TS 9D 5H")
    key(page, "Hit").click()
    line = page.locator("#announcement strong")
    expect(line).to_have_text("Dealing")
    assert layout_faults(page) == []
    place = line.bounding_box()
    assert place["x"] + place["width"] / 2 == pytest.approx(640, abs=2)


def test_free_bets_insurance_caution_and_timer(tables, new_page):
    table = tables["FREE"].seat_player()
    page = until_live(new_page(table.address()))
    table.bet(4, 500)
    table.deal("next 9S AD 9H")
    expect(page.get_by_role("slider")).to_be_visible()
    check(page)
    table.deal("next")
    key(page, "Hit").click()
    expect(page.get_by_role("timer")).to_be_visible()
    check(page)


def test_classics_side_bets_decisions_and_menu(tables, new_page):
    table = tables["CLASSIC"].seat_player(9_000_000)
    page = until_live(new_page(table.address()))
    table.claim(3, 5)
    for box in (3, 4, 5):
        table.bet(box, "87654.50", noble_diamonds="8765.50", flush_em_out="8765.50")
    expect(page.locator("#staked")).to_have_text("$315,556.50")
    check(page, axe=False)
    key(page, "Side Bets").click()
    page.locator("#side-bets [data-side-bet=noble_diamonds]").click()
    check(page)
    table.deal("next KD KH QS QD JD JH QC 9C 2H 3H 4D next")
    expect(key(page, "Surrender")).to_be_visible()
    check(page)
    table.deal("stand stand stand next")
    expect(page.locator("#announcement")).to_contain_text("You win")
    table.deal("next")
    expect(page.locator("#last-result")).to_contain_text("You win")
    key(page, "Menu").click()
    check(page)
    for tab, words in (("Last rounds", "800 to 1"), ("Rules", "peeks"), ("Paytables", "Riches")):
        key(page, tab).click()
        expect(page.locator("[data-page]:visible")).to_contain_text(words)
        check(page, axe=tab != "Paytables")
    while key(page, "Next page").is_enabled():
        key(page, "Next page").click()
    expect(page.locator("[data-page=paytables] .rules-notice")).to_be_in_viewport(ratio=1)
    key(page, "Tip").click()
    check(page)


def test_four_side_bets_on_each_of_three_boxes(tables, new_page):
    table = tables["FOUR"].seat_player(5000)
    table.claim(3, 5)
    page = until_live(new_page(table.address()))
    check(page, axe=False)
    four = PRESETS["six_to_five"].rules.paytables
    for box in (3, 4, 5):
        table.bet(box, 125, **dict.fromkeys(list(four)[:3], "12.50"))
    page.get_by_role("button", name="Buster on box 5").click()
    expect(page.locator("#staked")).to_have_text("$492.50")
    check(page)
    table.deal("next 7S 6H KD 7H 7D 8H QD 9C stand stand stand next TS")
    expect(page.locator("#announcement")).to_contain_text("You win")
    check(page, axe=False)


def least(page, selector, measure):
    return page.locator(selector).evaluate_all(f"all => Math.min(...all.map((it) => {measure}))")


def check_result_is_legible(page, within):
    expect(page.locator(f"{within} .parts > span")).to_have_count(7)
    for size in (SHORT_PHONE, SIZES["small"]):
        assert layout_faults(page, size) == []
        assert least(page, f"{within} *", "parseFloat(getComputedStyle(it).fontSize)") >= 12


def test_four_side_bets_stay_tappable_and_their_result_legible_on_a_short_phone(tables, new_page):
    table = tables["CROWD"].seat_player(5000)
    table.claim(3, 5)
    page = until_live(new_page(table.address()))
    for box in (3, 4, 5):
        table.bet(box, 125 * box // 5, **dict.fromkeys(PRESETS["six_to_five"].rules.paytables, 25))
    expect(page.locator("#staked")).to_have_text("$600.00")
    for size in (SHORT_PHONE, SIZES["small"]):
        assert layout_faults(page, size) == []
        assert least(page, ".ring", "Math.min(it.offsetWidth, it.offsetHeight)") >= 44

    table.deal("next 7S 6H KD AH 7H 8D QD 5C")
    table.send("insure", box=4)
    table.deal("next stand hit KS stand next TS 9S")
    check_result_is_legible(page, "#announcement")
    table.take_bets()
    check_result_is_legible(page, "#last-result")


def test_every_side_bet_to_choose_from_or_none(tables, new_page):
    page = until_live(new_page(tables["ALL"].seat_player().address()))
    key(page, "Side Bets").click()
    page.locator("#side-bets [data-side-bet=lucky_lucky]").click()
    check(page, axe=False)

    page = until_live(new_page(tables["NONE"].seat_player().address()))
    circle(page).click()
    expect(page.locator("#staked")).to_have_text("$5.00")
    expect(page.get_by_text(re.compile("side bet", re.I)).filter(visible=True)).to_have_count(0)
    check(page, axe=False)


def test_money_and_time_follow_the_casino_even_without_cents(demo, tables, new_page):
    table = tables["YEN"].seat_player(1_234_000)
    demo.shell(
        "Casino.objects.update(currency='JPY', locale='de_DE', chips=[10_000, 100_000, 1_000_000])"
    )
    page = new_page(table.address())
    while page.locator("html").get_attribute("data-currency") != "JPY":
        page.reload()
    expect_balance(page, "1.234.000 ¥")
    expect(key(page, "Chip of 1.000 ¥")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".screen-time")).to_have_text(re.compile(r"^\d\d:\d\d:\d\d$"))
    check(page, axe=False)
