"""A floor of tables, each with a shoe, a keypad, an agent and nine screens."""

import asyncio
import json
import subprocess
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import cycle, product, repeat
from random import Random

from websockets.asyncio.client import connect

from devices.simulator import SimulatedDevice
from tests.benchmarks.latency.dealer import SIDE_BET, steps
from tests.running_casino import free_port

NO_GUARDS = {"reread_ms": 0, "double_tap_ms": 0, "late_key_ms": 0}


class TimedTable:
    def __init__(self, table_steps):
        self.steps = table_steps
        self.shoe, self.keypad = SimulatedDevice("barcode"), SimulatedDevice("keys")
        self.screens = []

    def write(self, step):
        self.shoe.draw(step) if step.isupper() else self.keypad.press(step)

    async def time_a_step(self):
        """Seconds from the write to the serial port until the last screen has its view."""
        step = next(self.steps)
        began = time.perf_counter()
        self.write(step)
        async with asyncio.timeout(60):
            for screen in self.screens:
                await screen.recv(decode=False)
        return time.perf_counter() - began

    async def watch(self, stack, url, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        socket = connect(url, additional_headers=headers, proxy=None, compression=None)
        self.screens.append(await stack.enter_async_context(socket))
        if token:
            await self.screens[-1].recv()


def start(stack, module, *arguments):
    command = [sys.executable, "-m", f"tests.benchmarks.latency.{module}", *map(str, arguments)]
    process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
    stack.callback(process.kill)
    assert process.stdout.readline() == b"ready\n"


@asynccontextmanager
async def baseline_table(folder):
    async with AsyncExitStack() as stack:
        port, table = free_port(), TimedTable(repeat("AS"))
        start(stack, "baseline", "server", folder, port)
        start(stack, "baseline", "agent", folder, port, table.shoe.port)
        for _screen in range(9):
            await table.watch(stack, f"ws://127.0.0.1:{port}/screen")
        yield table


@asynccontextmanager
async def cutcard_tables(casino, codes, servers=None, places=1, languages=("",), seed=None):
    servers = servers or [casino]
    async with AsyncExitStack() as stack:
        tables = wired_tables(stack, casino, codes, servers, places, seed)
        for code, table, server in zip(codes, tables, cycle(servers), strict=False):
            tokens = casino.tables[code]
            url = f"ws://127.0.0.1:{server.port}/ws/tables/{code}"
            for token, language in zip(tokens["seats"], cycle(languages)):
                await table.watch(stack, f"{url}?language={language}", token)
            for token in (tokens["dealer"], casino.directory["pit"]):
                await table.watch(stack, url, token)
        yield tables


def wired_tables(stack, casino, codes, servers, places=1, seed=None):
    """Tables with their agents running and their first bets placed, and no screens yet."""
    casino.configure(**NO_GUARDS)
    tables, wiring = [], []
    for index, code in enumerate(codes):
        tokens, url = casino.tables[code], servers[index // len(servers) % len(servers)].url
        table = TimedTable(steps(tokens["game"], Random(seed or code)))
        stack.enter_context(table.shoe)
        stack.enter_context(table.keypad)
        tables.append(table)
        wiring.append((url, tokens["agent"], table.shoe.port, table.keypad.port))
    start(stack, "agents", casino.folder, json.dumps(wiring))
    for code in codes:
        place_first_bets(casino, code, places)
    return tables


def place_first_bets(casino, code, places):
    casino.deal(code, "shuffle next")
    side_bets = {SIDE_BET[casino.tables[code]["game"]]: "1"}
    for box, place in product(range(1, 8), range(1, places + 1)):
        casino.send(code, "bet", box=box, place=place, bet="10", side_bets=side_bets)
