"""Screens and senders of commands, which move to another server whenever theirs fails."""

import asyncio
import json
import time
from contextlib import suppress
from http.client import HTTPException
from itertools import cycle

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

CUT = (OSError, WebSocketException, HTTPException)
RETRY_SECONDS = 0.2
PING_SECONDS = 0.25


def open_socket(server, table, token):
    address = f"ws{server.url.removeprefix('http')}/ws/tables/{table}"
    headers = {"Authorization": f"Bearer {token}"}
    options = {"proxy": None, "close_timeout": 0, "open_timeout": server.patience}
    return connect(address, additional_headers=headers, ssl=server.tls, **options)


class Client:
    server = socket = None

    def __init__(self, servers, table, token):
        self.servers, self.table, self.token = cycle(servers), table, token

    async def _receive(self):
        """A machine that has died sends no reset, so silence ends the wait."""
        async with asyncio.timeout(self.server.patience):
            return json.loads(await self.socket.recv())

    def cut(self):
        if self.socket:
            self.socket.transport.abort()


class Screen(Client):
    """Notes what it shows each time that its server vouches for being current."""

    shown = (0, -1)
    #: The server's reason for not being current, if it gave one.
    why = ""

    async def watch(self, note):
        while True:
            self.server = next(self.servers)
            with suppress(*CUT):
                async with open_socket(self.server, self.table, self.token) as self.socket:
                    await self._follow(note)
            await asyncio.sleep(RETRY_SECONDS)

    async def _follow(self, note):
        seq = -1
        while True:
            await self.socket.send("ping")
            while "pong" not in (message := await self._receive()):
                seq = message["view"]["seq"]
            self.why = message.get("why", "")
            if message["current"]:
                self.shown = (time.time(), seq)
                note(seq=seq)
            await asyncio.sleep(PING_SECONDS)


class SocketSender(Client):
    view = None

    async def attempt(self, command):
        """The error, or "" if it was accepted. None is no verdict."""
        with suppress(*CUT):
            if self.socket is None:
                self.server = next(self.servers)
                self.socket = await open_socket(self.server, self.table, self.token)
            await self.socket.send(json.dumps(command))
            while "view" in (message := await self._receive()):
                self.view = message["view"]
            assert message["id"] == command["id"], message
            return None if message.get("retry") else message.get("error", "")
        self.cut()
        self.socket = None
        return None


class HttpSender(Client):
    """Takes the servers in turn, command by command."""

    view = None

    async def attempt(self, command):
        server, path = next(self.servers), f"/api/tables/{self.table}/commands"
        with suppress(*CUT):
            status, answer = await asyncio.to_thread(server.request, path, self.token, command)
            if status == 200:
                self.view = answer
                return ""
            return None if status in (429, 502, 503) else answer["error"]
        return None
