"""What the commands have in common."""

from typing import Any

from django.core.management import BaseCommand, CommandError

from casino.standby.keys import check_keys_are_here
from tables.core.refusal import Refusal
from tables.wording.sentences import say


class CasinoCommand(BaseCommand):
    """Ends with a refusal's sentence and the exit status 1. Remarks on stderr are not in red."""

    #: Django's checks would load every page.
    requires_system_checks = ()
    #: With two machines, it refuses to run before this one has the casino's keys.
    needs_keys = True

    def execute(self, *args: Any, **options: Any) -> Any:
        self.stderr.style_func = None
        if self.needs_keys:
            check_keys_are_here()
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(say(refusal)) from None
