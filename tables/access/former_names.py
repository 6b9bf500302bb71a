"""What each member of staff was called at the time, so that a new name renames no past round."""

from datetime import datetime

from tables.log.events import StaffChanged
from tables.log.reading import entries_of_kind
from tables.models import Staff


class StaffNames:
    def __init__(self) -> None:
        self._now: dict[int, str] = dict(Staff.objects.values_list("id", "name"))
        #: Each former name and when it ended, oldest first.
        self._former: dict[int, list[tuple[datetime, str]]] = {}
        for entry in entries_of_kind(StaffChanged):
            if name := entry.event.before.get("name"):
                self._former.setdefault(entry.event.staff, []).append((entry.at, name))

    def at(self, staff_id: int | None, moment: datetime) -> str | None:
        if staff_id is None:
            return None
        former = (name for until, name in self._former.get(staff_id, ()) if moment < until)
        return next(former, self._now.get(staff_id))
