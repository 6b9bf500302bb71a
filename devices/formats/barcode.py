"""A serial scanner over barcoded cards: a code to a line, with optional STX and AIM prefix."""

import re

from devices.faces import DECK, RANKS, SUITS, face
from devices.readings import Alarm, CardRead, Misread, Notice, Reading
from devices.wire import Settings, WireFormat

STX = 0x02
ENDS_OF_SCAN = b"\r\n\x03"
PRINTABLE = range(0x21, 0x7F)
AIM_PREFIX = re.compile(r"^\][A-Za-z][0-9A-Za-z]")
LONGEST_SCAN = 80
FAILED_READS = ("NR", "NOREAD")
#: With no line ending, a whole code is taken after the first silence. Anything else may be a scan
#: that is coming in pieces, and is given up after the second.
WHOLE_AFTER_SECONDS, GIVEN_UP_AFTER_SECONDS = 0.2, 2.0

FOUR_DIGIT_CODES = {
    f"{SUITS.index(card[1]) + 1}{RANKS.index(card[0]) + 1:02}0": card for card in DECK
}


class Barcode(WireFormat):
    reads = "cards"
    takes = ("codes",)
    rescans = True
    silences = (WHOLE_AFTER_SECONDS, GIVEN_UP_AFTER_SECONDS)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._scan = bytearray()
        self._follows_noise = False
        self._has_said_no_ending = False

    @staticmethod
    def objection_to_code(code: str) -> str | None:
        return f"{code} is how scanners report a failed read." if code in FAILED_READS else None

    def feed(self, data: bytes, now: float) -> list[Reading]:
        readings: list[Reading] = []
        for byte in data:
            if byte == STX or byte in ENDS_OF_SCAN:
                if self._scan:
                    # A scan that the next one's STX cuts short may have lost part of its code.
                    readings.append(Misread() if byte == STX else self._read_scan())
                self._forget_scan()
            elif not self._scan and byte not in PRINTABLE:
                self._follows_noise = True
            elif len(self._scan) <= LONGEST_SCAN:
                self._scan.append(byte)
        return readings

    def fall_silent(self, seconds: float) -> list[Reading]:
        readings: list[Reading] = []
        if self._is_whole():
            readings.append(self._read_scan())
            if not self._has_said_no_ending:
                readings.append(Notice("The scanner sends no line ending. Set it to send CR."))
            self._has_said_no_ending = True
        elif self._scan and seconds >= GIVEN_UP_AFTER_SECONDS:
            # Not a misread: this may have been several cards, or noise.
            readings.append(Alarm("A scan with no line ending was not read. Check the cards."))
        if readings:
            self._forget_scan()
        return readings

    def _is_whole(self) -> bool:
        if not (code := self._code()):
            return False
        # A list may lack the leading zeros, as in `card_for`.
        starts = (code, code.lstrip("0"))
        others = (other for other in self.settings.codes or () if other not in starts)
        if any(other.startswith(starts) for other in others):
            return False
        return code in FAILED_READS or isinstance(self._read_scan(), CardRead)

    def _forget_scan(self) -> None:
        self._scan.clear()
        self._follows_noise = False

    def _code(self) -> str:
        return AIM_PREFIX.sub("", self._scan.decode("ascii", "replace")).strip().upper()

    def _read_scan(self) -> Reading:
        if len(self._scan) > LONGEST_SCAN or not self._scan.isascii():
            return Misread()
        code = self._code()
        # An operator's list stands alone: their 1010 need not be anyone else's ace of spades.
        if (codes := self.settings.codes) is None:
            card = face(code) or FOUR_DIGIT_CODES.get(code)
        elif self._follows_noise and any(other[1:].endswith(code) for other in codes):
            # The noise may be all that is left of the start of a longer code.
            card = None
        else:
            card = self.card_for(code)
        return CardRead(card) if card else Misread()

    def encode(self, reading: Reading) -> bytes:
        match reading:
            case CardRead(card) if self.settings.codes is None:
                return f"{card}\r\n".encode()
            case CardRead(card):
                return f"{self.code_for(card)}\r\n".encode()
            case Misread():
                return b"NOREAD\r\n"
        raise ValueError(f"A scanner cannot report {reading}.")


FORMAT = Barcode
