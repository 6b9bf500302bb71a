from devices.formats.feig import Feig
from devices.readings import Chips
from devices.wire import Settings

TAG = "E004010011223302"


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


def test_it_asks_each_reader_for_its_inventory_in_turn():
    readers = Feig(Settings(spots={"3": "1", "9": "2"}))
    assert readers.poll == framed(b"\x03\xb0\x01\x00")
    readers.feed(answer(3, 0x94, TAG), 1)
    readers.move_on(1, 1)
    assert readers.poll == framed(b"\x03\xb0\x01\x80")
    assert readers.feed(answer(3, 0, "E" * 16), 1) == [Chips(3, (TAG, "E" * 16))]
    readers.move_on(1, 1)
    assert readers.poll == framed(b"\x09\xb0\x01\x00")


def test_only_a_change_is_told_and_neither_a_question_nor_an_error_is_one():
    question, error = framed(b"\x03\xb0\x01\x00"), answer(3, 0x83)
    stream = [answer(3, 1), answer(3, 0, TAG), question, error, answer(3, 0, TAG), answer(3, 1)]
    assert Feig(Settings()).feed(b"".join(stream), 0) == [Chips(3, (TAG,)), Chips(3, ())]


def test_a_silent_reader_is_found_dead_is_seldom_waited_for_and_can_come_back():
    readers, asked = Feig(Settings(spots={"1": "1", "2": "2"})), []
    while len(readers.sweeps) < 23:
        asked.append(address := readers.poll[1])
        if address == 1 or len(readers.sweeps) > 15:
            readers.feed(answer(address, 1), 1)
        readers.move_on(1, 1)
    assert [2 in sweep for sweep in readers.sweeps[:3]] == [False, False, True]
    assert readers.sweeps[15][2] is None
    assert readers.sweeps[-1][2]
    assert asked.count(2) == 3 + 1 + 3
