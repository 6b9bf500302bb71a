"""What must hold for each format, over a clean, a byte-by-byte and a noisy wire."""

import pickle
import random
from dataclasses import dataclass, field
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devices.faces import DECK
from devices.formats import find_format, format_names, modbus
from devices.readings import (
    Action,
    Alarm,
    Button,
    CardRead,
    Chips,
    CutCard,
    Misread,
    Reading,
    Withheld,
)
from devices.wire import Settings

# What a loose plug or a wrong speed makes of a line that should be idle.
STATIC = bytes([0, *range(0x80, 0x100)])
TAGS = {f"01C8F000{number:02X}": card for number, card in enumerate(DECK)}
OWN_CODES = {f"ZX-{number:03}": card for number, card in enumerate(DECK)}
CARDS = [CardRead(card) for card in (*DECK, "8S", "8S")]


@dataclass
class Case:
    format: str
    script: list
    settings: Settings = field(default_factory=Settings)

    def device(self):
        return find_format(self.format)(self.settings)

    def messages(self):
        device = self.device()
        return [device.encode(reading) for reading in self.script]

    def read(self, pieces):
        device = self.device()
        return [reading for piece in pieces for reading in device.feed(piece, 0)]


CASES = {
    "angel_eye": Case(
        "angel_eye",
        [
            *CARDS,
            Withheld(2),
            CardRead("QD", position=2),
            Misread(),
            CutCard(),
            Alarm("The shoe reports an overdraw."),
        ],
    ),
    "barcode": Case("barcode", [*CARDS, Misread()]),
    "barcode with a list": Case("barcode", [*CARDS, Misread()], Settings(codes=OWN_CODES)),
    "beetek": Case("beetek", [*CARDS, Misread(), Alarm("E3 Card Not Read")]),
    "feig": Case("feig", [Chips(1 + n % 7, (f"E0040100{n:08X}",)) for n in range(30)]),
    "keys": Case("keys", [Button(action) for action in (*get_args(Action), "hit", "hit")]),
    "modbus": Case(
        "modbus", [Button(action) for action in (*modbus.DEFAULT_ACTIONS.values(), "hit", "hit")]
    ),
    "rfid": Case("rfid", [CardRead(card, tag) for tag, card in TAGS.items()], Settings(codes=TAGS)),
}

every_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


def clean(messages):
    return [b"".join(messages)]


def byte_by_byte(messages):
    return [bytes([byte]) for byte in b"".join(messages)]


def noisy(messages):
    chance = random.Random(4)
    stream = b"".join(
        bytes(chance.choices(STATIC, k=chance.randint(1, 200))) + message for message in messages
    )
    cuts = sorted(chance.sample(range(len(stream)), len(stream) // 7))
    return [stream[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


def mangled_traffic(case):
    """Random bytes seldom get past a frame's first byte, so these include scraps of real ones."""
    scrap = st.builds(
        lambda message, start, length: message[start % len(message) :][:length],
        st.sampled_from(case.messages()),
        st.integers(0, 40),
        st.integers(1, 40),
    )
    return st.lists(st.binary(max_size=12) | scrap, max_size=25)


def test_no_format_is_left_out_of_these_tests():
    assert sorted({case.format for case in CASES.values()}) == format_names()


@every_case
@pytest.mark.parametrize("wire", [clean, byte_by_byte, noisy])
def test_what_the_device_sends_is_read_once_and_in_order(case, wire):
    assert case.read(wire(case.messages())) == case.script


@every_case
def test_a_message_cut_short_or_hit_by_static_never_becomes_another_card_or_button(case):
    first, second = case.messages()[:2]
    for at in range(len(first)):
        for damaged in (first[:at], first[at + 1 :], first[:at] + b"\xfe" + first[at + 1 :]):
            read = case.read([damaged, second])
            assert {each for each in read if isinstance(each, CardRead | Button)} <= {
                *case.script[:2]
            }


@every_case
@settings(derandomize=True, deadline=None, max_examples=60)
@given(data=st.data())
def test_any_bytes_are_survived_and_the_parser_finds_its_place_again(case, data):
    pieces = data.draw(mangled_traffic(case))
    device = case.device()
    from_noise = [reading for piece in pieces for reading in device.feed(piece, 0)]
    assert all(isinstance(reading, Reading) for reading in from_noise)
    assert from_noise == case.read(byte_by_byte(pieces))

    first, *rest = case.messages()[:6]
    # A chip reader tells only of a change, and the noise may have held these very answers.
    emptied = [Chips(each.address, ()) for each in case.script[:6] if isinstance(each, Chips)]
    device.feed(b"".join([first, *map(device.encode, emptied)]), 10)
    assert device.feed(b"".join(rest), 10) == case.script[1:6]


@every_case
@settings(derandomize=True, deadline=None, max_examples=15)
@given(data=st.data())
def test_no_bytes_make_a_parser_grow(case, data):
    opening, refrain = (b"".join(data.draw(mangled_traffic(case))) or b"A" for _ in range(2))
    device = case.device()
    size = len(pickle.dumps(device))
    device.feed(opening + refrain * (5000 // len(refrain)), 0)
    assert len(pickle.dumps(device)) < size + 1000


@every_case
def test_the_encoder_refuses_what_the_device_cannot_say(case):
    foreign = CardRead("AS") if case.device().reads == "buttons" else Button("hit")
    with pytest.raises(ValueError, match="cannot report"):
        case.device().encode(foreign)
