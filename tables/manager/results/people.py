"""How the manager's pages name players, and lead to their rounds."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext

from tables.manager.results.span import Span
from tables.models import Sitting
from tables.summaries.results.reading import PlayerFigures


class Named(NamedTuple):
    name: str
    figures: PlayerFigures
    #: To their rounds. Empty for a made-up player, and for the bets that are nobody's.
    link: str


def unnamed(sitting: Sitting) -> str:
    words = gettext("Unnamed, {table} seat {box}")
    return words.format(table=sitting.table_id, box=sitting.seat_label)


def named(
    players: Sequence[PlayerFigures], span: Span, part: str = "win", table: str = ""
) -> list[Named]:
    ids = [each.sitting_id for each in players if each.sitting_id]
    sittings = Sitting.objects.select_related("seat").in_bulk(ids)
    address = f"{reverse('manager-why', args=[part])}?{span.query}&"
    at = {"table": table} if table else {}

    def one(each: PlayerFigures) -> Named:
        if each.player:
            return Named(each.name, each, address + urlencode(at | {"player": each.player.id}))
        if id_ := each.sitting_id:
            return Named(unnamed(sittings[id_]), each, address + urlencode(at | {"sitting": id_}))
        return Named(each.name or gettext("Bets of no recorded player"), each, "")

    return [one(each) for each in players]
