"""Bets behind at the console. On the pad, 0 names place 2 and the point names place 3."""

import json

import pytest
from playwright.sync_api import expect

from devices.simulator import SimulatedDevice
from tests.accessibility import serious_faults
from tests.play.screens.dealing_at_console import PIN, TABLET, Dealer, Floor, Link

THREE = {"bets_per_box": 3}
PLACE_KEYS = {1: "", 2: "0", 3: "."}
#: The house's edges, as docs/odds.md gives them.
EDGE, ANY_PAIR_EDGE = 0.008362, 1 - 0.887460
APPROVE = f"Enter 2 Enter {' '.join(PIN)} Enter"

BOOKS = """
import json
from tables.cage.periods import expected_tray
from tables.pit.players.ratings import ratings_between
from tables.play.store.snapshot import read_snapshot
day = Round.objects.get(table={code!r}).gaming_day
rated = ratings_between(day, day, [{code!r}])
ratings = {{
    it.player.name: [it.hands, it.bets / 100, it.side_bets / 100, -it.actual_win / 100]
    for it in rated
}}
worth = {{it.player.name: it.theoretical_win / 100 for it in rated}}
print(json.dumps([ratings, worth, expected_tray(read_snapshot({code!r})) / 100]))
"""


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    paying = THREE | {"double_for_less": True, "partial_insurance": True}
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(
            free_bet=(7, "free_bet", {"options": THREE}),
            paid_doubles=(1, "free_bet", {"options": THREE | {"paid_doubles": True}}),
            classic=(6, "classic", {"options": paying}),
            credit=(1, "classic", {"options": THREE, "kind": "credit"}),
            free_credit=(1, "free_bet", {"options": THREE, "kind": "credit"}),
            standing=(1, "free_bet", {"options": THREE, "stands_by_itself": True}),
            practice=(1, "free_bet", {"options": THREE}),
        )


def key_cards(dealer, cards):
    dealer.press(" ".join(f"/ {rank} {suit}".lower() for rank, suit in cards.split()))


def stakes(bets):
    return {(bet["box"], bet.get("place", 1)): float(bet["bet"]) for bet in bets}


def down(dealer):
    return stakes(dealer.view["console"]["bets"])


def order(dealer):
    return dealer.view["console"]["order"]


def paid_to(dealer, box, place):
    cell = dealer.board.locator(f'[data-tasks="{box}"] [data-pays="{place}"]')
    return cell.locator(".entry-name, .task-text, .to-collect")


def told_to_pay(dealer):
    """What the board now tells the dealer to pay, less what it says to take."""
    tasks = [text.split() for text in dealer.board.locator(".task-text").all_text_contents()]
    signs = {"Pay": 1, "Take": -1}
    return sum(signs[verb] * float(rest[0]) for verb, *rest in tasks if verb in signs)


def test_twenty_one_bets_tie_out_through_two_splits_and_a_correction(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet", TABLET)
    people = {
        1: ["Ann", "Bartek", "Chloe"],
        2: ["Dmitri", "Esther", "Farouk"],
        3: ["Gwen", "Hiro", "Ingrid"],
        4: ["Jamal", "Kirsty", "Lorenzo"],
        5: ["Mei", None, "Nikhil"],
        6: ["Olga", "Pedro", "Quentin"],
        7: ["Ruth", "Sunil", "Tomasz"],
    }
    for box, names in people.items():
        for key, name in zip(PLACE_KEYS.values(), names, strict=True):
            if name:
                dealer.pad(f"* 3 {key} {box}")
                dealer.press(f"{' '.join(name)} Enter Enter")
    # Box 1 has 5, 10 and 15, and each later box has 5 more in every place.
    for box in people:
        for place, key in PLACE_KEYS.items():
            from_anns_seat = "* 1" if (box, place) == (5, 2) else ""
            dealer.pad(f"{key} {from_anns_seat} {box} {box + place - 1}")
    dealer.pad(". 2 /  . 2 / 5  0 1 /  3 /  0 5 /  . 7 /")  # Any Pair, for 5 each.
    expect(dealer.board.locator("tr").nth(2).locator(".entry-name").nth(4)).to_have_text("Ann")

    key_cards(dealer, "TS 8S KS AS TH TD TC 7S  9S 8H KH KD 6S 8D 6H")
    expect(paid_to(dealer, 2, 3)).to_have_text(["Farouk", "Pay 55.00"])
    paid = [told_to_pay(dealer)]
    dealer.pad("0 3")
    for place in PLACE_KEYS:
        expect(paid_to(dealer, 2, place).last).to_have_text("Place a marker")
    key_cards(dealer, "3S")
    dealer.pad("2")
    key_cards(dealer, "9H 7H")
    dealer.pad("0  + . 3")  # Box 3 pays to split its kings, and Ingrid declines.
    expect(dealer.notices).to_have_text(
        "Box 3 split. Place 2 (Hiro) follows for 20. Place 3 (Ingrid) declines."
    )
    key_cards(dealer, "7D")
    dealer.pad("0")
    key_cards(dealer, "QS")
    dealer.pad("0")
    key_cards(dealer, "KC")
    paid.append(told_to_pay(dealer))
    dealer.pad(f"7 6 * 0 1 + 0 Enter 1  {APPROVE}  0 0")  # Pedro had bet 50, and not 35.
    key_cards(dealer, "JS")

    expect(dealer.board.locator("[data-tasks] th")).to_have_text(list("76321"))
    expect(dealer.board.locator(".board-now th[scope=col]")).to_have_text(
        ["Box", "Place 3", "Place 2", "Front"]
    )
    expect(paid_to(dealer, 6, 2)).to_have_text(["Pedro", "Pay 50.00"])
    expect(paid_to(dealer, 3, 3)).to_have_text(["Ingrid", "Push"])
    expect(paid_to(dealer, 3, 2)).to_have_text(["Hiro", "Pay 20.00", "Push"])
    expect(paid_to(dealer, 2, 3)).to_have_text(["Farouk", "Collect 2", "Nothing due", "Pay 40.00"])
    paid.append(told_to_pay(dealer))
    assert serious_faults(dealer.page) == []
    dealer.pad("Enter")
    expect(dealer.prompt).to_have_text("Take bets")

    ratings, worth, tray = json.loads(floor.shell(BOOKS.format(code=dealer.code)))
    # Hands, bets, side bets and the player's win, against the dealer's 17.
    assert ratings == {
        "Ann": [2, 5 + 30, 5, 5 - 30 - 5],  # 19 wins, and her bet behind box 5 busts.
        "Bartek": [1, 10, 5, 10 - 5],
        "Chloe": [1, 15, 0, 15],
        "Dmitri": [1, 10, 0, 20],  # A free double wins, and the free hand loses nothing.
        "Esther": [1, 15, 0, 30],
        "Farouk": [1, 20, 5, 40 + 55],
        "Gwen": [1, 15, 5, 15 + 55],  # The first king pushes, and the second wins.
        "Hiro": [1, 20, 0, 20],
        "Ingrid": [1, 25, 0, 0],
        "Jamal": [1, 20, 0, 30],  # Blackjack.
        "Kirsty": [1, 25, 0, 37.5],
        "Lorenzo": [1, 30, 0, 45],
        "Mei": [1, 25, 0, -25],
        "Nikhil": [1, 35, 0, -35],
        "Olga": [1, 30, 0, 30],  # 18 wins.
        "Pedro": [1, 50, 0, 50],
        "Quentin": [1, 40, 0, 40],
        "Ruth": [1, 35, 0, -35],  # 16 loses.
        "Sunil": [1, 40, 0, -40],
        "Tomasz": [1, 45, 5, -45 - 5],
    }
    for name, (_hands, bets, side_bets, _win) in ratings.items():
        assert worth[name] == pytest.approx(bets * EDGE + side_bets * ANY_PAIR_EDGE, abs=0.015)
    by_box = [25, 145, 90, 112.5, -95, 120, -125]
    assert 1_000_000 - tray == sum(paid) == sum(by_box)
    verified = floor.run("verify", "--table", dealer.code)
    assert verified.returncode == 0, verified.stdout + verified.stderr

    dealer.pad("+")
    same = {(box, place): 5 * (box + place - 1) for box in people for place in PLACE_KEYS}
    assert down(dealer) == same | {(6, 2): 50}
    assert [it["player_at"] for it in dealer.view["console"]["bets"] if "player_at" in it] == [
        [1, 1]
    ]


def test_a_bet_behind_takes_one_key_more_than_a_main_bet(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    for keys, bet in {"2": 10, "+ 1": 55, "Enter 1 2 Enter": 12, "/": 12}.items():
        counts = []
        for place, key in PLACE_KEYS.items():
            before = dealer.keystrokes
            dealer.pad(f"{key} 4 {keys}")
            counts.append(dealer.keystrokes - before)
            assert down(dealer)[4, place] == bet
        assert counts[1:] == [counts[0] + 1] * 2
    assert [bet["side_bets"] for bet in dealer.view["console"]["bets"]] == [
        {"any_pair": "1.00"}
    ] * 3

    dealer.pad(". 4 5  . 4 / 3  0 4 0")
    assert down(dealer) == {(4, 1): 12, (4, 2): 25}
    dealer.pad("0 4 0  0 4 1  0 4 /  4 / 0  4 /")  # Each place remembers its own side stake.
    staked = [bet["side_bets"]["any_pair"] for bet in dealer.view["console"]["bets"]]
    assert staked == ["1.00", "3.00"]


def test_bets_behind_and_a_refusal_need_only_touch(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet", TABLET)
    dealer.touch("Box 2", "10", "Place 2")
    dealer.page.locator('.felt [data-box="2"]').click()
    dealer.touch("25")
    dealer.deal("5S 7D 6H")
    dealer.pad("+")  # A free double cannot be declined.
    expect(dealer.message).to_contain_text("That key does nothing now")
    dealer.press("Escape")
    dealer.deal("stand TS next")
    dealer.touch("Same bets")
    dealer.deal("KS 7D KH")
    expect(dealer.page.locator('[data-key="3"] .key-note')).to_have_text("+25")
    dealer.touch("Declines")
    dealer.board.get_by_text("Place 2 follows for 25.").click()
    dealer.touch("Split")
    assert order(dealer)["declined"] == {"0": [2]}


def test_no_key_of_a_bet_answers_a_check(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    key_cards(dealer, "5S")
    dealer.pad("5 1  0 5 1  . 5 1  6 1")
    assert (len(down(dealer)), dealer.view["console"]["held"]) == (4, 1)
    dealer.touch("Another answer", "Burn it")
    assert dealer.view["console"]["held"] == 0


def test_a_practice_table_gives_its_two_keys_to_the_places(floor, new_page):
    dealer = Dealer(floor, new_page, "practice")
    dealer.pad("1 1  0 1 2  . 1 3")
    assert down(dealer) == {(1, 1): 5, (1, 2): 10, (1, 3): 15}
    dealer.page.locator(".prompt-keys").get_by_text("Draw a card").click()
    expect(dealer.prompt).to_have_text("Card to the dealer")


def test_each_place_insures_or_takes_even_money_for_itself(floor, new_page):
    dealer = Dealer(floor, new_page, "classic")
    dealer.pad("1 2  0 1 4  . 1 6  2 2  0 2 4  . 2 6")
    dealer.deal("9S AS AH 9H KS 5D")
    dealer.pad("0 1  . 1  . 1  + . 1 4 Enter  + / . 2  2")
    offers = dealer.view["console"]["insurance"]
    covers = [it["took_even_money"] or float(it["taken"]) for it in offers]
    assert covers == [0, 10, 4, 5, 0, True]
    dealer.pad("Enter  7 2 * 0 3 1 0 Enter Enter 1")
    assert dealer.view["console"]["request"]["changes"][0].endswith("2): 0.00 → 10.00")


def test_a_refusal_goes_with_its_key_or_follows_it_and_keeps_a_double_for_less(floor, new_page):
    dealer = Dealer(floor, new_page, "classic")
    dealer.pad("1 4  0 1 2  . 1 3  2 4  0 2 2  3 1")
    dealer.deal("5S 5H 9S 7D 6S 6H 9H TD")
    dealer.pad("+ 0 . / 1")
    assert (order(dealer)["declined"], order(dealer)["doubled_for"]) == (
        {"0": [2, 3]},
        {"0": "5.00"},
    )
    dealer.pad("Enter + . Enter")  # Saying it again changes nothing.
    assert order(dealer)["declined"] == {"0": [2, 3]}
    dealer.pad("Enter 7 1 Enter . Enter")  # Place 3 follows after all.
    assert (order(dealer)["declined"], order(dealer)["doubled_for"]) == ({"0": [2]}, {"0": "5.00"})
    dealer.deal("2S")
    dealer.pad("2")
    expect(dealer.notices).to_have_text("Box 2 doubled. Place 2 follows for 10.")
    dealer.deal("2H")
    dealer.pad("+ 0 Enter")
    assert order(dealer)["declined"] == {"0": [2], "1": [2]}


def test_a_refusal_that_was_begun_reaches_no_other_hand(floor, new_page):
    link = Link()
    dealer = Dealer(floor, new_page, "classic", prepare=link.attach)
    dealer.pad("1 2  0 1 2  2 2  0 2 2")
    dealer.deal("8S 5H 7D 8H 6H TD split 3S")
    dealer.pad("+ 0")
    dealer.deal("stand 3H")
    expect(dealer.message).to_contain_text("The table moved on")

    link.hold()  # The key is on its way when a keypad's buttons pass the hand.
    dealer.type_ahead("Escape Equal 0 2")
    expect(dealer.page.locator(".console")).to_have_attribute("aria-busy", "true")
    while not any('"double"' in it for it in link.commands):
        dealer.page.wait_for_timeout(20)
    dealer.send("stand")
    link.release()
    dealer.wait_until_idle()
    assert order(dealer)["decisions"] == ["split", "stand", "stand"]


def test_a_refusal_goes_with_a_decision_from_the_dealers_buttons(floor, new_page):
    dealer = Dealer(floor, new_page, "classic")
    dealer.pad("1 2  0 1 2  . 1 3  2 2  0 2 2")
    dealer.deal("8S 5H 7D 8H 6H TD")
    with SimulatedDevice("keys") as keypad:
        agent = floor.start_agent(dealer.code, "--buttons", f"keys:{keypad.port}")
        try:
            dealer.pad("+ .")
            keypad.press("split")
            expect(dealer.notices).to_contain_text("follows for 10. Place 3 declines.")
            dealer.deal("3S")
            dealer.pad("+ 0")  # The split is still the latest decision, and keeps its follower.
            keypad.press("double")
            expect(dealer.notices).to_contain_text("Place 2 declines. Place 3 follows for 15.")
            dealer.deal("9S 9H stand")
            keypad.press("double")
            expect(dealer.notices).to_contain_text("Box 2 doubled.")
            dealer.press("b 0 Enter")
        finally:
            agent.terminate()
            agent.wait()
    assert order(dealer)["decisions"] == ["split", "double", "stand", "double"]
    assert order(dealer)["declined"] == {"0": [3], "1": [2], "3": [2]}


def test_a_card_may_come_at_any_point_of_a_refusal(floor, new_page):
    dealer = Dealer(floor, new_page, "classic")
    for box in range(1, 6):
        dealer.pad(f"{box} 2  0 {box} 2")
    dealer.deal("5S 5H 5D KS 4S 7D 6S 6H 6D KH 5C TD")
    dealer.pad("+ 0")
    dealer.deal("QS")  # It makes 21, so box 2 could double by now.
    dealer.pad("2")
    dealer.deal("2S")
    dealer.pad("+ 0 2")
    dealer.pad("2  Enter + 0")
    dealer.deal("2H")
    dealer.pad("Enter")
    dealer.deal("9S")  # Nobody hits 20, so the table asks about this card.
    assert dealer.view["awaiting"] == "check"
    dealer.pad("+ 0 3")
    assert order(dealer)["decisions"] == ["double", "double", "double", "split"]
    assert order(dealer)["declined"] == {str(index): [2] for index in range(4)}
    assert [dealer.hands(box)[0] for box in (1, 2, 3, 4)] == [
        "5S 6S QS",
        "5H 6H 2S",
        "5D 6D 2H",
        "KS 9S",
    ]


def test_one_key_serves_a_refusal_and_a_hand_that_did_not_stand(floor, new_page):
    dealer = Dealer(floor, new_page, "standing")
    dealer.pad("1 2  0 1 2  2 2  0 2 2  3 2")
    dealer.deal("KS 9S 5S 7D KH 9H 6S")
    dealer.pad("+ 1 3")
    assert order(dealer)["decisions"] == ["split"]
    dealer.pad("Enter + 0 Enter")
    assert order(dealer)["declined"] == {"0": [2]}


def test_mending_a_round_keeps_its_declines_and_whose_each_bet_is(floor, new_page):
    dealer = Dealer(floor, new_page, "classic")
    dealer.send("seat_player", box=7, player="Ursula")
    dealer.catch_up()
    dealer.pad("1 2  0 * 7 1 3  2 2")
    dealer.deal("5S TS 7D 5H 9S TD")
    dealer.pad("+ 0 3  Enter 5")
    expect(dealer.pad_title).to_contain_text("Change Split (declined by place 2)")
    dealer.pad("2")
    assert (order(dealer)["decisions"], order(dealer)["declined"]) == (["double"], {"0": [2]})
    dealer.pad("Enter 7 1 Enter 0 Enter")
    assert order(dealer)["declined"] == {}
    dealer.pad(f"Enter + 0 Enter  Enter 7 1 * 0 1 4 Enter 1  {APPROVE}")
    behind = order(dealer)["bets"][1]
    assert (behind["bet"], behind["player_at"]) == ("20.00", [7, 1])
    assert order(dealer)["declined"] == {"0": [2]}

    dealer.pad(f"Enter 7 1 * . 5 Enter 1  {APPROVE}  Enter 7 2 * 0 . 7 1 Enter 1  {APPROVE}")
    assert order(dealer)["bets"][-1]["player_at"] == [7, 1]
    dealer.pad(f"Enter 7 1 * 0 5 0 Enter 1  {APPROVE}")  # It was not Ursula's after all.
    assert [bet.get("player_at") for bet in order(dealer)["bets"][1:3]] == [None, None]
    assert order(dealer)["declined"] == {"0": [2]}
    dealer.pad(f"Enter 7 1 * 0 8 Enter 1  {APPROVE}")
    assert stakes(order(dealer)["bets"]) == {(1, 1): 10, (1, 2): 25, (2, 1): 10, (2, 2): 5}


def test_somebody_who_stands_behind_buys_in_tips_and_leaves_and_holds_nothing_up(floor, new_page):
    dealer = Dealer(floor, new_page, "credit")
    dealer.pad("+ 1 3 0 0 Enter")
    dealer.press("m 3 0 1 V e r a Enter Enter")
    dealer.pad("+ 0 1 2 0 0 Enter  + 0 1 5 0 Enter")
    expect(dealer.message).to_contain_text("Seat 1 (place 2) bought in for $50.00")
    dealer.pad("* Enter")
    expect(dealer.pad_title).to_contain_text("Reverse seat 1 (place 2)'s buy-in of $50.00")
    dealer.pad(f"{APPROVE}  * 4 0 1 2 0 {APPROVE}  1 2  0 1 4")
    floor.send(dealer.code, "ready", floor.tables[dealer.code]["seats"][0])
    expect(dealer.page.locator(".prompt-aside")).to_have_text("Ready: 1 of 1")

    dealer.deal("TS AH 9S 7D")
    expect(dealer.board.locator("[data-filled] .entry-text")).to_have_text(
        ["Deciding…", "Not insured"]
    )
    dealer.deal("next stand next next")
    dealer.pad("* 2 0 1")
    expect(dealer.pad_title).to_have_text("Cash out seat 1 (place 2) for $200.00? · Vera")
    dealer.pad("Enter")
    assert [it["balance"] for it in dealer.view["console"]["players"]] == ["310.00"]


def test_a_credit_table_lists_each_bets_markers_and_asks_the_pit_about_a_late_refusal(
    floor, new_page
):
    dealer = Dealer(floor, new_page, "free_credit")
    dealer.pad("+ 1 3 0 0 Enter  + 0 1 2 0 0 Enter  + 2 1 0 0 Enter")
    dealer.pad("1 2  0 1 4  . * 2 1 1")
    dealer.deal("5S 7D 6H double 9S TD")
    expect(paid_to(dealer, 1, 3)).to_have_text(["Seat 2", "Collect 1"])
    dealer.pad("Enter  1 2  0 1 4")
    dealer.deal("KS 7D KH")
    dealer.pad("+ 0")
    floor.send(dealer.code, "split", floor.tables[dealer.code]["seats"][0])
    expect(dealer.prompt).to_have_text("Wait for the supervisor")
    dealer.pad(APPROVE)
    assert order(dealer)["declined"] == {"0": [2]}
    assert [it["balance"] for it in dealer.view["console"]["players"]] == [
        "300.00",
        "220.00",
        "110.00",
    ]


def test_a_decline_goes_when_a_mended_card_makes_its_double_free(floor, new_page):
    dealer = Dealer(floor, new_page, "paid_doubles")
    dealer.pad("1 2  0 1 4  2 2")
    dealer.deal("AS 9S 7D 6H 9H")
    dealer.pad("+ 0 2")
    dealer.press("f 1 5 5 s Enter 2")
    dealer.pad(APPROVE)
    assert (order(dealer)["cards"][0], order(dealer)["declined"]) == ("5S", {})


def seat_three(dealer):
    for place, name in enumerate(["Ann", "Bartek", "Chloe"], start=1):
        dealer.send("seat_player", box=1, place=place, player=name)
    dealer.catch_up()


def test_once_bets_have_moved_up_every_key_names_the_person_that_it_is_for(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet", TABLET)
    seat_three(dealer)
    names = dealer.board.locator("[data-filled] .entry-name")
    dealer.pad("1 2  0 1 3  . 1 4  1 0  . 1")
    expect(names).to_have_text(["Bartek", "Chloe", "Ann"])
    expect(dealer.pad_title).to_have_text("Bet on box 1 (place 3) · Ann")
    dealer.pad("2  * 1 0")
    expect(names).to_have_text(["Bartek", "Chloe", "Ann"])
    expect(dealer.page.locator('[data-key="1"] .key-note')).to_have_text("Bartek")
    dealer.pad("1")
    expect(dealer.pad_title).to_have_text("Seat 1 (place 2) buys in with cash · Bartek")


def test_what_earlier_rounds_left_goes_under_the_name_of_whoever_had_the_bet(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet", TABLET)
    seat_three(dealer)
    for keys in ("1 2  0 1 3  1 0", "1 2"):  # Bartek has the front, and then Ann.
        dealer.pad(keys)
        dealer.deal("TS 9D 7H stand TC next")
    for number in (1, 2):
        asked = floor.send(
            dealer.code, "void", floor.directory["pit"], round=number, reason="Misdeal"
        )
        dealer.send("approve", request=asked["console"]["request"]["request"])
    expect(paid_to(dealer, 1, 1)).to_have_text(["Bartek", "Pay 15.00", "Ann", "Pay 10.00"])
    expect(dealer.board.get_by_text("Earlier round")).to_have_count(2)
