"""Runs Uvicorn in this process."""

import gc
import logging
import resource
import signal
import socket
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from django.conf import settings
from django.core.management import CommandError
from uvicorn import Config, Server

from casino.server.bounds import Application, PacedSocket, with_bounded_bodies
from casino.storage import schema
from casino.storage.in_use import share_data_dir

#: A socket that sends more than this at once is closed.
LARGEST_MESSAGE = 1024 * 1024
#: A client that takes nothing of what is waiting for it for this long is dropped.
DEAF_SECONDS = 60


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


def migrate() -> None:
    share_data_dir()
    schema.migrate()


def serve(listener: socket.socket, when_ready: Callable[[], None]) -> None:
    """Returns after SIGINT or SIGTERM."""
    from casino import celery
    from casino.asgi import application

    logging.captureWarnings(True)
    # Django warns of each static file that it reads whole. They are all small.
    warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
    _allow_many_sockets()
    if not settings.REDIS_URL:
        celery.start_in_this_process()
    server = server_for(application)
    # Uvicorn passes a signal on when it has stopped, which would skip the caller's tidying up.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    # What is loaded by now stays for good; walking it in each collection pauses every table.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    # Play makes almost no cycles, and each search for them walks every table's new state.
    gc.set_threshold(20_000)
    # Whoever connects from now on waits in the listener's queue.
    when_ready()
    server.run([listener])


def server_for(application: Application) -> Server:
    config = Config(
        with_bounded_bodies(application),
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


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is about a hundred tables' screens."""
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
