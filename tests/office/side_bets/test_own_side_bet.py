"""A side bet is invented, dealt, paid and proved, in a browser."""

import json
import subprocess
import sys
from math import comb

from playwright.sync_api import expect

from tests.office.test_first_table import arrive, fill, follow, press

_TWO_RED = sum(comb(12, red) * comb(300, 4 - red) for red in (2, 3, 4)) / comb(312, 4)
_A_SEVEN = 1 - comb(288, 4) / comb(312, 4) - _TWO_RED
RETURNS = 41 * _TWO_RED + 2.5 * _A_SEVEN
CHECK_WITH_NO_DJANGO = (
    "import sys; sys.modules['django'] = None; from casino.commands.check_bundle import main;"
    "sys.exit(main(sys.argv[1:]))"
)


def invent(page):
    follow(page, "Rule sets")
    follow(page, "Side bets", "Side bets")
    follow(page, "Make a side bet", "New side bet")
    page.get_by_label("Looks at").select_option("box_and_dealer")
    fill(page, {"Name": "Red Sevens", "Line 1": "Two red sevens", "Line 1 pays": "40"})
    page.get_by_label("Among which cards").fill("red 7")
    page.get_by_label("Comparison").select_option("is at least")
    press(page, "Add the test")
    expect(page.get_by_label("Line 1 when")).to_have_value("cards(red 7) >= 2")
    fill(page, {"Line 2": "A seven", "Line 2 pays": "3 to 2", "Line 2 when": "cards(7) >= 1"})
    fill(page, {"The box's two cards": "7H 9S", "The dealer's cards": "9C 7D"})
    press(page, "Try it, and show its return")
    expect(page.get_by_role("status")).to_have_text("It pays 40 to 1, on “Two red sevens”.")
    expect(page.locator("#findings")).to_contain_text(f"Returns {RETURNS:.4%}")
    arrive(page, "New side bet")
    press(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("Red Sevens is saved")


def offer_it_at_t2(page):
    follow(page, "Rule sets")
    follow(page, "Classic Blackjack v1")
    follow(page, "Change, as a new version", "Classic Blackjack v2")
    page.get_by_role("checkbox", name="Red Sevens").check()
    # Rounded up, 3 to 2 on one chip would favour the player, and wait for a second person.
    page.get_by_label("Round payouts down").check()
    press(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("v2 is saved")
    press(page, "Move 1 table to this version")
    expect(page.get_by_role("status")).to_contain_text("Moved T2")


def test_a_casinos_own_bet_is_dealt_paid_and_proved_with_no_database(casino, new_page, tmp_path):
    casino.start_demo("--robots", 0, "--tables", 2)
    office = new_page(casino.screen("office"))
    invent(office)
    offer_it_at_t2(office)

    console = new_page(casino.screen("dealer", "T2"))
    casino.deal("T2", "shuffle next")
    casino.send("T2", "bet", box=3, bet="10", side_bets={"red_sevens": "2"})
    view = casino.deal("T2", "7H 9C TS 7D stand")
    assert "7D" not in json.dumps(view)
    assert "red sevens," not in json.dumps(view)
    expect(console.locator(".console")).to_have_attribute("data-seq", str(view["seq"]))
    console.keyboard.press("Enter")
    expect(console.locator(".felt")).to_contain_text("Two red sevens, 40 to 1")
    expect(console.locator(".board")).to_contain_text("Pay 80.00 to box 3")
    casino.deal("T2", "2S next")

    exported = casino.run("export", "--table", "T2").stdout
    settled = json.loads(casino.run("settle", "-", input=exported).stdout)
    assert settled["result"]["boxes"][0]["side_bets"] == {"red_sevens": "80.00"}
    assert casino.run("verify").returncode == 0
    bundle = tmp_path / "evidence.zip"
    casino.run("bundle", bundle, check=True)
    key = next(casino.folder.rglob("public_key.pem"))
    casino.kill()
    command = [sys.executable, "-c", CHECK_WITH_NO_DJANGO, bundle, "--public-key", key]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert "Rounds: 1." in checked.stdout
