"""A real agent on pseudo-terminals, a real server, and the screens in a browser."""

import pytest
from playwright.sync_api import expect

from devices.simulator import SimulatedDevice
from tests.machine.sensing.readers import chip_readers, list_the_chips
from tests.running_casino import eventually


@pytest.mark.database
def test_a_round_takes_no_key_but_paid_and_an_overpayment_is_stopped(casino, new_page):
    casino.start_demo("--tables", 1, "--robots", 0).configure(seats_decide=True)
    list_the_chips(casino)
    casino.deal("T1", "shuffle 2C")
    console, seat = (
        new_page(casino.screen("dealer", "T1")),
        new_page(casino.screen("seat", "T1", 3)),
    )
    prompt = console.locator(".prompt-text")
    with (
        SimulatedDevice("barcode") as shoe,
        chip_readers(casino.folder, range(1, 8)) as (readers, options),
    ):
        casino.start_agent("T1", "--shoe", f"barcode:{shoe.port}", *options)
        readers.add("3", 3_500)
        readers.add("5", 1_000)
        eventually(lambda: len(casino.view("T1")["console"]["bets"]) == 2)
        expect(seat.locator("main")).to_contain_text("35")
        # These lie well before the first card, so there is nothing to ask.
        readers.add("7", 500)
        eventually(lambda: len(casino.view("T1")["console"]["bets"]) == 3)
        readers.take("7")
        eventually(lambda: len(casino.view("T1")["console"]["bets"]) == 2)
        for card in ("TS", "TD", "9D", "KH", "7C"):
            shoe.draw(card)
        seat.get_by_role("button", name="Stand").click()
        expect(prompt).to_have_text("Box 5 has 17")
        casino.send("T1", "stand", casino.tables["T1"]["seats"][4])
        shoe.draw("9S")
        expect(prompt).to_have_text("Pay and take")

        readers.take("5")
        # All at once, since chips that follow a right payment are the next bet.
        too_much = readers.add("3", 3_500 + 2_500)[:1]
        expect(console.locator(".console")).to_contain_text("Box 3 is 25.00 over.")
        console.keyboard.press("Enter")
        expect(prompt).to_have_text("Box 3 is 25.00 over.")
        assert casino.view("T1")["round"] == 1
        readers.take("3", too_much)
        expect(prompt).to_have_text("Deal, or take more bets")

    assert casino.shell("print(Round.objects.get().flags, Alert.objects.count())") == "mispay 0\n"
    replay = new_page(casino.screen("audit"))
    replay.goto(f"{casino.url}/audit/rounds/T1/1")
    expect(replay.locator("#sensed")).to_contain_text("Box 3: 95.00")
    expect(replay.locator("#sensed")).to_contain_text("Box 3 is 25.00 over.")
    assert casino.run("verify").returncode == 0
