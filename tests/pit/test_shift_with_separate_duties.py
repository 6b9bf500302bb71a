"""The pit, the cage and the count room work a shift, each under their own sign-in."""

import json
from decimal import Decimal

from playwright.sync_api import expect

from tests.pit.in_browser import AtPages

#: 35,000 and the fill, less the credit and the buy-ins, and the 75 that the house won.
CLOSER = {"$1,000.00": "3,000", "$100.00": "8,000", "$25.00": "5,575", "$0.50": "500"}


def report(casino, name, *options):
    return json.loads(casino.run("report", name, "--format", "json", *options).stdout)


def seat_one_man_under_two_names(pit, casino):
    for box, name in ((1, "William Gray"), (2, "Bill Grey")):
        pit.open_table("Seat a player")
        pit.page.get_by_label("Seat", exact=True).select_option(str(box))
        pit.type({"Name or card number": name})
        pit.press("Seat the player")
        pit.sees("Nobody has that name yet", on="seat")
        pit.page.get_by_label(f"Make a new player named “{name}”").check()
        pit.press("Seat the player")
        pit.sees("The player is seated.")
        casino.send("T1", "buy_in", box=box, amount="6,000")
    pit.press("William Gray")
    pit.press("Merge…")
    pit.type({"Name or card number": "grey"})
    pit.press("Find")
    pit.sees("Bill Grey", on="find twin")
    pit.press("Merge…")
    pit.sees("It can be undone", on="merge")
    pit.press("They are one person")
    pit.sees("Bill Grey is merged into William Gray.", on="player")


def see_identification(pit):
    pit.press("Floor")
    pit.sees("William Gray: cash in of 12,000.00 today. This must be reported.", on="floor")
    pit.press("See to it")
    pit.type({"Birth date": "1968-07-04"})
    pit.sees("official document", on="identification")
    pit.press("I have seen it")
    pit.press("Cash")
    pit.sees("Identified", on="cash")


def bring_a_fill(pit, cashier):
    pit.open_table("Fill")
    pit.type({"$25.00": "1,000"})
    pit.press("Ask the cage")
    pit.sees("Waiting for the cage")
    cashier.sees("Fill of $1,000.00", on="cage")
    cashier.press("Issue")
    cashier.type({"Runner": "Rui Costa"})
    cashier.press("Issue the chips")
    cashier.sees("Print this for the runner", on="fill")
    pit.page.locator('[data-kind="fill"]').get_by_role("link", name="See to it").click()
    pit.sees("Count the chips with the dealer", on="sign for a fill")
    pit.sign("Sign for the chips", {})
    pit.sees("Demo Cashier", on="slip")


def send_a_credit(pit, cashier):
    pit.open_table("Credit")
    pit.sign("Book the slip", {"$1,000.00": "2000", "Runner": "Rui Costa"})
    pit.sees("Not received yet")
    cashier.press("Cage")
    cashier.press("Receive")
    cashier.type({"The chips come to": "2,000"})
    cashier.press("Receive the credit")
    cashier.sees("Credit 2 is received.")


def close_blind(pit):
    pit.open_table("Close")
    pit.sees("shown afterwards", on="blind count")
    pit.sign("Close the table", CLOSER | {"$25.00": "5,550"})
    pit.sees("25.00 short")
    pit.sign("Close the table", CLOSER)
    pit.sees("the count room or another supervisor enters its drop", on="closer")


def count_the_box(counter):
    counter.sees("T1", on="count room")
    counter.page.get_by_role("link", name="T1").click()
    expect(counter.page.locator("main")).not_to_contain_text("12,000")
    counter.type({"Cash in the box": "12,000", "Paper in the box": "5,000"})
    counter.sees("Paper in the box", on="box")
    counter.press("Enter the drop")
    counter.sees("is booked")


def test_a_shift_with_separate_duties_ties_out_to_the_cent(casino, browser):
    casino.start_demo("--robots", 0, "--tables", 2, "--separate-duties")
    pit, cashier, counter = (
        AtPages.signed_in(browser, casino, it) for it in ("pit", "cage", "count")
    )

    seat_one_man_under_two_names(pit, casino)
    see_identification(pit)
    paper = {"paid_with": "paper", "paper_kind": "front_money", "paper_number": "204"}
    casino.send("T1", "buy_in", box=1, amount="5,000", **paper, badge=2, pin="2121")
    casino.deal("T1", "shuffle 2C")
    for bet, cards in (("100", "TS 9D 7H stand QC next"), ("25", "TS 9D QH stand 8C next")):
        casino.send("T1", "bet", box=1, bet=bet)
        casino.deal("T1", cards)
    bring_a_fill(pit, cashier)
    send_a_credit(pit, cashier)
    close_blind(pit)
    count_the_box(counter)

    rows = report(casino, "win", "--table", "T1")
    wanted = {
        "fills": 1000,
        "credits": 2000,
        "drop": 17000,
        "paper": 5000,
        "win": 75,
        "dealt_win": 75,
        "variance": 0,
    }
    assert {name: sum(Decimal(row[name]) for row in rows) for name in wanted} == wanted
    cash = [(row["player"], row["cash_in"], row["duty"]) for row in report(casino, "cash")]
    assert cash == [("William Gray", "12000.00", "Report")]
    assert casino.run("verify").returncode == 0

    pit.press("Win")
    pit.sees("Year to date", on="win")
    for column in ("Win", "Hold", "Drop", "Dealt win", "Variance"):
        box = (
            pit.page.locator("[aria-labelledby=takings]")
            .get_by_text(column, exact=True)
            .bounding_box()
        )
        assert box["x"] + box["width"] <= pit.page.viewport_size["width"], column
    pit.page.set_viewport_size({"width": 1280, "height": 800})
    assert pit.page.locator(".masthead").bounding_box()["height"] < 70
