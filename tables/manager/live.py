"""The pit's dashboard as a manager sees it: nothing to press, and nothing private."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from tables.access.pages import allow
from tables.access.scope import in_pit, pits_of
from tables.core.actor import Actor, Role
from tables.models import Alert
from tables.pit.live.floor import FIRST_ALERTS, FloorPage
from tables.pit.live.socket import PitSocket
from tables.play.sockets import database

Kind = Alert.Kind
#: The other kinds tell of a player's limits, harm, exclusion or cash, or quote a refusal that may.
_SHOWN = {
    *(Kind.IMPOSSIBLE_CARD, Kind.APPROVAL, Kind.CALL, Kind.STALLED, Kind.HOLE_CARD, Kind.OWED),
    *(Kind.DEVICE, Kind.BET_MOVED, Kind.MISPAY, Kind.STRANGE_CHIP),
    *(Kind.FILL, Kind.LOW_TRAY, Kind.VARIANCE, Kind.SWING, Kind.LARGE_BET, Kind.LARGE_PAYOUT),
    *(Kind.BREAK_DUE, Kind.TABLES_FULL, Kind.VERIFY_FAILED, Kind.LOW_DISK, Kind.CLOCK),
    *(Kind.NO_STANDBY, Kind.BACKUP),
}


class ReadOnlyFloor(FloorPage):
    is_read_only = True

    def __init__(self, pit: str) -> None:
        super().__init__(in_pit(None, pit), reader_has_all=True)

    def standing_alerts(self) -> list[Alert]:
        return [each for each in super().standing_alerts() if each.kind in _SHOWN]


@allow(Role.MANAGER)
def floor(request: HttpRequest, _actor: Actor) -> HttpResponse:
    regions = ReadOnlyFloor(request.GET.get("pit", "")).draw(FIRST_ALERTS)
    context = {"regions": regions, "pits": pits_of(None), "is_read_only": True}
    return render(request, "pit/floor.html", context)


class ReadOnlyFloorSocket(PitSocket):
    async def page_for_caller(self) -> ReadOnlyFloor | None:
        if await self.identify([Role.MANAGER]) is None:
            return None
        pit = QueryDict(self.scope["query_string"]).get("pit", "")
        return await database.read(ReadOnlyFloor, pit)
