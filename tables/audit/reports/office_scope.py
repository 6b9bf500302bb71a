"""What a report on some tables shows of the office's log."""

from typing import Any

from tables.log.entries import Entry
from tables.models import Staff


class OfficeScope:
    def __init__(self, tables: frozenset[str]) -> None:
        self._tables = tables
        self._kept_to: dict[int, set[str]] = {}
        for staff_id, table in Staff.tables.through.objects.values_list("staff", "table"):
            self._kept_to.setdefault(staff_id, set()).add(table)

    def shows(self, entry: Entry) -> bool:
        """What names no table bears on all of them."""
        named = self._tables_named(entry)
        return not named or not named.isdisjoint(self._tables)

    def _tables_named(self, entry: Entry) -> set[str]:
        data = entry.data
        if data.get("table"):
            return {data["table"]}
        if entry.kind == "exported" and (covered := data.get("logs") or _listed(data, "criteria")):
            return set(covered)
        holder, _colon, number = entry.identity.partition(":")
        is_about_whoever_acted = entry.kind in ("signed_in", "signed_out") and holder == "staff"
        staff_id = int(number) if is_about_whoever_acted else data.get("staff")
        return {
            *self._kept_to.get(staff_id or 0, ()),
            *_listed(data, "before"),
            *_listed(data, "after"),
        }


def _listed(data: dict[str, Any], part: str) -> list[str]:
    return list(data.get(part, {}).get("tables") or ())
