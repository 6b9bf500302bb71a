"""A round's beginning and end."""

from msgspec.structs import replace

from tables.blackjack.rules.record import RoundRecord
from tables.core.event import Event
from tables.core.refusal import Refusal
from tables.core.sentences import Phrase, Remark, Why
from tables.machine import limits, places, players, shoe
from tables.machine.dealing.seen import log_changed_decisions
from tables.machine.dealing.tasks import drop_differences_seen
from tables.machine.events import BettingReopened, RoundFinished, RoundStarted, RoundVoided
from tables.machine.facts import Difference, RoundInPlay
from tables.machine.move import Move
from tables.machine.state import TableState

_ENDS_WITH_THE_ROUND = ("dealt", "side", "discarded")


def start_round(move: Move) -> None:
    table = move.table
    players.check_has_dealer(table)
    for doubt in table.sensing.doubts:
        if doubt.needs != "word":
            raise Refusal(Phrase.AS_IS, text=doubt.question)
    if not table.bets or table.shoe is None:
        raise Refusal(Why.NO_BETS)
    closed = places.closed_up(table, table.bets.values())
    bets = tuple(closed.values())
    if table.sensing.spots:
        move.set_sensing(moved_up={lay: it.slot for lay, it in closed.items() if lay != it.slot})
    owners = {bet.slot: sitting.id for bet in bets if (sitting := table.bettor_of(bet))}
    drop_differences_seen(move)
    table.round = RoundInPlay(table.round_number, bets, owners)
    table.bets, table.ready, table.undoable = {}, frozenset(), ()
    dealer_id = table.dealer.staff_id if table.dealer else None
    rule_set_id = table.settings.rule_set_id or 0
    move.log_change(RoundStarted(bets, owners, table.shoe.number, rule_set_id, dealer_id))


def reopen_betting(move: Move) -> None:
    """Takes back a round that has no card yet."""
    table = move.table
    move.log_change(BettingReopened())
    table.bets = {bet.slot: replace(bet, skipped=None) for bet in table.in_play()[0].bets}
    table.round = None


def end_round(move: Move) -> None:
    """Logs the round as paid or void, and clears the table for the next."""
    table = move.table
    round_ = table.in_play()[0]
    if void := round_.void:
        record = table.record(void.reason)
        event: Event = RoundVoided(
            record, 0, reason=void.reason, asked_by=void.asked_by, approved_by=void.approved_by
        )
        move.by, move.role = void.approved_by, "pit"
        players.book(move, table.booked, {}, round_.number, is_amendment=True)
        paid = [
            Difference(replace(each, amount=-each.amount), sitting=round_.owners.get(each.slot))
            for each in round_.told
        ]
        table.differences += tuple([each for each in paid if each.payment.amount])
        move.set_notice(Remark.VOID, round=round_.number)
    else:
        log_changed_decisions(move)
        record = table.record()
        event = RoundFinished(record, -sum([wager.net for wager in table.wagers]))
        drop_differences_seen(move)
    move.log_change(event)

    shoe.count_spent(move, table.at("dealt") + table.at("discarded"))
    left = [card for card in table.cards if card.place not in _ENDS_WITH_THE_ROUND]
    table.cards = tuple([replace(card, lay=None) if card.lay else card for card in left])
    # A stray cut-card key can still be taken back, if nothing was decided after it.
    last = max([choice.event for choice in round_.choices], default=0)
    table.undoable = tuple([e for e in table.undoable if e.what == "cut_card" and e.event > last])
    table.round, table.last_round, table.booked, table.ready = None, record, {}, frozenset()
    table.last_card = table.doubt = table.fault = None
    remember_bets(table, record)
    if table.kept_minimums:
        # An unnamed player who sits a round out is taken to have left.
        playing = limits.minimums_as_they_stand(table)
        table.kept_minimums = {b: it for b, it in playing.items() if it[0] < table.settings.min_bet}
    if table.call and table.call.answered_by and record.number not in table.call.rounds:
        table.call = None
    if table.dealer_has_left:
        players.set_dealer(move, None)
    shoe.ready_shoe(move)


def remember_bets(table: TableState, record: RoundRecord) -> None:
    owners = record.owners
    # A player with a balance may sit a round out and still repeat their last bet.
    sat_out = {
        slot: (bet, owner)
        for slot, (bet, owner) in table.last_bets.items()
        if table.is_credit and owner not in owners.values()
    }
    played = {
        bet.slot: (bet, owners.get(slot))
        for slot, bet in places.as_repeated(table, record.script.bets).items()
        if slot not in owners or owners[slot] in table.sittings
    }
    table.last_bets = sat_out | played
