"""`cutcard` as a real process, with what it has printed so far."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

from tests.devices.mock_server import until

CUTCARD = (sys.executable, str(Path(__file__).parents[2] / "manage.py"))


class Command:
    @classmethod
    async def start(cls, *arguments, **environment):
        self = cls()
        self.process = await asyncio.create_subprocess_exec(
            *CUTCARD,
            *map(str, arguments),
            env=os.environ | environment,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
        )
        self.stdout = self.stderr = ""
        self._collecting = asyncio.gather(self._collect("stdout"), self._collect("stderr"))
        return self

    async def _collect(self, stream):
        async for line in getattr(self.process, stream):
            setattr(self, stream, getattr(self, stream) + line.decode())

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    async def says(self, text, times=1):
        try:
            await until(lambda: (self.stdout + self.stderr).count(text) >= times)
        except TimeoutError:
            raise AssertionError(f"No {text!r} in:\n{self.stdout}{self.stderr}") from None

    async def exit_status(self):
        async with asyncio.timeout(30):
            await self._collecting
            return await self.process.wait()

    async def stop(self):
        self.process.terminate()
        return await self.exit_status()

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.exit_status()
