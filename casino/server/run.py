"""Runs Daphne in this process."""

import asyncio
import gc
import resource
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

import uvloop
from django.conf import settings
from django.core.management import CommandError

from casino.storage import schema
from casino.storage.in_use import share_data_dir

#: A socket that sends more than this at once is closed.
LARGEST_MESSAGE = 1024 * 1024


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=1024)
    except (OSError, OverflowError) as fault:
        raise CommandError(f"Cannot listen on {host}:{port}: {fault}", returncode=2) from None


def migrate() -> None:
    share_data_dir()
    schema.migrate()


def serve(listener: socket.socket, when_ready: Callable[[], None]) -> None:
    """Returns after SIGINT or SIGTERM."""
    from casino import celery
    from casino.asgi import application

    # Importing Daphne's server installs an event loop, which other commands must not get.
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    from casino.server.bounds import BoundedServer

    _allow_many_sockets()
    if not settings.REDIS_URL:
        celery.start_in_this_process()
    listener.setblocking(False)
    # A shell has its background jobs ignore SIGINT, and Twisted would leave it so.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # What is loaded by now stays for good; walking it in each collection pauses every table.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    # From here on, short pauses matter more than few.
    gc.set_threshold(2_000)
    BoundedServer(
        application,
        endpoints=[f"fd:fileno={listener.detach()}"],
        # Otherwise every socket is closed after a day.
        websocket_timeout=-1,
        websocket_max_message_size=LARGEST_MESSAGE,
        websocket_max_frame_size=LARGEST_MESSAGE,
        ready_callable=when_ready,
        verbosity=0,
    ).run()


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is about a hundred tables' screens."""
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
