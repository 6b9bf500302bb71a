"""A Bee-Tek shoe: text tokens in angle brackets. Line endings vary, so they are not relied on."""

import re

from devices.faces import face
from devices.readings import Alarm, CardRead, Misread, Notice, Reading
from devices.wire import Settings, WireFormat

LONGEST_TOKEN = 120
# With no checksum, noise can run a card's token into an alarm's. `E3` and the like are not cards.
ANY_CARD = re.compile(r"Card:\S*|\b(10|[2-9TJQKA])[SHCD]\b")


class BeeTek(WireFormat):
    reads = "cards"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._text = bytearray()
        self._in_token = False

    def feed(self, data: bytes, now: float) -> list[Reading]:
        readings: list[Reading] = []
        for byte in data:
            if byte not in b"<>":
                self._text.append(byte)
                del self._text[:-LONGEST_TOKEN]
                continue
            text = self._text.decode("ascii", "replace")
            if self._in_token and byte == ord(">"):
                readings.append(_read_token(text))
            elif "Card:" in text:
                # One of the brackets was lost, so the rest cannot be trusted either.
                readings.append(Misread())
            self._text.clear()
            self._in_token = byte == ord("<")
        return readings

    def encode(self, reading: Reading) -> bytes:
        match reading:
            case CardRead(card):
                return f"[Manual Burn Cards]<Card:{card}>\r\n".encode()
            case Misread():
                return b"[Game]<Game>\r\n"
            case Alarm(text):
                return f"[GameAlarm]<Alarm:{text}>\r\n".encode()
        raise ValueError(f"A Bee-Tek shoe cannot report {reading}.")


def _read_token(token: str) -> Reading:
    kind, _, value = token.partition(":")
    if kind == "Card" and (card := face(value.strip())):
        return CardRead(card)
    if kind == "Alarm":
        text = ANY_CARD.sub("?", re.sub(r"[^ -~]", "", value)).strip()
        return Alarm(text or "The shoe raised an alarm.")
    if re.fullmatch(r"W0x[0-9A-Fa-f]{1,4}", token):
        return Alarm(f"The shoe gave warning {token}.")
    if token == "Game" or ANY_CARD.search(token):
        return Misread()
    return Notice("The shoe sent something that is not understood.")


FORMAT = BeeTek
