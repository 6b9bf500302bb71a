import logging
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from casino.commands.progress import showing_progress
from casino.server import run
from casino.server.start_up import start_casino
from casino.server.waiting_room import waiting_room

log = logging.getLogger("casino.serve")


class Command(BaseCommand):
    help = "Brings the database up to date, and serves the casino."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")

    def handle(self, *_args: Any, host: str, port: int, **_options: Any) -> None:
        listener = run.listen(host, port)
        address = run.address_of(listener)
        with waiting_room(listener), showing_progress("Starting"):
            application = start_casino()
        run.serve(application, listener, lambda: log.info("Cutcard is serving %s", address))
