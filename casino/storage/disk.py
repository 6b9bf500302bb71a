"""How much room is left where the records and the seals are kept."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils import translation

from tables.core.sentences import News
from tables.models import Alert

#: A disk is low with less than this left, and less than a tenth of it.
AMPLE_BYTES = 10 * 1024**3


class Room(NamedTuple):
    folder: Path
    free: int
    total: int

    @property
    def spare(self) -> int:
        """How much can be written before the disk is low."""
        return self.free - min(AMPLE_BYTES, self.total // 10)

    @property
    def is_low(self) -> bool:
        return self.spare < 0


def room_left() -> dict[str, Room]:
    """The seals and the archives have an entry only if they are on another disk."""
    folders = {"data": Path(settings.DATA_DIR)}
    for name, folder in (("seals", settings.SEALS_DIR), ("archives", settings.ARCHIVES_DIR)):
        # If one is out of reach, its own job raises an alert.
        with suppress(OSError):
            if Path(folder).stat().st_dev != folders["data"].stat().st_dev:
                folders[name] = Path(folder)
    return {name: room_in(folder) for name, folder in folders.items()}


def alert_if_low() -> None:
    """An alert that is acknowledged comes back while the disk is still low."""
    for name, room in room_left().items():
        message = None
        if room.is_low:
            message = News.LOW_DISK(free=size_text(room.free), folder=str(room.folder))
        Alert.follow(Alert.Kind.LOW_DISK, None, name, message)


def size_text(size: int) -> str:
    """The size's unit is stored, so it is not translated."""
    with translation.override(None):
        return filesizeformat(size)


def room_in(folder: Path) -> Room:
    usage = shutil.disk_usage(folder)
    return Room(folder, usage.free, usage.total)
