"""From an empty casino to thirty open tables, with three spreadsheets and a browser."""

from playwright.sync_api import expect

from tests.importing.workbooks import workbook
from tests.office.visitor import PASSWORD
from tests.pit.in_browser import TABLET, AtPages

CODES = [f"BJ{number}" for number in range(1, 21)] + [f"R{number}" for number in range(1, 11)]
TABLES = workbook(
    ["Harbour Room: the floor"],
    [],
    ["Table", "Type", "Game", "Pit", "Min", "Max", "Edge", "Pace", "Seats", "Felt colour"],
    *([code, "Chips", "Free Bet", "North", 10, 1000] for code in CODES[:20]),
    *([code, "Rated", "Roulette", "South", 5, 500, 2.7, 40, 8, "Blue"] for code in CODES[20:]),
)
STAFF = "\r\n".join(
    [
        "NAME;ROLE;BADGE;PIN",
        "Pat Obi;Floor Manager;900;",
        *(f"Dealer {code};Dealer;{badge};0420" for badge, code in enumerate(CODES, 1)),
    ]
)
# Over the size that any other page takes.
PLAYERS = "card number,name,excluded,address\n000007,Ada King,no,\n" + "".join(
    f"{number:06},Guest {number},{'yes' if number == 99 else ''},{'x' * 1200}\n"
    for number in range(8, 2007)
)


def sign_in(page, casino, username, password):
    page.goto(f"{casino.url}/sign-in")
    person = AtPages(page, casino)
    person.type({"Username": username, "Password": password})
    person.press("Sign in")
    return person


def check(admin, subject, name, content):
    content = content.encode() if isinstance(content, str) else content
    admin.page.get_by_label("It lists").select_option(subject)
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    admin.page.get_by_label("CSV or Excel file").set_input_files(file)
    send(admin, "Check the file")


def send(admin, button):
    """The work is done in a child process, which gives way to everything else on the machine."""
    with admin.page.expect_response("**/office/import*", timeout=300_000):
        admin.page.get_by_role("button", name=button).click()


def go_ahead(admin, added, agreeing_to=None):
    admin.sees(f"{added} to add", on=f"plan of {added}")
    if agreeing_to:
        admin.page.get_by_label(agreeing_to).check()
    send(admin, "Import")
    admin.sees(f"Imported: {added} added")


def bring_everything_in(admin):
    admin.press("Import")
    check(admin, "Tables", "floor.xlsx", TABLES)
    go_ahead(admin, 30)
    check(admin, "Staff", "staff.csv", STAFF.replace(";30;", ";thirty;"))
    admin.page.get_by_label("“Floor Manager” under “role” means").select_option("Pit")
    send(admin, "Check again")
    admin.sees("Bad rows: 1", on="questions")
    # The answer holds for the mended file.
    check(admin, "Staff", "staff.csv", STAFF)
    go_ahead(admin, 31, "I grant these 31 people that access")
    admin.sees("Hand these out", on="secrets")
    password = admin.page.locator("#secrets code").first.inner_text()
    check(admin, "Players", "members.csv", PLAYERS)
    go_ahead(admin, 2000, "I exclude this player")
    send(admin, "Check the file")
    admin.sees("Nothing to change")
    admin.press("Sign out")
    return password


def rate_a_player(boss):
    boss.open_table("3 In", "R1")
    boss.page.get_by_label("Name or card number").press_sequentially(";000007?\n")
    boss.press("25.00")
    boss.type({"Buys in with cash": "500"})
    boss.sees("Average bet", on="in")
    boss.press("In")
    boss.sees("Bets 25.00", on="rated table")
    boss.press("Out")
    boss.type({"Chips taken away": "350"})
    boss.sees("Ada King, at seat 3", on="out")
    boss.press("Out")
    boss.sees("bet 25.00 · bought 500.00 · took 350.00")


def look_at_the_tray(boss):
    boss.press("Look at the tray")
    boss.type({"The tray holds about": "20,000"})
    boss.press("−1,000.00")
    boss.press("+100.00")
    boss.sees("A rough total is enough", on="look")
    boss.press("Save the look")
    boss.sees("-$400.00")


def test_three_spreadsheets_take_an_empty_casino_to_thirty_open_tables(casino, new_page):
    added = casino.migrated().run("add_administrator", "ada", input=PASSWORD)
    assert added.returncode == 0, added.stderr
    page = new_page(casino.serve().url, TABLET)
    password = bring_everything_in(sign_in(page, casino, "ada", PASSWORD))

    boss = sign_in(page, casino, "pat.obi", password)
    for badge, code in enumerate(CODES, 1):
        page.goto(f"{casino.url}/pit/tables/{code}/open")
        page.locator("[name=chip_10000]").fill("20,000")
        boss.type({"Badge number": str(badge), "PIN": "0420"})
        boss.press("Open the table")
        boss.sees("The tray holds")
    rate_a_player(boss)
    look_at_the_tray(boss)
    boss.press("Floor")
    boss.sees("30 / 30")
    boss.press("South")
    boss.sees("10 / 10", on="one pit")
    expect(page.locator(".tile")).to_have_count(10)
