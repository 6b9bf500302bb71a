"""Events as a pack or an archive file holds them: one on each line, without their hashes."""

from collections.abc import Iterable
from datetime import datetime

import msgspec
from msgspec import Struct

from tables.log.entries import link


class Line(Struct, frozen=True, gc=False):
    """An event's hash follows from the texts and cannot be compressed, so it is left out."""

    #: The id and the fingerprint of the command that the event answered, or "-" for each.
    command_id: str
    fingerprint: str
    text: str


class Heading(Struct, gc=False):
    """As much of an event's text as it takes to find it."""

    number: int
    at: datetime
    kind: str
    round: int | None = None


read_heading = msgspec.json.Decoder(Heading).decode


def write_lines(lines: Iterable[Line]) -> bytes:
    return "".join([f"{it.command_id} {it.fingerprint} {it.text}\n" for it in lines]).encode()


def read_lines(body: bytes) -> list[Line]:
    # Not splitlines, which would also split at what a text may hold.
    return [Line(*line.split(" ", 2)) for line in body.decode().split("\n")[:-1]]


def hashes_of(lines: Iterable[Line], head: str) -> list[str]:
    return [head := link(head, line.text) for line in lines]
