import pytest

from devices.bets.feig_bus import FeigBus
from devices.formats.feig import Feig
from devices.readings import Chips
from devices.wire import Settings

TAG, OTHER = "E004010011223302", "E" * 16


def framed(body):
    """With the CRC worked out bit by bit, as the protocol's description gives it."""
    frame, crc = bytes([len(body) + 3]) + body, 0xFFFF
    for byte in frame:
        crc ^= byte
        for _bit in range(8):
            crc = crc >> 1 ^ 0x8408 if crc & 1 else crc >> 1
    return frame + crc.to_bytes(2, "little")


def answer(address, status, *tags):
    listed = b"".join(b"\x03\x00" + bytes.fromhex(tag) for tag in tags)
    return framed(bytes([address, 0xB0, status]) + bytes([len(tags)]) * bool(tags) + listed)


def reset(address, status=None):
    """The question, or with a status its answer."""
    return framed(bytes([address, 0x69, *([] if status is None else [status])]))


def exchange(readers, *answers):
    """Gives each answer to the next question, and returns what was read."""
    readings = []
    for each in answers:
        readings += readers.feed(each, 1)
        readers.move_on(1, 1)
    return readings


def one_reader():
    return Feig(Settings(spots={"3": "1"}))


def test_it_wakes_each_readers_chips_and_then_asks_for_its_inventory():
    readers = Feig(Settings(spots={"3": "1", "9": "2"}))
    assert readers.poll == reset(3)
    exchange(readers, reset(3) + reset(3, 0))
    assert readers.poll == framed(b"\x03\xb0\x01\x00")
    exchange(readers, answer(3, 0x94, TAG))
    assert readers.poll == framed(b"\x03\xb0\x01\x80")
    assert exchange(readers, answer(3, 0, OTHER)) == [Chips(3, (TAG, OTHER))]
    assert readers.poll == reset(9)


@pytest.mark.parametrize("reply", [b"", reset(3), reset(3, 0x80), reset(4, 0), answer(3, 1)])
def test_a_reader_whose_chips_may_still_be_silent_is_not_taken_for_empty(reply):
    readers = one_reader()
    exchange(readers, reply)
    assert (readers.sweeps, readers.poll) == ([{}], reset(3))


def test_an_answer_with_a_warning_is_a_look():
    readers = one_reader()
    assert exchange(readers, reset(3, 0x84), answer(3, 0x84, TAG)) == [Chips(3, (TAG,))]
    assert readers.sweeps[0][3].tags == {TAG}


@pytest.mark.parametrize(
    "partial",
    [
        [answer(3, 0x83, TAG)],
        [answer(3, 0x93, TAG)],
        [answer(3, 0x94, TAG), answer(3, 0x83)],
        [answer(3, 0x94, TAG), answer(3, 1)],
        [answer(3, 0x84, TAG, *(f"{number:016X}" for number in range(23)))],
    ],
)
def test_a_partial_answer_counts_only_beside_a_whole_one(partial):
    readers = one_reader()
    assert exchange(readers, reset(3, 0), *partial, reset(3, 0), *partial) == []
    assert readers.sweeps == [{}]
    assert "only some of its chips" in readers.refusal
    exchange(readers, reset(3, 0), *partial, reset(3, 0), answer(3, 0, OTHER))
    assert readers.sweeps[1][3].tags >= {TAG, OTHER}
    exchange(readers, reset(3, 0), answer(3, 1))
    assert readers.sweeps[2][3].tags == set()


def test_a_warning_with_no_list_does_not_say_that_the_spot_is_empty():
    readers = one_reader()
    exchange(readers, reset(3, 0), answer(3, 0x84))
    assert readers.sweeps == [{}]


def test_the_simulated_reader_tells_of_a_chip_once_until_a_reset_and_needs_a_quiet_bus():
    bus, felt, ask = FeigBus(), {3: [TAG]}, framed(b"\x03\xb0\x01\x00")
    questions = [(ask, 0), (ask, 1), (reset(3), 1.004), (reset(3), 1.006), (ask, 2)]
    assert [bus.answer(question, felt, at) for question, at in questions] == [
        answer(3, 0, TAG), answer(3, 1), b"", reset(3, 0), answer(3, 0, TAG),
    ]  # fmt: skip


def test_only_a_change_is_told_and_neither_a_question_nor_an_error_is_one():
    question, error = framed(b"\x03\xb0\x01\x00"), answer(3, 0x83)
    stream = [answer(3, 1), answer(3, 0, TAG), question, error, answer(3, 0, TAG), answer(3, 1)]
    assert Feig(Settings()).feed(b"".join(stream), 0) == [Chips(3, (TAG,)), Chips(3, ())]


def test_a_silent_reader_is_found_dead_is_seldom_waited_for_and_can_come_back():
    readers, asked = Feig(Settings(spots={"1": "1", "2": "2"})), []
    while len(readers.sweeps) < 23:
        asked.append(address := readers.poll[1])
        if address == 1 or len(readers.sweeps) > 15:
            exchange(readers, reset(address, 0), answer(address, 1))
        else:
            exchange(readers, b"")
    assert [2 in sweep for sweep in readers.sweeps[:3]] == [False, False, True]
    assert readers.sweeps[15][2] is None
    assert readers.sweeps[-1][2]
    assert asked.count(2) == 3 + 1 + 3
