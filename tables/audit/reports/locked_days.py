"""Makes a report of gaming days say which of them were changed after they were locked."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from tables.audit.reports.report import Layout, Period, Report
from tables.audit.sheets.sheet import Row, id_column
from tables.cage.locked_days import FIGURES, ChangedDay, changed_days

_CHANGED = id_column("changed_since_locked", _("Changed since locked"), "text")


def noting_changes(report: Report) -> Report:
    return report._replace(layouts={name: _noting(it) for name, it in report.layouts.items()})


def _noting(layout: Layout) -> Layout:
    def changes(period: Period) -> list[ChangedDay]:
        return changed_days(*layout.reads(period).scope)

    def rows(period: Period) -> Iterator[Row]:
        notes = [(change, str(change)) for change in changes(period)]
        for row in layout.rows(period):
            days = str(row.get("day") or row.get("month") or "")
            own = [(it, note) for it, note in notes if str(it.day).startswith(days)]
            as_locked = {
                f"locked_{name}": getattr(it.as_locked, name)
                for it, _note in own
                if it.as_locked and it.table == row.get("table")
                for name in FIGURES
            }
            yield {**row, **as_locked, _CHANGED.key: " ".join(note for _it, note in own)}

    return layout._replace(
        columns=(*layout.columns, _CHANGED),
        rows=rows,
        notes=lambda period: [*layout.notes(period), *map(str, changes(period))],
    )
