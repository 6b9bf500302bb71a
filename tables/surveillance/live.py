"""The floor and one table, live, with nothing that acts on a table."""

import msgspec
from django.template.loader import render_to_string

from tables.blackjack.rules.slots import box_and_place
from tables.core.actor import Actor, Role
from tables.models import Assessment, Sitting, Table
from tables.pit.live.caches import SnapshotCache
from tables.pit.live.feed import Page, Regions
from tables.pit.live.socket import PitSocket
from tables.pit.live.tile import tile_of
from tables.play.screen_data import Views
from tables.play.sockets import database
from tables.surveillance import watch_list
from tables.surveillance.cases import Case


class WatchedFloor:
    def __init__(self, tables: frozenset[str] | None = None) -> None:
        self.tables = self.reach = tables
        self._cache = SnapshotCache(tables)

    def draw(self) -> Regions:
        self._cache.refresh()
        seats = _seats(self.tables)
        return {
            "sightings": {
                str(sitting.id): _draw("sighting", sitting=sitting, case=Case.at(sitting))
                for sitting in watch_list.sightings()
            },
            "tables": {
                code: _draw("table", tile=tile_of(snapshot), seats=seats.get(code, []))
                for code, snapshot in self._cache.snapshots.items()
                if self.tables or snapshot.state.is_open
            },
        }


class WatchedTable(WatchedFloor):
    def __init__(self, table_code: str) -> None:
        super().__init__(frozenset({table_code}))
        self._code = table_code

    def draw(self) -> Regions:
        regions = super().draw()
        snapshot = self._cache.snapshots[self._code]
        if snapshot.table.is_rated:
            return regions
        return regions | {"view": {"": _felt_of(Views(snapshot))}}


def _felt_of(views: Views) -> str:
    """Only what the felt is drawn from. The staff's views also tell who has reached a limit."""
    public, whole = (
        msgspec.to_builtins(views.of(Actor(role, ""))) for role in (Role.SURVEILLANCE, Role.AUDITOR)
    )
    play = {name: whole[name] for name in ("felt", "turn") if name in whole}
    bets = {"console": {"bets": whole["console"]["bets"]}}
    return msgspec.json.encode(public | play | bets).decode()


def _seats(tables: frozenset[str] | None) -> dict[str, list[dict[str, object]]]:
    seated = Sitting.objects.filter(ended_at=None).select_related("player__merged_into")
    found = Assessment.objects.exclude(flags="")
    flags: dict[tuple[int | None, int | None], str] = {
        (player, at): it for player, at, it in found.values_list("player", "sitting", "flags")
    }
    watched = {watch.player.person_id for watch in watch_list.standing()}
    seats: dict[str, list[dict[str, object]]] = {}
    for sitting in sorted(seated.filter(table__in=tables) if tables else seated, key=_home):
        person = sitting.player.person_id if sitting.player else None
        seats.setdefault(sitting.table_id, []).append(
            {
                "sitting": sitting,
                "case": Case.at(sitting),
                "flags": flags.get((person, None if person else sitting.id), "").split(),
                "is_watched": person in watched,
            }
        )
    return seats


def _home(sitting: Sitting) -> tuple[int, int]:
    return box_and_place(sitting.home)


def _draw(piece: str, **context: object) -> str:
    return render_to_string(f"surveillance/live/{piece}.html", context)


class WatchingSocket(PitSocket):
    async def page_for_caller(self) -> Page | None:
        code = self.scope["url_route"]["kwargs"].get("table_code")
        actor = await self.identify([Role.SURVEILLANCE], code)
        if actor is None or actor.tables is not None:
            return None
        if code is None:
            return WatchedFloor()
        exists = await database.read(Table.objects.filter(code=code).exists)
        return WatchedTable(code) if exists else None
