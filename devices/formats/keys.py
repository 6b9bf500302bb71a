"""A serial keypad that sends one byte for each press."""

import re

from devices.readings import Action, Button, Reading
from devices.wire import BadSettingError, Settings, WireFormat

DEFAULT_ACTIONS: dict[str, Action] = {
    "H": "hit",
    "S": "stand",
    "D": "double",
    "P": "split",
    "R": "surrender",
    "N": "next",
    "B": "rebet",
    "X": "shuffle",
    "U": "undo",
    "C": "call",
    "K": "cut_card",
}


class Keys(WireFormat):
    reads = "buttons"
    takes = ("actions",)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        actions = settings.actions or DEFAULT_ACTIONS
        self.buttons = {f"key {key}": action for key, action in actions.items()}
        named = {_byte(key): action for key, action in actions.items()}
        other_case = {key.swapcase(): action for key, action in named.items()}
        self._actions = named | other_case | named

    def feed(self, data: bytes, now: float) -> list[Reading]:
        keys = (bytes([byte]) for byte in data)
        return [Button(self._actions[key]) for key in keys if key in self._actions]

    def encode(self, reading: Reading) -> bytes:
        for key, action in self._actions.items():
            if reading == Button(action):
                return key
        raise ValueError(f"This keypad cannot report {reading}.")


def _byte(key: str) -> bytes:
    if re.fullmatch(r"0x[0-9A-Fa-f]{2}", key):
        return bytes.fromhex(key[2:])
    if len(key) == 1 and key.isascii():
        return key.encode()
    raise BadSettingError(
        f"{key!r} is not a key. Give one character, or a byte such as 0x0D.", "actions", key
    )


FORMAT = Keys
