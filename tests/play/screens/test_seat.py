"""A player at a seat's touch screen, pressing everything on it."""

import pytest
from playwright.sync_api import expect

from tests.play.screens.seats import circle, expect_balance, key, open_tables, until_live
from tests.running_casino import eventually

COUNT_TONES = """() => {
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.tones++; start.call(this, at); };
}"""


@pytest.fixture(scope="module")
def tables(demo):
    return open_tables(
        demo,
        **{f"F{number}": {"game": "free_bet"} for number in range(12)},
        **{f"C{number}": {"game": "classic"} for number in range(5)},
        TIMED={"game": "free_bet", "decision_seconds": 1},
        LESS={"game": "classic", "options": {"double_for_less": True}},
        STANDS={"game": "free_bet", "kind": "chip"},
        CHIP={"game": "free_bet", "kind": "chip"},
    )


@pytest.fixture
def sit(tables, new_page):
    """Buys in at seat 4 of an unused table whose code starts so."""

    def sit_(code, amount=1000):
        table = tables.pop(next(each for each in tables if each.startswith(code)))
        table.seat_player(amount)
        return table, until_live(new_page(table.address(), (800, 480)))

    return sit_


def expect_decisions(page, *names):
    expect(page.locator("#decisions button:visible span")).to_have_text(list(names))


def press(page, name, table, then):
    """Presses a key and, once the table has taken it, deals on."""
    seq = table.view["seq"]
    page.get_by_role("button", name=name).click()
    eventually(lambda: table.view["seq"] > seq)
    if then:
        table.deal(then)


def test_chips_build_a_bet_that_undo_clear_rebet_and_times_two_change(sit):
    table, page = sit("F")
    expect(page.locator("#limits")).to_have_text("$5–$500")
    key(page, "Chip of $25").click()
    circle(page).click()
    key(page, "Chip of $5").click()
    circle(page).click()
    key(page, "Any Pair on box 4: $0.00").click()
    expect_balance(page, "$965.00")
    key(page, "Undo").click()
    expect_balance(page, "$970.00")
    key(page, "Bet ×2").click()
    expect(key(page, "Bet on box 4: $60.00")).to_be_visible()
    key(page, "Clear").click()
    expect_balance(page, "$1,000.00")
    key(page, "Undo").click()
    key(page, "Deal").click()
    expect(key(page, "Ready")).to_be_disabled()
    assert table.view["console"]["players"][0]["is_ready"]

    table.deal("next TS 9D TH stand TC next")
    expect(page.locator("#last-result")).to_contain_text("Stake $60.00 + winnings $60.00 = $120.00")
    key(page, "Rebet").click()
    expect(page.locator("#staked")).to_have_text("$60.00")
    expect_balance(page, "$1,000.00")


def test_a_burst_of_taps_is_neither_lost_nor_charged_twice(sit):
    table, page = sit("F")
    expect(circle(page)).to_be_enabled()
    circle(page).evaluate("circle => { for (let tap = 0; tap < 20; tap++) circle.click(); }")
    key(page, "Deal").click()
    expect(key(page, "Ready")).to_be_visible()
    assert table.view["console"]["bets"][0]["bet"] == "100.00"
    expect_balance(page, "$900.00")


def test_a_bet_is_kept_within_the_limits_and_the_balance(sit):
    _table, page = sit("F", amount=520)
    remark = page.locator("#remark")
    key(page, "Any Pair on box 4: $0.00").click()
    expect(remark).to_have_text("A side bet needs a main bet on its box.")
    key(page, "Chip of $1").click()
    circle(page).click()
    expect(remark).to_have_text("Raised to the minimum, $5.00.")
    key(page, "Chip of $500").click()
    circle(page).click()
    expect(remark).to_have_text("The maximum is $500.00.")
    expect_balance(page, "$20.00")
    expect(key(page, "Chip of $25")).to_be_disabled()
    key(page, "Bet ×2").click()
    expect(remark).to_have_text("Bets at this table are $5.00 to $500.00.")


def test_a_claimed_neighbours_screen_says_so_until_the_box_is_given_up(sit, new_page):
    table, page = sit("F")
    neighbour = new_page(table.address(5)).locator("#announcement")
    expect(neighbour).to_contain_text("This seat is free")
    table.buy_in(3)
    expect(circle(page, 3)).to_have_count(0)
    expect(circle(page, 6)).to_be_disabled()
    circle(page, 5).click()
    circle(page, 6).click()
    expect_balance(page, "$990.00")
    expect(neighbour).to_contain_text("Box 5 is being played from seat 4")
    key(page, "Clear").click()
    key(page, "Give up box 5").click()
    expect(neighbour).to_contain_text("This seat is free")


def test_two_side_bets_are_chosen_for_every_box_and_the_winning_line_is_named(sit):
    table, page = sit("C")
    key(page, "Side Bets").click()
    expect(page.locator("#side-bets [data-side-bet]")).to_have_count(10)
    key(page, "Choose Sweetheart 16").click()
    key(page, "Noble Diamonds").click()
    expect(page.locator("#side-bets .paytable:visible")).to_contain_text("800 to 1")
    key(page, "Choose Noble Diamonds").click()
    key(page, "Remove Noble Diamonds").click()
    key(page, "Choose Noble Diamonds").click()
    key(page, "Flush 'em Out").click()
    key(page, "Instead of Sweetheart 16").click()
    expect(key(page, "Remove Flush 'em Out")).to_be_visible()
    key(page, "Back").click()

    circle(page).click()
    circle(page, 5).click()
    key(page, "Flush 'em Out on box 4: $0.00").click()
    key(page, "Noble Diamonds on box 5: $0.00").click()
    expect_balance(page, "$980.00")
    table.deal("next 9D 8S 6C 7D 8H 5C 2D 4D KS")
    expect(page.locator("[data-place=side-cards] [data-card]")).to_have_count(3)
    expect(page.locator("[data-place=dealer] [data-card=down]")).to_be_visible()
    expect(page.locator("[data-wager=flush_em_out]")).to_contain_text("Four of one suit, 9 to 1")


def test_a_free_split_and_double_cost_nothing_and_dealer_22_explains_itself(sit):
    table, page = sit("F")
    table.bet(4, 10, any_pair=2)
    table.deal("next 8S 6D 8H")
    expect_decisions(page, "Free Split", "Hit", "Stand")
    press(page, "Free Split", table, "3C")
    expect_decisions(page, "Free Double", "Hit", "Stand")
    press(page, "Free Double", table, "9D AH")
    expect(page.locator('[data-hand="1"] .total')).to_have_text("Soft 19")
    expect(page.locator("#felt [data-marker]")).to_have_count(2)
    press(page, "Stand", table, "6C TD")
    result = page.locator("#announcement")
    expect(result).to_contain_text("Dealer 22: push · Any Pair +$22.00")
    expect(result).to_contain_text("Stake $12.00 + winnings $22.00 = $34.00")
    expect_balance(page, "$1,022.00")


def test_paid_decisions_show_their_cost_and_go_when_the_balance_cannot_meet_it(sit):
    table, page = sit("C", amount=30)
    table.bet(4, 10)
    table.deal("next 5S 6D 5H TC")
    expect_decisions(page, "Split", "Double", "Hit", "Stand", "Surrender")
    press(page, "Split $10.00", table, "6C")
    press(page, "Double $10.00", table, "9C 6H")
    expect(page.locator("#status")).to_have_text("Your turn. Box 4, hand 2 has 11")
    expect_decisions(page, "Hit", "Stand")
    press(page, "Hit", table, "7S")
    expect(page.locator('[data-hand="1"] .total')).to_have_text("18")


def test_classic_insurance_is_half_the_bet_and_surrender_returns_half(sit):
    table, page = sit("C")
    table.bet(4, 20)
    table.deal("next TS KD 6H 9C")
    expect(key(page, "Yes $10.00")).to_be_visible()
    expect(page.get_by_role("slider")).to_have_count(0)
    press(page, "Yes $10.00", table, "next")
    press(page, "Surrender", table, "")
    expect(page.locator("#announcement")).to_contain_text("Stake $30.00, returned $10.00")


def test_free_bet_insurance_is_any_amount_up_to_half_on_each_box(sit):
    table, page = sit("F")
    table.claim(5)
    table.bet(4, 20)
    table.bet(5, 50)
    table.deal("next TS 9S AD 9H 8H")
    key(page, "No").click()
    expect(page.locator("#insurance")).to_contain_text("Insure box 5?")
    key(page, "No").click()
    key(page, "Change").click()
    key(page, "Less insurance").click()
    key(page, "Less insurance").click()
    key(page, "More insurance").click()
    key(page, "Yes $9.50").click()
    expect(page.locator("#insurance")).to_contain_text("Insure box 5?")
    page.get_by_role("slider").fill("300")
    key(page, "Yes $3.00").click()
    expect(page.locator("#insured")).to_contain_text("Insured for $12.50")
    expect_balance(page, "$917.50")


def test_a_result_names_what_was_lost_as_well_as_what_won(sit):
    table, page = sit("C")
    table.bet(4, 5, sweetheart_16=10, noble_diamonds=10)
    table.deal("next TS 7D TH TC stand next")
    expect(page.locator("#announcement p > *")).to_have_text(
        [
            "Some won, some lost",
            "20 beats 17: win · Sweetheart 16 −$10.00 · Noble Diamonds −$10.00",
            "Stake $25.00, returned $10.00",
        ]
    )


def test_rebet_during_the_shuffle_keeps_a_new_side_bet_and_says_what_it_left_out(sit):
    table, page = sit("C")
    table.bet(4, 5, sweetheart_16=1, noble_diamonds=1)
    table.deal("next TS 7D TH TC stand next next")
    key(page, "Side Bets").click()
    key(page, "Crimson Aces").click()
    key(page, "Instead of Sweetheart 16").click()
    expect(key(page, "Remove Crimson Aces")).to_be_visible()
    page.locator("#side-bets [data-side-bet=noble_diamonds]").click()
    key(page, "Remove Noble Diamonds").click()
    expect(key(page, "Choose Noble Diamonds")).to_be_visible()
    key(page, "Back").click()
    key(page, "Rebet").click()
    for name in ("Sweetheart 16", "Noble Diamonds"):
        expect(page.locator("#remark")).to_contain_text(f"{name}, which is no longer your choice")
    expect(key(page, "Crimson Aces on box 4: $0.00")).to_be_visible()
    assert table.view["awaiting"] == "shuffle"


def test_a_last_half_can_be_tipped(sit):
    _table, page = sit("F", amount="0.50")
    key(page, "Tip").click()
    key(page, "Chip of $0.50").click()
    key(page, "Tip $0.50").click()
    expect_balance(page, "$0.00")


def test_a_risky_choice_is_asked_about_unless_the_prompt_is_off(sit):
    table, page = sit("F")
    table.claim(5)
    table.bet(4, 10)
    table.bet(5, 10)
    table.deal("next TS 6S 9D 7H 5H")
    key(page, "Hit").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("Hit on hard 17?")
    key(page, "No").click()
    assert table.view["awaiting"] == "decision"
    key(page, "Hit").click()
    press(page, "Yes", table, "KC")

    expect(page.locator("#status")).to_have_text("Your turn. Box 5 has 11")
    key(page, "Menu").click()
    page.get_by_role("switch", name="Caution prompt").click()
    key(page, "Back").click()
    press(page, "Stand", table, "")
    assert table.view["prompt"] == "Card to the dealer"


def test_a_risky_double_for_less_is_asked_about_and_keeps_its_amount(sit):
    table, page = sit("LESS")
    table.bet(4, 20)
    table.deal("next TS 9D 4H TC")
    key(page, "Double for less").click()
    key(page, "Double $10.00").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("Double on hard 14?")
    assert table.view["awaiting"] == "decision"
    key(page, "Yes").click()
    expect(page.locator("#staked")).to_have_text("$30.00")


def test_where_hands_begin_to_stand_by_themselves_the_seat_says_so(demo, tables, new_page):
    table = tables["STANDS"]
    table.take_bets()
    page = until_live(new_page(table.address()))
    demo.shell(
        "from tables.core.actor import SYSTEM\n"
        "from tables.play.store.change import changing\n"
        "from tables.play.store.setup import configure\n"
        "with changing('STANDS', SYSTEM) as change: configure(change, stands_by_itself=True)"
    )
    expect(page.locator("#legend")).to_contain_text("Hard 17 or more stands by itself")
    table.bet(4, 25)
    table.deal("next TS 7D 8H")
    expect(page.locator("#announcement")).to_contain_text("Your 18 on box 4 stands by itself.")


def test_the_timer_stands_a_player_who_has_gone(sit):
    table, page = sit("TIMED")
    table.bet(4, 10)
    timer = page.locator("#timer")
    timer.evaluate("""timer => new MutationObserver(() => { timer.dataset.ran = !timer.hidden; })
        .observe(timer, {childList: true})""")
    table.deal("next TS 9D 5H")
    expect(page.locator("#status")).to_have_text("The dealer's turn")
    expect(timer).to_have_attribute("data-ran", "true")
    expect(timer).to_be_hidden()


def test_the_menu_and_a_tip_and_then_the_next_player_sees_none_of_it(sit):
    table, page = sit("F")
    page.evaluate(COUNT_TONES)
    circle(page).click()
    page.wait_for_function("() => window.tones > 0")
    key(page, "Turbo").click()
    expect(page.locator("html")).to_have_css("--motion", "90ms")
    key(page, "Menu").click()
    page.get_by_role("switch", name="Sound").click()
    page.evaluate("window.tones = 0")
    key(page, "Rules").click()
    expect(page.locator("[data-page=rules]")).to_contain_text(f"Rule set: {table.code} rules v1")
    key(page, "Next page").click()
    expect(page.locator("#page-number")).to_contain_text("Page 2")
    key(page, "Paytables").click()
    expect(page.locator("#menu .paytable:visible")).to_contain_text("11 to 1")

    table.deal("next TS 9D TH")
    expect(key(page, "Stand"), "the menu makes way for a decision").to_be_visible()
    table.deal("stand TC next")
    key(page, "Menu").click()
    key(page, "Last rounds").click()
    expect(page.locator(".recalled")).to_contain_text("20 beats 19: win")
    assert page.evaluate("window.tones") == 0

    key(page, "Tip").click()
    key(page, "Chip of $25").click()
    key(page, "Clear").click()
    key(page, "Chip of $1").click(click_count=2)
    key(page, "Tip $2.00").evaluate("give => { give.click(); give.click(); }")
    expect(page.locator("#remark")).to_contain_text("You tipped $2.00")
    page.reload()
    expect_balance(page, "$1,003.00")
    expect(key(page, "Turbo")).to_have_attribute("aria-pressed", "true")

    table.send("cash_out", box=4)
    table.buy_in(4, 200)
    expect_balance(page, "$200.00")
    expect(key(page, "Rebet")).to_be_disabled()
    expect(key(page, "Turbo")).to_have_attribute("aria-pressed", "false")
    key(page, "Menu").click()
    expect(page.get_by_role("switch", name="Sound")).to_be_checked()
    key(page, "Last rounds").click()
    expect(page.locator("#pages")).to_contain_text("Your rounds appear here")
    expect(page.locator(".outcome, #felt [data-card]")).to_have_count(0)
    assert page.evaluate("localStorage.length") == 0


def test_a_chip_tables_display_shows_the_round_and_takes_nothing(tables, new_page):
    table = tables["CHIP"]
    page = until_live(new_page(table.address()))
    table.take_bets()
    table.bet(4, 25)
    table.bet(2, 77)
    expect(page.locator('[data-box="4"] .circle-amount')).to_have_text("25")
    expect(page.locator("main button:visible")).to_have_count(0)
    table.deal("next 9S TS 7D 9H TH stand")
    expect(page.locator("#announcement")).to_contain_text("Your turn. Box 4 has 20")
    expect(page.locator("main button:visible")).to_have_count(0)
    table.deal("stand TC")
    expect(page.locator("#announcement")).to_contain_text("You win $25.00")
    expect(page.locator('[data-box="2"] .total')).to_have_text("18")
    assert "77" not in page.locator("#felt").text_content()
