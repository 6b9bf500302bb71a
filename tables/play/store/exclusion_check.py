"""The one check of exclusions at a table: on whoever a step seats, or takes money or a bet from."""

from collections.abc import Iterable

from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.slots import FRONT, Slot
from tables.core.event import Event
from tables.core.sentences import Why
from tables.log.entries import Entry
from tables.machine import events as e
from tables.machine.commands import PlaceBet
from tables.machine.facts import Edited
from tables.machine.inputs import Input, PaidRound
from tables.machine.state import TableState
from tables.models import Player, Round, Sitting
from tables.players.exclusions import matches_of, may_have_matches
from tables.players.seated import tell_the_pit
from tables.players.stopping import check_may_play


def check_players(after: TableState, input_: Input, entries: Iterable[Entry[Event]]) -> None:
    """Call it before the entries are booked. Leaving, and cashing out, are never stopped."""
    doors: dict[int, tuple[str, Why]] = {}
    for entry in entries:
        ids, why = _sittings_in(entry.event, after, input_)
        doors |= dict.fromkeys(ids, (entry.log, why))
    for id_, (code, why) in doors.items():
        if paid := input_.found.paid:
            _check_could_have_played(Sitting.objects.get(id=id_), paid, why)
        elif (it := after.sittings.get(id_)) and it.player and may_have_matches(it.player):
            player = Player.objects.get(id=it.player)
            if faint := check_may_play(player, code, why):
                tell_the_pit(Sitting.objects.get(id=id_), player, faint)


def _sittings_in(event: Event, table: TableState, input_: Input) -> tuple[list[int], Why]:
    """Those that an event seats, takes money from or gives a bet to, and what to tell the sender.

    Chips on the felt are always recorded, though not under a seat that the dealer names.
    """
    match event:
        case e.SittingBegan() | e.PlayerSeated():
            return [event.sitting], Why.CANNOT_BE_SEATED
        case e.MoneyMoved(purpose="buy_in"):
            return [event.sitting_id], Why.CANNOT_BE_SEATED
        case e.BetsChanged() if table.is_credit:
            return _bettors(table, event.bets), Why.CANNOT_BET
        case e.BetsChanged() if isinstance(input_.what, PlaceBet) and input_.what.seat:
            return _bettors(table, event.bets), Why.CANNOT_BE_GIVEN_A_BET
        case e.ApprovalAsked() | e.Amendment():
            given, paid = _given_behind(event.changes), input_.found.paid
            ids = _sat_at(paid.seated, given) if paid else _bettors(table, given)
            return ids, Why.CANNOT_BE_GIVEN_A_BET
    return [], Why.CANNOT_BET


def _given_behind(changes: Iterable[Edited]) -> list[Bet]:
    """The bets behind that an amendment adds, or makes somebody else's."""
    return [
        bet
        for it in changes
        if isinstance(bet := it.after, Bet) and bet.place != FRONT
        if not (isinstance(it.before, Bet) and it.before.player_slot == bet.player_slot)
    ]


def _bettors(table: TableState, bets: Iterable[Bet]) -> list[int]:
    return [it.id for bet in bets if (it := table.bettor_of(bet))]


def _sat_at(seated: dict[Slot, int], bets: Iterable[Bet]) -> list[int]:
    return [seated[bet.player_slot] for bet in bets if bet.player_slot in seated]


def _check_could_have_played(sitting: Sitting, paid: PaidRound, why: Why) -> None:
    """A round from before their exclusion can still be put right."""
    day = Round.objects.get(table=sitting.table_id, number=paid.record.number).gaming_day
    if sitting.player and any(it.exclusion.first_day <= day for it in matches_of(sitting.player)):
        check_may_play(sitting.player, sitting.table_id, why)
