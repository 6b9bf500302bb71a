import json

import pytest

from tables.core.actor import Role
from tables.core.refusal import Refusal
from tables.models import Alert, Casino, Count, Event, FillRequest, Slip, Staff
from tables.wording.sentences import say
from tests.cage.counted_table import separate_duties
from tests.dealt_table import PIN
from tests.pit.supervisor import Supervisor

T1 = "/pit/tables/T1"


@pytest.fixture(autouse=True)
def _duties(table):
    separate_duties(True)


@pytest.fixture
def cashier():
    return Supervisor("cashier", Role.CAGE)


def ask_for_a_fill(boss):
    boss.book(f"{T1}/fill", chip_2500="1,000")
    return f"{T1}/fills/{FillRequest.objects.latest('id').id}"


def test_a_new_casino_has_its_duties_separate():
    assert (Casino().cage_signs, Casino().count_room, Casino().blind_counts) == (True, True, True)


def test_a_fill_is_requested_then_issued_then_signed_for(table, boss, cashier):
    with pytest.raises(Refusal, match="cage signs"):
        table.fill(1_000)
    fill = ask_for_a_fill(boss)
    assert "not issued this fill yet" in boss.refused(fill)
    assert fill in cashier.read("/pit/cage")
    assert "cannot carry" in cashier.refused(fill, runner="PIT")
    cashier.book(fill, runner="Rui")
    assert (table.expected, Slip.objects.count()) == (35_000, 0)
    assert fill in boss.read("/pit/")
    assert "Fill slip 1" in boss.book(fill)
    slip = Slip.objects.get()
    assert (slip.cashier, slip.runner, slip.dealer, slip.supervisor) == (
        "Cashier",
        "Rui",
        "Dealer",
        "Pit",
    )
    assert table.expected == 36_000
    assert not Alert.objects.filter(closed_at=None).exists()


def test_the_pit_cannot_make_chips_that_the_cage_issued_vanish(table, boss, cashier):
    fill = ask_for_a_fill(boss)
    cashier.book(fill, runner="Rui")
    assert "only the cage" in boss.refused(f"{fill}/cancel", reason="Never came")
    assert "fill has been asked for" in boss.refused(f"{T1}/close", chip_100000="35,000")
    boss.book(fill)
    assert "cashier must witness" in boss.refused(f"{T1}/slips/1", reason="Never came")
    boss.book(f"{T1}/slips/1", reason="Sent back", badge=cashier.staff.badge, pin=PIN)
    assert table.expected == 35_000


def test_a_credit_waits_for_the_cages_own_count(table, boss, cashier):
    assert "Not received yet" in boss.book(f"{T1}/credit", chip_100000="2,000", runner="Rui")
    assert table.expected == 33_000
    receive = f"{T1}/slips/1/receive"
    assert receive in cashier.read("/pit/cage")
    assert "Count again" in cashier.refused(receive, amount="1,000")
    cashier.book(receive, amount="1,000", note="One chip short")
    assert "the cage counts 1,000.00" in say(Alert.objects.get(kind="variance").message)
    assert Slip.objects.get().cashier_name == "Cashier"


def test_whoever_signed_the_closer_cannot_enter_its_drop_under_any_name_or_role(table, boss):
    table.buy_in(1, 700)
    box = table.close(34_300).id
    assert "You signed this closer" in boss.refused(f"{T1}/counts/{box}", amount="700")
    Staff.objects.filter(username="pit").update(name="Renamed", role=Role.COUNT_ROOM)
    assert "You signed this closer" in boss.refused(f"{T1}/boxes/{box}", amount="700")
    counter = Supervisor("counter", Role.COUNT_ROOM)
    assert "700.00" not in counter.read("/pit/count-room") + counter.read(f"{T1}/boxes/{box}")
    assert "buy-ins came to 700.00" in counter.book(f"{T1}/boxes/{box}", amount="690")


def test_a_blind_count_is_logged_before_the_expected_figure_shows(table, boss):
    table.buy_in(1, 2_000)
    for page in ("/pit/", f"{T1}/", f"{T1}/close", f"{T1}/spot-count"):
        assert "33,000" not in boss.read(page)
        assert "3300000" not in boss.read(page)
    assert "33,000" not in boss.refused(f"{T1}/credit", chip_100000="90,000", runner="Rui")
    first = boss.post(f"{T1}/close", boss.typed(f"{T1}/close", chip_100000="32,000"))
    assert "1,000.00 short" in str(first.context["form"].errors)
    assert json.loads(Event.objects.get(kind="count_differed").text)["data"]["total"] == 3_200_000
    again = first.context["form"].data | {"chip_100000": "33,000"}
    assert boss.post(f"{T1}/close", again).status_code == 302
    assert Count.objects.get(kind="closer").variance == 0
    assert "33,000" not in boss.read(f"{T1}/open")
