from functools import reduce
from operator import xor

import pytest

from devices.formats.angel_eye import AngelEye
from devices.readings import Alarm, CardRead, Gap, Misread, Notice, Withheld
from devices.wire import Settings


def frame(head, payload=""):
    body = head.encode() + bytes.fromhex(payload) + b"\x03"
    return b"\x05" + body + b"%02X" % reduce(xor, body)


def read(*frames):
    return AngelEye(Settings()).feed(b"".join(each * 3 for each in frames), 0)


def test_the_documented_frame_draws_the_ace_of_spades():
    assert read(bytes.fromhex("05 31 44 81 B1 03 34 36")) == [CardRead("AS")]


@pytest.mark.parametrize(("byte", "card"), [("9D", "KD"), ("AA", "TC"), ("C7", "7H")])
def test_suits_run_diamonds_clubs_spades_hearts(byte, card):
    assert read(frame("1d", f"A0 {byte}")) == [CardRead(card)]


def test_a_withheld_cards_value_comes_later_under_its_position():
    assert read(frame("1D", "91 80"), frame("2I", "91 B2")) == [
        Withheld(0x11),
        CardRead("2S", position=0x11),
    ]


def test_a_surplus_card_carried_into_the_next_game_stays_one_card():
    withheld, _, value = read(frame("1d", "A0 80"), frame("2R", "81 80"), frame("3I", "81 CA"))
    assert value == CardRead("TH", position=withheld.position)


def test_a_withdrawn_card_is_an_alarm_that_keeps_its_value_back():
    assert read(frame("1i", "81 B7")) == [Alarm("The shoe has withdrawn a surplus card.")]


def test_one_good_copy_of_three_is_enough():
    good = frame("1D", "81 B1")
    bad = good.replace(b"\xb1", b"\xb2")
    assert AngelEye(Settings()).feed(bad + good + bad, 0) == [CardRead("AS")]


def test_a_skipped_number_is_a_gap_before_the_next_card():
    assert read(frame("8D", "81 B1"), frame("1D", "81 B2")) == [
        CardRead("AS"),
        Gap("lost_frame"),
        CardRead("2S"),
    ]


def test_only_a_power_up_in_mid_service_is_a_gap():
    started = Notice("The shoe started.")
    assert read(frame("0S"), frame("1D", "81 B1"), frame("0S")) == [
        started,
        CardRead("AS"),
        Gap("port_restored"),
        started,
    ]


def test_an_impossible_card_is_a_misread():
    assert read(frame("1D", "81 BE")) == [Misread()]


def test_an_errors_code_is_its_low_six_bits():
    assert read(frame("1E", "C7")) == [Alarm("A card was drawn too slowly.")]
