"""The technician's page: each table's agent and devices."""

from tables.pit.health import Health
from tables.pit.live.caches import HtmlCache, SnapshotCache
from tables.pit.live.feed import Regions


class DevicesPage:
    def __init__(self, tables: frozenset[str] | None) -> None:
        self.tables = self.reach = tables
        self._cache, self._pieces = SnapshotCache(tables), HtmlCache()

    def draw(self) -> Regions:
        self._cache.refresh()
        self._pieces.begin()
        on_the_floor = self._cache.on_the_floor.items()
        snapshots = {code: each for code, each in on_the_floor if each.table.has_console}
        healths = {code: Health(each.state.hardware) for code, each in snapshots.items()}
        codes = sorted(
            healths,
            key=lambda code: (not healths[code].trouble, not healths[code].hardware.has_agent),
        )
        rows = {
            code: self._pieces.draw(
                "device",
                code,
                code=code,
                is_open=snapshots[code].table.is_open,
                health=healths[code],
            )
            for code in codes
        }
        return {"devices": rows}
