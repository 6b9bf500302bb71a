"""A Modbus module that takes its time, or refuses."""

import asyncio
import os
import tty
from contextlib import suppress

import pytest

from devices.agent.config import Device
from devices.formats.modbus import Modbus
from devices.readings import Button
from tests.devices.mock_server import until

POLL = bytes.fromhex("01 02 00 00 00 08 79 CC")
NOTHING_DOWN = bytes.fromhex("01 02 01 00 A1 88")
FIRST_DOWN = bytes.fromhex("01 02 01 01 60 48")
EXCEPTION_02 = bytes.fromhex("01 82 02 C1 61")


class Module:
    """On a half-duplex bus, where a poll that comes before its answer destroys both."""

    def __init__(self):
        self._end, self._port_end = os.openpty()
        tty.setraw(self._port_end)
        os.set_blocking(self._end, False)
        self.port = os.ttyname(self._port_end)
        self.answer, self.answers, self.collisions = NOTHING_DOWN, 0, 0

    async def serve(self):
        while True:
            await until(lambda: self._heard() == POLL)
            await asyncio.sleep(0.06)
            if self._heard():
                self.collisions += 1
            else:
                os.write(self._end, self.answer)
                self.answers += 1

    def _heard(self):
        with suppress(BlockingIOError):
            return os.read(self._end, 4096)

    def close(self):
        os.close(self._end)
        os.close(self._port_end)


@pytest.fixture
async def module():
    module = Module()
    serving = asyncio.create_task(module.serve())
    yield module
    serving.cancel()
    module.close()


async def test_a_slow_module_is_not_asked_again_until_it_has_answered(
    module, embed_agent, server, monkeypatch
):
    monkeypatch.setattr(Modbus, "answer_seconds", 30)
    embed_agent(Device("buttons", "modbus", module.port, baud=4800))
    await until(lambda: module.answers >= 5)
    module.answer = FIRST_DOWN
    await until(lambda: Button("hit") in server.readings)
    assert module.collisions == 0


async def test_a_module_that_refuses_the_poll_is_offline_with_its_reason(
    module, embed_agent, server, caplog
):
    module.answer = EXCEPTION_02
    embed_agent(Device("buttons", "modbus", module.port))
    await until(lambda: "exception 02: it does not have inputs 1 to 8" in caplog.text)
    await until(lambda: server.online == {"buttons": False})
    module.answer = NOTHING_DOWN
    await until(lambda: server.online == {"buttons": True})
