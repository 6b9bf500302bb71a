import pytest

from devices.faces import DECK
from devices.formats.barcode import Barcode
from devices.readings import Alarm, CardRead, Misread, Notice
from devices.wire import Settings


def scan(data, codes=None):
    return Barcode(Settings(codes=codes)).feed(data, 0)


@pytest.mark.parametrize(
    ("data", "card"),
    [
        (b"AS\r", "AS"),
        (b"th\n", "TH"),
        (b"10h\r\n", "TH"),
        (b"\x02]C0KD\x03", "KD"),
        (b"\x02QC\r\n\x03", "QC"),
        (b"1010\r", "AS"),
        (b"2100\r", "TH"),
        (b"3070\r", "7C"),
        (b"]I04130\r", "KD"),
    ],
)
def test_plain_and_four_digit_decks_need_no_settings(data, card):
    assert scan(data) == [CardRead(card)]


def test_four_digit_codes_cover_the_deck():
    codes = "".join(f"{suit}{rank:02}0\r" for suit in range(1, 5) for rank in range(1, 14))
    assert scan(codes.encode()) == [CardRead(card) for card in DECK]


@pytest.mark.parametrize(
    "code",
    [b"NR", b"NOREAD", b"]C0NR", b"]C0", b"1S", b"1140", b"5010", b"1011", b"A\xffS", b"AS" * 500],
)
def test_a_failed_or_unknown_scan_is_one_misread(code):
    assert scan(code + b"\r\n2D\r\n") == [Misread(), CardRead("2D")]


def test_a_scan_cut_short_by_the_next_is_a_misread():
    assert scan(b"\x02AS\x022D\x03") == [Misread(), CardRead("2D")]


def test_an_operators_list_replaces_the_built_in_codes():
    assert scan(b"1010\rAS\r", {"1010": "9D"}) == [CardRead("9D"), Misread()]


def test_a_code_is_found_after_a_spreadsheet_dropped_its_leading_zeros():
    assert scan(b"00417\r", {"417": "9D"}) == [CardRead("9D")]


def test_noise_over_a_codes_first_digit_does_not_make_it_a_shorter_code():
    assert scan(b"\xfe2\r2\r", {"2": "2S", "12": "QS"}) == [Misread(), CardRead("2S")]


def test_a_byte_that_failed_its_parity_check_makes_a_misread():
    for at in range(4):
        assert scan(b"2100"[:at] + b"\0" + b"2100"[at + 1 :] + b"\r") == [Misread()]


def test_a_whole_code_with_no_line_ending_is_read_after_a_short_silence():
    scanner, readings = Barcode(Settings()), []
    for piece in (b"AS", b"10", b"H", b"\r\n", b"NOREAD"):
        readings += scanner.feed(piece, 0) + scanner.fall_silent(0.2)
    advice = Notice("The scanner sends no line ending. Set it to send CR.")
    assert readings == [CardRead("AS"), advice, CardRead("TH"), Misread()]


@pytest.mark.parametrize(
    ("data", "codes"),
    [(b"AS7D", None), (b"1", {"1": "AS", "12": "QS"}), (b"001", {"1": "AS", "12": "QS"})],
)
def test_anything_else_with_no_line_ending_is_an_alarm_and_spoils_no_later_scan(data, codes):
    scanner = Barcode(Settings(codes=codes))
    assert scanner.feed(data, 0) + scanner.fall_silent(0.2) == []
    assert [type(reading) for reading in scanner.fall_silent(2)] == [Alarm]
    assert scanner.feed(b"12\r" if codes else b"QS\r", 3) == [CardRead("QS")]
