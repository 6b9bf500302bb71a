"""The server dies in mid-round and is back an hour later, in a real browser."""

import json
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from casino.demo.credentials import PIN
from tests.pit.in_browser import AtPages

#: 35,000, less Ada's recorded buy-in of 2,000, and the 100 that she lost.
FIRST_COUNT = {"1,000.00": "33,000", "100.00": "100"}
#: On the form: a fill of 5,000, a credit of 1,000, buy-ins of 1,800, and a win of 700.
LAST_COUNT = {"1,000.00": "36,000"}
LINES = {
    "Players 1": {
        "Seat": "3", "In at": "23:50", "Out at": "00:30",
        "Average bet": "25", "Chips taken away": "0",
    },
    "Buy-ins 1": {"Seat": "1", "Time": "00:10", "Amount": "1,500"},
    "Buy-ins 2": {"Seat": "3", "Time": "23:50", "Amount": "300"},
    "Fills and credits 1": {"Slip's number": "501", "Time": "23:55", "25.00": "5,000"},
    "Fills and credits 2": {"Slip's number": "502", "Time": "00:20", "1,000.00": "1,000"},
}  # fmt: skip


def start_at(casino, moment):
    ahead = (moment - datetime.now(UTC)).total_seconds()
    settings = "tests.pit.catching_up.shifted_clock"
    casino.environment |= {"DJANGO_SETTINGS_MODULE": settings, "SECONDS_AHEAD": str(ahead)}
    casino.start_demo("--robots", 0, "--tables", 1, "--separate-duties")


def copy(pit, rows):
    pit.type(
        {f"{row}: {column}": it for row, cells in rows.items() for column, it in cells.items()}
    )


def void_the_open_round(pit, casino):
    pit.open_table("Server lost…")
    pit.press("Void it first")
    pit.type({"Reason": "The server was lost"})
    pit.page.locator("main button.danger").click()
    pit.page.wait_for_url("**/pit/tables/T1/")
    casino.send("T1", "approve", request=casino.view("T1")["console"]["request"]["request"])


def check_fits_a_tablet(page):
    usual = page.viewport_size
    page.set_viewport_size({"width": 1024, "height": 768})
    too_wide = "all => all.filter(it => it.scrollWidth > it.clientWidth + 1).length"
    assert page.locator(".scrolls, th").evaluate_all(too_wide) == 0
    page.set_viewport_size(usual)


def enter_the_counts(pit, day):
    pit.open_table("Server lost…")
    pit.sees("enter the form's two counts", on="counts")
    pit.type({"Date when it began": day, "Outage from": "23:40", "Outage until": "00:40"})
    copy(pit, {"As the outage began": FIRST_COUNT, "As the outage ended": LAST_COUNT})
    pit.sign("Book the counts", {})
    pit.sees("The counts are booked")


def enter_the_lines(pit):
    copy(pit, LINES)
    check_fits_a_tablet(pit.page)
    for number, kind in ((1, "Fill"), (2, "Credit")):
        row = f"Fills and credits {number}"
        pit.page.get_by_label(f"{row}: Fill or credit").select_option(label=kind)
        copy(pit, {row: {"Runner": "Rui Costa", "Dealer": "Dee Ler"}})
    pit.sign("Enter these lines", {"Cashier's badge": "6", "Cashier's PIN": PIN})
    pit.sees("5 lines are entered.", on="lines")


def test_an_hour_without_the_server_is_caught_up_and_the_day_has_no_variance(casino, browser):
    evening = (datetime.now(UTC) + timedelta(days=1)).replace(hour=23, minute=25)
    day = evening.date().isoformat()
    start_at(casino, evening)
    casino.work_out_odds("T1")
    pit = AtPages.signed_in(browser, casino, "pit")
    pit.press("Print the paper forms now")
    pit.sees("Leave the drop box on", on="blank form")
    check_fits_a_tablet(pit.page)
    casino.send("T1", "buy_in", box=1, amount="2,000", player="Ada King")
    casino.deal("T1", "shuffle 2C")
    for cards in ("TS 9D 7H stand QC next", "TS 9D"):
        casino.send("T1", "bet", box=1, bet="100")
        casino.deal("T1", cards)

    casino.kill()
    start_at(casino, evening + timedelta(minutes=80))
    void_the_open_round(pit, casino)
    casino.deal("T1", "shuffle 2C")
    casino.send("T1", "bet", box=1, bet="25")
    casino.deal("T1", "TS 9D 7H stand QC next")
    enter_the_counts(pit, day)
    enter_the_lines(pit)

    pit.open_table("Close")
    pit.sign("Close the table", {"$1,000.00": "36,000", "$25.00": "25"})
    pit.sees("another supervisor enters its drop")
    counter = AtPages.signed_in(browser, casino, "count")
    counter.page.get_by_role("link", name="T1").click()
    counter.type({"Cash in the box": "3,800"})
    counter.press("Enter the drop")
    counter.sees("is booked")

    def report(name):
        return json.loads(casino.run("report", name, "--format", "json", "--from", day).stdout)

    (row,) = report("win")
    wanted = {"drop": 3800, "win": 825, "dealt_win": 125, "rated_win": 700, "variance": 0}
    assert {name: Decimal(row[name]) for name in wanted} == wanted
    cash = [(row["player"], row["cash_in"], row["duty"]) for row in report("cash")]
    assert cash == [("Ada King", "3500.00", "Log")]
    assert casino.run("verify").returncode == 0
