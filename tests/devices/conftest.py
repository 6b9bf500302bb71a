import asyncio

import pytest

from devices.agent.agent import Agent
from devices.agent.config import AgentConfig
from devices.simulator import SimulatedDevice
from tests.devices.command_line import Command
from tests.devices.mock_server import TOKEN, MockServer


@pytest.fixture
async def server():
    server = MockServer()
    await server.start()
    yield server
    await server.stop()


@pytest.fixture
def shoe():
    with SimulatedDevice("barcode") as shoe:
        yield shoe


@pytest.fixture
def keypad():
    with SimulatedDevice("keys") as keypad:
        yield keypad


@pytest.fixture
async def cutcard(tmp_path):
    started = []

    async def start(*arguments, token=TOKEN, **environment):
        environment |= {"CUTCARD_TOKEN": token, "CUTCARD_DATA_DIR": str(tmp_path / "data")}
        started.append(await Command.start(*arguments, **environment))
        return started[-1]

    yield start
    for command in started:
        await command.kill()


@pytest.fixture
def start_agent(cutcard, server, shoe):
    """Starts an agent's process on the shoe, and waits until it is reading."""

    async def start(*arguments, **environment):
        shoe.unlock()
        options = ("--server", server.url, "--shoe", f"barcode:{shoe.port}")
        agent = await cutcard("agent", *options, *arguments, **environment)
        await agent.says("Agent ready")
        return agent

    return start


@pytest.fixture
async def embed_agent(server, tmp_path):
    """Runs an agent in the test's own process, where its limits and timeouts can be shortened."""
    tasks = []

    def embed(*devices):
        spool = tmp_path / f"spool-{len(tasks)}"
        agent = Agent(AgentConfig(server=server.url, token=TOKEN, devices=devices, spool=spool))
        tasks.append(asyncio.create_task(agent.run()))
        return agent, tasks[-1]

    yield embed
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
