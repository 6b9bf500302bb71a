"""The agent's start-up, memory and latency, as a real process against a mock server.

Exits 1 if start-up or memory is over its limit.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from itertools import cycle, islice

import psutil

from devices.agent.outbox import MOST_SPOOLED, MOST_UNSPOOLED
from devices.faces import DECK
from devices.simulator import SimulatedDevice
from tests.devices.command_line import Command
from tests.devices.mock_server import TOKEN, MockServer, until

STARTS = 10
CARDS = 1000
MOST_SECONDS_TO_READY = 1
MOST_MEGABYTES = 50


class TimingServer(MockServer):
    def __init__(self):
        super().__init__()
        self.arrivals = asyncio.Queue()

    def answer(self, hello, message):
        if hasattr(message, "reading"):
            self.arrivals.put_nowait(time.perf_counter())
        return super().answer(hello, message)


@asynccontextmanager
async def table(buttons_format):
    server = TimingServer()
    await server.start()
    with (
        tempfile.TemporaryDirectory() as folder,
        SimulatedDevice("barcode") as shoe,
        SimulatedDevice(buttons_format) as buttons,
    ):
        started = time.perf_counter()
        agent = await Command.start(
            *("agent", "--server", server.url, "--shoe", f"barcode:{shoe.port}"),
            *("--buttons", f"{buttons_format}:{buttons.port}"),
            CUTCARD_TOKEN=TOKEN,
            CUTCARD_DATA_DIR=folder,
        )
        try:
            yield server, agent, shoe, await server.arrivals.get() - started
        finally:
            await agent.kill()
            await server.stop()


def megabytes(agent):
    return psutil.Process(agent.process.pid).memory_info().rss / 1e6


async def start_up(buttons_format):
    times = []
    for _ in range(STARTS):
        async with table(buttons_format) as (_, agent, _, seconds):
            times.append(seconds)
            memory = megabytes(agent)
    median = statistics.median(times)
    print(
        f"barcode and {buttons_format}: first reading delivered {median:.2f} s after launch "
        f"(slowest of {STARTS}: {max(times):.2f} s), {memory:.0f} MB"
    )
    return median < MOST_SECONDS_TO_READY and memory < MOST_MEGABYTES


async def latency():
    times = []
    async with table("keys") as (server, _, shoe, _):
        for card in islice(cycle(DECK), CARDS):
            await asyncio.sleep(0.01)
            drawn = time.perf_counter()
            shoe.draw(card)
            times.append((await server.arrivals.get() - drawn) * 1000)
    centiles = statistics.quantiles(times, n=100)
    print(f"byte to spool to socket: p50 {centiles[49]:.1f} ms, p99 {centiles[98]:.1f} ms")


async def longest_outage():
    async with table("modbus") as (server, agent, shoe, _):
        await server.stop()
        for count, card in enumerate(islice(cycle(DECK), MOST_SPOOLED + 2 * MOST_UNSPOOLED)):
            shoe.draw(card)
            if count % 100 == 0:
                await asyncio.sleep(0.01)
        await agent.says("Memory is full")
        memory = megabytes(agent)
        await server.start()
        await until(lambda: len(server.committed) > MOST_SPOOLED + MOST_UNSPOOLED, 120)
        memory = max(memory, megabytes(agent))
    print(f"with spool and memory both full: {memory:.0f} MB")
    return memory < MOST_MEGABYTES


async def main():
    within_limits = [await start_up("keys"), await start_up("modbus"), await longest_outage()]
    await latency()
    return 0 if all(within_limits) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
