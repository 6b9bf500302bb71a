"""Every open screen follows a table to rated play and back."""

from playwright.sync_api import expect

from tests.pit.in_browser import TABLET, AtPages

TRAY = {"$1,000.00": "34,000", "$100.00": "500"}


def test_the_pits_pages_and_the_console_follow_a_switch_and_the_way_back(demo, new_page):
    demo.work_out_odds("T1")
    demo.send("T1", "buy_in", box=1, amount="500", player="Ada")
    pit, onlooker = (AtPages(new_page(demo.screen("pit"), TABLET), demo) for _tab in range(2))
    onlooker.open_table()
    console = new_page(demo.screen("dealer", "T1"))

    pit.open_table("Rated play")
    pit.sees("Chips in front of each player", on="switch form")
    pit.sign("Switch to rated play", TRAY | {"Reason": "Dead reader"})
    onlooker.sees("Just left", on="switched table")
    expect(console.locator("body")).to_contain_text("The supervisor keeps the record")

    pit.open_table("Switch back")
    pit.sign("Switch back", TRAY | {"$100.00": "700", "1 · Ada": "300"})
    onlooker.sees("Recent rounds")
    expect(console.locator("body")).to_contain_text("Shuffle the shoe")
