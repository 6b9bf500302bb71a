"""Reading a round file line by line, so that a bad line spoils no other."""

import argparse
import signal
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TextIO

import msgspec

from tables.core.progress import report_progress
from tables.core.refusal import Refusal

LONGEST_LINE = 1_000_000
BYTE_ORDER_MARK = "\ufeff"


class Heading(msgspec.Struct):
    """The fields that are read first, so that a round with a fault elsewhere is still named."""

    id: str | int | None = None
    void: str | None = None


class VoidLine(msgspec.Struct):
    result: Any = None


class Outcome(NamedTuple):
    number: int
    heading: Heading
    answer: Any = None
    error: str | None = None


_read_heading = msgspec.json.Decoder(Heading).decode


def open_round_file(path: str, parser: argparse.ArgumentParser) -> TextIO:
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    file = sys.stdin.fileno() if path == "-" else path
    try:
        # Bytes that are not UTF-8 are kept, to be refused with their own line alone.
        return open(file, encoding="utf-8", errors="surrogateescape")  # noqa: PTH123
    except OSError as fault:
        parser.error(f"cannot read {path}: {fault.strerror}")


def outcomes_of(source: TextIO, take: Callable[[str, Heading], Any]) -> Iterator[Outcome]:
    """What `take` makes of each line, or why it could not."""
    for number, line in enumerate(_lines(source), start=1):
        report_progress(number)
        if line is None:
            reason = f"It is over the limit of {LONGEST_LINE:,} characters."
            yield Outcome(number, Heading(), error=f"Line {number}: {reason}")
        elif line.strip():
            yield _outcome(line, number, take)


def _lines(source: TextIO) -> Iterator[str | None]:
    """Each line, or None for one that is too long, which is never held whole."""
    while line := source.readline(LONGEST_LINE + 1):
        if len(line) <= LONGEST_LINE or line.endswith("\n"):
            # Files joined with `cat` have a mark at the start of each part.
            yield line.removeprefix(BYTE_ORDER_MARK)
            continue
        while line and not line.endswith("\n"):
            line = source.readline(LONGEST_LINE)
        yield None


def _outcome(line: str, number: int, take: Callable[[str, Heading], Any]) -> Outcome:
    heading = Heading()
    try:
        heading = _read_heading(line)
        if not heading.void or msgspec.json.decode(line, type=VoidLine).result is None:
            return Outcome(number, heading, take(line, heading))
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
    return Outcome(number, heading, error=f"Line {number}: {reason}")
