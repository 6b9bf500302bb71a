"""`cutcard decode`"""

import argparse
import os
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec.structs import replace

from devices.code_list import read_code_list
from devices.commands.until_stopped import wrong_call
from devices.formats import find_format, format_name, format_names
from devices.readings import CardRead, Reading
from devices.recording import MARK, recorded_device, replay
from devices.wire import Settings, WireFormat

BITS_ON_THE_WIRE_PER_BYTE = 10
PIECE = 16

DESCRIPTION = """
Prints what a device's raw bytes mean, as JSON Lines. A file that `cutcard commission --save` wrote
names its own format and settings, but not its code list. Any other file needs --protocol.
"""


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("cutcard decode", description=DESCRIPTION)
    parser.add_argument("--protocol", type=format_name, choices=format_names())
    parser.add_argument("--codes", metavar="FILE", type=Path, help="a CSV of barcodes or tags")
    parser.add_argument("file", metavar="FILE", help="the bytes, or - for standard input")
    options = parser.parse_args(arguments)
    try:
        with sys.stdin.buffer if options.file == "-" else Path(options.file).open("rb") as file:
            reading = None
            for reading in _readings(file, options.protocol, options.codes):
                # A position only ties a value to a withheld card, which is the table's concern.
                shown = replace(reading, position=None) if type(reading) is CardRead else reading
                print(msgspec.json.encode(shown).decode())
        if reading is None:
            name = options.protocol or "its format"
            print(f"It holds nothing that {name} takes for a reading.", file=sys.stderr)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (OSError, ValueError) as error:
        return wrong_call(error)
    return 0


def _readings(file: BinaryIO, protocol: str | None, codes: Path | None) -> Iterator[Reading]:
    start = file.read(len(MARK))
    if start == MARK:
        device = recorded_device(file.readline())
        if protocol in (None, device.format):
            return replay(_parser(device.format, codes, device.settings, device.role), file)
        return replay(_parser(protocol, codes, Settings()), file)
    if protocol is None:
        raise ValueError("Name the format of these bytes, with --protocol.")
    pieces = chain([start], iter(lambda: file.read(PIECE), b""))
    return _back_to_back(_parser(protocol, codes, Settings()), pieces)


def _parser(name: str, codes: Path | None, settings: Settings, role: str = "") -> WireFormat:
    wire_format = find_format(name, role)
    if codes and "codes" not in wire_format.takes:
        raise ValueError(f"{name} has no use for --codes.")
    listed = read_code_list(codes, wire_format.objection_to_code) if codes else None
    return wire_format(replace(settings, codes=listed))


def _back_to_back(device: WireFormat, pieces: Iterator[bytes]) -> Iterator[Reading]:
    """Bare bytes have no timing, so they are taken to have come without a pause."""
    now = 0.0
    for data in pieces:
        yield from device.feed(data, now)
        now += len(data) * BITS_ON_THE_WIRE_PER_BYTE / device.baud
