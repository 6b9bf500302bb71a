"""What the commands have in common."""

from typing import Any

from django.core.management import BaseCommand, CommandError

from tables.core.refusal import Refusal
from tables.wording.sentences import say


class CasinoCommand(BaseCommand):
    """Ends with a refusal's sentence and the exit status 1. Remarks on stderr are not in red."""

    #: Django's checks would load every page.
    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> Any:
        self.stderr.style_func = None
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(say(refusal)) from None
