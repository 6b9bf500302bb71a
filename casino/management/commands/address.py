from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from casino.standby.address import follow_the_primary
from casino.standby.watching import keep_watching

REST_SECONDS = 1


class Command(BaseCommand):
    help = (
        "Run it on both of two machines, with the right to change the network. It keeps "
        "CUTCARD_ADDRESS on the one whose database rightly takes writes."
    )
    requires_system_checks = ()

    def handle(self, *_args: Any, **_options: Any) -> None:
        if not settings.ADDRESS:
            raise CommandError("Set CUTCARD_ADDRESS, such as 10.0.0.10/24.", returncode=2)
        keep_watching(partial(follow_the_primary, settings.ADDRESS), REST_SECONDS)
