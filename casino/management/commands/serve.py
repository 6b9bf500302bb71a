import logging
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from casino.server import run
from tables.audit.proof.sealing import check_no_restore_is_undone, logs_behind_their_seals
from tables.core.refusal import Refusal
from tables.models import Casino, Staff
from tables.play.store.setup import upgrade_tables
from tables.wording.sentences import explain

log = logging.getLogger("casino.serve")


class Command(BaseCommand):
    help = "Brings the database up to date, and serves the casino."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")

    def handle(self, *_args: Any, host: str, port: int, **_options: Any) -> None:
        listener = run.listen(host, port)
        run.migrate()
        _check_nothing_sealed_is_missing()
        upgrade_tables()
        if Casino.current().is_demo:
            log.warning("This is a demo database: every table in it is for practice.")
        elif not Staff.objects.exists():
            log.warning("Nobody can sign in yet. Run `cutcard add_administrator`.")
        address = run.address_of(listener)
        run.serve(listener, lambda: log.info("Cutcard is serving %s", address))


def _check_nothing_sealed_is_missing() -> None:
    """Play would reuse the lost events' numbers, and the gap could never be owned up to."""
    try:
        check_no_restore_is_undone()
    except Refusal as refusal:
        advice = "Put that right, then run `cutcard restore --in-place`."
        raise CommandError(f"{explain(refusal)} {advice}") from None
    if gaps := logs_behind_their_seals():
        raise CommandError(
            f"The records of {', '.join(gap.log for gap in gaps)} end before their last seal. "
            "If this is the right database and it has been restored, run "
            "`cutcard restore --in-place`. If not, `cutcard verify` shows what is missing."
        )
