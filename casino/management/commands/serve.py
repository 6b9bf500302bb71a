import logging
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from casino import server
from tables.models import Casino, Staff

log = logging.getLogger("casino.serve")


class Command(BaseCommand):
    help = "Brings the database up to date, and serves the casino."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")

    def handle(self, *_args: Any, host: str, port: int, **_options: Any) -> None:
        listener = server.listen(host, port)
        server.migrate()
        if Casino.current().is_demo:
            log.warning("This is a demo database: every table in it is for practice.")
        elif not Staff.objects.exists():
            log.warning("Nobody can sign in yet. Run `cutcard add_administrator`.")
        address = f"http://{host}:{listener.getsockname()[1]}"
        server.serve(listener, lambda: log.info("Cutcard is serving %s", address))
