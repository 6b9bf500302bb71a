"""Nothing on the console overlaps, is cut off or scrolls, however full the table."""

import pytest
from playwright.sync_api import expect

from tables.blackjack.rules.presets import PRESETS
from tests.accessibility import serious_faults
from tests.play.screens.dealing_at_console import LAPTOP, TABLET, Dealer, Floor
from tests.play.screens.seats import smallest_text

HIGH_LIMITS = {"max_bet": 5_000_000, "max_side_bet": 100_000}
BOXES = range(1, 8)

FAULTS = """() => {
  const faults = [];
  const drawn = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility() && each.textContent.trim());
  const check = (inner, outer) => {
    const [a, b] = [inner, outer].map((each) => each.getBoundingClientRect());
    const spill = Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom);
    if (spill > 1.5) faults.push(`${inner.textContent} spills out of ${outer.className}`);
  };
  for (const [inner, outer] of [
    [".prompt, .board, .felt, .pad", ".screen"],
    [".board li, .board tr", ".board > *"],
    [".task > :not(.for-readers)", ".task"],
    [".felt .box", ".felt"],
    [".key-label, .key-note", "button"],
    [".pad-title", ".pad-head"],
  ]) for (const each of drawn(inner)) check(each, each.closest(outer));
  return faults;
}"""
SMALLEST_PAYMENT_TEXT = """() =>
  parseFloat(getComputedStyle(document.querySelector(".board .task-text")).fontSize)"""


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(
            free_bet=(1, "free_bet", HIGH_LIMITS),
            classic=(2, "classic", HIGH_LIMITS),
            crowded=(2, "free_bet", {"options": {"bets_per_box": 3}, "max_bet": 500_000}),
            four=(1, "classic", {"options": PRESETS["six_to_five"].options}),
        )


def fits(dealer):
    for size in (LAPTOP, TABLET):
        dealer.page.set_viewport_size({"width": size[0], "height": size[1]})
        dealer.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        assert dealer.page.evaluate(FAULTS) == []
        if dealer.board.locator(".task").count():
            assert dealer.page.evaluate(SMALLEST_PAYMENT_TEXT) >= 11


def with_suits(steps):
    """Gives each rank its suits in turn, so that six decks hold them all."""
    seen = []
    for step in steps.split():
        yield step + "SHDC"[seen.count(step) % 4] if len(step) == 1 else step
        seen.append(step)


def deal(dealer, steps):
    dealer.deal(" ".join(with_suits(steps)))


def stake_every_box(dealer, **side_bets):
    for box in BOXES:
        dealer.send("bet", box=box, bet="11681.50", side_bets=side_bets, for_dealer="131.50")
    dealer.catch_up()


def test_seven_boxes_of_three_doubled_hands_fit(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    stake_every_box(dealer, any_pair="631.50")
    fits(dealer)
    pairs = ["2", "3", "4", "2", "3", "4", "5"]
    deal(dealer, " ".join([*pairs, "A", *pairs]))
    fits(dealer)
    dealer.press("1 2 3 4 5 6 7")
    fits(dealer)
    dealer.press("N")
    assert dealer.message.text_content() == ""
    for rank in pairs:
        doubled = f"{11 - int(rank)} double {'TJQK'[int(rank) % 4]} "
        deal(dealer, f"split {rank} split {doubled * 3}")
    fits(dealer)
    dealer.press("F 3 5")
    fits(dealer)
    dealer.press("Escape")
    dealer.deal("6S")
    expect(dealer.board.locator(".task")).to_have_count(35)
    fits(dealer)
    assert serious_faults(dealer.page) == []


def test_side_bets_and_insurance_are_legible_on_a_tablet(floor, new_page):
    dealer = Dealer(floor, new_page, "classic", TABLET)
    dealer.bet(*BOXES, amount=25, sweetheart_16="5", crimson_aces="5")
    deal(dealer, "T 9 8 7 6 5 4 A 6 9 8 T 3 K 2 5")
    dealer.press("1 2 5")
    assert smallest_text(dealer.page, ".felt .side-wagers") >= 12
    fits(dealer)


def test_four_side_bets_on_every_box_fit(floor, new_page):
    dealer = Dealer(floor, new_page, "four")
    dealer.bet(*BOXES, amount=25, **dict.fromkeys(PRESETS["six_to_five"].rules.paytables, "5"))
    dealer.press("3")
    fits(dealer)
    dealer.press("Escape")
    deal(dealer, "T 9 8 7 6 5 4 7 6 9 8 T 3 K 2 5")
    fits(dealer)


def test_seven_split_boxes_with_side_bets_fit(floor, new_page):
    dealer = Dealer(floor, new_page, "classic")
    dealer.send("bet", box=1, bet="10")
    dealer.catch_up()
    dealer.press("1 /")
    fits(dealer)
    dealer.press("Escape M")
    fits(dealer)
    dealer.press("Escape")
    stake_every_box(dealer, crimson_aces="631.50", lucky_for_sum="631.50")
    pairs = ["T", "J", "Q", "K", "T", "J", "Q"]
    deal(dealer, " ".join([*pairs, "A", *pairs, "6", "next"]))
    dealer.press("F")
    fits(dealer)
    dealer.press("Escape")
    deal(dealer, "split 2 3 4 stand 2 3 5 stand " * 7)
    fits(dealer)
    dealer.press("N")
    expect(dealer.board.locator(".task")).to_have_count(35)
    fits(dealer)


def crowd(dealer, bet, any_pair):
    for box in BOXES:
        for place, name in enumerate(["Konstantinos Papadopoulos", "Bo", "Mary-Jane Wu"], 1):
            dealer.send("seat_player", box=box, place=place, player=f"{name} {'ABCDEFG'[box - 1]}")
            stakes = {"bet": str(bet * place), "side_bets": {"any_pair": any_pair}}
            dealer.send("bet", box=box, place=place, **stakes)
    dealer.catch_up()


def test_twenty_one_bets_and_their_side_bets_are_listed_at_nearly_full_size(floor, new_page):
    dealer = Dealer(floor, new_page, "crowded")
    crowd(dealer, 35, "5")
    fits(dealer)
    deal(dealer, "T 9 8 7 6 5 4 7 T 9 8 T 6 K 2")
    expect(dealer.board.locator(".task")).to_have_count(21)
    fits(dealer)
    assert dealer.page.evaluate(SMALLEST_PAYMENT_TEXT) >= 14
    dealer.press("Equal 0")
    fits(dealer)
    dealer.press("3")
    fits(dealer)
    deal(dealer, "9 stand 8 stand split")
    fits(dealer)
    deal(dealer, "2 double 9 J stand" + " stand" * 5 + " Q")
    fits(dealer)
    assert dealer.page.evaluate(SMALLEST_PAYMENT_TEXT) >= 14


def test_twenty_one_bets_on_three_doubled_hands_each_fit(floor, new_page):
    dealer = Dealer(floor, new_page, "crowded")
    crowd(dealer, 215, "25")
    pairs = ["2", "3", "4", "2", "3", "4", "5"]
    deal(dealer, " ".join([*pairs, "A", *pairs]))
    dealer.press("1 0 1 Period 2")
    fits(dealer)
    dealer.press("N")
    for rank in pairs:
        doubled = f"{11 - int(rank)} double {'TJQK'[int(rank) % 4]} "
        deal(dealer, f"split {rank} split {doubled * 3}")
    dealer.deal("6S")
    expect(dealer.board.locator(".task")).to_have_count(7 * 3 * 3 + 3)
    fits(dealer)
