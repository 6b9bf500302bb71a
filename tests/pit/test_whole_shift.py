"""A supervisor works a shift in the browser, while the dealer's part comes through the API."""

import json
from decimal import Decimal

from playwright.sync_api import expect

from casino.demo.credentials import PIN
from devices.readings import Misread
from devices.simulator import SimulatedDevice
from tests.pit.in_browser import TABLET, AtPages
from tests.running_casino import eventually

OPENING_TRAY = {"$1,000.00": "20,000", "$100.00": "10000.00", "$25.00": "4,500", "$0.50": "500"}


class Pit(AtPages):
    def close(self, chips, drop):
        self.open_table("Close")
        self.sign("Close the table", chips)
        self.sees("as it should", on="closer")
        self.type({"Cash in the box": drop})
        self.press("Enter the drop")
        self.sees("is booked")


def play(demo, steps, amount):
    demo.send("T1", "bet", box=1, bet=amount)
    return demo.deal("T1", steps)


def open_the_table(pit):
    pit.close(OPENING_TRAY, drop="0")
    pit.open_table("Open")
    pit.sign("Open the table", OPENING_TRAY | {"$25.00": "4,400"})
    pit.sees("100.00 short. Count again", on="count form")
    expect(pit.page.get_by_label("$100.00", exact=True)).to_have_value("10000.00")
    pit.type({"$25.00": "4,500"})
    expect(pit.page.locator("[data-difference]")).to_have_text("Agrees")
    pit.sign("Open the table", {})
    pit.sees("Shuffle the shoe")


def key_in_a_misread_card(pit, demo):
    with SimulatedDevice("barcode") as shoe:
        demo.start_agent("T1", "--shoe", f"barcode:{shoe.port}")
        pit.press("Devices")
        pit.sees("Shoe: online")
        play(demo, "TS 9D", "100")
        shoe.send(Misread())
        pit.sees("1 of 1 (100%)", on="devices")
        demo.deal("T1", "7H stand QC next")
    pit.sees("Shoe offline")


def correct_a_paid_round(pit, demo):
    play(demo, "TS 9D 7C stand QC next call", "50")
    pit.open_table()
    pit.page.locator('[data-round="2"]').get_by_role("link", name="Correct").click()
    pit.touch_felt(1, "7C")
    pit.touch("10", "10♣")
    expect(pit.page.locator('.felt [data-card="TC"]')).to_be_visible()
    pit.sees("is due 100.00 more", on="correction")
    pit.touch("Record it", "Keyed in wrongly")
    pit.sees("The round is put right.")
    pit.press("Back to the table")


def void_with_a_second_supervisor(pit, demo, other):
    play(demo, "5S 9D 6H double", "25")
    expect(pit.page.locator('#felt [data-marker="double"]')).to_be_visible()
    pit.sees("1 on the felt · 1 issued", on="table")
    pit.press("Void this round")
    pit.sees("Every stake goes back", on="plain form")
    pit.type({"Reason": "Cards fell on the floor"})
    pit.press("Void the round")
    other.sees("Demo Pit Boss asks, for round 3", on="dashboard")
    expect(other.page.locator(".tile").first).to_contain_text("Approval waiting")
    other.press("Approve")
    expect(pit.page.locator('[data-round="3"] .badge')).to_have_text("Void")


def move_chips(pit):
    for kind, chips in (("Fill", {"$25.00": "1,000"}), ("Credit", {"$1,000.00": "2000"})):
        pit.open_table(kind)
        pit.sees("Cashier", on="slip form")
        pit.sign("Book the slip", chips | {"Cashier": "Cashier One", "Runner": "Runner Two"})
        pit.sees(f"{kind} slip", on="slip")
    slip = pit.page.url
    pit.page.go_back()
    pit.sign("Book the slip", chips | {"Cashier": "Cashier One", "Runner": "Runner Two"})
    pit.sees("sent twice, and is booked once")
    pit.page.goto(slip)
    pit.page.emulate_media(media="print")
    expect(pit.page.get_by_text("Runner Two")).to_be_visible()
    expect(pit.page.get_by_text("Void this slip")).to_be_hidden()
    pit.page.emulate_media(media="screen")


def test_a_whole_shift_ties_out_to_the_cent(demo, new_page, browser):
    demo.shell(
        "from tables.core.actor import SYSTEM; from tables.office.staff import save_staff;"
        "relief = dict(username='relief', name='Relief', role='dealer', badge=19);"
        f"save_staff(SYSTEM, None, relief, pin='{PIN}')"
    )
    pit = Pit(new_page(demo.screen("pit"), TABLET), demo)
    other = Pit.signed_in(browser, demo, "supervisor", (1280, 800))

    open_the_table(pit)
    demo.deal("T1", "shuffle 2C")
    demo.send("T1", "buy_in", box=1, amount="3,500", player="Ada")
    demo.send("T1", "buy_in", box=2, amount="500")
    key_in_a_misread_card(pit, demo)
    correct_a_paid_round(pit, demo)
    void_with_a_second_supervisor(pit, demo, other)
    move_chips(pit)
    demo.send("T1", "tap_in", badge=19, pin=PIN)
    demo.deal("T1", "2D")
    play(demo, "AS 9D KH", "5")
    while demo.view("T1")["awaiting"] != "bets":
        demo.deal("T1", "next")
    expect(other.page.locator('[data-table="T1"]')).to_contain_text("Relief")
    expect(other.page.locator('[data-table="T1"]')).to_contain_text("42.50")
    pit.close(
        {"$1,000.00": "18,000", "$100.00": "7,000", "$25.00": "4,500", "$0.50": "542.50"}, "4,000"
    )

    rows = json.loads(demo.run("report", "win", "--format", "json", "--table", "T1").stdout)
    wanted = {
        "fills": 1000,
        "credits": 2000,
        "drop": 4000,
        "win": 42.5,
        "dealt_win": 42.5,
        "variance": 0,
    }
    assert {name: sum(Decimal(row[name]) for row in rows) for name in wanted} == wanted
    assert (rows[0]["opener"], rows[-1]["closer"]) == ("35000.00", "30042.50")
    assert demo.run("verify").returncode == 0

    for section, text in (
        ("Win", "Year to date"),
        ("Slips", "Credit 2"),
        ("Cash", "Log"),
        ("Alerts", "Demo Supervisor"),
        ("Players", "Ada"),
        ("Ada", "In all"),
    ):
        pit.press(section)
        pit.sees(text, on=section)


def test_the_dashboard_shows_a_refusal_and_is_plainly_stale_without_the_server(demo, new_page):
    page = new_page(demo.screen("pit"))
    command = {"id": "5f0c1c1e-0000-4000-8000-000000000001", "type": "hit"}
    _status, answer = demo.request("/api/tables/T2/commands", demo.tables["T2"]["dealer"], command)
    expect(page.locator(".refusal").first).to_contain_text(answer["error"])
    demo.send("T6", "call")
    expect(page.locator(".tile").first).to_contain_text("Dealer's call")
    page.get_by_label("Find a table").fill("t4")
    expect(page.locator(".tile:visible")).to_have_count(1)

    demo.kill()
    expect(page.get_by_text("Lost the server.")).to_be_visible()
    expect(page.get_by_role("button", name="On my way")).to_be_disabled()
    demo.serve()
    page.get_by_role("button", name="On my way").click()
    eventually(lambda: demo.view("T6")["console"]["call"] == "Demo Pit Boss")
