"""Keys that the console did not use, with a scanner on a real pseudo-terminal."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from devices.simulator import SimulatedDevice
from tests.play.screens.dealing_at_console import Dealer, Floor
from tests.running_casino import eventually

#: So long a guard that no test depends on how quickly it runs.
LONG = 30_000
ASKED = "A key may have been missed before this card. What did the hand do?"


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    for_less = {"options": {"double_for_less": True}}
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(
            plain=(1, "free_bet", {}),
            guarded=(1, "free_bet", {"double_tap_ms": LONG, "reread_ms": LONG}),
            for_less=(1, "classic", for_less),
            credit=(1, "classic", for_less | {"kind": "credit"}),
        )


@contextmanager
def scanner(dealer):
    with SimulatedDevice("barcode") as shoe:
        agent = dealer.floor.start_agent(dealer.code, "--shoe", f"barcode:{shoe.port}")
        try:
            eventually(lambda: dealer.view["console"]["has_shoe_reader"])
            yield lambda cards: shoe.write("".join(f"{it}\r" for it in cards.split()).encode())
        finally:
            agent.terminate()
            agent.wait()


def test_equal_scans_and_a_card_after_a_double_tap_are_asked_about(floor, new_page):
    dealer = Dealer(floor, new_page, "guarded")
    with scanner(dealer) as scan:
        dealer.bet(1, 2, 3)
        scan("5S 5S 4S 7D 7H 6H 5H")
        expect(dealer.prompt).to_contain_text("5S was scanned twice")
        dealer.touch("Two cards")
        expect(dealer.prompt).to_have_text("Box 1 has 12")
        dealer.press("s s")
        scan("2C")
        expect(dealer.prompt).to_have_text(f"Box 2 has 11. {ASKED}")
        dealer.press("h")
        expect(dealer.prompt).to_have_text("Box 2 has 13")


def test_a_double_for_less_may_follow_its_card_or_lie_around_it(floor, new_page):
    dealer = Dealer(floor, new_page, "for_less")
    dealer.bet(1, 2, 3, amount=20)
    dealer.deal("TS 5S 4S 7D 2H 6H 5H 9C KC")
    dealer.pad(". . 1")
    dealer.pad(".")
    dealer.deal("2C")
    dealer.pad("2")
    dealer.deal("3C")
    dealer.pad(". 3")
    dealer.deal("next TD")
    nets = [box["net"] for box in dealer.view["felt"]["boxes"]]
    assert nets == ["-25.00", "30.00", "35.00"]


def test_the_key_for_a_double_for_less_does_not_burn_its_held_card(floor, new_page):
    dealer = Dealer(floor, new_page, "credit")
    dealer.send("buy_in", box=1, amount="100")
    dealer.bet(1, amount=20)
    dealer.deal("5S 7D 6H TC 9C")
    dealer.pad(". 1")
    assert dealer.view["felt"]["boxes"][0]["hands"][0]["cards"] == ["5S", "6H", "9C"]


def test_cards_scanned_while_the_server_was_down_are_held(floor, new_page):
    dealer = Dealer(floor, new_page, "plain")
    with scanner(dealer) as scan:
        dealer.bet(1, 2, 3)
        scan("TS 5S 4S 7D 2H 6H 5H")
        expect(dealer.prompt).to_have_text("Box 1 has 12")
        floor.kill()
        expect(dealer.page.locator("html")).to_have_attribute("data-link", "lost")
        dealer.press("s d")
        scan("KD 3C")
        floor.serve()
        expect(dealer.notices).to_contain_text("Cards waiting for their place: 2", timeout=30_000)
        dealer.wait_for_link()
        dealer.press("Escape")
        expect(dealer.prompt).to_have_text(f"Box 1 has 12. {ASKED}")
        dealer.press("s d h")
        expect(dealer.prompt).to_have_text("Box 3 has 12")
        assert [dealer.hands(box) for box in (1, 2)] == [["TS 2H"], ["5S 6H KD"]]
