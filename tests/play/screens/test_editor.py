"""Saying what lies on the felt: at the console by keys and by touch, and at the pit's tablet."""

import pytest
from playwright.sync_api import expect

from tests.accessibility import serious_faults
from tests.pit.in_browser import AtPages
from tests.play.screens.dealing_at_console import APPROVAL, TABLET, Dealer, Floor

FIVE_BOXES = "2S TH TD 9S 3C 6H TC 9D 8S 2H 4D stand"
AS_THEY_LAY = [["2S TC"], ["TH 9D"], ["TD 8S"], ["9S 2H"], ["3C 4D"]]
READ_TWICE = "2S 7H 7H 9D 4C QD QC 8S stand"
READ_ONCE = [["2S QD"], ["7H QC"], ["9D 8S"]]


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(free_bet=(11, "free_bet", {}), classic=(1, "classic", {}))


@pytest.fixture
def dealer(floor, new_page):
    return Dealer(floor, new_page, "free_bet", TABLET)


def recorded(dealer):
    boxes = dealer.view["felt"]["boxes"]
    return [[" ".join(hand["cards"]) for hand in box["hands"]] for box in boxes]


def send_with_one_approval(dealer):
    """From the editor's preview, with the first reason on offer."""
    dealer.pad(f"Enter 1 {APPROVAL}")
    assert not dealer.view["console"].get("request")


@pytest.mark.parametrize("by", ["keys", "touch"])
def test_a_box_that_was_never_keyed_is_added_after_a_stand(dealer, by):
    dealer.bet(1, 2, 3, 4)
    dealer.deal(FIVE_BOXES)
    if by == "keys":
        dealer.pad("7 5 2")
    else:
        dealer.touch("Put right")
        dealer.touch_felt(5)
        dealer.touch("10")
    assert [dealer.hands(box) for box in range(1, 6)] == AS_THEY_LAY
    assert len(recorded(dealer)) == 4
    assert serious_faults(dealer.page) == []
    send_with_one_approval(dealer)
    assert recorded(dealer) == AS_THEY_LAY
    expect(dealer.prompt).to_have_text("Box 2 has 19")


@pytest.mark.parametrize("by", ["keys", "touch"])
def test_a_card_that_was_read_twice_is_taken_out_after_a_stand(dealer, by):
    dealer.bet(1, 2, 3)
    dealer.deal(READ_TWICE)
    if by == "keys":
        dealer.press("f 3 5 x")
    else:
        dealer.touch("Put right")
        dealer.touch_felt(3, "7H")
        expect(dealer.page.locator('[data-box="3"] [data-card="7H"][data-chosen]')).to_be_visible()
        dealer.touch("Take it out")
    expect(dealer.editor).to_contain_text("Take out 7♥")
    send_with_one_approval(dealer)
    assert recorded(dealer) == READ_ONCE
    expect(dealer.prompt).to_have_text("Box 2 has 17")


def test_the_pit_mends_both_on_a_tablet(floor, browser, new_page):
    pit = AtPages.signed_in(browser, floor, "pit", TABLET)
    for boxes, steps, mended in ((4, FIVE_BOXES, AS_THEY_LAY), (3, READ_TWICE, READ_ONCE)):
        dealer = Dealer(floor, new_page, "free_bet")
        dealer.bet(*range(1, boxes + 1))
        dealer.deal(steps)
        pit.open_table("Correct this round", dealer.code)
        if steps == FIVE_BOXES:
            pit.touch_felt(5)
            pit.touch("10")
        else:
            pit.touch_felt(3, "7H")
            pit.touch("Take it out")
        pit.sees("A second person must approve this.", on="correction")
        pit.touch("Ask for approval", "Never recorded")
        pit.sees("Asked. It takes effect once a second person approves it.")
        dealer.send("approve", request=dealer.view["console"]["request"]["request"])
        assert recorded(dealer) == mended
    pit.page.close()


def test_a_moved_card_asks_hit_or_double_and_back_takes_each_touch_back(dealer):
    dealer.bet(1, 2)
    dealer.deal("5S 5H 6D 6S 2H stand 9C")
    dealer.touch("Put right")
    dealer.touch_felt(2, "9C")
    dealer.touch_felt(1)
    expect(dealer.editor.locator('[data-verdict="question"]')).to_contain_text("double")
    dealer.pad("-")
    assert dealer.hands(2) == ["5H 2H 9C"]
    dealer.pad("/ / 1 2 Enter")
    assert recorded(dealer) == [["5S 6S 9C"], ["5H 2H"]]
    assert dealer.view["console"]["order"]["decisions"] == ["double"]


def test_a_missed_card_goes_after_a_chosen_one_and_so_does_a_decision(dealer):
    dealer.bet(1, 2)
    dealer.deal("5S TH 6D 6S 9H")
    dealer.pad("7 1 6 / / 2 3 /  1 6 / 9 2")
    send_with_one_approval(dealer)
    assert recorded(dealer) == [["5S 6S 2D"], ["TH 9H"]]
    assert dealer.view["console"]["order"]["decisions"] == ["double"]


def test_keys_typed_ahead_wait_for_the_editor_and_a_stale_one_sends_nothing(dealer):
    dealer.bet(1, 2)
    dealer.deal("TS TH 6D 2S 3H 4C")
    held = []
    dealer.page.route("**/dealer/editor", lambda route: held.append(route), times=1)
    with dealer.page.expect_request("**/dealer/editor"):
        dealer.type_ahead("f / 3 c")
    while not held:
        dealer.page.wait_for_timeout(20)
    held[0].continue_()
    dealer.wait_until_idle()
    assert dealer.hands(1) == ["TS 2S 3C"]

    dealer.deal("stand")
    expect(dealer.message).to_contain_text("The table moved on")
    dealer.press("Enter")
    assert recorded(dealer)[0] == ["TS 2S 4C"]


def test_an_untouched_editor_follows_the_round_and_a_chosen_card_does_not(dealer):
    dealer.bet(1, 2)
    dealer.deal("TS TH 6D 2S 3H")
    dealer.pad("7")
    dealer.deal("2C 3C")
    expect(dealer.page.locator('[data-editing] [data-card="3C"]')).to_be_visible()
    dealer.pad("/ 4 4 Enter")
    assert recorded(dealer)[0] == ["TS 2S 2C 4C"]

    dealer.pad("7 /")
    dealer.deal("stand")
    expect(dealer.message).to_contain_text("The table moved on")


def test_a_long_preview_is_read_to_its_end_by_one_key(dealer):
    dealer.bet(*range(1, 8))
    dealer.deal("8S 9H TD 5S 3C 4H AS 6H 8D 9D 8C 6S 2H 4D 5D" + " stand" * 7 + " TS 4S")
    dealer.pad("7 2 5 Enter")
    last = dealer.editor.locator("li").last
    expect(last).not_to_be_in_viewport()
    expect(dealer.editor.get_by_role("button", name="Read on")).to_be_visible()
    dealer.pad("*")
    expect(last).to_be_in_viewport()


def test_a_hole_card_that_belongs_on_a_hand_is_asked_for_and_never_shown(floor, new_page):
    dealer = Dealer(floor, new_page, "classic", TABLET)
    dealer.bet(1)
    dealer.deal("TS 9H 6D 8C 7S")
    dealer.pad("7 2 1")
    expect(dealer.editor.locator('[data-verdict="question"]')).to_be_visible()
    expect(dealer.page.locator('[data-card="8C"]')).to_have_count(0)
    dealer.press("8 c")
    assert (dealer.hands(1), dealer.hands(2)) == (["TS 8C"], ["9H 7S"])
