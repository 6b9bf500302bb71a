"""A newcomer follows the demo's counter from the front page to its PDF."""

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.accessibility import serious_faults


def test_the_counter_is_two_clicks_away_and_its_case_ends_in_a_pdf(casino, new_page):
    casino.start_demo("--tables", 3, "--robots", 3, "--seed", 1)
    front = new_page(casino.url)
    with front.expect_popup() as opened:
        front.get_by_role("link", name="Surveillance").click()
    page = opened.value
    findings = page.get_by_role("region", name="Findings")
    findings.get_by_role("link", name="Robot Hi-Lo").click(timeout=400_000)

    expect(page.get_by_role("heading", name="Counting: Bets with the count")).to_be_visible()
    assert page.locator(".plots figure").count() >= 2
    page.get_by_role("button", name="Put on the watch list").click()
    page.get_by_label("Add a note").fill("Seen on camera 12")
    page.get_by_role("button", name="Save the note").click()
    expect(page.get_by_text("Seen on camera 12")).to_be_visible()
    assert serious_faults(page) == []
    with page.expect_download(timeout=200_000) as download:
        page.get_by_role("link", name="Download PDF").click(timeout=200_000)
    (sheet,) = PdfReader(download.value.path()).pages
    for words in ("Robot Hi-Lo", "Bets with the count", "T3 shoe 1", "Seen on camera 12"):
        assert words in sheet.extract_text()

    page.get_by_role("region", name="The best-timed bets").get_by_role("link").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Table T3, round")
    floor = new_page(f"{casino.url}/surveillance/floor")
    expect(floor.get_by_role("button", name="Acknowledge")).to_be_enabled()
    table = new_page(f"{casino.url}/surveillance/tables/T3")
    expect(table.locator("#felt > *").first).to_be_attached()
    table.get_by_role("button", name="Acknowledge").click()
    expect(table.get_by_text("Watch list:")).to_have_count(0)
    assert "Traceback" not in casino.server.log.read_text()
