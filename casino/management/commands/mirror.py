from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from casino.standby.copying import copied_mark, copy_from_primary
from casino.standby.machines import Pair
from casino.standby.watching import keep_watching
from tables.log import archive_folder, seal_folder

REST_SECONDS = 5


class Command(BaseCommand):
    help = (
        "Run it on both of two machines. On the standby, it keeps copying the primary's keys, "
        "seals, archives, prepared exports and translations."
    )
    requires_system_checks = ()

    def handle(self, *_args: Any, **_options: Any) -> None:
        if not settings.OTHER_MACHINE:
            why = "This needs a DATABASE_URL that names this machine and one other."
            raise CommandError(why, returncode=2)
        # The other machine can send files only to a folder that exists.
        archive_folder.folder().mkdir(mode=0o700, exist_ok=True)
        keep_watching(_mirror, REST_SECONDS)


def _mirror(pair: Pair) -> None:
    if pair.here.is_standby and pair.other.is_primary:
        copy_from_primary(pair)
    elif pair.here.timeline > pair.other.timeline:
        copied_mark().unlink(missing_ok=True)
        # The key is made on first use, and the standby must have it before that.
        seal_folder.signing_key()
