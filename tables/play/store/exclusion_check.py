"""The one check of exclusions at a table: on whoever a step seats, or takes money from."""

from collections.abc import Iterable

from tables.core.event import Event
from tables.core.sentences import Why
from tables.log.entries import Entry
from tables.machine import events as e
from tables.machine.state import TableState
from tables.models import Player, Sitting
from tables.players.exclusions import may_have_matches
from tables.players.seated import tell_the_pit
from tables.players.stopping import check_may_play


def check_players(after: TableState, entries: Iterable[Entry[Event]]) -> None:
    """Call it before the entries are booked. Leaving, and cashing out, are never stopped."""
    doors = {id_: entry for entry in entries for id_ in _sittings_in(entry.event, after)}
    for id_, entry in doors.items():
        seated = after.sittings.get(id_)
        if seated and seated.player and may_have_matches(seated.player):
            player = Player.objects.get(id=seated.player)
            why = Why.CANNOT_BET if isinstance(entry.event, e.BetsChanged) else Why.CANNOT_BE_SEATED
            if faint := check_may_play(player, entry.log, why):
                tell_the_pit(Sitting.objects.get(id=id_), player, faint)


def _sittings_in(event: Event, table: TableState) -> list[int]:
    """Those that an event seats or takes money from. Chips on the felt are always recorded."""
    match event:
        case e.SittingBegan() | e.PlayerSeated():
            return [event.sitting]
        case e.MoneyMoved(purpose="buy_in"):
            return [event.sitting_id]
        case e.BetsChanged() if table.is_credit:
            return [it.id for bet in event.bets if (it := table.bettor_of(bet))]
    return []
