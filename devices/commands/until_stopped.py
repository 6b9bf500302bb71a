"""Runs a long-lived command until it ends or is told to stop."""

import asyncio
import logging
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from devices.agent.config import AgentError


def run_until_stopped(job: Coroutine[Any, Any, None]) -> int:
    """Gives the exit status. Being stopped by Ctrl-C or a service manager is a success."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    try:
        asyncio.run(_stoppable(job))
    except AgentError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def wrong_call(error: Exception) -> int:
    print(error, file=sys.stderr)
    return 2


async def _stoppable(job: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(job)
    for stop in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
    with suppress(asyncio.CancelledError):
        await task
