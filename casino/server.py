"""Runs Daphne in this process."""

import socket
from collections.abc import Callable

from django.conf import settings
from django.core.management import CommandError, call_command
from filelock import FileLock

#: A socket that sends more than this at once is closed.
LARGEST_MESSAGE = 1024 * 1024


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=1024)
    except (OSError, OverflowError) as fault:
        raise CommandError(f"Cannot listen on {host}:{port}: {fault}", returncode=2) from None


def migrate() -> None:
    # Several servers on one machine may start at the same moment.
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def serve(listener: socket.socket, when_ready: Callable[[], None]) -> None:
    """Returns after SIGINT or SIGTERM."""
    # Importing Daphne's server installs its event loop, which other commands must not get.
    from daphne.server import Server

    from casino.asgi import application
    from casino.celery import start_in_this_process

    if not settings.REDIS_URL:
        start_in_this_process()
    listener.setblocking(False)
    Server(
        application,
        endpoints=[f"fd:fileno={listener.detach()}"],
        # Otherwise every socket is closed after a day.
        websocket_timeout=-1,
        websocket_max_message_size=LARGEST_MESSAGE,
        websocket_max_frame_size=LARGEST_MESSAGE,
        ready_callable=when_ready,
        verbosity=0,
    ).run()
