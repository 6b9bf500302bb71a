"""What the live pages share: cached snapshots of the tables, and cached pieces of HTML."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from django.template.loader import render_to_string

from tables.access.scope import floor_order, within
from tables.models import Table
from tables.pit.causes import Cause
from tables.pit.live.alert_card import card_of
from tables.play.store.snapshot import Snapshot


class SnapshotCache:
    """Reads again only the tables whose logs have grown."""

    def __init__(self, tables: frozenset[str] | None) -> None:
        self.tables = tables
        #: In floor order.
        self.snapshots: dict[str, Snapshot] = {}

    @property
    def on_the_floor(self) -> dict[str, Snapshot]:
        return {code: each for code, each in self.snapshots.items() if not each.table.is_retired}

    def refresh(self) -> list[str]:
        """Returns the codes of the tables that have changed since the last refresh."""
        lengths = Table.objects.filter(within(self.tables, "code")).values_list(
            "code", "log_length"
        )
        known = {code: each.table.log_length for code, each in self.snapshots.items()}
        changed = [code for code, length in lengths if known.get(code) != length]
        if not changed:
            return []
        fresh = {table.code: Snapshot(table) for table in Table.objects.filter(code__in=changed)}
        snapshots = self.snapshots | fresh
        self.snapshots = {code: snapshots[code] for code in sorted(snapshots, key=floor_order)}
        return changed


class HtmlCache:
    """Draws a template again only if what goes into it differs from the time before."""

    def __init__(self, **shared: Any) -> None:
        """Every template is given `shared`."""
        self._shared = shared
        self._last: dict[tuple[str, object], tuple[dict[str, Any], str]] = {}
        self._this: dict[tuple[str, object], tuple[dict[str, Any], str]] = {}

    def begin(self) -> None:
        """Forgets whatever the last drawing did not use."""
        self._last, self._this = self._this, {}

    def draw(self, template: str, key: object = "", /, **context: Any) -> str:
        known = self._last.get((template, key))
        if known is None or known[0] != context:
            known = context, render_to_string(f"pit/live/{template}.html", self._shared | context)
        self._this[template, key] = known
        return known[1]

    def alerts(self, causes: Iterable[Cause], tables: frozenset[str] | None) -> dict[str, str]:
        return {
            str(cause.lead.id): self.draw("alert", cause.lead.id, card=card_of(cause, tables))
            for cause in causes
        }

    def refusals(self, snapshots: Iterable[Snapshot], most: int) -> dict[str, str]:
        refusals = [(each.table.code, one) for each in snapshots for one in each.stored.refusals]
        newest = sorted(refusals, key=lambda pair: -pair[1].at)[:most]
        return {
            f"{code} {refusal.event}": self.draw(
                "refusal",
                (code, refusal.event),
                code=code,
                refusal=refusal,
                at=datetime.fromtimestamp(refusal.at, UTC),
            )
            for code, refusal in newest
        }
