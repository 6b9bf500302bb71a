import pytest

from devices.formats.modbus import Modbus
from devices.readings import Button
from devices.wire import Settings

NOTHING_DOWN = bytes.fromhex("01 02 01 00 A1 88")
FIRST_DOWN = bytes.fromhex("01 02 01 01 60 48")


@pytest.fixture
def panel():
    return Modbus(Settings())


def test_the_poll_asks_for_eight_inputs(panel):
    assert panel.poll == bytes.fromhex("01 02 00 00 00 08 79 CC")


def test_a_button_held_down_is_one_press(panel):
    assert panel.feed(NOTHING_DOWN + FIRST_DOWN * 20 + NOTHING_DOWN, 0) == [Button("hit")]


def test_a_button_that_is_down_at_the_start_is_no_press(panel):
    assert panel.feed(FIRST_DOWN * 2, 0) == []


def test_after_missed_polls_the_panel_is_offline_and_its_next_answer_is_a_baseline(panel):
    panel.feed(NOTHING_DOWN, 0)
    assert panel.is_answering(0.1)
    assert not panel.is_answering(1)
    assert panel.feed(FIRST_DOWN, 1) == []


def test_an_adapter_that_echoes_the_poll_does_no_harm(panel):
    assert panel.feed(panel.poll + NOTHING_DOWN + panel.poll + FIRST_DOWN, 0) == [Button("hit")]


def test_a_bad_crc_is_no_press(panel):
    assert panel.feed(NOTHING_DOWN + FIRST_DOWN[:-1] + b"\x00", 0) == []


def test_an_exception_is_an_answer_but_no_sign_of_working(panel):
    assert panel.feed(b"\xff\x01" + bytes.fromhex("01 82 02 C1 61"), 0) == []
    assert (panel.answers, panel.is_answering(0)) == (1, False)
    assert "exception 02" in panel.refusal
    panel.feed(NOTHING_DOWN, 0)
    assert panel.refusal is None


def test_a_larger_module_at_another_address_is_read_and_its_neighbour_ignored():
    panel = Modbus(Settings(address=7, actions={"1": "hit", "12": "rebet"}))
    assert panel.poll.startswith(bytes.fromhex("07 02 00 00 00 0C"))
    traffic = NOTHING_DOWN + FIRST_DOWN + panel.encode(Button("rebet"))
    assert panel.feed(traffic, 0) == [Button("rebet")]
