"""A console after a long outage, a reload or a new pairing, and keys that came too soon."""

import pytest
from playwright.sync_api import expect

from casino.demo.credentials import PASSWORD
from tests.play.screens.dealing_at_console import PIN, Dealer, Floor, Link
from tests.running_casino import eventually

BUY_IN = "+ 1 5 0 Enter"


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(free_bet=(2, "free_bet", {}), credit=(2, "free_bet", {"kind": "credit"}))


def balances(dealer):
    return [player["balance"] for player in dealer.view["console"]["players"]]


def buy_in_unanswered(floor, new_page):
    link = Link()

    def prepare(page):
        page.clock.install()
        link.attach(page)

    dealer = Dealer(floor, new_page, "credit", prepare=prepare)
    dealer.press(BUY_IN.removesuffix(" Enter"))
    link.hold()
    dealer.type_ahead("Enter")
    eventually(lambda: dealer.page.evaluate("true") and link.commands)
    link.cut()
    link.deliver()
    eventually(lambda: dealer.page.evaluate("true") and balances(dealer) == ["50.00"])
    dealer.page.clock.run_for(11_500)
    expect(dealer.page.get_by_text("may have gone through")).to_be_visible()
    return dealer, link


def test_a_buy_in_that_is_keyed_again_in_a_long_outage_is_booked_once(floor, new_page):
    dealer, link = buy_in_unanswered(floor, new_page)
    dealer.type_ahead(f"Escape {BUY_IN}")
    link.release()
    expect(dealer.message).to_contain_text("Seat 1 bought in for $50.00")
    dealer.wait_until_idle()
    assert balances(dealer) == ["50.00"]
    dealer.press("Escape + 2 2 0 Enter")
    assert balances(dealer) == ["50.00", "20.00"]


def test_a_reload_still_says_that_the_buy_in_was_taken(floor, new_page):
    dealer, link = buy_in_unanswered(floor, new_page)
    link.release()
    dealer.page.reload()
    expect(dealer.message).to_contain_text("Your last action went through")
    assert balances(dealer) == ["50.00"]


def test_a_key_that_comes_with_the_pits_request_is_no_yes(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    dealer.bet(1)
    dealer.deal("AS 9D KH")
    edits = [{"edit": "bet", "box": 1, "bet": "50000"}]
    floor.send(dealer.code, "correct", floor.directory["pit"], edits=edits, reason="Miskeyed")
    expect(dealer.board).to_contain_text("50,000.00")
    dealer.page.evaluate("""() => {
        const press = new KeyboardEvent("keydown", { key: "y", code: "KeyY", bubbles: true });
        Object.defineProperty(press, "timeStamp", { value: 0 });
        document.body.dispatchEvent(press);
    }""")
    expect(dealer.message).to_contain_text("Read it first")
    dealer.page.wait_for_timeout(500)
    dealer.press("Escape y")
    assert dealer.view["felt"]["boxes"][0]["hands"][0]["stake"] == "50000.00"


def test_a_new_console_asks_for_the_dealers_pin_and_then_deals_on(floor, new_page):
    dealer = Dealer(floor, new_page, "free_bet")
    dealer.bet(1)
    dealer.deal("TS 9D 5H")
    page = dealer.page
    page.context.clear_cookies()
    page.goto(f"{floor.url}/sign-in?next=/office/screens/{dealer.code}")
    page.get_by_label("Username").fill("pit")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.locator("button[value=dealer]").click()
    code = page.locator(".code").inner_text()
    page.goto(f"{floor.url}/pair")
    page.locator("[name=code]").fill(code)
    page.keyboard.press("Enter")
    expect(dealer.prompt).to_have_text("Tap in at this new console")
    dealer.wait_for_link()
    dealer.pad(" ".join(["Enter", "1", "Enter", *PIN, "Enter"]))
    expect(dealer.prompt).to_have_text("Box 1 has 15")
    dealer.press("s")
    assert dealer.view["console"]["decisions"][0]["decision"] == "stand"
