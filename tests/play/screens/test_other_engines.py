"""The main journeys again, in Firefox and in Safari's engine."""

import pytest

from tests.play.screens import firefox, webkit
from tests.play.screens.dealing_at_console import LAPTOP, TABLET, Floor
from tests.play.screens.seats import FIND_LAYOUT_FAULTS, SIZES, open_tables
from tests.play.screens.webdriver import NUMBER_PAD

pytestmark = pytest.mark.browser

ISSUE_A_CODE = """
from tables.access.pairing import Place, issue_code
from tables.core.actor import Actor, Role
pit = Staff.objects.filter(role=Role.PIT).first()
print(issue_code(Actor(Role.PIT, pit.name, staff_id=pit.id), Place(Role.SEAT, "{table}", 4)))
"""


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with Floor(tmp_path_factory.mktemp("floor")) as floor:
        yield floor.stock(chip=(2, "free_bet", {}))


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["firefox", "webkit"])
def engine(request, tmp_path_factory):
    with request.param.running(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@pytest.fixture
def tab(engine):
    earlier = len(engine.faults)
    yield engine
    assert engine.faults[earlier:] == []


def layout_faults(tab, *sizes):
    faults = []
    for size in sizes:
        tab.resize(size)
        faults += tab.evaluate(f"() => {{ const found =\n{FIND_LAYOUT_FAULTS} return found; }}")
    return faults


def test_a_dealer_deals_by_laptop_pad_and_touch_and_the_desk_sees_it(floor, tab):
    code = floor.unused["chip"].pop(0)
    tab.open(floor.screen("dealer", code), LAPTOP)
    tab.wait_for("[data-key='+']", "Shuffled")
    tab.press("xn1224/5sth7d6s2h")
    tab.wait_for(".prompt-text", "Box 1 has 11")
    tab.press([NUMBER_PAD[key] for key in "2+12"])
    tab.wait_for(".message", "Box 2 has 12. Free doubles are on 9, 10 or 11.")
    tab.tap(".prompt-keys button", "Go on")
    tab.tap(".pad-keys button", "Stand")
    tab.press("qc")
    tab.wait_for(".board", "Pay 20.00 to box 1")
    assert layout_faults(tab, LAPTOP, TABLET) == []
    assert tab.evaluate("() => getComputedStyle(document.body).webkitUserSelect") == "none"
    tab.press([NUMBER_PAD["Enter"]])
    tab.wait_for(".prompt-text", "Take bets")

    tab.open(floor.screen("pit"), LAPTOP)
    tab.wait_for("html[data-link=live]", code)
    tab.open(floor.screen("audit"), LAPTOP)
    tab.tap("main table a")
    tab.wait_for(".felt [data-card=KS]")


def test_a_screen_is_paired_and_its_player_bets_decides_and_wins(floor, tab):
    code = type(tab).__name__.upper()
    table = open_tables(floor, **{code: {"game": "free_bet"}})[code].seat_player()
    tab.open(f"{floor.url}/pair", SIZES["small"])
    for digit in filter(str.isdigit, floor.shell(ISSUE_A_CODE.format(table=code))):
        tab.tap(f"[data-digit='{digit}']")
    tab.tap(".keypad .primary")
    tab.wait_for("html[data-link=live] #balance", "$1,000.00")
    tab.tap("[data-place='4'] .main-spot", times=2)
    tab.tap("#bet-twice")
    tab.tap("#deal")
    tab.wait_for("#status", "Waiting for the dealer")
    tab.wait_for("#balance", "$980.00")
    assert layout_faults(tab, *SIZES.values()) == []
    table.deal("next 8S 7D 8H")
    tab.tap("#decisions button", "Free Split")
    tab.wait_for("#felt [data-marker]")
    table.deal("TS")
    tab.tap("#decisions button", "Stand")
    tab.wait_for("#announcement", "Dealing")
    table.deal("KH stand TC")
    tab.wait_for("#announcement", "You win $40.00")
    assert layout_faults(tab, *SIZES.values()) == []
    tab.tap("#open-menu")
    tab.tap("[data-tab=rules]")
    tab.wait_for("#page-number", "Page 1 of")
    assert layout_faults(tab, *SIZES.values()) == []
