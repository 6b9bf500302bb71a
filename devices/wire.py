"""What every wire format provides. The formats themselves are in `devices.formats`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Literal

from msgspec import Struct

from devices.readings import Action, Reading


class Settings(Struct, frozen=True, kw_only=True):
    """What an operator may tell a format about one device."""

    #: The card that each barcode or tag stands for.
    codes: Mapping[str, str] | None = None
    #: The action of each key or input.
    actions: Mapping[str, Action] | None = None
    #: The device's address on a bus.
    address: int | None = None
    #: The spot that each address or input lies under.
    spots: Mapping[str, str] | None = None
    #: The least time between two looks at a spot, in seconds.
    sweep: float | None = None


class BadSettingError(ValueError):
    """A format cannot work with the setting at this path, such as `("actions", "F1")`."""

    def __init__(self, message: str, *path: str) -> None:
        super().__init__(message)
        self.path = path


class WireFormat(ABC):
    """One device's bytes, parsed without I/O and in bounded memory."""

    reads: ClassVar[Literal["cards", "buttons", "bets"]]
    baud: ClassVar[int] = 9600
    framing: ClassVar[str] = "8N1"
    #: The `Settings` that the format uses, and those that a table cannot do without.
    takes: ClassVar[tuple[str, ...]] = ()
    needs: ClassVar[tuple[str, ...]] = ()
    #: Whether one card can be reported twice, in a way that only timing tells from two cards.
    rescans: ClassVar[bool] = False
    #: The lengths of silence, in seconds, that `fall_silent` is to be told of.
    silences: ClassVar[tuple[float, ...]] = ()

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        #: The action of each button, by what a technician knows it as, such as "input 3".
        self.buttons: dict[str, Action] = {}
        #: The actions whose buttons are down now, if the device tells.
        self.held: set[Action] = set()

    @abstractmethod
    def feed(self, data: bytes, now: float) -> list[Reading]:
        """The readings that these bytes complete. `now` is in seconds, on a steady clock."""

    @abstractmethod
    def encode(self, reading: Reading) -> bytes:
        """What the device sends to report this. Raises ValueError if it has no way to."""

    def fall_silent(self, seconds: float) -> list[Reading]:
        """The readings that are completed by this long a silence since the last bytes."""
        return []

    @staticmethod
    def objection_to_code(code: str) -> str | None:
        """Why a code list cannot have this code."""
        return None

    def card_for(self, code: str) -> str | None:
        codes = self.settings.codes or {}
        # A spreadsheet drops the leading zeros from a code that is all digits.
        return codes.get(code) or (codes.get(code.lstrip("0")) if code.isdigit() else None)

    def code_for(self, card: str) -> str:
        for code, listed in (self.settings.codes or {}).items():
            if listed == card:
                return code
        raise ValueError(f"The code list has no {card}.")


class PolledFormat(WireFormat):
    """A device that speaks only when asked. No other kind is ever written to."""

    poll_seconds: ClassVar[float] = 0.025
    #: How long to wait for an answer before asking again.
    answer_seconds: ClassVar[float] = 0.4
    #: How long the bus must have been quiet before a question, whatever its speed.
    quiet_seconds: ClassVar[float] = 0.0
    offline_after_seconds = 1.0

    #: The question to ask next.
    poll: bytes
    #: How many answers have come, refusals included.
    answers = 0
    #: When the last answer came that was not a refusal.
    answered_at: float | None = None
    #: Why the device refused the question, if that was its last answer.
    refusal: str | None = None

    def is_answering(self, now: float) -> bool:
        return self.answered_at is not None and now - self.answered_at < self.offline_after_seconds

    def move_on(self, asked_at: float, now: float) -> float:
        """Leave a question that is answered or timed out, and return when to ask the next."""
        return asked_at + self.poll_seconds


class FrameFinder:
    """Picks frames out of a stream, whatever lies between them and however it is cut up."""

    def __init__(self, frame: re.Pattern[bytes], longest: int) -> None:
        self._frame = frame
        self._longest = longest
        self._rest = b""

    def feed(self, data: bytes) -> list[re.Match[bytes]]:
        stream = self._rest + data
        frames = list(self._frame.finditer(stream))
        self._rest = stream[frames[-1].end() if frames else 0 :][-self._longest :]
        return frames
