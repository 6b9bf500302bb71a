"""What a format of bet sensors provides."""

import re
from typing import ClassVar, NamedTuple

from devices.readings import MOST_SPOTS, SPOT_NAME
from devices.wire import BadSettingError, PolledFormat, Settings

USUAL_SPOTS = {str(box): str(box) for box in range(1, 8)}


class Look(NamedTuple):
    at: float
    tags: frozenset[str]


#: Each sensor's look, by address. A dead sensor has None, and one that missed a turn is absent.
Sweep = dict[int, Look | None]


class BetSensors(PolledFormat):
    reads = "bets"
    takes: ClassVar[tuple[str, ...]] = ("spots", "sweep")
    addresses: ClassVar[range]
    usual_sweep: ClassVar[float]
    #: Whether a look tells which chips lie on a spot, and not only that it is covered.
    counts_chips: ClassVar[bool] = False

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        #: The spot of each address. Several sensors may lie under one large spot.
        self.spots = {
            self._address(typed): spot_name(spot, "spots", typed)
            for typed, spot in (settings.spots or USUAL_SPOTS).items()
        }
        if len(self.spots) > MOST_SPOTS:
            raise BadSettingError(f"A table has {MOST_SPOTS} sensors at most.", "spots")
        self.sweep_seconds = settings.sweep or self.usual_sweep
        #: The finished sweeps that the reader has yet to take.
        self.sweeps: list[Sweep] = []
        #: By address, what a sensor has said in place of a look, since its last one.
        self.refusals: dict[int, str] = {}

    def _address(self, typed: str) -> int:
        if not (re.fullmatch(r"[1-9][0-9]{0,2}", typed) and int(typed) in self.addresses):
            message = f"{typed!r} is not a sensor's number, which is 1 to {self.addresses[-1]}."
            raise BadSettingError(message, "spots", typed)
        return int(typed)


def spot_name(typed: object, *path: str) -> str:
    """Takes "Box 3 Any Pair" for "3:any_pair", and "Box 3 place 2" for "3.2"."""
    text = re.sub(r"\A\s*box", "", str(typed).lower())
    parts = re.findall(r"[a-z0-9]+", text)
    if at := re.match(r"\s*(\d)(?:\.|[\s,(]+place\s*)(\d)\b(.*)", text):
        parts = [f"{at[1]}.{at[2]}", *re.findall(r"[a-z0-9]+", at[3])]
        if at[2] not in "123":
            raise BadSettingError(f"{typed!r} is not a spot. A box has places 1 to 3.", *path)
    elif at := re.fullmatch(r"\s*([1-7])[\s/-]+([1-3])\s*", text):
        message = f'{typed!r} is not a spot. That box\'s place {at[2]} is "{at[1]}.{at[2]}".'
        raise BadSettingError(message, *path)
    name = ":".join(filter(None, ["".join(parts[:1]), "_".join(parts[1:])])).removesuffix(":main")
    if not re.match(SPOT_NAME, name):
        message = f'{typed!r} is not a spot, such as "3", "3.2", "3:side" or "3:any_pair".'
        raise BadSettingError(message, *path)
    return name
