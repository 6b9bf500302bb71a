import pickle

import pytest

from devices.formats.rfid import Rfid
from devices.readings import Alarm, CardRead, Notice
from devices.wire import BadSettingError, Settings

ACE_FRAME = b"\x02000414CD7EA3\x03"
KING_FRAME = b"\x0201C8F0080031\x03"
PHANTOM_FRAME = b"\x02000000000000\x03"
ACE, KING = CardRead("AS", "000414CD7E"), CardRead("KD", "01C8F00800")


@pytest.fixture
def reader():
    return Rfid(Settings(codes={ACE.tag: ACE.card, KING.tag: KING.card}))


def hold(reader, frames, repeats):
    return [reading for turn in range(repeats) for reading in reader.feed(frames, turn * 0.065)]


def test_a_card_left_on_the_reader_is_read_once(reader):
    assert hold(reader, ACE_FRAME, 100) == [ACE]


def test_two_cards_near_the_reader_are_read_once_each(reader):
    assert hold(reader, ACE_FRAME + KING_FRAME, 10) == [ACE, KING]


def test_a_card_that_left_and_came_back_is_reported_again_with_its_tag(reader):
    assert reader.feed(ACE_FRAME, 0) + reader.feed(ACE_FRAME, 0.31) == [ACE, ACE]


def test_the_id_12_line_ending_is_accepted(reader):
    assert reader.feed(b"\x02000414CD7EA3\r\n\x03", 0) == [ACE]


def test_a_bad_checksum_is_ignored(reader):
    assert reader.feed(b"\x02000414CD7EA4\x03", 0) == []


def test_an_invented_tag_is_only_logged(reader):
    assert reader.feed(PHANTOM_FRAME, 0) == [Notice("A tag is not enrolled.")]


def test_a_strange_card_held_on_the_reader_raises_one_alarm(reader):
    assert hold(reader, PHANTOM_FRAME, 20)[1:] == [
        Alarm("A card that is not enrolled is on the reader.")
    ]


def test_endless_new_tags_do_not_fill_memory(reader):
    for number in range(2000):
        reader.feed(reader.encode(CardRead("AS", f"{number:010X}")), 0)
    assert len(pickle.dumps(reader)) < 2000


def test_a_list_of_something_other_than_tags_is_refused():
    with pytest.raises(BadSettingError, match="ZX-1 is not a tag"):
        Rfid(Settings(codes={"ZX-1": "AS"}))
