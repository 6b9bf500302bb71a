"""The dashboard: every table, with those that need somebody first."""

import time
from collections import defaultdict
from datetime import date, datetime

from django.db.models import OuterRef, Subquery
from django.utils import timezone
from django.utils.translation import gettext

from tables.cage.drops import uncounted_boxes
from tables.cage.periods import Shift, handover_is_due
from tables.incidents.reading import in_sight
from tables.models import Alert, Count, Incident, Table
from tables.models.clock import seconds_ahead
from tables.pit import alerts
from tables.pit.causes import Cause, causes_of
from tables.pit.live import incidents
from tables.pit.live.caches import HtmlCache, SnapshotCache
from tables.pit.live.feed import Regions
from tables.pit.live.tile import Tile, tile_of
from tables.pit.markers import markers_between
from tables.pit.today import DayFigures, chart_by_hour, day_figures, floor_win
from tables.play.store.stints import overdue_stints, stints_now

#: A page is first sent this many alerts, so that it opens quickly. Its socket brings them all.
FIRST_ALERTS = 100
MOST_REFUSALS = 30
#: The day's chart waits this many times as long as it took, so a long day costs no more.
CHART_REST = 40
#: Everything is read again this often, since no table announces its pace or the settings.
START_AFRESH_SECONDS = 60


class FloorPage:
    #: Its readers cannot act, and are shown no incidents or refusals, which may be private.
    is_read_only = False

    def __init__(self, tables: frozenset[str] | None, *, reader_has_all: bool = False) -> None:
        self.tables, self.reach = tables, None if reader_has_all else tables
        self._cache, self._pieces = SnapshotCache(tables), HtmlCache(is_read_only=self.is_read_only)
        self._tiles: dict[str, Tile] = {}
        self._figures: dict[str, DayFigures] = {}
        self._books: dict[str, Shift] = {}
        self._on_since: dict[str, int | None] = {}
        self._day: date | None = None
        self._fresh_until = self._chart_rests_until = 0.0
        self._chart: dict[str, str] = {}

    def draw(self, most_alerts: int | None = None) -> Regions:
        now, pieces = timezone.now(), self._pieces
        shift = Shift.at(now)
        self._catch_up(shift.gaming_day)
        causes = causes_of(self.standing_alerts())
        pieces.begin()
        regions = {
            "totals": {"": self._totals(shift, len(causes))},
            "alerts": pieces.alerts(causes[:most_alerts], self.reach),
            **self._in_order_of_need(causes, now),
            "day": self._days_play(shift.gaming_day),
        }
        if self.is_read_only:
            return regions
        return regions | {
            "incidents": incidents.waiting(pieces, self, in_sight(Incident.Kind.HANDOVER)),
            "refusals": pieces.refusals(self._cache.snapshots.values(), MOST_REFUSALS),
        }

    def standing_alerts(self) -> list[Alert]:
        return alerts.standing(self.tables)

    def _catch_up(self, day: date) -> None:
        if day != self._day or time.monotonic() > self._fresh_until:
            self._cache = SnapshotCache(self.tables)
            self._fresh_until = time.monotonic() + START_AFRESH_SECONDS
        # Unset until the end, so that a failure part-way loses no table's change.
        self._day = None
        if changed := self._cache.refresh():
            self._tiles |= {code: tile_of(self._cache.snapshots[code]) for code in changed}
            self._figures |= day_figures(day, changed)
            self._books |= _books_of(changed)
            self._on_since |= _dealers_on_since(changed)
        self._day = day

    def _in_order_of_need(self, causes: list[Cause], now: datetime) -> Regions:
        """Closed tables that need nobody are a region of their own, which the page folds away."""
        by_table = defaultdict(list)
        for cause in causes:
            by_table[cause.lead.table_id].append(cause)
        overdue = {books for books in set(self._books.values()) if handover_is_due(books, now)}
        breaks_due = set(overdue_stints(self.tables).values_list("table", flat=True))
        ranked, closed = [], {}
        for code in self._cache.on_the_floor:
            tile, own = self._tiles[code], by_table[code]
            needs = list(dict.fromkeys(cause.title for cause in own))
            is_urgent = tile.is_halted or any(cause.is_urgent for cause in own)
            if tile.is_halted and not any(cause.is_urgent for cause in own):
                needs.insert(0, gettext("Halted"))
            if tile.is_open and self._books.get(code) in overdue:
                needs.append(gettext("Shift count due"))
            html = self._pieces.draw(
                "tile",
                code,
                tile=tile,
                today=self._figures[code],
                needs=needs,
                is_urgent=is_urgent,
                on_since=self._on_since.get(code),
                is_break_due=code in breaks_due,
            )
            if tile.is_open or needs:
                rank = alerts.rank_of(own[0].lead) if own else len(alerts.RANKS)
                ranked.append(((not is_urgent, not needs, rank, not tile.is_open), code, html))
            else:
                closed[code] = html
        ranked.sort(key=lambda each: each[0])
        return {"tiles": {code: html for _need, code, html in ranked}, "closed": closed}

    def _totals(self, shift: Shift, alert_count: int) -> str:
        tiles = [self._tiles[code] for code in self._cache.on_the_floor]
        figures = self._figures.values()
        return self._pieces.draw(
            "totals",
            shift=shift,
            tables=len(tiles),
            open_tables=sum(tile.is_open for tile in tiles),
            boxes=sum(tile.boxes_taken for tile in tiles),
            cash_in=sum(each.cash_in for each in figures),
            win=floor_win(figures),
            markers=sum(tile.markers for tile in tiles),
            alert_count=alert_count,
        )

    def _days_play(self, day: date) -> dict[str, str]:
        began = time.monotonic()
        if began >= self._chart_rests_until:
            markers = markers_between(day, day, self.tables)
            html = self._pieces.draw(
                "day",
                chart=chart_by_hour(day, self.tables, self._figures.values()),
                issued=sum(each.issued for each in markers),
                won=sum(each.won for each in markers),
                cost=sum(each.cost for each in markers),
                uncounted_boxes=uncounted_boxes(self.tables).count(),
            )
            self._chart = {"": html}
            self._chart_rests_until = began + CHART_REST * (time.monotonic() - began)
        return self._chart


def _dealers_on_since(table_codes: list[str]) -> dict[str, int | None]:
    """In Unix time by the server's clock, from which the browser counts the minutes."""
    ahead, stints = seconds_ahead(), stints_now(table_codes).values_list("table", "on_since")
    return dict.fromkeys(table_codes) | {code: int(at.timestamp()) + ahead for code, at in stints}


def _books_of(table_codes: list[str]) -> dict[str, Shift]:
    latest = Count.objects.filter(table=OuterRef("code")).order_by("-event_number")
    tables = Table.objects.filter(code__in=table_codes)
    ids = tables.annotate(count_id=Subquery(latest.values("id")[:1])).values("count_id")
    counts = Count.objects.filter(id__in=ids).values_list("table_id", "gaming_day", "shift")
    return {code: Shift(day, shift) for code, day, shift in counts}
