"""The dashboard on a tablet, where little fits."""

from playwright.sync_api import expect

from tests.pit.test_whole_shift import OPENING_TRAY, Pit

#: Its list has room for fewer than five alerts.
SHORT_TABLET = (768, 800)


def test_a_tablet_shows_a_calls_purpose_the_time_on_and_what_is_out_of_sight(demo, new_page):
    pit = Pit(new_page(demo.screen("pit"), SHORT_TABLET), demo)
    page = pit.page
    pit.close(OPENING_TRAY, drop="0")
    page.goto(f"{demo.url}/pit/")
    expect(page.locator('[data-table="T2"] [data-since]')).to_contain_text("min on")
    closed = page.locator('#closed-tables [data-table="T1"]')
    expect(closed).to_be_hidden()
    page.get_by_label("Find a table").fill("t1")
    expect(closed).to_be_visible()

    console = new_page(demo.screen("dealer", "T2"))
    console.get_by_role("button", name="Call the pit").click()
    console.get_by_role("button", name="Break").click()
    for code in ("T3", "T4", "T5", "T6"):
        demo.send(code, "call")
    expect(page.locator(".alert")).to_have_count(5)
    last = page.locator(".alert").last
    expect(last).to_contain_text("is calling for a break")
    page.get_by_role("button", name="more below").click()
    expect(last).to_be_in_viewport(ratio=0.9)
