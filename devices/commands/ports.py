"""`cutcard ports`"""

import argparse
import os
import sys
from datetime import datetime
from pathlib import Path

from serial.tools.list_ports import comports

from devices.agent.agent import Agent
from devices.agent.config import AgentConfig, Device
from devices.agent.reader import Reader, reader_for
from devices.agent.tasks import run_together
from devices.commands.options import AgentOptions, add_agent_options
from devices.commands.spots import chips_text
from devices.commands.until_stopped import run_until_stopped, wrong_call
from devices.protocol import DeviceRole
from devices.readings import (
    Alarm,
    Button,
    CardRead,
    Chips,
    CutCard,
    Gap,
    Notice,
    Reading,
    Sensed,
    Withheld,
)

# Unlike by-id, these names differ for two adapters of the same cheap make.
STABLE_NAMES = Path("/dev/serial/by-path")

DESCRIPTION = """
With no options, lists this computer's serial ports. Given devices, shows live what each one says.
Given a server too, it stands in for the table's agent, so that nothing is lost meanwhile. Card
values show only while the server says that the table is closed.
"""


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("cutcard ports", description=DESCRIPTION)
    add_agent_options(parser)
    parsed = parser.parse_args(arguments)
    if not arguments:
        _list_ports()
        return 0
    try:
        options = AgentOptions(parsed)
        job = _watch_table(options.config()) if options.server else _watch_bench(options.devices())
    except ValueError as error:
        return wrong_call(error)
    return run_until_stopped(job)


def _list_ports() -> None:
    stable = {os.path.realpath(link): link for link in STABLE_NAMES.glob("*")}
    ports = sorted(comports())
    for port in ports:
        print(port.device, port.description, stable.get(port.device, ""), sep="\t")
    if not ports:
        print("This computer has no serial ports.", file=sys.stderr)


async def _watch_table(config: AgentConfig) -> None:
    def show(role: DeviceRole, reading: Reading) -> None:
        _show(role, reading, with_values=agent.table_is_surely_closed())

    agent = Agent(config, watch=show)
    await agent.run()


async def _watch_bench(devices: tuple[Device, ...]) -> None:
    def show(reader: Reader, reading: Reading) -> None:
        _show(reader.device.role, reading, with_values=False)

    readers = [reader_for(device, show) for device in devices]
    await run_together(*(reader.try_to_open() for reader in readers))
    print("Watching. With no server, nothing is kept and no card is named.", file=sys.stderr)
    await run_together(*(reader.keep_reading() for reader in readers))


def _show(role: DeviceRole, reading: Reading, *, with_values: bool) -> None:
    now = datetime.now().astimezone().time().isoformat("milliseconds")
    is_about_bets = isinstance(reading, Chips | Sensed)
    if text := _describe_bets(reading) if is_about_bets else _describe(reading, with_values):
        print(f"{now}  {role:7}  {text}", flush=True)


def _describe_bets(reading: Reading) -> str:
    if isinstance(reading, Chips):
        return f"sensor {reading.address}: {chips_text(reading.tags)}"
    spots = reading.spots if isinstance(reading, Sensed) else {}
    return "; ".join(f"spot {name}: {chips_text(spots[name].tags)}" for name in spots)


def _describe(reading: Reading, with_values: bool) -> str:
    match reading:
        case CardRead(card, tag) if with_values:
            return f"card {card}, tag {tag}" if tag else f"card {card}"
        case CardRead():
            return "card (value hidden)"
        case Withheld():
            return "card (the shoe withholds its value)"
        case CutCard():
            return "cut card"
        case Button(action):
            return f"button {action}"
        case Alarm(text):
            return f"alarm: {text}"
        case Notice(text):
            return text
        case Gap(cause):
            return f"gap: {cause.replace('_', ' ')}"
    return "failed read"
