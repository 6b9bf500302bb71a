import pytest

from devices.formats.beetek import BeeTek
from devices.readings import Alarm, CardRead, Misread, Notice
from devices.wire import Settings


@pytest.mark.parametrize(
    ("data", "readings"),
    [
        (b"[Manual Burn Cards]<Card:4S>", [CardRead("4S")]),
        (b"[P1]<Card:10H>\r[B1]<Card:TH>\n", [CardRead("TH"), CardRead("TH")]),
        (b"[Game]<Game>", [Misread()]),
        (b"<Card:1X>", [Misread()]),
        (b"[GameAlarm]<Alarm:E3 Card Not Read>", [Alarm("E3 Card Not Read")]),
        (b"<W0x01>", [Alarm("The shoe gave warning W0x01.")]),
        (b"<Hello>", [Notice("The shoe sent something that is not understood.")]),
    ],
)
def test_each_token_has_its_meaning(data, readings):
    assert BeeTek(Settings()).feed(data, 0) == readings


@pytest.mark.parametrize("damaged", [b"<Card:4S\r\n", b"[Burn]Card:4S>", b"<Cxrd:4S>"])
def test_a_damaged_card_is_a_misread_and_not_lost(damaged):
    assert BeeTek(Settings()).feed(damaged + b"<Card:9D>", 0) == [Misread(), CardRead("9D")]


def test_an_alarm_never_names_a_card():
    assert BeeTek(Settings()).feed(b"<Alarm:E5 Extra KD>", 0) == [Alarm("E5 Extra ?")]
