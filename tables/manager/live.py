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

#: People may exclude themselves, and a second person is wanted to lift an exclusion.
_WITHHELD = (*Alert.PRIVATE_KINDS, Alert.Kind.EXCLUDED, Alert.Kind.SECOND_PERSON)


class ReadOnlyFloor(FloorPage):
    is_read_only = True

    def __init__(self, pit: str) -> None:
        super().__init__(in_pit(None, pit), reader_has_all=True)

    def standing_alerts(self) -> list[Alert]:
        return [each for each in super().standing_alerts() if each.kind not in _WITHHELD]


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
