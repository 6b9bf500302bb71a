"""Configuring, opening, closing and halting a table, and switching it to rated play and back."""

from itertools import chain
from typing import Any

from msgspec.structs import asdict, replace

from tables.blackjack.rules.betting import check_chips_can_make
from tables.blackjack.rules.ruleset import Rules, house_options
from tables.blackjack.rules.slots import slot_label
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine import betting, limits, players, shoe
from tables.machine.events import ChangeWaits, Closed, Configured, Halted, Opened, Switched
from tables.machine.facts import NextTerms, Settings
from tables.machine.inputs import Close, Configure, Halt, Open, Switch
from tables.machine.move import Move
from tables.machine.state import TableState

#: The settings that a switch sets, and that nothing else changes until the switch back.
_OF_A_SWITCH = ("is_switched", "edge", "pace")


def configure(move: Move, new: Configure) -> None:
    table = move.table
    if table.settings.is_switched:
        own = {name: getattr(table.settings, name) for name in _OF_A_SWITCH}
        new = replace(new, settings=replace(new.settings, **own))
    after = _changes(table, new.settings)
    if table.is_open and after.keys() & {"kind", "box_count", "smallest_chip"}:
        raise Refusal(Why.CLOSE_TO_CHANGE)
    _check_limits(new.settings, new.rules)
    waiting, keep = table.next_terms, new.players_keep_minimum
    if new.settings == (waiting or table).settings and not (waiting and keep):
        return
    if waiting and waiting.settings.min_bet == new.settings.min_bet:
        keep |= waiting.players_keep_minimum
    terms = NextTerms(new.settings, new.rules, new.rule_set_name, move.by, move.role, keep)
    if not after or table.round or table.bets:
        move.log(ChangeWaits(after))
    table.next_terms = terms if after else None
    take_up_terms(move)


def take_up_terms(move: Move) -> None:
    """Applies waiting settings once no bets are down, in the name of whoever chose them."""
    table, new = move.table, move.table.next_terms
    if new is None or table.round or table.bets:
        return
    after, old_rules = _changes(table, new.settings), table.rules
    before = {name: getattr(table.settings, name) for name in after}
    kept = {}
    if new.settings.min_bet > table.settings.min_bet:
        kept = limits.minimums_as_they_stand(table) if new.players_keep_minimum else {}
        table.kept_minimums = kept
    table.settings, table.rules, table.rule_set_name = new.settings, new.rules, new.rule_set_name
    acting, move.by, move.role, table.next_terms = (move.by, move.role), new.by, new.role, None
    move.log_change(Configured(before=before, keep_minimum=(*kept,), **terms_of(table, after)))
    move.by, move.role = acting
    if table.rules != old_rules and table.records_rounds:
        _clear(move)
        betting.drop_side_bets_not_offered(move)
        shoe.ready_shoe(move)


def terms_of(table: TableState, after: dict[str, Any]) -> dict[str, Any]:
    """What the log says of a table's settings and rules."""
    rules = table.rules
    _check_limits(table.settings, rules)
    options = house_options(rules)
    return {"after": after, "rule_set": table.rule_set_name, "game": rules.game, "options": options}


def _check_limits(settings: Settings, rules: Rules) -> None:
    usual = settings.min_bet, settings.max_bet, settings.min_side_bet, settings.max_side_bet
    for limit in chain(usual, *rules.side_bet_limits.values()):
        check_chips_can_make(rules, limit)


def _changes(table: TableState, new: Settings) -> dict[str, Any]:
    return {name: it for name, it in asdict(new).items() if it != getattr(table.settings, name)}


def open_table(move: Move, opening: Open) -> None:
    if move.table.is_open:
        raise Refusal(Why.ALREADY_OPEN)
    move.table.is_open = True
    move.log_change(Opened(opening.tray))
    shoe.ready_shoe(move)


def close_table(move: Move, closing: Close) -> None:
    table = move.table
    if not table.is_open:
        raise Refusal(Why.ALREADY_CLOSED)
    if table.round or _is_owing(table) or (table.bets and table.is_credit):
        raise Refusal(Why.ROUND_IS_OPEN)
    for sitting in table.sittings.values():
        if sitting.balance:
            raise Refusal(Why.SEAT_HAS_BALANCE, box=slot_label(sitting.home))
        players.end_sitting(move, sitting.id)
    _stop_dealing(move)
    if table.settings.is_switched:
        _set_switch(move, Switch(to_rated=False))
    if table.dealer:
        players.set_dealer(move, None)
    table.is_open, table.call, table.halt = False, None, ""
    table.kept_minimums = {}
    move.log_change(Closed(closing.tray))


def switch(move: Move, to: Switch) -> None:
    """Any bets are left to the felt. The shoe ends, since cards will leave it unrecorded."""
    table = move.table
    if table.round or _is_owing(table):
        raise Refusal(Why.ROUND_IS_OPEN)
    _stop_dealing(move)
    take_up_terms(move)
    _set_switch(move, to)
    for slot, id_ in to.sittings.items():
        players.sit_on(move, slot, id_)
    if not to.to_rated:
        shoe.ready_shoe(move)


def _set_switch(move: Move, to: Switch) -> None:
    table, after = move.table, dict(zip(_OF_A_SWITCH, (to.to_rated, to.edge, to.pace), strict=True))
    before = {name: getattr(table.settings, name) for name in after}
    table.settings, table.switch_reason = replace(table.settings, **after), to.reason
    if not to.to_rated:
        table.switched_back_at = move.now
    terms = terms_of(table, after)
    move.log_change(Switched(before=before, witness=to.witness, reason=to.reason, **terms))


def halt(move: Move, stop: Halt) -> None:
    """Stops play until the pit sends `resume`."""
    move.table.halt = stop.reason
    move.log_change(Halted(stop.reason))


def _is_owing(table: TableState) -> bool:
    return any(difference.shown_at is None for difference in table.differences)


def _stop_dealing(move: Move) -> None:
    for card in move.table.at("waiting"):
        shoe.burn(move, card)
    _clear(move)
    move.set_hardware(has_gap=False, has_overlap=False, backlog=(), keyed=())
    move.table.differences = ()


def _clear(move: Move) -> None:
    table = move.table
    table.bets, table.last_bets, table.ready, table.undoable = {}, {}, frozenset(), ()
    shoe.burn_held(move)
    shoe.end_shoe(move)
