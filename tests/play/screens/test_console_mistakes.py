"""When something goes wrong at the table, and what the dealer does about it."""

import pytest
from playwright.sync_api import expect

from devices.readings import Misread
from devices.simulator import SimulatedDevice
from tests.accessibility import serious_faults
from tests.play.screens.dealing_at_console import APPROVAL, PIN, Dealer, Floor


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(free_bet=(20, "free_bet", {}), classic=(4, "classic", {}))


@pytest.fixture
def dealer(floor, new_page):
    return Dealer(floor, new_page, "free_bet")


def test_a_wrong_key_is_undone_in_one(dealer):
    dealer.bet(1, 2)
    dealer.deal("TS TH 6D 2S 9H stand")
    dealer.pad("-")
    expect(dealer.prompt).to_have_text("Box 1 has 12")


def test_a_large_bets_undo_says_why_it_takes_the_pit_and_offers_the_call(floor, new_page):
    dealer = Dealer(floor, new_page, "classic")
    dealer.bet(1, amount=500)
    dealer.deal("TS 9H 6D 8C KH")
    dealer.pad("-")
    expect(dealer.message).to_contain_text("with a large bet in play")
    expect(dealer.page.locator(".prompt-keys")).to_contain_text("Call the pit")
    dealer.pad("9")
    assert dealer.view["console"]["call"] == "waiting"
    dealer.pad("- 5 0")
    expect(dealer.notices).to_contain_text("with a large bet in play")


def test_a_supervisor_signs_to_discard_a_card_that_had_busted_a_hand(floor, new_page):
    dealer = Dealer(floor, new_page, "classic")
    dealer.bet(1)
    dealer.deal("TS 9H 6D 8C KH undo")
    dealer.pad("7 8")
    expect(dealer.page.locator(".prompt-keys")).to_contain_text("has been in play")
    dealer.pad(" ".join(["2 Enter", *PIN, "Enter"]))
    assert dealer.view["console"]["held"] == 0


def test_a_wrong_key_is_changed_in_two_and_its_card_moves(dealer):
    dealer.bet(1, 2)
    dealer.deal("5S TH 6D 6S 9H 2C")
    dealer.pad("5")
    expect(dealer.pad_title).to_have_text("Change Hit on box 1 to:")
    dealer.pad("2")
    expect(dealer.board).to_contain_text("Place a Free Bet marker on box 1")
    expect(dealer.prompt).to_have_text("Box 2 has 19")


def test_a_forgotten_stand_is_inserted_in_two_and_the_card_moves(dealer):
    dealer.bet(1, 2)
    dealer.deal("TS 5H 6D 3S 2H 4C")
    dealer.pad("6 0")
    assert (dealer.hands(1), dealer.hands(2)) == (["TS 3S"], ["5H 2H 4C"])
    dealer.pad("7 1 1 Enter")
    assert dealer.hands(1) == ["TS 3S 4C"]


def test_a_double_keyed_as_its_card_and_a_stand_is_mended_at_once_after_a_look(dealer):
    dealer.bet(1)
    dealer.deal("5S 6D 6S 9H stand")
    dealer.press("f 1 d")
    expect(dealer.page.locator(".felt [data-marker]")).to_have_count(1)
    expect(dealer.editor).to_contain_text("This needs nobody else.")
    assert len(dealer.view["console"]["decisions"]) == 2
    assert serious_faults(dealer.page) == []
    dealer.press("Enter")
    assert [each["decision"] for each in dealer.view["console"]["decisions"]] == ["double"]
    expect(dealer.board).to_contain_text("Place a Free Bet marker on box 1")


def test_an_account_that_makes_no_round_says_why_and_a_paid_one_goes_to_the_pit(dealer):
    dealer.bet(1, 2)
    dealer.deal("TS 5S 7D 2S 6S 5H stand 9H stand TD next")
    dealer.pad("* 7 1 2")
    expect(dealer.message).to_contain_text("Free doubles are on 9, 10 or 11.")
    dealer.pad("- - 2 2")
    expect(dealer.editor).to_contain_text("A second person must approve this.")
    dealer.pad("Enter * +")
    expect(dealer.board).to_contain_text("Box 2 is due 10.00 more")


def test_a_payment_for_a_mended_bust_says_when_it_applies(dealer):
    dealer.bet(1, 2)
    dealer.deal("TS 2H 6D 5S 3H KC")
    dealer.pad("6 0")
    expect(dealer.board).to_contain_text(
        "Pay 10.00 to box 1Correction, only if the 10.00 was taken"
    )


def test_a_card_on_hard_17_is_held_and_asked_about(dealer):
    dealer.bet(1, 2)
    dealer.deal("TS TH 6D 7S 8H 2C")
    expect(dealer.prompt).to_have_text("Box 1 has 17, and a card came with no decision.")
    assert serious_faults(dealer.page) == []
    dealer.press("Enter")
    expect(dealer.prompt).to_have_text("Box 2 has 18, and a card came with no decision.")
    dealer.press("h")
    assert dealer.hands(2) == ["TH 8H 2C"]


def test_an_overdraw_is_burned_and_a_card_with_no_bets_offers_the_same_again(dealer):
    dealer.bet(1)
    dealer.deal("TS 7D 9S stand TD 5C")
    expect(dealer.prompt).to_have_text("A card came after the last hand.")
    dealer.pad("Enter")
    expect(dealer.board).to_contain_text("Pay 10.00 to box 1")
    dealer.pad("Enter")
    dealer.deal("4H")
    expect(dealer.prompt).to_have_text("A card came with no bets.")
    dealer.pad("Enter")
    assert dealer.hands() == ["4H"]


def test_a_card_drawn_early_and_unseen_is_kept_as_the_next(dealer):
    dealer.deal("4H")
    dealer.touch("Unseen: keep it as the next card")
    expect(dealer.notices).to_have_text("Cards waiting for their place: 1.")
    dealer.pad("1 2 Enter")
    assert dealer.hands() == ["4H"]


def test_a_box_is_added_alone_and_another_dropped_with_the_pit(dealer):
    dealer.bet(1, 3)
    dealer.deal("2S 3S 4S")
    dealer.pad("Enter 7 2 1 Enter")
    assert [dealer.hands(box) for box in (1, 2, 3)] == [["2S"], ["3S"], ["4S"]]
    dealer.pad("Enter 7 1 * 7 Enter 1")
    expect(dealer.prompt).to_have_text("Wait for the supervisor")
    dealer.pad(APPROVAL)
    assert [dealer.hands(box) for box in (1, 2, 3)] == [[], ["2S"], ["3S"]]


def test_a_skipped_box_is_dead(dealer):
    dealer.bet(1, 2)
    dealer.deal("TS 6D 9S")
    dealer.pad("Enter 7 1 * 6 3 Enter")
    expect(dealer.page.locator('.felt [data-box="1"]')).to_contain_text("Dead hand")
    expect(dealer.prompt).to_have_text("Box 2 has 19")


def test_a_card_drawn_in_error_is_discarded_and_an_empty_shoe_is_reshuffled(dealer):
    dealer.bet(1)
    dealer.deal("TS 6D 2S 5C")
    dealer.pad("7 8")
    assert dealer.hands() == ["TS 2S"]
    dealer.pad("7 +")
    expect(dealer.notices).to_have_text("Last round of the shoe.")


def test_the_cut_card_ends_the_shoe_after_the_round(dealer):
    dealer.bet(1)
    dealer.deal("TS 7D 9S")
    dealer.press("k")
    expect(dealer.notices).to_have_text("Last round of the shoe.")
    dealer.deal("stand TD next")
    expect(dealer.prompt).to_have_text("Shuffle the shoe")


def test_a_bet_outside_the_limits_is_refused_but_plays_if_found_on_the_felt(dealer):
    dealer.pad("1 Enter 6 0 0 Enter")
    expect(dealer.message).to_have_text("Bets at this table are 5.00 to 500.00.")
    dealer.pad("- - - 5 0 0 Enter")
    dealer.deal("TS 7D 9S")
    dealer.pad("7 1 * 1 Enter 6 0 0 Enter Enter 3")
    expect(dealer.board).to_contain_text("Box 1: 500.00 → 600.00")
    dealer.pad(APPROVAL)
    dealer.deal("stand TD")
    expect(dealer.board).to_contain_text("Pay 600.00 to box 1")


def test_a_wrong_card_takes_a_supervisors_badge_and_pin(dealer):
    dealer.bet(1)
    dealer.deal("TS 7D 2S")
    dealer.pad("7 1 5 7 1 Enter 1")
    expect(dealer.prompt).to_have_text("Wait for the supervisor")
    expect(dealer.board).to_contain_text("Replace 10♠ with 7♠")
    expect(dealer.board).to_contain_text("Misread by the shoe")
    assert serious_faults(dealer.page) == []
    dealer.pad(APPROVAL.replace("Enter 2", "Enter 1", 1))
    expect(dealer.message).to_have_text("Demo Dealer may not do that at this table.")
    dealer.pad(f"- - - {APPROVAL}")
    expect(dealer.prompt).to_have_text("Box 1 has 9")


def test_a_paid_round_is_corrected_and_the_difference_shown(dealer):
    dealer.bet(1)
    dealer.deal("TS 8D 7S stand TD next")
    dealer.press("f")
    dealer.touch_felt(1, "7S")
    dealer.press("9 s Enter 2")
    expect(dealer.notices).to_contain_text("A request about round 1 waits for a supervisor")
    dealer.pad("* +")
    expect(dealer.board).to_contain_text("Box 1 is due 20.00 more")
    dealer.pad(APPROVAL)
    expect(dealer.board).to_contain_text("Pay 20.00 to box 1")


def test_a_void_is_asked_for_with_a_reason_and_may_be_taken_back(dealer):
    dealer.bet(1)
    dealer.deal("TS 7D 9S")
    dealer.pad("7 9 1 +")
    expect(dealer.prompt).to_have_text("Box 1 has 19")
    dealer.press("f 9 Enter S p i l t Enter")
    expect(dealer.board).to_contain_text("Spilt")
    request = dealer.view["console"]["request"]["request"]
    dealer.floor.send(dealer.code, "approve", dealer.floor.directory["pit"], request=request)
    expect(dealer.notices).to_have_text("Round 1 is void. Every stake goes back.")


def test_a_supervisor_declines_at_the_table_and_the_dealer_agrees_to_the_pits_void(dealer):
    dealer.bet(1)
    dealer.deal("TS AD 7S next hit 2C")
    dealer.pad("7 1 * 3 5 Enter Enter 2")
    expect(dealer.board).to_contain_text("Insurance on box 1: 0.00 → 5.00")
    dealer.pad(APPROVAL.replace("Enter", ".", 1))
    expect(dealer.prompt).to_have_text("Box 1 has 19")
    dealer.floor.send(dealer.code, "void", dealer.floor.directory["pit"], reason="Misdeal")
    expect(dealer.prompt).to_have_text("Do you agree to this change?")
    dealer.pad("9")
    expect(dealer.notices).to_have_text("The pit has been called.")
    dealer.page.wait_for_timeout(500)
    dealer.touch("I agree")
    expect(dealer.notices).to_contain_text("Round 1 is void. Every stake goes back.")


def test_an_impossible_card_halts_the_table_and_the_dealer_calls(dealer):
    dealer.press("c")
    expect(dealer.notices).to_have_text("The pit has been called.")
    dealer.floor.send(dealer.code, "answer_call", dealer.floor.directory["pit"])
    expect(dealer.notices).to_have_text("Demo Pit Boss is coming.")
    dealer.bet(1, 2, 3, 4)
    dealer.deal("5S " * 7)
    expect(dealer.prompt).to_have_text("Wait for the supervisor")
    expect(dealer.notices.locator('[data-notice="trouble"]')).to_contain_text("5S")


def test_an_unread_hole_card_is_peeked_at_and_keyed_in_when_turned(floor, new_page):
    dealer = Dealer(floor, new_page, "classic")
    dealer.bet(1)
    dealer.deal("TS AD 9S")
    dealer.pad("Enter Enter 0  7 0 0 Enter")
    expect(dealer.prompt).to_have_text("Turn the hole card and key it in")
    dealer.pad("Enter + 1")
    expect(dealer.board).to_contain_text("Take 10.00 from box 1")


def test_a_wrong_hole_card_is_replaced_unseen_with_the_pit(floor, new_page):
    dealer = Dealer(floor, new_page, "classic")
    dealer.bet(1)
    dealer.deal("9S AD 8C 2D")
    dealer.press("f 0 6 j d Enter 2")
    expect(dealer.prompt).to_have_text("Wait for the supervisor")
    expect(dealer.board).not_to_contain_text("2D")
    dealer.pad(APPROVAL)
    dealer.deal("next next")
    expect(dealer.board).to_contain_text("Take 10.00 from box 1")


def test_a_misread_a_lost_agent_and_the_gap_that_it_leaves(floor, dealer):
    with SimulatedDevice("barcode") as shoe:
        agent = floor.start_agent(dealer.code, "--shoe", f"barcode:{shoe.port}")
        dealer.bet(1)
        shoe.draw("TS")
        shoe.send(Misread())
        expect(dealer.notices).to_have_text("That card was not read. Scan it again, or key it in.")
        dealer.pad("/ 7 3")
        expect(dealer.prompt).to_have_text("Card to box 1")
        expect(dealer.pad_title).to_have_text("Keys in play")
        agent.kill()
        agent.wait()
        shoe.unlock()
        expect(dealer.notices).to_have_text("The link to the shoe and buttons is down.")
        agent = floor.start_agent(dealer.code, "--shoe", f"barcode:{shoe.port}")
        expect(dealer.prompt).to_contain_text("Cards may have been missed.")
        dealer.pad("/ 9 1 Enter")
        expect(dealer.prompt).to_have_text("Box 1 has 19")
        agent.kill()
