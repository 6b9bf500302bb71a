"""The server's half of the agent protocol, with switches for its ways of failing."""

import asyncio
from contextlib import suppress

import msgspec
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from devices.protocol import Ack, Delivery, FromAgent, Pulse, Refused, Welcome
from devices.readings import CardRead

TOKEN = "table-one-token"


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


class MockServer:
    def __init__(self):
        self.port = 0
        self.tls = None
        self.tokens = {TOKEN}
        self.table_open = True
        self.acknowledges = True
        self.is_mute = False
        self.has_another_agent = False
        self.hellos = []
        self.status = None
        #: Every delivery that came, and each one once, by spool and number.
        self.received = []
        self.committed = {}

    @property
    def url(self):
        return f"{'https' if self.tls else 'http'}://127.0.0.1:{self.port}"

    @property
    def readings(self):
        return [delivery.reading for delivery in self.committed.values()]

    @property
    def cards(self):
        return [reading.card for reading in self.readings if isinstance(reading, CardRead)]

    @property
    def online(self):
        return self.status and {device.role: device.online for device in self.status.devices}

    async def start(self):
        self._server = await serve(self._converse, "127.0.0.1", self.port, ssl=self.tls)
        self.port = self._server.sockets[0].getsockname()[1]

    async def stop(self):
        self._server.close()
        await self._server.wait_closed()

    async def _converse(self, socket):
        async def send(message):
            await socket.send(msgspec.json.encode(message).decode())

        with suppress(ConnectionClosed):
            hello = msgspec.json.decode(await socket.recv(), type=FromAgent)
            self.hellos.append(hello)
            greeting = self._greet(hello, socket.request.headers["Authorization"])
            await send(greeting)
            while isinstance(greeting, Welcome):
                message = msgspec.json.decode(await socket.recv(), type=FromAgent)
                if not self.is_mute and (answer := self.answer(hello, message)):
                    await send(answer)

    def _greet(self, hello, authorization):
        if authorization.removeprefix("Bearer ") not in self.tokens:
            return Refused("token", "This token is not valid.")
        if self.has_another_agent:
            return Refused("another_agent", "Another agent serves this table.")
        numbers = [number for spool, number in self.committed if spool == hello.spool]
        return Welcome("T1", self.table_open, committed=max(numbers, default=0))

    def answer(self, hello, message):
        if not isinstance(message, Delivery):
            self.status = message
            return Pulse(self.table_open)
        self.received.append(message)
        self.committed.setdefault((hello.spool, message.number), message)
        return Ack(message.number) if self.acknowledges else None
