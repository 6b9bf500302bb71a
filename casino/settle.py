"""`cutcard settle`: plays each round of a round file. Needs no database."""

import argparse
import signal
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from decimal import InvalidOperation
from typing import Any, BinaryIO

import msgspec

from tables.rules.refusal import Refusal
from tables.rules.roundfile import RoundLine, settle

LONGEST_LINE = 1_000_000
UNREADABLE = (msgspec.MsgspecError, UnicodeDecodeError, RecursionError, InvalidOperation)


class Heading(msgspec.Struct):
    """Read first, so that a round with a fault elsewhere is still named."""

    id: str | int | None = None
    void: str | None = None


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="cutcard settle", description=__doc__)
    parser.add_argument("file", help="a round file, or - for standard input")
    path = parser.parse_args(arguments).file
    try:
        source = sys.stdin.buffer if path == "-" else open(path, "rb")  # noqa: PTH123, SIM115
    except OSError as fault:
        parser.error(f"cannot read {path}: {fault.strerror}")
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)

    rounds = refused = 0
    with source:
        for number, line in enumerate(_lines(source), start=1):
            if not line.strip():
                continue
            verdict = _judge(line, number)
            rounds += 1
            refused += "error" in verdict
            sys.stdout.buffer.write(msgspec.json.encode(verdict) + b"\n")
    sys.stdout.flush()
    print(f"Rounds: {rounds}. Refused: {refused}.", file=sys.stderr)
    return 1 if refused else 0


def _lines(source: BinaryIO) -> Iterator[bytes]:
    """Each line, cut just past the limit so that a huge one is never held whole."""
    while line := source.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = source.readline(LONGEST_LINE)
        yield line.removeprefix(BOM_UTF8)


def _judge(line: bytes, number: int) -> dict[str, Any]:
    heading = Heading()
    try:
        if len(line) > LONGEST_LINE:
            raise Refusal(f"It is longer than the limit of {LONGEST_LINE:,} bytes.")
        heading = msgspec.json.decode(line, type=Heading)
        if heading.void:
            return {"id": heading.id, "void": heading.void}
        return {"id": heading.id, "result": settle(msgspec.json.decode(line, type=RoundLine))}
    except Refusal as refusal:
        reason = str(refusal)
    except UNREADABLE as fault:
        reason = f"This is not a round, as one JSON object in UTF-8 on one line ({fault})."
    return {"id": heading.id, "error": f"Line {number}: {reason}"}
