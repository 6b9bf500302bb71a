"""Bounds on what one connection can make the server hold. Daphne has none of its own."""

import asyncio
from typing import Any

from daphne import http_protocol, server, ws_protocol
from django.conf import settings

#: Received and not yet handled. Past this many, the socket is not read.
MOST_WAITING_MESSAGES = 8
LOOK_AGAIN_SECONDS = 0.01

_TOO_LARGE = b'{"error": "A request is %d bytes at most."}' % settings.DATA_UPLOAD_MAX_MEMORY_SIZE


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """Keeps nothing of a body past the limit, and answers it with 413."""

    _received = 0

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().process()
            return
        self.setResponseCode(413)
        self.setHeader(b"Content-Type", b"application/json")
        self.write(_TOO_LARGE)
        self.finish()


class PacedSocket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    """Is neither read nor written while the other end lags.

    One that lags for good cannot be heard answering Daphne's pings, and is dropped.
    """

    _is_held = False

    def connectionMade(self) -> None:
        super().connectionMade()
        self.has_room = asyncio.Event()
        self.has_room.set()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self._is_lagging:
            self._hold()

    # Twisted calls these three as its send buffer fills, empties and is closed.

    def pauseProducing(self) -> None:
        self.has_room.clear()
        self._hold()

    def resumeProducing(self) -> None:
        self.has_room.set()

    stopProducing = resumeProducing

    @property
    def _is_lagging(self) -> bool:
        return not self.has_room.is_set() or self.application_queue.qsize() > MOST_WAITING_MESSAGES

    def _hold(self) -> None:
        if not self._is_held:
            self._is_held = True
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(LOOK_AGAIN_SECONDS, self._read_on)

    def _read_on(self) -> None:
        if self.state == self.STATE_CLOSED:
            return
        if self._is_lagging:
            asyncio.get_running_loop().call_later(LOOK_AGAIN_SECONDS, self._read_on)
        else:
            self._is_held = False
            self.transport.resumeProducing()


class BoundedServer(server.Server):  # type: ignore[misc]
    def run(self) -> None:
        # Daphne takes no argument for either class.
        http_protocol.WebRequest = BoundedRequest
        ws_protocol.WebSocketFactory.protocol = PacedSocket
        super().run()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] != "websocket.send":
            await super().handle_reply(protocol, message)
        # A view can fall due while the socket is closing, when sending would raise.
        elif protocol.state == protocol.STATE_OPEN:
            await super().handle_reply(protocol, message)
            await protocol.has_room.wait()
