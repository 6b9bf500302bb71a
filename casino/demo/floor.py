"""The robots' process. It ends when they finish, or when the demo does."""

import asyncio
import logging
import resource
import signal
from contextlib import AsyncExitStack
from pathlib import Path

from django.conf import settings
from websockets.exceptions import ConnectionClosed

from casino.demo.chip_robot import ChipRobot
from casino.demo.console import RobotConsole, socket_of
from casino.demo.credentials import secret_for
from casino.demo.plan import Plan
from casino.demo.robot import Robot
from devices.agent.agent import Agent
from devices.agent.config import AgentConfig, Device
from devices.agent.spool import spool_path
from devices.agent.tasks import run_together
from devices.simulator import SimulatedDevice
from tables.core.actor import Role
from tables.play.sockets import database
from tables.play.store.snapshot import read_snapshot


async def run_table(code: str, plan: Plan) -> None:
    async with AsyncExitStack() as stack:
        shoe, keypad = (stack.enter_context(SimulatedDevice(it)) for it in ("barcode", "keys"))
        devices = [Device("shoe", "barcode", shoe.port), Device("buttons", "keys", keypad.port)]
        socket = await stack.enter_async_context(socket_of(plan.url, code, Role.DEALER))
        console = RobotConsole(socket, shoe, keypad)
        await console.look()
        kind = ChipRobot if code == plan.sensed_table else Robot
        robot = kind(code, plan, console, (await database.read(read_snapshot, code)).state)
        jobs = []
        if isinstance(robot, ChipRobot):
            readers = stack.enter_context(robot.readers)
            devices.append(Device("bets", "feig", readers.port, readers.settings))
            jobs.append(readers.answer_polls())
        token = secret_for(Role.AGENT, code)
        spool = spool_path(Path(settings.DATA_DIR), token)
        agent = Agent(AgentConfig(server=plan.url, token=token, devices=(*devices,), spool=spool))
        async with asyncio.TaskGroup() as tasks:
            reading = tasks.create_task(run_together(agent.run(), *jobs))
            await agent.ready()
            # What an earlier demo left in the spool is dealt before the robot takes over.
            await console.wait(0.3)
            robot.take_over((await database.read(read_snapshot, code)).state)
            await robot.deal()
            reading.cancel()


async def _run_tables(plan: Plan) -> None:
    async with asyncio.TaskGroup() as tasks:
        for code in plan.robot_codes:
            tasks.create_task(run_table(code, plan))


def run_floor(plan: Plan) -> None:
    # Each table's ports, spool and sockets take about twenty file descriptors.
    _soft, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = max(10_000, 30 * plan.robots)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, wanted) if most > 0 else wanted, most))
    # An agent loses its link only when the demo stops, which is no news.
    logging.getLogger("devices.agent.link").setLevel(logging.ERROR)
    try:
        asyncio.run(_run_tables(plan))
    except* ConnectionClosed:
        # The server is stopping, and is about to end this process.
        signal.pause()
