"""A device's raw bytes with their times, as text that can go in a bug report.

The first line names the format and its settings. Each other line is the seconds since the recording
began, and the bytes that came then, in hex. The code list is left out, since it gives cards away.
"""

import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from devices.agent.config import Device
from devices.readings import Reading
from devices.wire import WireFormat

MARK = b"cutcard-recording "


class Recorder(Struct):
    path: Path
    device: Device
    began: float | None = None
    #: Why bytes could not be saved, if any could not.
    failure: str | None = None

    def write(self, data: bytes) -> None:
        now, heading = time.monotonic(), b""
        if self.began is None:
            device = replace(self.device, settings=replace(self.device.settings, codes=None))
            self.began, heading = now, MARK + msgspec.json.encode(device) + b"\n"
        try:
            with open(self.path, "ab", opener=_for_its_owner) as file:
                file.write(heading + f"{now - self.began:.3f} {data.hex(' ')}\n".encode())
        except OSError as error:
            self.failure = f"Not all could be saved in {self.path}: {error.strerror}."


def recorded_device(first_line: bytes) -> Device:
    try:
        return msgspec.json.decode(first_line.removeprefix(MARK), type=Device)
    except msgspec.DecodeError as error:
        raise ValueError(f"The recording's first line is damaged: {error}.") from error


def replay(parser: WireFormat, lines: Iterable[bytes]) -> Iterator[Reading]:
    """What the parser makes of the lines after the first, and of the pauses between them."""
    last = 0.0
    for number, line in enumerate(lines, 2):
        if not (words := line.split()):
            continue
        try:
            now, data = float(words[0]), bytes.fromhex(b"".join(words[1:]).decode())
        except ValueError as error:
            raise ValueError(f"Line {number} of the recording is not a time and bytes.") from error
        yield from _after_a_pause(parser, now - last)
        yield from parser.feed(data, now)
        last = now
    yield from _after_a_pause(parser, float("inf"))


def _after_a_pause(parser: WireFormat, pause: float) -> Iterator[Reading]:
    for seconds in parser.silences:
        if seconds <= pause:
            yield from parser.fall_silent(seconds)


def _for_its_owner(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
