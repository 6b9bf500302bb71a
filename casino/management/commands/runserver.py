"""Daphne's command. As an installed app, Daphne would load Twisted into every other command."""

import os
from importlib import import_module
from typing import Any

from daphne.management.commands import runserver


class Command(runserver.Command):  # type: ignore[misc]
    help = "Serves the casino on Daphne, and starts again when the code changes."

    def inner_run(self, *args: Any, **options: Any) -> None:
        try:
            # Before Daphne's own checks, which would complain of a database not yet migrated.
            import_module("casino.asgi")
        except SystemExit as refused:
            # Under the reloader this is a thread, whose end would leave the process waiting.
            os._exit(int(refused.code or 0))
        super().inner_run(*args, **options)
