"""`cutcard decode`"""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import msgspec

from devices.code_list import read_code_list
from devices.commands.until_stopped import wrong_call
from devices.formats import find_format, format_name, format_names
from devices.readings import CardRead, Reading
from devices.wire import Settings, WireFormat

BITS_ON_THE_WIRE_PER_BYTE = 10
PIECE = 16


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "cutcard decode", description="Prints what a device's raw bytes mean, as JSON Lines."
    )
    parser.add_argument("--protocol", required=True, type=format_name, choices=format_names())
    parser.add_argument("--codes", metavar="FILE", type=Path, help="a CSV of barcodes or tags")
    parser.add_argument("file", metavar="FILE", help="the bytes, or - for standard input")
    options = parser.parse_args(arguments)
    wire_format = find_format(options.protocol)
    if options.codes and "codes" not in wire_format.takes:
        parser.error(f"{options.protocol} has no use for --codes")
    try:
        codes = options.codes and read_code_list(options.codes, wire_format.objection_to_code)
        device = wire_format(Settings(codes=codes))
        with sys.stdin.buffer if options.file == "-" else Path(options.file).open("rb") as file:
            reading = None
            for reading in _readings(device, file):
                print(msgspec.json.encode(reading).decode())
        if reading is None:
            print(f"It holds nothing that {options.protocol} takes for a reading.", file=sys.stderr)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (OSError, ValueError) as error:
        return wrong_call(error)
    return 0


def _readings(device: WireFormat, file: BinaryIO) -> Iterator[Reading]:
    # A file has no timing, so its bytes are taken to have come back to back.
    now = 0.0
    while data := file.read(PIECE):
        for reading in device.feed(data, now):
            # A position only ties a value to a withheld card, which is the table's concern.
            yield CardRead(reading.card, reading.tag) if isinstance(reading, CardRead) else reading
        now += len(data) * BITS_ON_THE_WIRE_PER_BYTE / device.baud
