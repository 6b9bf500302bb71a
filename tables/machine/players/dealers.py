"""Dealers tap in and out. Rounds and cash need one."""

from msgspec.structs import replace

from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine.commands import TapIn, TapOut
from tables.machine.events import ConsoleSignedFor, DealerChanged
from tables.machine.facts import Person
from tables.machine.move import Blameless, Move
from tables.machine.state import TableState


def check_has_dealer(table: TableState) -> None:
    if not (table.has_dealer or table.is_rated):
        raise Blameless(Why.TAP_IN_FIRST)


def tap_in(move: Move, _command: TapIn) -> None:
    table, dealer, rules = move.table, move.input.found.signer, move.table.rules
    if dealer is None:
        raise Refusal(Why.GIVE_BADGE)
    move.by = dealer
    if new_console := move.input.found.new_console:
        table.paired_console = new_console
        move.log_change(ConsoleSignedFor())
    if table.dealer and table.has_dealer and dealer.identity == table.dealer.identity:
        if new_console:
            return
        raise Refusal(Why.ALREADY_DEALING, name=dealer.name)
    set_dealer(move, dealer)
    has_dealt = table.shoe and table.shoe.spent and not rules.continuous_shuffler
    # Cards that are out already are asked about, since the first may or may not be the burn.
    if has_dealt and rules.burn_on_dealer_change and not (table.round or table.at("held")):
        move.set_shoe(owes_burn=True)


def tap_out(move: Move, _command: TapOut) -> None:
    if move.table.dealer is None:
        raise Refusal(Why.NO_DEALER)
    set_dealer(move, None)


def set_dealer(move: Move, dealer: Person | None) -> None:
    table = move.table
    if table.round and table.has_dealer:
        raise Refusal(Why.DEALERS_BETWEEN_ROUNDS)
    before, after = (person.name if person else "" for person in (table.dealer, dealer))
    table.dealer, table.dealer_has_left = dealer, False
    table.call = replace(table.call, rounds=()) if table.call else None
    move.log_change(DealerChanged(dealer.staff_id if dealer else None, before, after))
