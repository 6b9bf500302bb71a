"""`cutcard enrol --chips`"""

import csv
import os
import re
from decimal import Decimal
from pathlib import Path

from devices.agent.config import Device
from devices.agent.reader import Reader
from devices.commands.spots import opened
from devices.readings import Reading, Sensed
from devices.technician import say

HEADING = "tag,value"


class Rack:
    """Chips of one value, added to a list as they come to rest on a reader."""

    def __init__(self, path: Path, value: str) -> None:
        if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,2})?", value) or not Decimal(value):
            raise ValueError(f"{value!r} is not a chip's value, such as 25 or 2.50.")
        self._path, self._value, self._added = path, f"{Decimal(value):.2f}", 0
        self._lying: set[str] = set()
        rows = csv.reader(rows_so_far(path, HEADING).splitlines())
        self._values = {row[0].strip().upper(): row[1].strip() for row in rows if len(row) > 1}

    async def enrol(self, device: Device) -> None:
        reader = await opened(device, self._notice)
        say(f"Put chips of {self._value} on the reader, a stack at a time. Ctrl-C ends it.")
        await reader.keep_reading()

    def _notice(self, _reader: Reader, reading: Reading) -> None:
        for sight in reading.spots.values() if isinstance(reading, Sensed) else ():
            came, self._lying = sorted(set(sight.tags or ()) - self._lying), set(sight.tags or ())
            for tag in came:
                if self._values.get(tag, self._value) not in (
                    self._value,
                    self._value.removesuffix(".00"),
                ):
                    say(f"Chip {tag} is already enrolled, as {self._values[tag]}. Take it out.")
            if came:
                self._add([tag for tag in came if tag not in self._values])

    def _add(self, tags: list[str]) -> None:
        with self._path.open("a") as file:
            file.writelines(f"{tag},{self._value}\n" for tag in tags)
            file.flush()
            os.fsync(file)
        self._values |= dict.fromkeys(tags, self._value)
        self._added += len(tags)
        say(f"{len(self._lying)} on the reader, {len(tags)} new. {self._added} enrolled so far.")


def rows_so_far(path: Path, heading: str) -> str:
    """Return the list's rows, after creating it if need be and ending its last line."""
    # Whoever has a list of cards can read a face-down one with an antenna of their own.
    path.touch(mode=0o600)
    with path.open("r+", encoding="utf-8", errors="replace") as file:
        first, rows = file.readline(), file.read()
        if not first:
            print(heading, file=file)
        elif first.strip("\ufeff\n ").lower() != heading:
            raise ValueError(f"Cannot add to {path}: its first row must be {heading}.")
        elif not (first + rows).endswith("\n"):
            print(file=file)
    return rows
