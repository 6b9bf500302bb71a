"""A round's beginning and end."""

from typing import Any

from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from tables.machine.record import RoundRecord
from tables.models import Alert, Round
from tables.rules.money import Money
from tables.rules.refusal import Refusal
from tables.rules.settlement import Wager
from tables.shell import ledger, shoe
from tables.shell.change import Change
from tables.shell.rows import NO_ROWS, rows_of_record, store_rows
from tables.shell.state import Layout, Play
from tables.wording import say, wager_name


def start_round(change: Change) -> None:
    state, casino = change.state, change.casino
    if not state.layout.bets or state.shoe is None:
        raise Refusal(_("There are no bets yet."))
    bets = sorted(state.layout.bets.values(), key=lambda bet: bet.box)
    owners = {bet.box: sitting.id for bet in bets if (sitting := change.sitting_on(bet.box))}
    columns = {
        "rule_set_id": change.table.rule_set_id,
        "dealer_id": change.table.dealer_id,
        "gaming_day": casino.gaming_day(change.now),
        "shift": casino.shift(change.now),
    }
    row = Round.objects.create(
        table=change.table,
        number=state.round_number,
        shoe_id=state.shoe.id,
        started_at=change.now,
        **columns,
    )
    state.play = Play(round_id=row.id, number=row.number, bets=bets, owners=owners)
    state.layout = Layout()
    change.log("round_started", bets=bets, owners=owners, shoe=state.shoe.number, **columns)
    for bet in bets:
        if bet.amount >= casino.large_bet:
            text = say(_("Box {box} bet {amount}."), box=bet.box, amount=Money(bet.amount))
            Alert.raise_once(Alert.Kind.LARGE_BET, change.table.code, str(bet.box), text)


def reopen_betting(change: Change) -> None:
    """Takes back a round that has no card yet."""
    play, _position = change.in_play()
    change.log("betting_reopened")
    store_rows(play.round_id, change.stored_rows, NO_ROWS)
    Round.objects.filter(id=play.round_id).delete()
    change.stored_rows = NO_ROWS
    change.state.play = None
    change.state.layout = Layout(bets={bet.box: bet for bet in play.bets})


def finish_round(change: Change) -> None:
    play, _position = change.in_play()
    record = play.record(change.state.rules)
    wagers = end_round(change, record, "round_finished")
    change.state.differences = []
    for wager in wagers:
        if wager.net >= change.casino.large_payout:
            _alert_on_payout(change, record, wager)


def end_round(change: Change, record: RoundRecord, kind: str, **details: Any) -> list[Wager]:
    """Stores the round in play as finished or void, and clears the table for the next."""
    play, _position = change.in_play()
    state, table = change.state, change.table
    for drawn in (*play.cards, *play.side_cards):
        shoe.show(change, drawn)
    columns, rows = rows_of_record(record)
    wagers = record.replay()[1]
    store_rows(play.round_id, change.stored_rows, rows)
    Round.objects.filter(id=play.round_id).update(finished_at=change.now, **columns)
    if table.is_credit:
        gains = ledger.standings(wagers, play.owners)
        is_void = record.void is not None
        ledger.book_difference(change, state.booked, gains, play.number, correcting=is_void)
    else:
        table.tray += columns["house_win"]
    change.log(kind, record=record, house_win=columns["house_win"], **details)

    shoe.count_as_seen(state, play.cards)
    _remember_bets(change, play)
    change.stored_rows = NO_ROWS
    state.play, state.last_round, state.booked, state.layout = None, record, {}, Layout()
    if state.call and state.call.round < play.number:
        state.call = None
    shoe.prepare_for_round(change)
    return wagers


def _remember_bets(change: Change, play: Play) -> None:
    state = change.state
    # A player with a balance may sit a round out and still repeat their last bet.
    sat_out = {
        box: (bet, owner)
        for box, (bet, owner) in state.last_bets.items()
        if change.table.is_credit and owner not in play.owners.values()
    }
    played = {bet.box: (replace(bet, skipped=None), play.owners.get(bet.box)) for bet in play.bets}
    state.last_bets = sat_out | played


def _alert_on_payout(change: Change, record: RoundRecord, wager: Wager) -> None:
    text = say(
        _("Round {round} paid box {box} {amount} ({wager})."),
        round=record.number,
        box=wager.box,
        amount=Money(wager.net),
        wager=wager_name(wager.kind, record.rules),
    )
    Alert.raise_once(
        Alert.Kind.LARGE_PAYOUT, change.table.code, f"{record.number}:{wager.key}", text
    )
