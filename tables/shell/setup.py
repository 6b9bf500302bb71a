"""Creating, configuring, opening, closing and halting a table."""

from typing import Any

import msgspec
from django.db import transaction
from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from tables.models import Casino, Seat, Staff, Table
from tables.rules.betting import check_chips_can_make
from tables.rules.refusal import Refusal
from tables.rules.ruleset import BOXES, Rules, house_options
from tables.shell import shoe
from tables.shell.actor import Actor
from tables.shell.approvals import end_call
from tables.shell.betting import drop_side_bets_not_offered
from tables.shell.change import Change, changing
from tables.shell.dealers import set_dealer
from tables.shell.players import end_sitting
from tables.shell.state import Hardware, Layout, TableState

SETTINGS = (
    "kind", "rule_set_id", "min_bet", "max_bet", "min_side_bet", "max_side_bet", "smallest_chip",
    "box_count", "decision_seconds", "reread_ms", "double_tap_ms", "late_key_ms",
)  # fmt: skip


@transaction.atomic
def create_table(table: Table, actor: Actor) -> Table:
    """Saves a new table, closed. In a demo database every table is for practice."""
    table.is_practice = Casino.current().is_demo
    state = TableState(rules=_rules_of(table), rule_set_name=str(table.rule_set))
    table.state = msgspec.json.encode(state).decode()
    table.save(force_insert=True)
    Seat.objects.bulk_create(Seat(table=table, box=box) for box in BOXES)
    with changing(table.code, actor) as change:
        after = {name: getattr(table, name) for name in SETTINGS}
        _log_settings(change, "table_created", {}, after)
    return change.table


def configure(change: Change, **settings: Any) -> None:
    """Changes any of SETTINGS, between rounds."""
    table, state = change.table, change.state
    after = {name: value for name, value in settings.items() if value != getattr(table, name)}
    if not after:
        return
    if state.play or state.layout.bets:
        raise Refusal(_("Limits and rules change between rounds, with no bets down."))
    if table.is_open and after.keys() & {"kind", "box_count", "smallest_chip"}:
        raise Refusal(_("Close the table to change its kind, boxes or smallest chip."))
    before = {name: getattr(table, name) for name in after}
    for name, value in after.items():
        setattr(table, name, value)
    old, state.rules, state.rule_set_name = state.rules, _rules_of(table), str(table.rule_set)
    table.save(update_fields=list(after))
    _log_settings(change, "table_configured", before, after)
    if state.rules != old and table.is_open:
        state.last_bets, state.layout = {}, Layout()
        drop_side_bets_not_offered(change)
        shoe.burn_held(change)
        shoe.end_shoe(change)
        shoe.prepare_for_round(change)


def open_table(change: Change, tray: int, dealer: Staff | None = None) -> None:
    if change.table.is_open:
        raise Refusal(_("The table is already open."))
    change.table.is_open, change.table.tray = True, tray
    change.log("table_opened", tray=tray)
    if dealer:
        set_dealer(change, dealer)
    shoe.prepare_for_round(change)


def close_table(change: Change) -> None:
    state = change.state
    if not change.table.is_open:
        raise Refusal(_("The table is already closed."))
    if state.play or state.differences or (state.layout.bets and change.table.is_credit):
        raise Refusal(_("A round is open. Finish or void it, and clear the bets, first."))
    for sitting in list(change.sittings):
        if sitting.balance:
            sentence = _("Seat {box} has a balance. Cash it out, or send it to the cage.")
            raise Refusal(sentence, box=sitting.home_box)
        end_sitting(change, sitting)
    state.held += [waiting.drawn for waiting in state.hardware.backlog if waiting.drawn]
    shoe.burn_held(change)
    shoe.end_shoe(change)
    if change.table.dealer_id:
        set_dealer(change, None)
    end_call(change, change.person)
    state.hardware = _with_no_check(state.hardware)
    state.layout, state.last_bets, state.instructions, state.notice = Layout(), {}, [], ""
    state.stage, state.halt = "shuffle", ""
    change.table.is_open = False
    change.log("table_closed", tray=change.table.tray)


def halt(change: Change, reason: str) -> None:
    """Stops play until the pit sends `resume`."""
    change.state.halt, change.state.decide_by = reason, None
    change.log("halted", reason=reason)


def _with_no_check(hardware: Hardware) -> Hardware:
    return replace(hardware, has_gap=False, has_overlap=False, backlog=[], keyed=[])


def _rules_of(table: Table) -> Rules:
    rules = replace(table.rule_set.rules, smallest_chip=table.smallest_chip)
    for limit in (table.min_bet, table.max_bet, table.min_side_bet, table.max_side_bet):
        check_chips_can_make(rules, limit)
    return rules


def _log_settings(change: Change, kind: str, before: dict[str, Any], after: dict[str, Any]) -> None:
    state = change.state
    change.log(
        kind,
        before=before,
        after=after,
        rule_set=state.rule_set_name,
        game=state.rules.game,
        options=house_options(state.rules),
    )
