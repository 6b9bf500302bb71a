import pickle

import pytest

from devices.formats.rfid import Rfid
from devices.readings import Alarm, CardRead, Notice
from devices.wire import Settings

ACE_FRAME = b"\x02000414CD7EA3\x03"
KING_FRAME = b"\x0201C8F0080031\x03"
PHANTOM_FRAME = b"\x02000000000000\x03"
ACE, KING = CardRead("AS", "000414CD7E"), CardRead("KD", "01C8F00800")
STRANGE = Alarm("A card that is not enrolled is on the reader.")


@pytest.fixture
def reader():
    return Rfid(Settings(codes={ACE.tag: ACE.card, KING.tag: KING.card}))


def hold(reader, frames, repeats):
    return [reading for turn in range(repeats) for reading in reader.feed(frames, turn * 0.065)]


def test_a_card_left_on_the_reader_is_read_once(reader):
    assert hold(reader, ACE_FRAME, 100) == [ACE]


def test_two_cards_near_the_reader_are_read_once_each(reader):
    assert hold(reader, ACE_FRAME + KING_FRAME, 10) == [ACE, KING]


@pytest.mark.parametrize(("away", "readings"), [(0.35, [ACE]), (1.1, [ACE, ACE])])
def test_a_card_is_reported_again_only_if_lost_for_more_than_a_moment(reader, away, readings):
    assert reader.feed(ACE_FRAME, 0) + reader.feed(ACE_FRAME, away) == readings


def test_the_id_12_line_ending_is_accepted(reader):
    assert reader.feed(b"\x02000414CD7EA3\r\n\x03", 0) == [ACE]


def test_a_bad_checksum_is_ignored(reader):
    assert reader.feed(b"\x02000414CD7EA4\x03", 0) == []


def test_an_invented_tag_is_only_logged(reader):
    assert reader.feed(PHANTOM_FRAME, 0) == [Notice("A tag is not enrolled.")]


def test_a_strange_card_held_on_the_reader_raises_one_alarm(reader):
    assert hold(reader, PHANTOM_FRAME, 20)[1:] == [STRANGE]


def test_a_strange_card_raises_the_alarm_on_a_reader_that_sends_each_tag_once(reader):
    assert reader.feed(b"\x020A0A0A0A0A0A\r\n\x03", 0)[1:] == [STRANGE]
    assert STRANGE not in reader.feed(b"\x02000000000000\r\n\x03", 0)


def test_a_lone_frame_raises_the_alarm_if_it_soon_comes_again(reader):
    alarms = [STRANGE in reader.feed(b"\x020A0A0A0A0A0A\x03", at) for at in (0, 60, 63)]
    assert alarms == [False, False, True]


def test_endless_new_tags_do_not_fill_memory(reader):
    for number in range(2000):
        reader.feed(reader.encode(CardRead("AS", f"{number:010X}")), 0)
    assert len(pickle.dumps(reader)) < 2000
