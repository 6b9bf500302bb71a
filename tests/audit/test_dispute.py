"""The auditor's pages in Chromium, on a real server."""

import json

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tables.audit.reports.catalogue import REPORTS
from tests.accessibility import serious_faults
from tests.audit.history import WIN

HALF_WRITTEN_JOB = """
Job.objects.create(
    kind="export",
    arguments='{"subject": "rounds", "format": "jsonl", "criteria": {}}',
    file_name="rounds.jsonl",
    owner=f"staff:{Staff.objects.get(username='auditor').id}",
    status="running", attempts=1, done=1, total=2,
)
"""
SERVE_WITH_A_SHORT_GLANCE = """
from django.core.management import call_command
from tables.audit.search import criteria, paging
criteria.FEW = paging.AT_A_GLANCE = 0
call_command("serve", port={port})
"""


@pytest.fixture(scope="module")
def disputed(demo):
    """At T3, box 3's nine was misread as a two, and the pit put it right after paying."""
    demo.deal("T3", "shuffle 2C")
    demo.send("T3", "seat_player", box=3, player="Ada Lovelace")
    demo.send("T3", "bet", box=3, bet="20", side_bets={"any_pair": "2"})
    demo.deal("T3", "8S 7D 8H split TS stand 3C double 2H TC next call")
    edit = {"edit": "card", "action": "change", "index": 5, "card": "9H"}
    demo.send("T3", "correct", demo.directory["pit"], round=1, edits=[edit], reason="Misread nine")
    demo.send("T3", "bet", box=1, bet="10")
    demo.deal("T3", f"{WIN} next")
    return demo


def test_a_dispute_is_followed_from_search_to_pdf(disputed, new_page):
    page = new_page(disputed.screen("audit"))
    started = page.locator('[data-round="T3-1"] .time').inner_text()
    page.get_by_label("Table").select_option("T3")
    page.get_by_label("Around").fill(started.split()[1][:5])
    page.get_by_label("Player or card number").fill("ada")
    page.keyboard.press("Enter")
    expect(page.locator("[data-round]")).to_have_count(1)
    assert not serious_faults(page)

    page = new_page(page.url)
    page.get_by_role("link", name="Nearest: T3-1").click()
    box = page.locator('#felt [data-box="3"]')
    expect(box.locator("[data-marker]")).to_have_count(2)
    page.get_by_role("button", name="Start").click()
    expect(box.locator("[data-card]")).to_have_count(0)
    for _step in range(4):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#caption")).to_have_text("Box 3 splits, with a Free Bet marker")
    expect(box.locator("[data-marker]")).to_have_count(1)
    page.reload()
    expect(box.locator("[data-card]")).to_have_count(2)

    expect(page.locator("#payouts")).to_contain_text("(20.00 marker + 20.00 marker) × 1 = 40.00")
    expect(page.locator("#payouts .box-net")).to_have_text("+82.00")
    expect(page.locator("#differences")).to_contain_text("+40.00")
    page.get_by_text("Rules then in force").click()
    page.get_by_text("Every event in the log").click()
    assert not serious_faults(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Download PDF").click()
    (sheet,) = PdfReader(download.value.path()).pages
    for fact in ("Table T3, round 1", "Ada", "+82.00", "Misread nine"):
        assert fact in sheet.extract_text()

    page.get_by_role("link", name="As first paid").click()
    expect(box.locator('[data-card="2H"]')).to_be_visible()


def test_every_report_is_accessible(disputed, new_page):
    page = new_page(disputed.screen("audit"))
    for path in ("reports/", *(f"reports/{name}" for name in REPORTS)):
        assert page.goto(f"{disputed.url}/audit/{path}").ok
        assert not serious_faults(page), path


def test_an_export_cut_short_by_a_crash_is_finished_after_the_restart(disputed, new_page):
    page = new_page(disputed.screen("audit"))
    disputed.kill()
    disputed.shell(HALF_WRITTEN_JOB)
    disputed.serve()
    page.goto(f"{disputed.url}/audit/exports/")
    assert not serious_faults(page)
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("link", name="rounds.jsonl").click(timeout=60_000)
    lines = download.value.path().read_text().splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["T3-1", "T3-2"]


def test_a_search_that_stops_short_finishes_itself_or_leaves_a_link(disputed, new_page):
    page = new_page(disputed.screen("audit"))
    disputed.kill()
    serve = SERVE_WITH_A_SHORT_GLANCE.format(port=disputed.port)
    disputed.server = disputed.start("shell", "-c", serve, says="is serving")
    oldest, unfinished = page.locator('[data-round="T3-1"]'), page.get_by_text("Searched as far")

    page.route("**thorough=1", lambda request: request.abort(), times=1)
    with page.expect_event("requestfailed"):
        page.goto(f"{disputed.url}/audit/?markers=1")
    expect(page.get_by_role("link", name="Search the rest")).to_be_visible()
    expect(oldest).to_have_count(0)

    page.reload()
    expect(oldest).to_be_visible()
    expect(unfinished).to_have_count(0)
