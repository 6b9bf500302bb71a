import os
from typing import Any

from django.core.management import BaseCommand, CommandError

from casino.commands.progress import showing_progress
from tables.jobs import child_process
from tables.models import Bookmark, Casino


class Command(BaseCommand):
    help = "Assesses every finished shoe again, from the first. Notes and the watch list are kept."

    @showing_progress("Assessing", "shoes")
    def handle(self, *_args: Any, **_options: Any) -> None:
        if not Casino.current().assesses_play:
            raise CommandError(
                "Turn on “Assess players' play” in the office's settings first.", returncode=2
            )
        from tables.surveillance.assessor import catch_up

        os.nice(child_process.NICENESS)
        Bookmark.objects.update(shoe=0)
        self.stdout.write(f"Shoes assessed here: {catch_up()}.")
