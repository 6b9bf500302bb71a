"""A serial port, or a serial-to-Ethernet box, read from the event loop."""

import asyncio
import errno
import os
import socket
import termios
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

import serial

from devices.agent.terminal import Terminal

HELD = "another program is reading it"
CONNECT_SECONDS = 2
LOOK_FOR_INTRUDERS_SECONDS = 0.5
# A shoe is silent between cards, so only TCP's own probes can tell that its box has died.
# These give up on it after five seconds. macOS calls the first option by the second name.
# While a poll is unacknowledged there are no probes, and the last option takes their place.
KEEPALIVE = {
    "TCP_KEEPIDLE": 2,
    "TCP_KEEPALIVE": 2,
    "TCP_KEEPINTVL": 1,
    "TCP_KEEPCNT": 3,
    "TCP_USER_TIMEOUT": 5000,
}


class Port:
    """Raises OSError, and nothing else, for every kind of trouble with the device.

    pyserial opens and sets up a serial port, but the bytes are read from its descriptor: its own
    `read` blocks, and uses `select`, which fails in a process with over 1,024 open files.
    """

    def __init__(self, connection: Terminal | socket.socket) -> None:
        self._connection = connection
        self._descriptor = connection.fileno()

    async def listen(self, on_bytes: Callable[[bytes], None]) -> None:
        """Passes on bytes as they come, until the port is lost."""
        loop = asyncio.get_running_loop()
        lost: asyncio.Future[None] = loop.create_future()

        def read() -> None:
            if lost.done():
                return
            try:
                if not (data := os.read(self._descriptor, 4096)):
                    raise OSError("the device hung up")
                on_bytes(data)
            except BlockingIOError:
                pass
            except Exception as error:
                lost.set_exception(error)

        loop.add_reader(self._descriptor, read)
        try:
            await lost
        finally:
            loop.remove_reader(self._descriptor)

    async def watch_for_intruders(self, on_intruder: Callable[[], None]) -> None:
        """Call `on_intruder` each time that another program starts holding the port open."""
        had_one = False
        while isinstance(self._connection, Terminal):
            await asyncio.sleep(LOOK_FOR_INTRUDERS_SECONDS)
            if (has_one := self._connection.has_an_intruder()) and not had_one:
                on_intruder()
            had_one = has_one

    def offer(self, data: bytes) -> None:
        """Writes if the port can take it. A lost port is for `listen` to report."""
        with suppress(OSError):
            os.write(self._descriptor, data)

    def close(self) -> None:
        with suppress(OSError):
            self._connection.close()


def box_address(port: str) -> tuple[str, int] | None:
    """The host and TCP port in `socket://host:port`, or None for a device path."""
    if "://" not in port:
        return None
    with suppress(ValueError):
        url = urlsplit(port)
        if url.scheme == "socket" and url.hostname and url.port and url.hostname.encode("idna"):
            return url.hostname, url.port
    raise ValueError(f"{port!r} is not a port. Give a device path or socket://host:port.")


async def open_port(port: str, baud: int, framing: str = "8N1") -> Port:
    if address := box_address(port):
        return Port(await asyncio.to_thread(_connect_to_box, address))
    bits, parity, stop_bits = tuple(framing)
    try:
        return Port(Terminal(port, baud, int(bits), parity, int(stop_bits), exclusive=True))
    except serial.SerialException as error:
        if error.errno in (errno.EWOULDBLOCK, errno.EBUSY):
            raise OSError(HELD) from error
        raise OSError(os.strerror(error.errno) if error.errno else str(error)) from error
    except (termios.error, ValueError) as error:
        raise OSError(f"it cannot be set to {baud} {framing}: {error}") from error


def _connect_to_box(address: tuple[str, int]) -> socket.socket:
    box = socket.create_connection(address, CONNECT_SECONDS)
    box.setblocking(False)
    box.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    box.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for option, value in KEEPALIVE.items():
        if hasattr(socket, option):
            box.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), value)
    return box
