"""Ordinary rounds at the console: from a laptop, a number pad and touch."""

import json
import re

import pytest
from playwright.sync_api import expect

from tables.blackjack.rules.presets import PRESETS
from tables.blackjack.rules.side_bet_library import LIBRARY
from tests.accessibility import serious_faults
from tests.play.screens.dealing_at_console import PIN, TABLET, Dealer, Floor, Link

GUARDS = {"double_tap_ms": 1000, "late_key_ms": 30_000}


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(
            free_bet=(13, "free_bet", {}),
            classic=(2, "classic", {}),
            four=(3, "classic", {"options": PRESETS["six_to_five"].options}),
            twenty=(1, "free_bet", {"options": {"side_bets": list(LIBRARY)}}),
            credit=(1, "free_bet", {"kind": "credit"}),
            from_15=(1, "free_bet", {"min_bet": 1500}),
            guarded=(2, "free_bet", GUARDS),
            practice_f=(1, "free_bet", {}),
            practice_c=(1, "classic", {}),
        )


def test_a_typical_seven_box_round_takes_thirteen_keys(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    dealer.bet(*range(1, 8))
    dealer.deal("TS " * 4 + "TH " * 4 + "9S " * 4 + "9H " * 3 + "stand " * 7 + "9D next")

    dealer.pad("+ 2 5 6 /")  # Same bets, box 2 goes up to 25, and box 6 adds Any Pair.
    dealer.deal("KS 5S 9C AS 4D 8C QC 7D  QS 6H 4C KD 9D 8D 7C")
    dealer.pad("0 2")  # Box 1 stands, and box 2 doubles.
    dealer.deal("9C 5C")  # Box 3's hit needs no key.
    dealer.pad("0")
    dealer.deal("QD")  # Box 4 has blackjack, and box 5 busts.
    dealer.pad("3")
    dealer.deal("JS")
    dealer.pad("0")
    dealer.deal("JH")
    dealer.pad("0 0")
    dealer.deal("JD")
    expect(dealer.board.locator("[data-tasks] .tasks-box")).to_have_text(list("76321"))
    expect(dealer.board).to_contain_text("Pay 50.00 to box 2")
    dealer.pad("Enter")

    expect(dealer.prompt).to_have_text("Take bets")
    assert dealer.keystrokes == 13


def test_a_whole_round_needs_only_the_number_pad(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet", is_shuffled=False)
    dealer.pad("+ Enter 3 2")
    expect(dealer.prompt).to_have_text("Deal, or take more bets")
    dealer.pad("/ 1 1 6 3 1 2")
    expect(dealer.prompt).to_have_text("Box 3 has soft 12")
    dealer.pad("3")
    expect(dealer.board).to_contain_text("Place a Free Bet marker on box 3")
    dealer.pad("/ . 4 * 1 + 2 / 0 3")
    assert dealer.hands(3) == ["AS JC", "AH QS"]
    expect(dealer.board).to_contain_text("Collect 1 Free Bet marker")
    expect(dealer.page.locator(".prompt-aside")).to_have_text("Dealer: 26")
    dealer.pad("Enter")
    expect(dealer.prompt).to_have_text("Take bets")


def test_s_h_and_d_are_suits_in_card_mode_and_decisions_outside_it(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    dealer.press("1 2 / 2 s / t d / 3 h h / 5 d d")
    expect(dealer.message).to_contain_text("Box 1 has drawn. A double is on two cards only.")
    dealer.press("u h / k h s")
    assert dealer.hands() == ["2S 3H 5D KH"]
    expect(dealer.prompt).to_have_text("Card to the dealer")


def test_a_whole_round_needs_only_touch(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet", TABLET)
    dealer.page.locator('.felt [data-box="2"]').click()
    dealer.touch("Other amount", "1", "2", ".", "5", "OK")
    dealer.touch("Key in a card", "5", "5♠", "7", "7♥", "6", "6♦", "Free double")
    dealer.deal("TS TH")
    expect(dealer.board).to_contain_text("Pay 25.00 to box 2")
    assert serious_faults(dealer.page) == []
    dealer.page.locator(".prompt-keys").get_by_text("Paid and taken").click()
    expect(dealer.prompt).to_have_text("Take bets")
    # The button that was touched last does not keep Enter for itself.
    dealer.touch("Same bets")
    dealer.press("Enter")
    expect(dealer.prompt).to_have_text("Card to box 2")


def test_bets_are_keyed_while_the_shoe_is_shuffled(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet", is_shuffled=False)
    dealer.pad("1 2 + 2 4 Enter")
    assert [bet["bet"] for bet in dealer.bets.values()] == ["10.00", "20.00"]


def test_a_changed_bet_takes_three_keys_at_most(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    dealer.pad("1 1  2 9  3 + 0  4 + 5  5 * 1  6 * 6  7 * 5")
    amounts = [bet["bet"] for bet in dealer.bets.values()]
    assert amounts == ["5.00", "45.00", "50.00", "75.00", "100.00", "125.00", "500.00"]
    dealer.pad("7 0  6 0  -  * 4 1 2")
    assert list(dealer.bets) == [1, 2, 3, 4, 5, 6]
    assert dealer.bets[1]["for_dealer"] == "2.00"
    dealer.pad("* 9")
    assert dealer.bets == {}


def test_a_bet_key_keeps_its_meaning_under_a_higher_minimum(floor, new_page):
    dealer = Dealer(floor, new_page, "from_15")
    dealer.pad("1 3  2 5  3 + 0  4 2")
    assert [bet["bet"] for bet in dealer.bets.values()] == ["15.00", "25.00", "50.00"]
    expect(dealer.message).to_have_text("That key is not one of these.")


def test_a_side_bet_takes_two_keys_and_keeps_its_stake(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    dealer.pad("1 /")
    expect(dealer.message).to_have_text("A side bet needs a main bet, and box 1 has none.")
    dealer.pad("-  1 2  1 /")
    assert dealer.bets[1]["side_bets"] == {"any_pair": "1.00"}
    dealer.pad("1 / 5  1 4  2 2  2 /")
    assert (dealer.bets[1]["bet"], dealer.bets[1]["side_bets"]) == ("20.00", {"any_pair": "5.00"})
    assert dealer.bets[2]["side_bets"] == {"any_pair": "5.00"}
    dealer.pad("1 / 0")
    assert dealer.bets[1]["side_bets"] == {}


def test_four_side_bets_go_on_in_two_keys_as_one_does(floor, new_page):
    dealer = Dealer(floor, new_page, "four")
    dealer.pad("1 2  1 /  2 2  2 . 4")
    dealer.press("2 B")
    assert list(dealer.bets[1]["side_bets"].values()) == ["1.00"] * 4
    assert set(dealer.bets[2]["side_bets"]) == {"buster", "lucky_lucky"}
    dealer.pad("2 . 4 5  2 /  1 /")
    assert dealer.bets[1]["side_bets"] == {}
    assert sorted(dealer.bets[2]["side_bets"].values()) == ["1.00", "5.00", "5.00", "5.00"]


def test_side_bets_past_the_tenth_are_a_page_on(floor, new_page):
    dealer = Dealer(floor, new_page, "twenty")
    dealer.pad("1 2  1 / + 0")
    assert list(dealer.bets[1]["side_bets"]) == [list(LIBRARY)[19]]


def test_each_of_a_players_two_side_bets_keeps_its_key(floor, new_page):
    dealer = Dealer(floor, new_page, "classic")
    dealer.pad("1 2  1 / 3  1 . 0  1 / 0")
    assert list(dealer.bets[1]["side_bets"]) == ["rulers_riches"]
    dealer.pad("1 /")
    assert set(dealer.bets[1]["side_bets"]) == {"crimson_aces", "rulers_riches"}
    dealer.pad("1 . . 1")
    assert set(dealer.bets[1]["side_bets"]) == {"crimson_aces", "sweetheart_16"}


def test_half_bet_insurance_takes_one_key(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    dealer.bet(1, 2, 3, amount=20)
    dealer.deal("TS TH TD AS 9S 9H 9D")
    dealer.pad("1  2 2  + 3 4 Enter")
    expect(dealer.board.locator("b")).to_have_text(["Insured 10", "Not insured", "Insured 4"])
    dealer.pad("Enter 0 0 0")
    dealer.deal("KS")
    expect(dealer.board).to_contain_text("Pay 8.00 to box 3")


def test_the_console_returns_to_each_stage_after_a_reload(floor, new_page):
    dealer = Dealer(floor, new_page, "classic", is_shuffled=False)

    def reload_at(prompt):
        expect(dealer.prompt).to_have_text(prompt)
        # Only the page that took a bet's keys reads it back.
        before = re.sub("Box 1 now bets.*", "", dealer.page.locator(".console").inner_text())
        dealer.page.reload()
        dealer.wait_for_link()
        expect(dealer.page.locator(".console")).to_have_text(before, use_inner_text=True)

    for prompt, keys in [
        ("Shuffle the shoe", "x"),
        ("Burn a card", "n"),
        ("Take bets", "1 2 1 / 7"),
        ("Deal, or take more bets", "/ t s a h 9 s"),
        ("Hole card to the dealer, face down", "n"),
        ("Side card 1 of 3", "/ 2 s 3 s 4 s"),
        ("Offer insurance", "1 n"),
        ("Peek: does the dealer have blackjack?", "0"),
        ("Box 1 has 19", "s"),
        ("Turn the hole card and key it in", "n 7 d"),
        ("Pay and take", "n"),
    ]:
        reload_at(prompt)
        dealer.press(keys)
    expect(dealer.prompt).to_have_text("Shuffle the shoe")


@pytest.mark.parametrize("kind", ["practice_f", "practice_c"])
def test_a_newcomer_deals_rounds_by_following_the_prompt(floor, new_page, kind):
    dealer = Dealer(floor, new_page, kind, is_shuffled=False)
    first_suggestion = dealer.page.locator(".prompt-keys kbd").first
    round_shown = dealer.page.locator(".screen-round")
    while round_shown.inner_text() != "Round 3":
        dealer.press(first_suggestion.inner_text())
        assert dealer.message.text_content() == ""


def test_keys_typed_ahead_of_a_slow_answer_are_all_used_in_order(floor, new_page):
    link = Link()
    dealer = Dealer(floor, new_page, "free_bet", prepare=link.attach)
    link.hold()
    dealer.type_ahead("1 2  1 /  2 4  / 5 s 9 s 7 d 6 s t s  d / k c s")
    link.release()
    dealer.wait_until_idle()
    assert (dealer.hands(1), dealer.hands(2)) == (["5S 6S KC"], ["9S TS"])
    expect(dealer.prompt).to_have_text("Card to the dealer")
    expect(dealer.page.locator('[data-box="1"] [data-wager="any_pair"]')).to_be_visible()


def test_keys_typed_after_a_refused_one_do_not_land_on_the_wrong_hand(floor, new_page):
    link = Link()
    dealer = Dealer(floor, new_page, "free_bet", prepare=link.attach)
    dealer.bet(1, 2)
    dealer.deal("TS TH 6D 2S 9H")
    link.hold()
    dealer.type_ahead("d s s")
    link.release()
    expect(dealer.message).to_have_text(
        "Box 1 has 12. Free doubles are on 9, 10 or 11. Keys typed after it were not used: 2."
    )
    expect(dealer.prompt).to_have_text("Box 1 has 12")


def test_a_held_key_and_a_double_tap_count_once(floor, new_page):
    link = Link()
    dealer = Dealer(floor, new_page, "guarded", prepare=link.attach)
    dealer.bet(1, 2, 3)
    dealer.deal("TS TH TD 6D 9S 9H 9D")
    dealer.page.evaluate(
        """() => [false, true, true, false].forEach((repeat) => document.body.dispatchEvent(
            new KeyboardEvent("keydown", {key: "s", repeat, bubbles: true})))"""
    )
    expect(dealer.message).to_have_text("A double tap. It counted once.")
    expect(dealer.prompt).to_have_text("Box 2 has 19")
    dealer.wait_until_idle()
    assert [json.loads(text)["type"] for text in link.commands] == ["stand", "unused_keys"]


def test_a_slow_answer_does_not_turn_two_stands_into_a_double_tap(floor, new_page):
    link = Link()
    dealer = Dealer(floor, new_page, "guarded", prepare=link.attach)
    dealer.bet(1, 2, 3)
    dealer.deal("TS TH TD 6D 9S 9H 9D")
    link.hold()
    dealer.type_ahead("s")
    dealer.page.wait_for_timeout(GUARDS["double_tap_ms"] + 50)
    dealer.type_ahead("s")
    link.release()
    expect(dealer.prompt).to_have_text("Box 3 has 19")


def test_a_dropped_link_stops_the_keys_and_loses_nothing(floor, new_page):
    link = Link()
    dealer = Dealer(floor, new_page, "free_bet", prepare=link.attach)
    dealer.bet(1, 2)
    dealer.deal("TS TH 6D 9S 9H")
    link.cut()
    expect(dealer.page.get_by_text("Lost the server.")).to_be_visible()
    expect(dealer.page.locator('[data-key="0"]')).to_be_disabled()
    dealer.press("s")
    expect(dealer.message).to_have_text("Not sent: the server is out of reach.")
    link.release()
    dealer.wait_for_link()
    dealer.press("Escape s")
    expect(dealer.prompt).to_have_text("Box 2 has 19")


def test_a_half_keyed_bet_is_dropped_aloud_when_the_first_card_comes(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    dealer.pad("1 2 4 +")
    dealer.deal("TS")
    expect(dealer.message).to_contain_text("The table moved on before that was finished")
    dealer.pad("2 -")
    expect(dealer.pad_title).to_have_text("Key in a card: its rank")


def test_dealers_change_and_players_are_seated_at_a_chip_table(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    name = dealer.page.locator(".console-dealer")
    dealer.pad("* 6")
    expect(name).to_have_text("No dealer has tapped in")
    dealer.pad("Enter 1 Enter 9 9 9 9 Enter")
    expect(dealer.message).to_have_text("That badge number and PIN do not match.")
    dealer.pad(" ".join([*PIN, "Enter"]))
    expect(name).to_have_text("Demo Dealer")
    assert dealer.message.text_content() == ""
    dealer.press("m 3 2 A n n Space < b > x Backspace Enter 2")
    expect(dealer.board).to_have_text("Boxes 2 to 3Ann <b>")
    dealer.pad("* . 3")
    expect(dealer.board).to_have_text("Box 2Ann <b>")
    dealer.pad("* 2 2 Enter")
    assert dealer.view["console"]["players"] == []


def test_a_credit_table_from_buy_in_to_cash_out(floor, new_page):
    dealer = Dealer(floor, new_page, "credit")
    seat = floor.tables[dealer.code]["seats"][0]
    dealer.press("= 1 m B o Enter 1 , 0 0 0 Enter")
    dealer.pad("+ 5 + 2 0 0 . 1 Enter")
    expect(dealer.message).to_contain_text("Chips cannot make 200.10")
    expect(dealer.page.locator(".pad-field")).to_have_value("200.1")
    assert serious_faults(dealer.page) == []
    dealer.pad("- - Enter")
    expect(dealer.message).to_have_text("Seat 5 bought in for $200.00, with chips.")
    dealer.pad("+ 3 9 9 9 9 9 Enter")
    expect(dealer.pad_title).to_have_text("$99,999.00 is unusually large. Is it right?")
    dealer.pad("+  * Enter")
    expect(dealer.pad_title).to_have_text("Reverse seat 3's buy-in of $99,999.00 (Cash)?")
    dealer.pad(" ".join(["Enter 2 Enter", *PIN, "Enter"]))
    expect(dealer.notices).to_have_text("Seat 3's buy-in of 99,999.00 is reversed.")
    dealer.pad("* 2 3 Enter  5 2")
    floor.send(dealer.code, "bet", seat, box=1, bet="25")
    floor.send(dealer.code, "ready", seat)
    expect(dealer.board.locator("li")).to_have_text(
        ["Box 1975.00Bo✓ Ready", "Box 5190.00No nameNot ready"]
    )
    expect(dealer.page.locator(".prompt-aside")).to_have_text("Ready: 1 of 2")

    dealer.deal("TS TH 7D 9S 8H 5C")
    expect(dealer.prompt).to_have_text("Box 1 has 19, and a card came with no decision.")
    dealer.pad(".")
    floor.send(dealer.code, "stand", seat)
    dealer.catch_up()
    dealer.pad("0")
    dealer.deal("TD")
    dealer.pad(" ".join(["Enter  * 4 1 5 Enter 2 Enter", *PIN, "Enter  * 2 1"]))
    expect(dealer.pad_title).to_have_text("Cash out seat 1 for $1,020.00?")
    dealer.pad("Enter")
    expect(dealer.notices).to_have_text("Give 1,020.00 in chips to seat 1.")


def test_a_first_card_whose_rank_is_another_key_changes_nothing_in_silence(floor, new_page):
    dealer = Dealer(floor, new_page, "four")
    dealer.bet(1, 2)
    dealer.pad("9 Enter")
    assert dealer.view["console"]["call"] == "waiting"
    dealer.pad("8 2")
    assert dealer.hands(1) == ["8H"]
    dealer.deal("9S 7D 9H 9C TD stand stand next next")
    dealer.bet(1)
    dealer.pad("+")
    expect(dealer.notices).to_contain_text("Same bets has added box 2.")
    dealer.pad("-")
    dealer.press("k d")
    assert (dealer.hands(1), dealer.hands(2)) == (["KD"], [])


def test_a_first_card_keyed_without_its_slash_is_read_back_and_can_be_dealt(floor, new_page):
    dealer = Dealer(floor, new_page, "four")
    side_bet = [*dealer.view["side_bets"]][3]
    dealer.bet(1, 3, amount=25)
    dealer.pad("3 2")
    expect(dealer.notices).to_have_text(
        "Box 3 now bets 10, instead of 25. If that was the card 3♥, press / and Enter."
    )
    dealer.pad("-")
    expect(dealer.notices).to_have_text("Undone: the last change of bets.")
    dealer.pad("2 4")  # A real bet, and then two cards, of which one is in a laptop's letters.
    dealer.pad("3 2")
    dealer.press("1 d")
    assert side_bet in dealer.bets[1]["side_bets"]
    dealer.pad("/ Enter 2")
    assert (dealer.hands(1), dealer.hands(2)) == (["3H"], ["AD"])
    expect(dealer.notices).to_have_text("")
    dealer.deal("9S 7D 9H 9C 9D TD stand stand stand next next")
    assert [(it["bet"], it["side_bets"]) for it in dealer.view["console"]["last_bets"]] == [
        ("25.00", {}),
        ("20.00", {}),
        ("25.00", {}),
    ]
