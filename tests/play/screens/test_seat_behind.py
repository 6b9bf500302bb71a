"""Players at a balance table's seats, betting behind one another."""

import pytest
from playwright.sync_api import expect

from tables.blackjack.rules.presets import PRESETS
from tests.accessibility import serious_faults
from tests.play.screens.seats import (
    SIZES,
    circle,
    expect_balance,
    key,
    layout_faults,
    open_tables,
    until_live,
)
from tests.running_casino import eventually

BEHIND = {"bets_per_box": 3}
SHORT_PHONE = (390, 664)


@pytest.fixture(scope="module")
def tables(demo):
    return open_tables(
        demo,
        **{f"B{number}": {"game": "classic", "options": BEHIND} for number in range(3)},
        BFREE={"game": "free_bet", "options": BEHIND | {"paid_doubles": False}},
        BFOUR={
            "game": "classic",
            "options": PRESETS["six_to_five"].options | BEHIND,
            "max_bet": 10**7,
        },
        BCHIP={"game": "classic", "options": BEHIND, "kind": "chip"},
        BNONE={"game": "classic"},
    )


@pytest.fixture
def sit(tables, new_page):
    """Seats 2, 4 and 6 buy in, and seat 4 bets. The page is seat 2's."""

    def sit_(code, amount=1000):
        table = tables[code].seat_player()
        table.buy_in(2, amount)
        table.buy_in(6)
        table.bet(4, 10)
        return table, until_live(new_page(table.address(2), (800, 480)))

    return sit_


def as_seat(table, seat, type_, **fields):
    table.send(type_, token=table.casino.tables[table.code]["seats"][seat - 1], **fields)


def box_key(page, box):
    return page.locator(f"#box-keys [data-key-for='{box}']")


def circle_behind(page, box=4):
    return page.get_by_role("button", name=f"Bet behind box {box}:")


def switch(page, name):
    return page.get_by_role("switch", name=name)


def expect_remark(page, text):
    expect(page.locator("#remark")).to_have_text(text)


def check_layout(page):
    sizes = [*SIZES.values(), SHORT_PHONE, SIZES["small"]]
    assert [layout_faults(page, size) for size in sizes] == [[]] * len(sizes)


def test_a_bet_behind_is_placed_changed_followed_paid_and_recalled(sit, new_page):
    table, page = sit("B0")
    front = until_live(new_page(table.address(4), (800, 480)))
    key(front, "Deal").click()
    expect(box_key(page, 6)).to_be_disabled()
    expect(switch(page, "Follow paid")).to_have_count(0)
    box_key(page, 4).click()
    switch(page, "Follow paid splits").click()
    expect(switch(page, "Follow paid splits")).not_to_be_checked()
    key(page, "Chip of $25").click()
    circle_behind(page).click()
    key(page, "Withdraw the bet behind box 4").click()
    expect_balance(page, "$1,000.00")
    key(page, "Undo").click()
    key(page, "Bet ×2").click()
    expect(box_key(page, 4)).to_contain_text("50")
    key(page, "Deal").click()
    expect(key(page, "Ready")).to_be_visible()
    expect(key(front, "Ready")).to_be_visible()
    check_layout(page)
    assert serious_faults(page) == []

    table.deal("next 8S 6D 8H TD")
    expect(page.locator("#status")).to_have_text("Box 4 has 16")
    expect(page.locator("#announcement")).to_contain_text("You decline paid splits.")
    expect(page.locator("#decisions")).to_be_hidden()
    front.get_by_role("button", name="Split").click()
    expect_remark(page, "You declined the split on box 4, as you chose.")
    table.deal("3C")
    front.get_by_role("button", name="Double").first.click()
    expect_remark(page, "You followed the double on box 4.")
    expect(page.locator("#staked")).to_have_text("$100.00")
    expect(front.locator("#staked")).to_have_text("$30.00")
    check_layout(page)
    table.deal("9C TC stand next 2H next")
    expect(page.locator("#last-result")).to_contain_text("Stake $100.00 + winnings $100.00")
    expect_balance(page, "$1,100.00")
    check_layout(page)

    key(page, "Rebet").click()
    expect_remark(page, "Left out: behind box 4, which has no bet or no room.")
    key(front, "Rebet").click()
    expect(box_key(page, 4)).to_be_enabled()
    key(page, "Rebet").click()
    expect(page.locator("#staked")).to_have_text("$50.00")
    for each, lines, net in (
        (page, ["Behind box 4"], "+$100.00"),
        (front, ["Box 4"] * 2, "+$20.00"),
    ):
        key(each, "Menu").click()
        key(each, "Last rounds").click()
        expect(each.locator(".recalled li > :first-child")).to_have_text(["Dealer", *lines])
        expect(each.locator(".recalled h3 b")).to_have_text(net)
    recalled = front.request.get(
        front.locator("[data-page=rounds]").evaluate(
            "page => new URL(page.dataset.source, location).href"
        )
    )
    assert "behind" not in recalled.json()[0]["boxes"][0]


def test_a_player_is_told_of_a_bet_that_moves_up_goes_back_or_cannot_follow(sit):
    table, page = sit("B1", amount=8)
    as_seat(table, 6, "bet", box=4, place=2, bet="5")
    box_key(page, 4).click()
    circle_behind(page).click()
    expect_balance(page, "$3.00")
    as_seat(table, 6, "clear_bets")
    expect_remark(page, "A bet ahead left box 4, so yours moved up to place 2.")
    table.bet(4, 500)
    expect_remark(page, "Box 4 raised and needs the room, so your bet behind went back.")
    circle_behind(page).click()
    expect_remark(page, "The bets on box 4 may come to $500.00 together, and no more.")
    table.bet(4, 10)
    circle_behind(page).click()
    expect_balance(page, "$3.00")
    table.bet(4, 0)
    expect_remark(page, "Box 4 withdrew, so your bet behind went back.")
    expect(circle_behind(page)).to_be_disabled()
    table.bet(4, 10)
    circle_behind(page).click()
    expect_balance(page, "$3.00")
    table.deal("next 8S 6D 3H TD double")
    short = "Your balance was short, so you declined the double on box 4."
    expect_remark(page, short)
    page.reload()
    expect(page.locator("#announcement")).to_contain_text(short)


def test_each_bet_is_asked_about_insurance_and_the_menu_changes_the_choice_in_play(sit):
    table, page = sit("B2")
    table.bet(6, 10)
    circle(page, 2).click()
    expect_balance(page, "$995.00")
    for box in (4, 6):
        as_seat(table, 2, "bet", box=box, place=2, bet="20")
    table.deal("next 9S AH 5C AD 9H KH 6C 7D")
    expect(page.locator("#insurance-question")).to_have_text("Insure box 2?")
    key(page, "No").click()
    expect(page.locator("#insurance-question")).to_have_text("Insure behind box 4?")
    check_layout(page)
    key(page, "Even money").click()
    expect(page.locator("#insurance-question")).to_have_text("Insure behind box 6?")
    check_layout(page)
    key(page, "Yes $10.00").click()
    expect(page.locator("#insured-for")).to_have_text("Insured for $10.00")
    table.deal("next")
    key(page, "Stand").click()
    expect(page.locator("#status")).to_have_text("Box 6 has 11")
    key(page, "Menu").click()
    switch(page, "Follow paid doubles").click()
    expect(switch(page, "Follow paid doubles")).not_to_be_checked()
    check_layout(page)
    table.deal("double")
    expect_remark(page, "You declined the double on box 6, as you chose.")


def test_only_what_can_cost_is_a_choice_and_a_side_bet_goes_behind_too(sit):
    table, page = sit("BFREE")
    box_key(page, 4).click()
    expect(switch(page, "Follow paid")).to_have_count(1)
    expect(switch(page, "Follow paid splits")).to_be_checked()
    circle_behind(page).click()
    key(page, "Any Pair on box 4: $0.00").click()
    expect_balance(page, "$990.00")
    box_key(page, 2).click()
    circle(page, 1).click()
    eventually(lambda: len(table.view["console"]["bets"]) == 3)
    key(page, "Clear").click()
    expect_balance(page, "$1,000.00")


def test_large_bets_behind_every_box_fit_beside_four_side_bets(sit):
    table, page = sit("BFOUR", amount=900_000)
    for box in (1, 3, 5, 7):
        table.buy_in(box)
    as_seat(table, 2, "choose_side_bets", side_bets=list(table.view["side_bets"])[:4])
    for box in range(1, 8):
        table.bet(box, 10)
        if box != 2:
            as_seat(table, 2, "bet", box=box, place=2, bet="98765.50")
    expect(box_key(page, 7)).to_contain_text("98,765.50")
    check_layout(page)
    box_key(page, 7).click()
    check_layout(page)
    table.deal("next 2S 3S 4S 5S 6S 7S 8S 9D 2H 3H 4H 5H 6H 7H 8H")
    expect(page.locator(".felt-boxes .box")).to_have_count(7)
    check_layout(page)


def test_a_chip_seat_follows_its_players_bet_to_the_front_of_another_box(tables, new_page):
    table = tables["BCHIP"].seat_player()
    table.buy_in(2)
    table.send("bet", box=4, bet="10")
    table.send("bet", box=4, place=2, seat=2, bet="35")
    page, left = (until_live(new_page(table.address(box), (800, 480))) for box in (2, 4))
    expect(page.locator(".felt-boxes [data-box='4']")).to_contain_text("35")
    expect(left.locator("#staked")).to_have_text("$10.00")
    table.send("bet", box=4, bet="0")
    expect_remark(page, "The front bet left, so you now play box 4.")
    table.deal("next 8S 6D 9H TD")
    expect(page.locator("#status")).to_have_text("Your turn. Box 4 has 17")
    expect(left.locator("#status")).to_have_text("Box 4 has 17")
    expect(left.locator("#staked")).to_have_text("$0.00")


def test_a_table_with_one_bet_to_a_box_shows_nothing_of_it(sit):
    _table, page = sit("BNONE")
    expect(circle(page, 2)).to_be_visible()
    expect(page.locator("#box-keys")).to_be_hidden()
    key(page, "Menu").click()
    expect(page.get_by_role("switch")).to_have_count(3)
