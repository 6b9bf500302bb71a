"""`cutcard settle`: plays each round of a round file. Needs no database."""

import argparse
import signal
import sys
from collections.abc import Iterator
from typing import Any, TextIO

import msgspec

from tables.rules.refusal import Refusal
from tables.rules.roundfile import RoundLine, settle

LONGEST_LINE = 1_000_000
BYTE_ORDER_MARK = "\ufeff"


class Heading(msgspec.Struct):
    """Read first, so that a round with a fault elsewhere is still named."""

    id: str | int | None = None
    void: str | None = None


class VoidLine(msgspec.Struct):
    result: Any = None


_read_heading = msgspec.json.Decoder(Heading).decode
# Other programs write box 1 as "1" or 1.0.
_read_round = msgspec.json.Decoder(RoundLine, strict=False).decode


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="cutcard settle", description="Plays each round of a round file, and checks it."
    )
    parser.add_argument("file", help="a round file, or - for standard input")
    path = parser.parse_args(arguments).file
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)

    file = sys.stdin.fileno() if path == "-" else path
    try:
        # Bytes that are not UTF-8 are kept, to be refused with their own line alone.
        source = open(file, encoding="utf-8", errors="surrogateescape")  # noqa: PTH123, SIM115
    except OSError as fault:
        parser.error(f"cannot read {path}: {fault.strerror}")

    rounds = refused = 0
    with source:
        for verdict in verdicts_on(source):
            rounds += 1
            refused += "error" in verdict
            sys.stdout.buffer.write(msgspec.json.encode(verdict) + b"\n")
    sys.stdout.flush()
    print(f"Rounds: {rounds}. Refused: {refused}.", file=sys.stderr)
    return 1 if refused else 0


def verdicts_on(source: TextIO) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(_lines(source), start=1):
        if line is None:
            yield _error(None, number, f"It is over the limit of {LONGEST_LINE:,} characters.")
        elif line.strip():
            yield _judge(line, number)


def _lines(source: TextIO) -> Iterator[str | None]:
    """None stands for a line past the limit, which is never held whole."""
    while line := source.readline(LONGEST_LINE + 1):
        if len(line) <= LONGEST_LINE or line.endswith("\n"):
            # Files joined with `cat` have a mark at the start of each part.
            yield line.removeprefix(BYTE_ORDER_MARK)
            continue
        while line and not line.endswith("\n"):
            line = source.readline(LONGEST_LINE)
        yield None


def _judge(line: str, number: int) -> dict[str, Any]:
    heading = Heading()
    try:
        heading = _read_heading(line)
        if not heading.void:
            return {"id": heading.id, "result": settle(_read_round(line))}
        if msgspec.json.decode(line, type=VoidLine).result is None:
            return {"id": heading.id, "void": heading.void}
        reason = "A void round has no result, and this one has both."
    except Refusal as refusal:
        reason = str(refusal)
    except msgspec.ValidationError as fault:
        reason = f"This is not laid out as a round: {str(fault)[:200]}."
    except msgspec.DecodeError as fault:
        reason = f"A round is one JSON object on one line, in UTF-8: {fault}."
    except UnicodeError:
        reason = "This is not UTF-8. Save the file as UTF-8."
    except RecursionError:
        reason = "This is nested too deeply to be a round."
    return _error(heading.id, number, reason)


def _error(id_: str | int | None, number: int, reason: str) -> dict[str, Any]:
    return {"id": id_, "error": f"Line {number}: {reason}"}
