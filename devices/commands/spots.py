"""`cutcard spots`"""

import argparse
import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from devices.agent.config import AgentError, Device
from devices.agent.config_file import DeviceSection, build_device
from devices.agent.reader import Reader, reader_for
from devices.bets.sensors import spot_name
from devices.commands.until_stopped import run_until_stopped, wrong_call
from devices.formats import format_name
from devices.readings import PRESENT, Chips, Reading
from devices.technician import say, typed_lines

DESCRIPTION = """
Finds which bet sensor lies under which spot. Clear the felt, put a chip on one spot, and type that
spot's name: 3 for box 3, or such as 3:side, 3:any_pair or 3:insurance. Where bets behind have
spots of their own, 3.2 is box 3's place 2, and 3.2:side its side bet. An empty line ends it, and
prints the section for the agent's config file.
"""


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("cutcard spots", description=DESCRIPTION)
    parser.add_argument("sensors", metavar="FORMAT:PORT", help="such as feig:/dev/ttyUSB2")
    parser.add_argument(
        "--sensors", dest="count", metavar="N", type=int, default=8, help="try 1 to N (8)"
    )
    add_line_options(parser)
    options = parser.parse_args(arguments)
    name, _, port = options.sensors.partition(":")
    spots = {str(number): "1" for number in range(1, min(max(options.count, 1), 300) + 1)}
    try:
        device = sensors_on(format_name(name), port, spots, options)
    except ValueError as error:
        return wrong_call(error)
    return run_until_stopped(_map(device))


def add_line_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--baud", metavar="N", type=int, help="if it is not the format's usual")
    parser.add_argument("--framing", type=str.upper, choices=["8N1", "8N2", "8E1", "8O1"])


def sensors_on(name: str, port: str, spots: dict[str, str], options: argparse.Namespace) -> Device:
    device = build_device("bets", DeviceSection(name, port, spots=spots), Path())
    return replace(device, baud=options.baud, framing=options.framing)


async def opened(device: Device, on_reading: Callable[[Reader, Reading], None]) -> Reader:
    reader = reader_for(device, on_reading)
    await reader.try_to_open()
    if not reader.opened.is_set():
        raise AgentError(f"Cannot use {device.port}.")
    return reader


def chips_text(tags: Sequence[str] | None) -> str:
    if tags is None:
        return "not heard"
    if not tags or PRESENT in tags:
        return "covered" if tags else "empty"
    return "1 chip" if len(tags) == 1 else f"{len(tags)} chips"


async def _map(device: Device) -> None:
    occupied, spots = set[int](), dict[int, str]()

    def show(_reader: Reader, reading: Reading) -> None:
        if isinstance(reading, Chips):
            (occupied.add if reading.tags else occupied.discard)(reading.address)
            known = f" (spot {spots[reading.address]})" if reading.address in spots else ""
            say(f"Sensor {reading.address}{known}: {chips_text(reading.tags)}")

    reading = asyncio.create_task((await opened(device, show)).keep_reading())
    lines = typed_lines()
    say("Put a chip on one spot, and type its name when its sensor shows here.")
    try:
        while typed := await lines.get():
            say(_name(typed, occupied, spots))
    finally:
        reading.cancel()
        print(_section(device, spots))


def _name(typed: str, occupied: set[int], spots: dict[int, str]) -> str:
    try:
        name = spot_name(typed)
    except ValueError as error:
        return str(error)
    # A chip that is left on a spot already named is no hindrance.
    addresses = sorted(occupied - spots.keys() or occupied)
    if len(addresses) != 1:
        seeing = (
            f"Sensors {', '.join(map(str, addresses))} all see" if addresses else "No sensor sees"
        )
        return f"{seeing} a chip. Leave one chip on the felt, and type the name again."
    spots[addresses[0]] = name
    return f"Sensor {addresses[0]} is spot {name}."


def _section(device: Device, spots: dict[int, str]) -> str:
    lines = ["[bets]", f'format = "{device.format}"', f"port = '{device.port}'"]
    lines += [f"baud = {device.baud}"] * bool(device.baud)
    lines += [f'framing = "{device.framing}"'] * bool(device.framing)
    return "\n".join(
        [*lines, "", "[bets.spots]", *(f'{at} = "{spots[at]}"' for at in sorted(spots))]
    )
