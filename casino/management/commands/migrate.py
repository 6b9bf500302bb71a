from typing import Any

from django.core.management.commands import migrate

from casino.storage import schema
from tables.audit.proof.records import take_older_records


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        if schema.is_up_to_date() and not (options["plan"] or options["check_unapplied"]):
            take_older_records()
