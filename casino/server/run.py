"""Runs Uvicorn in this process."""

import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.management import CommandError
from uvicorn import Config, Server
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from casino.server.bounds import Application

#: A socket that sends more than this at once is closed.
LARGEST_MESSAGE = 1024 * 1024
#: A client that takes nothing of what is waiting for it for this long is dropped.
DEAF_SECONDS = 60


class PacedSocket(WebSocketsSansIOProtocol):
    """Stops reading from a client that does not read, whose pings' answers would pile up."""

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if not self.writable.is_set():
            self.transport.pause_reading()

    def resume_writing(self) -> None:
        super().resume_writing()
        if not self.read_paused:
            self.transport.resume_reading()

    async def send(self, message: Any) -> None:
        # A view can fall due while the socket is closing, when sending would raise.
        await self.writable.wait()
        if not self.close_sent:
            with suppress(OSError):
                await super().send(message)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host.strip("[]"), port), family=family, backlog=1024)
    except (OSError, OverflowError) as fault:
        raise CommandError(f"Cannot listen on {host}:{port}: {fault}", returncode=2) from None
    # Only Linux has it.
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, DEAF_SECONDS * 1000)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port, *_ipv6 = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(
    application: Application, listener: socket.socket, when_ready: Callable[[], None]
) -> None:
    """Returns after SIGINT or SIGTERM."""
    server = server_for(application)
    # Uvicorn passes a signal on when it has stopped, which would skip the caller's tidying up.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    # Whoever connects from now on waits in the listener's queue.
    when_ready()
    server.run([listener])


def server_for(application: Application) -> Server:
    config = Config(
        application,
        # Unlike the faster parser, this one limits the size of a request's headers.
        http="h11",
        ws=PacedSocket,
        ws_max_size=LARGEST_MESSAGE,
        ws_ping_timeout=30,
        # It would compress the same view once for each screen.
        ws_per_message_deflate=False,
        lifespan="off",
        # Longer than the proxy keeps a connection, so that it never reuses one that is closing.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=2,
        # `proxy` decides whom to believe.
        proxy_headers=False,
        server_header=False,
        reset_contextvars=True,
        log_config=None,
        access_log=False,
    )
    config.load()
    return Server(config)
