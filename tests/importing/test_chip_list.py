"""The casino's list of chips: importing it, and what a table makes of it."""

import re

import pytest

from devices.protocol import DeviceStatus, Status
from devices.readings import Sensed, Sight
from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.importing import chips
from tables.importing.importer import run_import
from tables.models import Alert, Chip
from tables.play.store.agent_link import link_agent, report_devices
from tables.wording.sentences import say
from tests.importing.files import bring_in, said
from tests.importing.workbooks import workbook

pytestmark = pytest.mark.django_db
A, B, C = (f"E00401001122330{n}" for n in range(3))
LIST = f"tag,value,withdrawn\n{A},25,\n{B},2.50,yes\n"


def listed():
    return Chip.as_listed([A, B, C])


@pytest.mark.parametrize(
    "content",
    [
        LIST,
        f"Chips, March\n\nUID;Denomination;Status;Rack\n"
        f"{A.lower()};$25.00;Active;1\n{B};2,50;Stolen;2\n",
        f"Value\tTag\tWithdrawn\n25\tE0:04:01:00:11:22:33:00\tno\n2.50\t0x{B}\tX\n25\t{A}\tno\n",
        workbook(["Tag", "Value", "Withdrawn"], [A, 25, False], [B, 2.5, True]),
    ],
    ids=["clean", "semicolons", "tabs", "excel"],
)
def test_a_list_as_people_save_it_is_taken_once(content):
    assert bring_in("chips", content).added == 2
    assert listed() == {A: (2500, False), B: (250, True)}
    assert not bring_in("chips", content).has_work


def test_each_bad_row_is_named_and_nothing_is_taken():
    plan = bring_in("chips", f"tag,value\n{A},25\n1.2E+15,5\n{B},\n{C},five\n{A},100\n")
    faults = said(plan.faults)
    assert "16 hex digits" in faults[3]
    assert "no value" in faults[4]
    assert "not an amount" in faults[5]
    assert "Row 2 has the chip" in faults[6]
    assert not listed()


def test_a_new_value_or_a_return_to_play_must_be_agreed_to_and_silence_returns_nothing():
    bring_in("chips", LIST)
    assert not bring_in("chips", f"tag,value\n{B},2.50\n").has_work
    plan = bring_in("chips", f"tag,value,withdrawn\n{A},500,no\n{B},2.50,no\n")
    assert said(plan.grave) == {
        2: "Chips of 25.00 that become 500.00: 1",
        3: "Chips of 2.50 (withdrawn) that become 2.50: 1",
    }
    assert listed() == {A: (50_000, False), B: (250, False)}


def test_a_list_cannot_undo_a_withdrawal_that_another_makes_meanwhile():
    def agrees(_plan):
        return bring_in("chips", LIST).is_done

    with pytest.raises(Refusal, match="Another list"):
        run_import(SYSTEM, "chips", "list.csv", f"tag,value\n{B},2.50".encode(), agrees)
    assert listed()[B] == (250, True)


@pytest.mark.parametrize(
    "value", ["1 000", "1,000", "1.000,00", "1'000", "USD 1,000.00", "1.0E+03", "１０００"]
)
def test_an_amount_is_read_in_any_spelling_that_is_plain(value):
    bring_in("chips", f"tag;value\n{A};{value}")
    assert listed() == {A: (100_000, False)}


def test_an_import_that_dies_part_way_lists_nothing_and_is_cleared_away(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr(chips, "log_in_office", lambda *_a, **_k: 1 / 0)
        bring_in("chips", LIST)
    assert (Chip.objects.count(), listed()) == (2, {})
    monkeypatch.setattr(chips, "ABANDONED_AFTER", chips.ABANDONED_AFTER * 0)
    bring_in("chips", LIST)
    assert Chip.objects.count() == len(listed()) == 2


def test_a_table_names_a_withdrawn_or_unknown_chip_and_alerts_the_pit(free_bet):
    bring_in("chips", LIST)
    link_agent("T1", free_bet.agent, free_bet.spool, free_bet.spool)
    report_devices("T1", free_bet.agent, Status((DeviceStatus("bets", "feig", "port", True),)))
    spots = {str(box): Sight((tag,), 0, 1) for box, tag in enumerate((A, B, C), 1)}
    free_bet.read(Sensed(spots | {"4": Sight(None, 0, 1)}, 1), role="bets")

    console = free_bet.view()["console"]
    assert [(bet["box"], bet["bet"]) for bet in console["bets"]] == [(1, "25.00")]
    assert console["notices"] == [
        f"Box 2: chip {B}, of 2.50, is withdrawn. Take it off, or key the box.",
        f"Box 3: chip {C} is not listed. Take it off, or key the box.",
    ]
    assert console["device_trouble"] == ["Not sensed, so key the bet: Box 4."]
    assert [say(alert.message) for alert in Alert.objects.order_by("id")] == [
        f"Box 2 has the withdrawn chip {B}, of 2.50.",
        f"Box 3 has the chip {C}, which is not listed.",
    ]


def test_a_bet_that_grows_alerts_the_pit_with_the_times(free_bet):
    bring_in("chips", f"tag,value\n{A},25\n{B},100\n")
    link_agent("T1", free_bet.agent, free_bet.spool, free_bet.spool)
    report_devices("T1", free_bet.agent, Status((DeviceStatus("bets", "feig", "port", True),)))
    free_bet.read(Sensed({"1": Sight((A,), 0, 1)}, 1), role="bets")
    free_bet.deal("AS 9D")
    now = free_bet.clock + 5
    free_bet.read(Sensed({"1": Sight((A, B), now - 3, now - 1)}, now - 1), role="bets")

    time = r"\d\d:\d\d:\d\d"
    said_so = rf"Box 1 grew by 100.00 between {time} and {time}. Round 1 began at {time}."
    assert re.fullmatch(said_so, say(Alert.objects.get(kind="bet_moved").message))
