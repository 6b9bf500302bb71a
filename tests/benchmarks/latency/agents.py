"""Real agents for many tables, in one process: a test machine has no core for each."""

import asyncio
import json
import sys
from pathlib import Path

from devices.agent.agent import Agent
from devices.agent.config import AgentConfig, Device
from devices.agent.spool import spool_path


async def run(folder, tables):
    async with asyncio.TaskGroup() as tasks:
        for url, token, shoe, keypad in json.loads(tables):
            devices = (Device("shoe", "barcode", shoe), Device("buttons", "keys", keypad))
            spool = spool_path(Path(folder), token)
            agent = Agent(AgentConfig(server=url, token=token, devices=devices, spool=spool))
            tasks.create_task(agent.run())
            await agent.ready()
        print("ready", flush=True)


if __name__ == "__main__":
    asyncio.run(run(*sys.argv[1:]))
