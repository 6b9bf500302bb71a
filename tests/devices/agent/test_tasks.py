import asyncio

import pytest

from devices.agent.tasks import run_together


async def test_being_stopped_as_a_job_fails_is_being_stopped():
    async def fail_as_it_is_stopped():
        running.cancel()
        raise OSError

    running = asyncio.create_task(run_together(fail_as_it_is_stopped(), asyncio.sleep(600)))

    with pytest.raises(asyncio.CancelledError):
        await running
