from argparse import ArgumentParser
from typing import Any

import msgspec
from django.core.management import CommandError

from casino.commands.progress import showing_progress
from casino.management.command import CasinoCommand
from tables.audit.proof import sealing
from tables.audit.proof.verify import all_logs
from tables.core.progress import reporting_each
from tables.log import seal_folder
from tables.log.other_machine import check_is_in_charge
from tables.wording.sentences import say


class Command(CasinoCommand):
    help = "Signs the head of each log now, and prints each log's newest seal."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--public-key", action="store_true", help="only print the public key")

    @showing_progress("Sealing", "logs")
    def handle(self, *_args: Any, public_key: bool, **_options: Any) -> None:
        try:
            if public_key:
                key = seal_folder.public_key() or seal_folder.signing_key().public_key()
                self.stdout.write(seal_folder.public_pem(key).decode())
            else:
                self._seal_all()
        except OSError as error:
            raise CommandError(f"The seals cannot be reached: {error}", returncode=2) from None

    def _seal_all(self) -> None:
        check_is_in_charge()
        refusals = []
        for log in reporting_each(all_logs()):
            if why := sealing.seal_or_alert(log):
                refusals.append(say(why))
            elif seal := seal_folder.newest(log):
                self.stdout.write(msgspec.json.encode(seal).decode())
        if refusals:
            raise CommandError("\n".join(dict.fromkeys(refusals)))
