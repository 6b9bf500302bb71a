"""The one check of exclusions at a table: on whoever a step seats, or sells chips to."""

from collections.abc import Iterable

from tables.core.event import Event
from tables.log.entries import Entry
from tables.machine import events as e
from tables.machine.state import TableState
from tables.models import Player, Sitting
from tables.players.seated import tell_the_pit
from tables.players.stopping import check_may_play


def check_players(after: TableState, entries: Iterable[Entry[Event]]) -> None:
    """Call it before the entries are booked. Leaving, and cashing out, are never stopped."""
    for id_, code in {_sitting_in(entry.event): entry.log for entry in entries}.items():
        if (seated := after.sittings.get(id_)) and seated.player:
            player = Player.objects.get(id=seated.player)
            if faint := check_may_play(player, code):
                tell_the_pit(Sitting.objects.get(id=id_), player, faint)


def _sitting_in(event: Event) -> int:
    """The sitting that an event seats or sells chips to, or else 0."""
    match event:
        case e.SittingBegan() | e.PlayerSeated():
            return event.sitting
        case e.MoneyMoved(purpose="buy_in"):
            return event.sitting_id
    return 0
