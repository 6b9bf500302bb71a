"""`cutcard settle`: plays each round of a round file. Needs no database."""

import argparse
import sys
from collections.abc import Iterator
from typing import Any, TextIO

import msgspec

from casino.commands.progress import showing_progress
from casino.commands.round_lines import Heading, open_round_file, outcomes_of
from tables.blackjack.rules.roundfile import RoundLine, settle

# Other programs write box 1 as "1" or 1.0.
_read_round = msgspec.json.Decoder(RoundLine, strict=False).decode


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="cutcard settle", description="Plays each round of a round file, and checks it."
    )
    parser.add_argument("file", help="a round file, or - for standard input")
    path = parser.parse_args(arguments).file
    rounds = refused = 0
    with open_round_file(path, parser) as source, showing_progress("Settling", "lines"):
        for verdict in verdicts_on(source):
            rounds += 1
            refused += "error" in verdict
            sys.stdout.buffer.write(msgspec.json.encode(verdict) + b"\n")
    sys.stdout.flush()
    print(f"Rounds: {rounds}. Refused: {refused}.", file=sys.stderr)
    return 1 if refused else 0


def verdicts_on(source: TextIO) -> Iterator[dict[str, Any]]:
    for _number, heading, answer, error in outcomes_of(source, _settle):
        yield {"id": heading.id} | ({"error": error} if error else answer)


def _settle(line: str, heading: Heading) -> dict[str, Any]:
    return {"void": heading.void} if heading.void else {"result": settle(_read_round(line))}
