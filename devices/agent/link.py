"""The WebSocket to the server, which reconnects unless the agent is refused for good."""

import asyncio
import logging
import random
import ssl
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from devices.agent.config import AgentConfig, AgentError, socket_url, tls_context
from devices.agent.outbox import Outbox
from devices.agent.tasks import run_together
from devices.protocol import (
    STATUS_INTERVAL_SECONDS,
    Ack,
    FromServer,
    Hello,
    Pulse,
    Refused,
    Status,
    Welcome,
)

log = logging.getLogger(__name__)

#: The server answers every status, so this much silence means that the link is dead.
SILENCE_SECONDS = 6.0
#: Long enough for the server to notice that the agent which this one replaces has gone.
WAIT_FOR_OTHER_AGENT_SECONDS = 8.0
SHORTEST_RETRY_SECONDS = 0.1
LONGEST_RETRY_SECONDS = 2.0

#: OpenSSL's codes for what only its strict mode refuses, which Python uses from 3.13 on.
STRICT_FAULTS = range(78, 95)
MAKING_AN_AUTHORITY = (
    "Make the authority again, with its own key and name: `openssl req -x509 -key ca-key.pem "
    "-out ca.pem -days 3650 -subj /CN=Casino -addext keyUsage=critical,keyCertSign`. "
    'See "A certificate of your own" in docs/install.md.'
)
CHECKING_A_CERTIFICATE = (
    "Check the server's name and this computer's clock, and give the casino's own authority as "
    "ca_file."
)

_from_server: msgspec.json.Decoder[FromServer] = msgspec.json.Decoder(FromServer)


class _RefusedError(Exception):
    def __init__(self, refusal: Refused) -> None:
        super().__init__(refusal.reason)
        self.cause = refusal.cause


class Link:
    def __init__(self, config: AgentConfig, outbox: Outbox, status: Callable[[], Status]) -> None:
        self._config = config
        self._url = socket_url(config.server)
        self._tls = tls_context(config.ca_file) if self._url.startswith("wss:") else None
        self._outbox = outbox
        self._status = status
        self._trouble: str | None = None
        self._worked_at = time.monotonic()
        self._refused_since: float | None = None
        #: When the server last said that the table is closed, unless it has since said otherwise.
        self.seen_closed_at: float | None = None

    async def keep_delivering(self, connected: asyncio.Event) -> None:
        while True:
            try:
                await self._converse(connected)
            except _RefusedError as refusal:
                self._give_up_if_final(refusal)
                self._report(f"The server refuses this agent: {refusal}")
            except (OSError, EOFError, WebSocketException, msgspec.DecodeError) as error:
                self._refused_since = None
                self._report(f"No link to {self._config.server}: {_in_plain_words(error)}")
            finally:
                connected.clear()
            # Retry quickly at first. In a long outage, slow down and spread the tables out.
            pause = SHORTEST_RETRY_SECONDS + (time.monotonic() - self._worked_at) / 10
            await asyncio.sleep(min(pause, LONGEST_RETRY_SECONDS) * random.uniform(0.7, 1))

    def _give_up_if_final(self, refusal: _RefusedError) -> None:
        now = time.monotonic()
        if refusal.cause == "another_agent":
            self._refused_since = self._refused_since or now
            if now - self._refused_since > WAIT_FOR_OTHER_AGENT_SECONDS:
                raise AgentError(f"The server refuses this agent: {refusal}")
        elif refusal.cause == "token":
            raise AgentError(
                f"The server refuses this agent's token: {refusal}\n"
                f"To deliver the readings that it holds ({len(self._outbox)}) with a new token "
                f"for the same table, add --spool {self._config.spool}"
            )

    def _report(self, trouble: str) -> None:
        if trouble != self._trouble:
            log.warning("%s (readings are kept; trying again)", trouble)
        self._trouble = trouble

    async def _converse(self, connected: asyncio.Event) -> None:
        socket = await connect(
            self._url,
            additional_headers={"Authorization": f"Bearer {self._config.token}"},
            ssl=self._tls,
            proxy=None,
            compression=None,
            ping_interval=None,
            open_timeout=SILENCE_SECONDS,
        )
        try:
            hello = Hello(self._outbox.spool.uuid, self._outbox.last_spooled, time.time())
            await _send(socket, msgspec.json.encode(hello))
            welcome = await self._receive(socket)
            if not isinstance(welcome, Welcome):
                raise msgspec.DecodeError("the server did not begin with a welcome")
            if await self._outbox.start_afresh_if_restored(welcome.committed):
                return
            log.info("Connected to table %s.", welcome.table)
            self._trouble = self._refused_since = None
            connected.set()
            await run_together(self._listen(socket), self._beat(socket), self._deliver(socket))
        finally:
            # No closing handshake: it would wait on a link that is most likely dead.
            socket.transport.abort()

    async def _receive(self, socket: ClientConnection) -> FromServer:
        async with asyncio.timeout(SILENCE_SECONDS):
            message = _from_server.decode(await socket.recv(decode=False))
        if isinstance(message, Refused):
            raise _RefusedError(message)
        if isinstance(message, Welcome | Pulse):
            self.seen_closed_at = None if message.table_open else time.monotonic()
        return message

    async def _listen(self, socket: ClientConnection) -> None:
        while True:
            message = await self._receive(socket)
            if isinstance(message, Ack):
                self._outbox.acknowledge(message.number)
            # A server that talks but commits nothing is not working, and is not to be hammered.
            if isinstance(message, Ack) or not self._outbox:
                self._worked_at = time.monotonic()

    async def _beat(self, socket: ClientConnection) -> None:
        while True:
            await _send(socket, msgspec.json.encode(self._status()))
            await asyncio.sleep(STATUS_INTERVAL_SECONDS)

    async def _deliver(self, socket: ClientConnection) -> None:
        sent = 0
        while True:
            for entry in await self._outbox.entries_after(sent):
                await _send(socket, entry.message)
                sent = entry.number


def _in_plain_words(error: Exception) -> str:
    if not isinstance(error, ssl.SSLCertVerificationError):
        return str(error) or "no answer"
    advice = MAKING_AN_AUTHORITY if error.verify_code in STRICT_FAULTS else CHECKING_A_CERTIFICATE
    return f"certificate verify failed: {error.verify_message}. {advice}"


async def _send(socket: ClientConnection, message: bytes) -> None:
    # The receiving side reports a closed socket, after any refusal that the server sent first.
    with suppress(ConnectionClosed):
        await socket.send(message, text=True)
