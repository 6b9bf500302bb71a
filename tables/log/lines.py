"""Events as a pack or an archive file holds them: one on each line, without their hashes."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec import Struct

from tables.log.entries import link


class Line(NamedTuple):
    """An event's hash follows from the texts and cannot be compressed, so it is left out."""

    #: The id and the fingerprint of the command that the event answered, or "-" for each.
    command_id: str
    fingerprint: str
    text: str


class Heading(Struct):
    """As much of an event's text as it takes to find it."""

    number: int
    at: datetime
    kind: str
    round: int | None = None


read_heading = msgspec.json.Decoder(Heading).decode


def write_lines(lines: Iterable[Line]) -> bytes:
    return "".join([f"{' '.join(line)}\n" for line in lines]).encode()


def read_lines(body: bytes) -> list[Line]:
    # Not splitlines, which would also split at what a text may hold.
    return [Line._make(line.split(" ", 2)) for line in body.decode().split("\n")[:-1]]


def hashes_of(lines: Iterable[Line], head: str) -> Iterator[str]:
    for line in lines:
        yield (head := link(head, line.text))
