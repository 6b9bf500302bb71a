"""What a report on some tables shows of the office's log."""

from tables.core.event import Event
from tables.log import events as e
from tables.log.entries import Entry
from tables.models import Staff


class OfficeScope:
    def __init__(self, tables: frozenset[str]) -> None:
        self._tables = tables
        self._kept_to: dict[int, set[str]] = {}
        for staff_id, table in Staff.tables.through.objects.values_list("staff", "table"):
            self._kept_to.setdefault(staff_id, set()).add(table)

    def shows(self, entry: Entry[Event]) -> bool:
        """An event is shown if it names one of these tables, or names no table at all."""
        named = self._tables_named(entry)
        return not named or not named.isdisjoint(self._tables)

    def _tables_named(self, entry: Entry[Event]) -> set[str]:
        match event := entry.event:
            case Event(table=str(table)):
                return {table}
            case e.Exported():
                return set(event.logs)
            case e.SignedIn() | e.SignedOut():
                staff_id = entry.person.staff_id
            case e.StaffEvent() | e.TokenEvent():
                staff_id = event.staff
            case _:
                return set()
        sides = [side for side in (event.before, event.after) if isinstance(side, dict)]
        listed = (table for side in sides for table in side.get("tables") or ())
        return {*self._kept_to.get(staff_id or 0, ()), *listed}
