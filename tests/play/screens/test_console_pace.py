"""A press means the same at any speed, by any hand, however late the answers come."""

from random import Random

import pytest
from playwright.sync_api import expect

from devices.simulator import SimulatedDevice
from tests.play.screens.dealing_at_console import TABLET, Dealer, Floor
from tests.play.screens.hurried_dealer import HANDS, SCRIPT, Presses, Rehearsal
from tests.running_casino import eventually

USUAL_GUARDS = {"double_tap_ms": 300, "late_key_ms": 600}


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(
            free_bet=(20, "free_bet", USUAL_GUARDS),
            classic=(6, "classic", USUAL_GUARDS),
            patient=(1, "free_bet", {"late_key_ms": 30_000}),
        )


class Hurried(Dealer):
    def __init__(self, floor, new_page, kind="free_bet", **options):
        super().__init__(
            floor, new_page, kind, prepare=lambda page: page.add_init_script(path=SCRIPT), **options
        )

    def start(self, presses, delays):
        self.page.evaluate(
            "([presses, delays]) => { hurried.isDone = false; hurried.press(presses, delays) }",
            [presses, delays],
        )

    def finish(self):
        self.page.wait_for_function(
            "() => hurried.isDone && document.querySelector('.console').ariaBusy === 'false'",
            polling=100,
            timeout=300_000,
        )

    def key(self, keys, *, by="laptop", gap=40, late=0):
        self.start(Presses.of(by, keys, gap), [late])
        self.finish()


@pytest.fixture
def dealer(floor, new_page):
    return Hurried(floor, new_page)


def test_seeded_rounds_come_out_as_dealt(floor, new_page, request):
    seed, rounds = (request.config.getoption(name) for name in ("--pace-seed", "--pace-rounds"))
    tables = []
    for game in ("free_bet", "classic"):
        for hand in HANDS:
            name = f"{game} {hand} {seed}"
            rehearsal = Rehearsal(floor, floor.unused[game].pop(0), hand, name).deal(rounds)
            tables.append((name, rehearsal, Hurried(floor, new_page, game, is_shuffled=False)))
    for name, rehearsal, dealer in tables:
        dealer.start(rehearsal.presses, Random(name).choices([0, 0, 30, 200, 500, 1000], k=97))
    for name, rehearsal, dealer in tables:
        dealer.finish()
        assert dealer.page.evaluate("hurried.felts") == rehearsal.felts, (
            f"{name}: {dealer.message.text_content()} The presses were: {rehearsal.presses}"
        )


def test_a_suit_and_a_stand_on_one_key_are_no_double_tap(dealer):
    dealer.bet(1, 2, 3)
    dealer.deal("TS 5C 9D 7H 2H 4D 9S")
    dealer.key("/ 3 S S@100 / K C")
    assert (dealer.hands(1), dealer.hands(2)) == (["TS 2H 3S"], ["5C 4D KC"])


def test_a_stand_just_after_a_keyed_card_is_meant(dealer):
    dealer.bet(1, 2, 3)
    dealer.deal("6S TC 9D 7H 5H 4D 4S")
    dealer.key("D / 9 H S@350 / 7 C")
    assert (dealer.hands(2), dealer.hands(3)) == (["TC 4D"], ["9D 4S 7C"])


def test_stand_from_habit_begins_no_ten_and_a_ten_without_its_slash_is_refused(dealer):
    dealer.bet(1, 2)
    dealer.deal("TS TH 7H 9S 5D stand")
    dealer.key("/ + 1 0 4 2", by="pad")
    assert dealer.view["felt"]["dealer"]["cards"] == ["7H", "4H"]
    dealer.key("0 3 5 1", by="pad")
    expect(dealer.message).to_contain_text("were not used: 3")
    dealer.key("- / 0 3", by="pad")
    assert dealer.view["felt"]["dealer"]["cards"] == ["7H", "4H", "TD"]


def test_real_touches_run_ahead_of_the_labels(floor, new_page):
    dealer = Hurried(floor, new_page, size=TABLET)
    dealer.bet(1, 2)
    dealer.page.evaluate("hurried.lateness = () => 500")
    places = {key: dealer.page.locator(f'[data-key="{key}"]').bounding_box() for key in "/72938164"}
    for place in places.values():
        dealer.page.mouse.click(place["x"] + 20, place["y"] + 20)
    dealer.wait_until_idle()
    assert (dealer.hands(1), dealer.hands(2)) == (["7H 6C"], ["9D"])
    assert dealer.view["felt"]["dealer"]["cards"] == ["8S"]


def test_a_bounced_key_counts_once_unless_it_makes_a_card(dealer):
    dealer.key("3 3@190 2  5 5@250 Enter  7 7@190 2 2@190  2@400 2@100  9 1", by="pad")
    assert [(box["box"], box["hands"][0]["stake"]) for box in dealer.view["felt"]["boxes"]] == [
        (3, "10.00"),
        (5, "25.00"),
    ]
    assert (dealer.hands(3), dealer.hands(5)) == (["7H"], ["2H"])
    assert dealer.view["felt"]["dealer"]["cards"] == ["9S"]


def test_with_no_reader_a_card_follows_a_double_without_a_slash(dealer):
    dealer.bet(1, 2)
    dealer.deal("6S 6C 7H 5H 4D")
    dealer.key("D K S D 5 H")
    assert (dealer.hands(1), dealer.hands(2)) == (["6S 5H KS"], ["6C 4D 5H"])
    expect(dealer.notices).to_be_empty()


@pytest.mark.parametrize("gap", [10, 400])
def test_decisions_keyed_while_insurance_is_open_insure_nobody(dealer, gap):
    dealer.bet(1, 2, 3)
    dealer.deal("TS TH TD AS 9S 9H 9D")
    dealer.key("0 0 2", by="pad", gap=gap)
    assert {offer["taken"] for offer in dealer.view["console"]["insurance"]} == {"0.00"}
    dealer.deal("cut_card")
    expect(dealer.message).to_contain_text("That key does nothing now. Next: Offer insurance")
    dealer.key("- Enter 0", by="pad")
    expect(dealer.prompt).to_have_text("Box 2 has 19")


@pytest.mark.parametrize("late", [0, 600])
def test_a_refusal_stops_the_same_keys_whenever_it_comes(dealer, late):
    dealer.bet(1, 2)
    dealer.deal("TS TH 6D 2S 9H")
    dealer.key("D@10 / 5 H S", gap=100, late=late)
    expect(dealer.message).to_have_text(
        "Box 1 has 12. Free doubles are on 9, 10 or 11. Keys typed after it were not used: 4."
    )
    dealer.key("U S", late=late)
    expect(dealer.prompt).to_have_text("Box 2 has 19")


def test_stand_from_habit_and_a_late_double_follow_a_scanned_card(floor, new_page):
    dealer = Hurried(floor, new_page, "patient")
    with SimulatedDevice("barcode") as shoe:
        agent = floor.start_agent(dealer.code, "--shoe", f"barcode:{shoe.port}")
        dealer.bet(1, 2, 3)
        dealer.deal("TS TH 5H 6D 6S 8H 4H")
        shoe.draw("KS")
        expect(dealer.prompt).to_have_text("Box 2 has 18")
        dealer.key("0", by="pad")
        expect(dealer.message).to_have_text("Stand ignored: that hand had ended by itself.")
        dealer.deal("stand")
        shoe.draw("2C")
        expect(dealer.prompt).to_have_text("Box 3 has 11")
        dealer.key("2", by="pad")
        expect(dealer.prompt).to_have_text("Card to the dealer")
        agent.kill()


def test_a_card_that_overtakes_waiting_stands_goes_to_the_hand_that_drew_it(floor, dealer):
    with SimulatedDevice("barcode") as shoe:
        agent = floor.start_agent(dealer.code, "--shoe", f"barcode:{shoe.port}")
        dealer.bet(1, 2, 3, 4)
        dealer.deal("TS TH TD 5S 7D 3S 4H 5D 6H")
        eventually(lambda: dealer.view["console"]["has_shoe_reader"])
        dealer.page.evaluate("hurried.hold()")
        # The server takes a key for later than it was by its time in transit, so these are old.
        dealer.start(Presses.of("pad", "0@-30000 0 0", 310), [0])
        dealer.page.wait_for_function("() => hurried.isDone")
        eventually(lambda: dealer.view["turn"]["box"] == 2)
        shoe.draw("2C")
        eventually(lambda: "2C" in dealer.view["felt"]["boxes"][1]["hands"][0]["cards"])
        dealer.page.evaluate("hurried.release()")
        dealer.finish()
        expect(dealer.prompt).to_have_text("Box 4 has 13")
        agent.kill()
