"""What somebody has typed outlasts the page's other buttons, and news that arrives meanwhile."""

from playwright.sync_api import expect

NOTE = "Raises after small cards.\nSeen on camera 12, wh"


def press(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).first.click()


def test_surveillances_floor_follows_the_tables(demo, new_page):
    new_page(demo.screen("surveillance")).close()
    floor = new_page(f"{demo.url}/surveillance/floor")
    tile = floor.locator("section", has=floor.get_by_role("link", name="T3"))
    expect(floor.locator("html")).to_have_attribute("data-link", "live")
    expect(tile).to_contain_text("Shuffle the shoe")
    demo.send("T3", "seat_player", box=2, player="Grace Hopper")
    demo.deal("T3", "shuffle next")
    expect(tile).to_contain_text("Grace Hopper")
    expect(tile).to_contain_text("Take bets")
    demo.send("T3", "cash_out", box=2)
    expect(tile).not_to_contain_text("Grace Hopper")


def test_a_half_written_note_is_kept_until_it_is_saved(demo, new_page):
    for box, name in enumerate(("Ada Lovelace", "Bo Diddley"), start=1):
        demo.send("T1", "seat_player", box=box, player=name)
    page = new_page(demo.screen("surveillance"))
    note = page.get_by_label("Add a note")

    def open_case(name):
        press(page, "Floor", "link")
        press(page, name, "link")

    open_case("Ada Lovelace")
    note.fill(NOTE)
    for button in ("Put on the watch list", "Acknowledge", "Take off the watch list"):
        press(page, button)
        expect(note).to_have_value(NOTE)
    open_case("Bo Diddley")
    expect(note).to_have_value("")
    open_case("Ada Lovelace")
    expect(note).to_have_value(NOTE)
    for text in (NOTE, "A second note "):
        note.fill(text)
        press(page, "Save the note")
        expect(page.get_by_role("listitem").filter(has_text=text[:13])).to_have_count(1)
        expect(note).to_have_value("")


def test_a_field_outlasts_live_news_and_another_forms_button(demo, new_page):
    page = new_page(demo.screen("pit"))
    for address, label, text in (
        ("/pit/", "Find a table, game or dealer", "T2"),
        ("/pit/tables/T2/", "An earlier round", "12"),
    ):
        page.goto(demo.url + address)
        page.get_by_label(label).fill(text)
        demo.send("T2", "call")
        press(page, "On my way")
        expect(page.get_by_label(label)).to_have_value(text)


def test_a_link_that_clears_a_form_keeps_nothing(demo, new_page):
    page = new_page(demo.screen("audit"))
    player = page.get_by_label("Player or card number")
    player.fill("Ada")
    press(page, "Find")
    player.fill("Bo")
    press(page, "Clear", "link")
    expect(player).to_have_value("")
