"""What a report on some tables shows of the office's log."""

from msgspec.structs import replace

from tables.core.event import Event
from tables.log import events as e
from tables.log.entries import Entry
from tables.models import Staff
from tables.wording.other_tables import as_told_to


def as_read_by(tables: frozenset[str] | None, entry: Entry[Event]) -> Entry[Event]:
    """An alert's event leaves out the cash of any table that its reader does not have."""
    if not isinstance(event := entry.event, e.AlertRaised):
        return entry
    return replace(entry, event=replace(event, message=as_told_to(tables, event.message)))


class OfficeScope:
    def __init__(self, tables: frozenset[str]) -> None:
        self._tables = tables
        self._kept_to: dict[int, set[str]] = {}
        for staff_id, table in Staff.tables.through.objects.values_list("staff", "table"):
            self._kept_to.setdefault(staff_id, set()).add(table)

    def shows(self, entry: Entry[Event]) -> bool:
        """An event is shown if it names one of these tables, or names no table at all."""
        match event := entry.event:
            case e.DayLocked() | e.MonthExplained() | e.AlertRaised(table=None):
                # These speak for the whole casino.
                return False
            case e.Exported() if event.logs:
                return self._tables.issuperset(event.logs)
        named = self._tables_named(entry)
        return not named or not named.isdisjoint(self._tables)

    def _tables_named(self, entry: Entry[Event]) -> set[str]:
        match event := entry.event:
            case Event(table=str(table)):
                return {table}
            case e.SignedIn() | e.SignedOut():
                staff_id = entry.person.staff_id
            case e.StaffEvent() | e.TokenEvent():
                staff_id = event.staff
            case _:
                return set()
        sides = [side for side in (event.before, event.after) if isinstance(side, dict)]
        listed = (table for side in sides for table in side.get("tables") or ())
        return {*self._kept_to.get(staff_id or 0, ()), *listed}
