"""Bytes on a serial port, through a real agent and server, to all four screens in Chromium."""

import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from devices.simulator import SimulatedDevice
from tables.models import Table
from tests.accessibility import serious_faults


@pytest.fixture(scope="module", autouse=True)
def _no_reread_guard(demo):
    """No hand deals as fast as this, and a scan so soon after a burn would be asked about."""
    demo.configure(reread_ms=0)


@contextmanager
def wired(demo, code):
    with SimulatedDevice("barcode") as shoe, SimulatedDevice("keys") as keypad:
        ports = ("--shoe", f"barcode:{shoe.port}", "--buttons", f"keys:{keypad.port}")
        agent = demo.start_agent(code, *ports)

        def write(steps):
            """Cards and keys, each once the last has been dealt, since two ports have no order."""
            for step in steps.split():
                if step == "N":
                    # Sooner than this after the last, it would be a double tap.
                    time.sleep(Table().double_tap_ms / 1000)
                seq = demo.view(code)["seq"]
                keypad.write(step.encode()) if len(step) == 1 else shoe.write(f"{step}\r".encode())
                demo.wait_for_change(code, seq)

        try:
            yield write
        finally:
            agent.terminate()
            agent.wait()


def open_screens(demo, new_page, code, box):
    dashboard, table = new_page(demo.screen("pit")), new_page(demo.screen("pit"))
    table.locator(f'.tile[data-table="{code}"]').click()
    return SimpleNamespace(
        seat=new_page(demo.screen("seat", code, box)),
        console=new_page(demo.screen("dealer", code)),
        tile=dashboard.locator(f'.tile[data-table="{code}"]'),
        pit=table,
    )


def open_history(demo, new_page, round_name):
    history = new_page(demo.screen("audit"))
    history.get_by_role("link", name=round_name).click()
    return history


def test_a_free_split_a_free_double_and_a_dealer_22(demo, new_page):
    screens = open_screens(demo, new_page, "T1", box=2)
    with wired(demo, "T1") as write:
        write("X 2C")
        demo.send("T1", "bet", box=2, bet="10", side_bets={"any_pair": "5"})
        demo.send("T1", "bet", box=5, bet="25")
        write("8S AS 6D 8H KH")
        expect(screens.console.locator(".board")).to_contain_text("Pay 37.50 to box 5")
        expect(screens.console.locator(".board")).to_contain_text("Pay 55.00 to box 2")
        write("P")
        expect(screens.console.locator(".console")).to_contain_text(
            "Place a Free Bet marker on box 2"
        )
        write("TC S 3C D 9H 6C TD")

        for page in (screens.seat, screens.console, screens.pit):
            free_hand = page.locator('.box[data-box="2"] .hand[data-hand="1"]')
            expect(free_hand.locator(".result")).to_contain_text("Dealer 22: push")
            expect(free_hand.locator(".marker")).to_contain_text(["10", "10"])
            expect(page.locator('.box[data-box="2"] .net')).to_have_text("+55")
        expect(screens.console.locator(".board")).to_contain_text("Collect 2 Free Bet markers")
        expect(screens.tile).to_contain_text("2 markers")
        write("N")
    expect(screens.tile).to_contain_text("-92.50")

    history = open_history(demo, new_page, "T1-1")
    expect(history.locator("#markers tbody tr")).to_contain_text(["Free split", "Free double"])
    expect(history.locator(".box-net")).to_contain_text(["55.00", "37.50"])


def test_a_classic_round_with_side_bets(demo, new_page):
    screens = open_screens(demo, new_page, "T2", box=3)
    with wired(demo, "T2") as write:
        write("X 2C")
        side_bets = {"crimson_aces": "2", "rulers_riches": "5"}
        demo.send("T2", "bet", box=3, bet="20", side_bets=side_bets)
        write("KS 7D QH AD JC 2D 5S")
        expect(screens.console.locator(".board")).to_contain_text("Pay 20.00 to box 3")
        write("S")
        expect(screens.console.locator(".prompt-text")).to_have_text("Turn the hole card")
        expect(screens.seat.locator('[data-wager="crimson_aces"] .wager-gain')).to_have_count(0)
        write("N")

        for page in (screens.seat, screens.console, screens.pit):
            box = page.locator('.box[data-box="3"]')
            expect(box.locator(".result")).to_contain_text("20 beats 18: win")
            expect(box.locator('[data-wager="rulers_riches"]')).to_contain_text("Three royals")
            expect(box.locator('[data-wager="crimson_aces"] .wager-gain')).to_have_text("+2")
            expect(box.locator(".net")).to_have_text("+42")
        write("N")
    expect(screens.tile).to_contain_text("-42.00")

    history = open_history(demo, new_page, "T2-1")
    expect(history.locator("#payouts")).to_contain_text("Three royals")
    expect(history.locator(".box-net")).to_contain_text(["42.00"])


def test_the_demos_front_page_opens_the_screens_side_by_side(demo, new_page):
    front = new_page(demo.url)
    assert serious_faults(front) == []
    landmarks = {
        "T1: Free Bet": ".console[data-seq]",
        "T1's seat": ".box",
        "Pit dashboard": ".tile",
        "Round history": "main form",
    }
    tabs = []
    for link in landmarks:
        with front.context.expect_page() as opened:
            front.get_by_role("link", name=link).click()
        tabs.append(opened.value)
        opened.value.wait_for_load_state()
    for tab, landmark in zip(tabs, landmarks.values(), strict=True):
        tab.reload()
        expect(tab.locator(landmark).first).to_be_visible()
