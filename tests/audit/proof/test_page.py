"""An auditor's visit, in a real browser."""

from playwright.sync_api import expect

from tests.accessibility import serious_faults
from tests.running_casino import eventually


def download(page, control, folder):
    with page.expect_download(timeout=60_000) as waiting:
        control.click()
    path = folder / waiting.value.suggested_filename
    waiting.value.save_as(path)
    return path


def check_until(page, heading):
    def is_shown():
        page.reload()
        is_over = page.get_by_role("button", name="Check everything now").count()
        return is_over and page.get_by_role("heading", name=heading).count()

    page.get_by_role("button", name="Check everything now").click()
    # A reload that overtakes the answer to the click is refused by the browser.
    expect(page.get_by_text("A check is under way")).to_be_visible()
    page.wait_for_load_state()
    eventually(is_shown)


def test_an_auditor_checks_takes_a_bundle_away_and_sees_a_fault(casino, new_page, tmp_path):
    casino.start_demo("--tables", 2, "--robots", 0)
    casino.deal("T1", "shuffle 2C")
    casino.send("T1", "bet", box=1, bet="10")
    casino.deal("T1", "TS 9D TH stand 8C next")
    page = new_page(casino.screen("audit"))
    page.get_by_role("link", name="Proof").click()
    expect(page.get_by_role("heading", name="Not checked yet")).to_be_visible()
    check_until(page, "Every log passed its last check")

    key = download(page, page.get_by_role("link", name="Download public key"), tmp_path)
    page.get_by_label("Table").select_option("T1")
    bundle = download(page, page.get_by_role("button", name="Download bundle"), tmp_path)
    checked = casino.run("check-bundle", bundle, "--public-key", key)
    assert checked.returncode == 0, checked.stderr
    assert "Rounds: 1." in checked.stdout

    logged = casino.shell(
        "Wager.objects.update(net=5000); print(Event.objects.get(kind='exported').text)"
    )
    assert "Demo Auditor" in logged
    assert bundle.name in logged
    check_until(page, "The records do not verify")
    expect(page.get_by_text("net 50.00 in the database, but 10.00 by the log")).to_be_visible()
    assert serious_faults(page) == []
    page.get_by_role("link", name="Round 1").click()
    expect(page).to_have_url(f"{casino.url}/audit/rounds/T1/1")
