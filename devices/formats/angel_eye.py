"""An Angel Eye shoe: numbered frames with a checksum, each sent three times."""

import re
from functools import reduce
from operator import xor

from devices.faces import RANKS
from devices.readings import Alarm, CardRead, CutCard, Gap, Misread, Notice, Reading, Withheld
from devices.wire import FrameFinder, Settings, WireFormat

FRAME = re.compile(rb"\x05(([0-9])([A-Za-z])([\x80-\xff]{0,16})\x03)([0-9A-F]{2})")
LONGEST_FRAME = 22
COPIES = 3
HIGH_BIT = 0x80
SUITS = "DCSH"
CARDS = {
    (suit_number << 4) | rank_number: rank + suit
    for suit_number, suit in enumerate(SUITS, 1)
    for rank_number, rank in enumerate(RANKS, 1)
}
CARD_BYTES = {card: byte for byte, card in CARDS.items()}
WITHHELD = 0

UNREADABLE = 1
ERRORS = {
    2: "The shoe reports an overdraw.",
    3: "A button on the shoe was pressed out of turn.",
    4: "A card was pushed back into the shoe.",
    5: "A card was pushed back into the shoe.",
    6: "The shoe found a card with the wrong code.",
    7: "A card was drawn too slowly.",
}
NOTICES = {
    "S": "The shoe started.",
    "P": "The shoe is on standby.",
    "G": "The shoe gave a baccarat result.",
    "L": "The shoe's key was turned.",
    "M": "A setting on the shoe was changed.",
    "e": "The shoe's error was cleared.",
}


class AngelEye(WireFormat):
    reads = "cards"
    baud = 4800

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._frames = FrameFinder(FRAME, LONGEST_FRAME)
        self._last_frame = b""
        self._expected: int | None = None
        # A card drawn outside a game may be carried into the next, and is then given its value
        # under a new position. The table knows it by the one under which it was withheld.
        self._surplus: int | None = None
        self._carried: dict[int, int] = {}
        self._encoded = 0

    def feed(self, data: bytes, now: float) -> list[Reading]:
        readings: list[Reading] = []
        for frame in self._frames.feed(data):
            body, digit, kind, payload, checksum = frame.groups()
            if checksum != _checksum(body) or body == self._last_frame:
                continue
            self._last_frame = body
            if self._expected not in (None, int(digit)):
                # Zero is a power-up, and cards can be drawn from a shoe that is off.
                readings.append(Gap("lost_frame" if int(digit) else "port_restored"))
            self._expected = int(digit) % 9 + 1
            readings.append(self._read_frame(kind.decode(), [byte - HIGH_BIT for byte in payload]))
        return readings

    def _read_frame(self, kind: str, payload: list[int]) -> Reading:
        match kind, payload:
            case "D" | "d", [position, card]:
                self._carried.pop(position, None)
                if card != WITHHELD:
                    return _card(card)
                self._surplus = position if kind == "d" else self._surplus
                return Withheld(position)
            case "I", [position, card]:
                return _card(card, self._carried.pop(position, position))
            case "R" | "i", [position, _]:
                return self._settle_surplus(position, carried=kind == "R")
            case "C", _:
                return CutCard()
            case "E", [code]:
                return _error(code & 0x3F)
        return Notice(NOTICES.get(kind, f"The shoe sent a frame of unknown form ({kind})."))

    def _settle_surplus(self, position: int, *, carried: bool) -> Reading:
        surplus, self._surplus = self._surplus, None
        if not carried:
            return Alarm("The shoe has withdrawn a surplus card.")
        if surplus is not None:
            self._carried[position] = surplus
        return Notice("The shoe carried a surplus card into the next game.")

    def encode(self, reading: Reading) -> bytes:
        match reading:
            case CardRead(card, position=None):
                return self._frame("D", 1, CARD_BYTES[card])
            case CardRead(card, position=int(position)):
                return self._frame("I", position, CARD_BYTES[card])
            case Withheld(position):
                return self._frame("D", position, WITHHELD)
            case CutCard():
                return self._frame("C")
            case Misread():
                return self._frame("E", UNREADABLE)
            case Alarm(text) if text in ERRORS.values():
                return self._frame("E", next(code for code in ERRORS if ERRORS[code] == text))
        raise ValueError(f"An Angel Eye shoe cannot report {reading}.")

    def _frame(self, kind: str, *payload: int) -> bytes:
        self._encoded = self._encoded % 9 + 1
        head = f"{self._encoded}{kind}".encode()
        body = head + bytes(HIGH_BIT | byte for byte in payload) + b"\x03"
        return (b"\x05" + body + _checksum(body)) * COPIES


def _card(byte: int, position: int | None = None) -> Reading:
    if byte in CARDS:
        return CardRead(CARDS[byte], position=position)
    # A withheld card has been counted already, and a misread would count it again.
    return Misread() if position is None else Alarm("The shoe could not name a card drawn earlier.")


def _error(code: int) -> Reading:
    if code == UNREADABLE:
        return Misread()
    return Alarm(ERRORS.get(code, f"The shoe reports error {code}."))


def _checksum(body: bytes) -> bytes:
    return b"%02X" % reduce(xor, body)


FORMAT = AngelEye
