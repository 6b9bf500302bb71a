from contextlib import nullcontext
from typing import Any

from django.core.management.commands import migrate

from casino.commands.progress import showing_progress
from casino.storage import schema
from tables.audit.proof.records import take_older_records


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        # A server or a command that migrates on its way shows its own progress.
        with showing_progress("Migrating") if options["verbosity"] else nullcontext():
            super().handle(*args, **options)
            if schema.is_up_to_date() and not (options["plan"] or options["check_unapplied"]):
                take_older_records()
