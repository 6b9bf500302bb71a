import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any


async def run_together(*jobs: Coroutine[Any, Any, object]) -> None:
    """Runs the jobs until one fails, then stops the rest and raises that failure.

    Before Python 3.13, a TaskGroup forgets that it was cancelled if a job fails at that moment.
    """
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _running = await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()


async def run_beside(main: Coroutine[Any, Any, object], *jobs: Coroutine[Any, Any, object]) -> None:
    """Runs the jobs for as long as `main` lasts. A failure of any stops them all, and is raised."""

    class FinishedError(Exception):
        pass

    async def finish() -> None:
        await main
        raise FinishedError

    with suppress(FinishedError):
        await run_together(finish(), *jobs)
