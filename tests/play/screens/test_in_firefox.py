"""The main journeys again, in a second engine: a dealer's, a player's and the desk's."""

import shutil

import pytest

from tests.play.screens.dealing_at_console import LAPTOP, TABLET, Floor
from tests.play.screens.firefox import NUMBER_PAD, running
from tests.play.screens.seats import FIND_LAYOUT_FAULTS, SIZES, open_tables

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(chip=(1, "free_bet", {}))


@pytest.fixture(scope="module")
def running_firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not installed")
    with running(program, tmp_path_factory.mktemp("profile")) as firefox:
        yield firefox


@pytest.fixture
def firefox(running_firefox):
    running_firefox.faults.clear()
    yield running_firefox
    assert running_firefox.faults == []


def layout_faults(firefox, *sizes):
    faults = []
    for size in sizes:
        firefox.resize(size)
        faults += firefox.evaluate(f"() => {{ const found =\n{FIND_LAYOUT_FAULTS} return found; }}")
    return faults


def test_a_dealer_deals_by_laptop_pad_and_touch_and_the_desk_sees_it(floor, firefox):
    firefox.open(floor.screen("dealer", "CHIP0"), LAPTOP)
    firefox.wait_for("[data-key='+']", "Shuffled")
    firefox.press("xn1224/5sth7d6s2h")
    firefox.wait_for(".prompt-text", "Box 1 has 11")
    firefox.press([NUMBER_PAD[key] for key in "2+12"])
    firefox.wait_for(".message", "Box 2 has 12. Free doubles are on 9, 10 or 11.")
    firefox.tap(".prompt-keys button", "Go on")
    firefox.tap(".pad-keys button", "Stand")
    firefox.press("qc")
    firefox.wait_for(".board", "Pay 20.00 to box 1")
    assert layout_faults(firefox, LAPTOP, TABLET) == []
    firefox.press([NUMBER_PAD["Enter"]])
    firefox.wait_for(".prompt-text", "Take bets")

    firefox.open(floor.screen("pit"), LAPTOP)
    firefox.wait_for("html[data-link=live]", "CHIP0")
    firefox.open(floor.screen("audit"), LAPTOP)
    firefox.tap("main table a")
    firefox.wait_for(".felt [data-card=KS]")


def test_a_player_bets_decides_and_wins(floor, firefox):
    table = open_tables(floor, CREDIT={"game": "free_bet"})["CREDIT"].seat_player()
    firefox.open(table.address(), SIZES["small"])
    firefox.tap("[data-place='4'] .main-spot", times=2)
    firefox.tap("#bet-twice", times=2)
    firefox.tap("#deal")
    firefox.wait_for("#status", "Waiting for the dealer")
    firefox.wait_for("#balance", "$980.00")
    assert layout_faults(firefox, *SIZES.values()) == []
    table.deal("next 8S 7D 8H")
    firefox.tap("#decisions button", "Free Split")
    firefox.wait_for("#felt [data-marker]")
    table.deal("TS")
    firefox.tap("#decisions button", "Stand")
    firefox.wait_for("#announcement", "Dealing")
    table.deal("KH stand TC")
    firefox.wait_for("#announcement", "You win $40.00")
    assert layout_faults(firefox, *SIZES.values()) == []
    firefox.tap("#open-menu")
    firefox.tap("[data-tab=rules]")
    firefox.wait_for("#page-number", "Page 1 of")
    assert layout_faults(firefox, *SIZES.values()) == []
