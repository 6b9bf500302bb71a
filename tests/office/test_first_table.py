"""From an empty database to a first table, in a browser. Every page is checked by axe."""

from playwright.sync_api import expect

from tests.accessibility import serious_faults
from tests.office.visitor import PASSWORD

SEAT_SIZE = (800, 480)


def arrive(page, heading):
    expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
    assert serious_faults(page) == []


def follow(page, link, heading=None):
    page.get_by_role("link", name=link, exact=True).first.click()
    if heading:
        arrive(page, heading)


def press(page, button):
    page.get_by_role("button", name=button, exact=True).click()


def fill(page, fields):
    for label, value in fields.items():
        page.get_by_label(label, exact=True).fill(value)


def sign_in(page, username):
    fill(page, {"Username": username, "Password": PASSWORD})
    press(page, "Sign in")


def add_the_first_administrator(page, casino):
    arrive(page, "no administrator yet")
    added = casino.run("add_administrator", "ada", "--name", "Ada Moreno", input=PASSWORD)
    assert added.returncode == 0, added.stderr
    follow(page, "Done: sign in", "Sign in")
    sign_in(page, "ada")
    arrive(page, "Tables")


def set_up_the_casino(page):
    follow(page, "Settings")
    fill(page, {"Name": "Harbour Room", "Currency": "KWD"})
    page.get_by_label("Time zone").select_option("Europe/Dublin")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("more than two decimal places")
    arrive(page, "Settings")
    fill(page, {"Currency": "EUR"})
    press(page, "Save")
    expect(page.get_by_role("link", name="Harbour Room")).to_be_visible()


def add_rules_and_a_table(page):
    follow(page, "Rule sets")
    follow(page, "Add Free Bet Blackjack", "New rule set")
    page.get_by_label("Dealer hits soft 17").check()
    press(page, "Save")
    arrive(page, "Free Bet Blackjack v1")
    expect(page.get_by_role("row", name="Main game")).to_contain_text("1.149%")
    follow(page, "Change, as a new version")
    fill(page, {"Pair": "13"})
    press(page, "Save")
    arrive(page, "v2 awaits approval")
    follow(page, "Rule sets", "Rule sets")

    follow(page, "Tables")
    follow(page, "Add a table", "New table")
    fill(page, {"Code": "t1", "Minimum bet": "10", "Maximum bet": "1,000"})
    press(page, "Save")
    expect(page.get_by_role("row", name="T1")).to_contain_text("10.00 – 1,000.00")
    arrive(page, "Tables")


def hire_a_dealer(page):
    follow(page, "Staff")
    follow(page, "Add a person", "New member of staff")
    page.get_by_label("Role").select_option("Dealer")
    fill(page, {"Name": "Kim Lee", "Username": "kim", "New password": PASSWORD})
    fill(page, {"Badge number": "417", "New PIN": "9041"})
    page.get_by_label("T1").check()
    press(page, "Save")
    expect(page.get_by_role("row", name="Kim Lee")).to_contain_text("417")
    arrive(page, "Staff")


def issue_and_revoke_a_token(page, casino):
    follow(page, "Devices and tokens")
    follow(page, "Issue a token", "Issue a token")
    page.get_by_label("Table", exact=True).select_option("T1")
    press(page, "Issue")
    arrive(page, "T1 agent")
    token = page.locator("#token").inner_text()
    assert casino.view("T1", token)["limits"]["max_bet"] == "1000.00"
    follow(page, "Done", "Devices and tokens")
    follow(page, "Revoke…", "Revoke T1 agent?")
    press(page, "Revoke")
    expect(page.get_by_role("status")).to_contain_text("is revoked")
    assert casino.request("/api/tables/T1", token)[0] == 401


def pair_a_seat_by_touch(page, seat, casino):
    follow(page, "Pairing", "Pairing")
    follow(page, "T1")
    press(page, "Codes for all unpaired screens")
    code = page.get_by_role("row", name="Seat 3").locator(".code").inner_text()
    arrive(page, "Screens of T1")

    seat.goto(casino.url)
    follow(seat, "Pair this screen")
    for key in ("7", "Pair"):
        seat.get_by_role("button", name=key, exact=True).tap()
    expect(seat.get_by_role("alert")).to_have_text("A code has 8 digits.")
    arrive(seat, "Pair this screen")
    assert seat.evaluate("document.documentElement.scrollHeight") <= SEAT_SIZE[1]
    for key in ("1", "Delete", *code.replace(" ", "")):
        seat.get_by_role("button", name=key, exact=True).tap()
    submissions = seat.get_by_role("button", name="Pair", exact=True).evaluate(
        """pair => {
            let count = 0;
            pair.form.addEventListener("submit", () => count++);
            for (const _tap of [1, 2]) pair.click();
            return count;
        }"""
    )
    assert submissions == 1
    expect(seat).to_have_url(f"{casino.url}/tables/T1/seat/3")
    seat.goto(casino.url)
    expect(seat).to_have_url(f"{casino.url}/tables/T1/seat/3")
    expect(seat.get_by_text("The table is closed").first).to_be_visible()


def sign_in_as_the_dealer(page, casino):
    press(page, "Sign out")
    sign_in(page, "kim")
    arrive(page, "Choose a table")
    follow(page, "Kim Lee", "Your password and PIN")
    for path, heading in (("/office/", "not open to you"), ("/nowhere", "no such page")):
        page.goto(casino.url + path)
        arrive(page, heading)
    follow(page, "Go to your own page")
    page.get_by_role("link", name="T1").click()
    expect(page).to_have_url(f"{casino.url}/tables/T1/dealer")
    expect(page.get_by_text("The table is closed").first).to_be_visible()


def test_an_empty_casino_gets_a_table_with_a_paired_seat_and_a_dealer(casino, browser, new_page):
    page = new_page(casino.serve().url)
    add_the_first_administrator(page, casino)
    set_up_the_casino(page)
    add_rules_and_a_table(page)
    hire_a_dealer(page)
    issue_and_revoke_a_token(page, casino)
    viewport = {"width": SEAT_SIZE[0], "height": SEAT_SIZE[1]}
    with browser.new_context(viewport=viewport, has_touch=True) as tablet:
        pair_a_seat_by_touch(page, tablet.new_page(), casino)
    sign_in_as_the_dealer(page, casino)
