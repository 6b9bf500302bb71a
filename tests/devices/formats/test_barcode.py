import pytest

from devices.faces import DECK
from devices.formats.barcode import Barcode
from devices.readings import CardRead, Misread
from devices.wire import BadSettingError, Settings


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


def test_a_list_cannot_make_a_card_of_a_failed_read():
    with pytest.raises(BadSettingError, match="failed read"):
        scan(b"", {"NR": "AS"})
