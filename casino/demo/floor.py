"""The robots' process. It ends when they finish, or when the demo does."""

import asyncio
import logging
import resource
import signal
from pathlib import Path

from django.conf import settings
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from casino.demo.console import RobotConsole
from casino.demo.passes import secret_for
from casino.demo.plan import Plan
from casino.demo.robot import Robot
from devices.agent.agent import Agent
from devices.agent.config import AgentConfig, Device
from devices.agent.spool import spool_path
from devices.simulator import SimulatedDevice
from tables.live import database
from tables.models import Role
from tables.shell.snapshot import read_snapshot


async def run_table(code: str, plan: Plan) -> None:
    with SimulatedDevice("barcode") as shoe, SimulatedDevice("keys") as keypad:
        token = secret_for(Role.AGENT, code)
        devices = (Device("shoe", "barcode", shoe.port), Device("buttons", "keys", keypad.port))
        spool = spool_path(Path(settings.DATA_DIR), token)
        agent = Agent(AgentConfig(server=plan.url, token=token, devices=devices, spool=spool))
        async with asyncio.TaskGroup() as tasks:
            reading = tasks.create_task(agent.run())
            await agent.ready()
            await _deal(code, plan, shoe, keypad)
            reading.cancel()


async def _deal(code: str, plan: Plan, shoe: SimulatedDevice, keypad: SimulatedDevice) -> None:
    address = f"{plan.url.replace('http', 'ws', 1)}/ws/tables/{code}"
    headers = {"Authorization": f"Bearer {secret_for(Role.DEALER, code)}"}
    async with connect(
        address, additional_headers=headers, proxy=None, open_timeout=60, ping_interval=None
    ) as socket:
        console = RobotConsole(socket, shoe, keypad)
        await console.look()
        # What an earlier demo left in the spool is dealt before the robot takes over.
        await console.wait(0.3)
        snapshot = await database.read(read_snapshot, code)
        await Robot(code, plan, console, snapshot.state).deal()


async def _run_tables(plan: Plan) -> None:
    async with asyncio.TaskGroup() as tasks:
        for code in plan.robot_codes:
            tasks.create_task(run_table(code, plan))


def run_floor(plan: Plan) -> None:
    # Each table's ports, spool and sockets take about twenty file descriptors.
    _soft, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000) if most > 0 else 10_000, most))
    # An agent loses its link only when the demo stops, which is no news.
    logging.getLogger("devices.agent.link").setLevel(logging.ERROR)
    try:
        asyncio.run(_run_tables(plan))
    except* ConnectionClosed:
        # The server is stopping, and is about to end this process.
        signal.pause()
