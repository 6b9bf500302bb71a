"""Creating, configuring, opening, closing and halting a table."""

from typing import Any

import msgspec
from django.db import transaction
from msgspec.structs import asdict, replace

from tables.blackjack.rules.ruleset import BOXES, GAMES, Rules
from tables.core.actor import SYSTEM, Actor
from tables.core.message import Message
from tables.machine import inputs
from tables.machine.events import Created
from tables.machine.facts import Person, Settings
from tables.machine.state import TableState
from tables.machine.table_control import terms_of
from tables.models import Casino, RuleSet, Seat, Staff, Table
from tables.play.store import terms
from tables.play.store.change import Change, changing
from tables.play.store.released_state import settings_of
from tables.play.store.stored import MACHINE_VERSION, Stored

SETTINGS = Settings.__struct_fields__


@transaction.atomic
def create_table(table: Table, actor: Actor) -> Table:
    """Saves a new table, closed. In a demo database every table is for practice."""
    table.is_practice, settings = Casino.current().is_demo, settings_of(table)
    rules, name = _rules_of(settings)
    state = TableState(settings=settings, rules=rules, rule_set_name=name)
    table.state = msgspec.json.encode(Stored(MACHINE_VERSION, state)).decode()
    table.save(force_insert=True)
    _add_seats(table, settings)
    with changing(table.code, actor) as change:
        change.log(Created(**terms_of(state, asdict(settings))))
        change.checkpoint()
        terms.vet(change, settings)
    return change.table


def upgrade_tables() -> None:
    """Gives a checkpoint to each table that an earlier release left."""
    for code in Table.objects.exclude(
        state__startswith=f'{{"version":{MACHINE_VERSION},'
    ).values_list("code", flat=True):
        with changing(code, SYSTEM):
            pass


def configure(change: Change, *, players_keep_minimum: bool = False, **changed: Any) -> None:
    """Changes any of SETTINGS, as soon as no bets are down. See `terms` for what must wait."""
    old = (change.state.next_terms or change.state).settings
    new = msgspec.convert(asdict(old) | changed, Settings)
    kept = [least for least, _sitting in change.state.kept_minimums.values()]
    kept += [change.state.settings.min_bet] * players_keep_minimum
    if terms.vet(change, new, old, *kept) and change.table.is_open:
        # The machine is still to refuse a new chip at an open table.
        new = replace(new, **terms.terms_in(old) | {"smallest_chip": new.smallest_chip})
    _configure(change, new, players_keep_minimum)


def take_approved_terms(change: Change, approved: dict[str, Any]) -> None:
    _configure(change, Settings(**settings_to_come(change.state) | approved))


def _configure(change: Change, settings: Settings, players_keep_minimum: bool = False) -> None:
    change.feed(inputs.Configure(settings, *_rules_of(settings), players_keep_minimum))
    if settings.box_count not in BOXES:
        _add_seats(change.table, settings)


def settings_to_come(state: TableState) -> dict[str, Any]:
    """The table's settings, with any change that is waiting for the end of the round."""
    return asdict((state.next_terms or state).settings)


def open_table(change: Change, tray: int, dealer: Staff | None = None) -> None:
    terms.check_approved(change)
    change.feed(inputs.Open(tray))
    if dealer:
        set_dealer(change, dealer)


def set_dealer(change: Change, dealer: Staff | None) -> None:
    change.feed(inputs.SetDealer(Person(dealer.identity, dealer.name) if dealer else None))


def close_table(change: Change) -> None:
    change.feed(inputs.Close(change.table.tray))


def halt(change: Change, reason: Message | str) -> None:
    change.feed(inputs.Halt(reason))


def _rules_of(settings: Settings) -> tuple[Rules, str]:
    """A table's rules and their name. A rated table uses only their smallest chip."""
    if settings.rule_set_id is None:
        rules, name = GAMES["classic"], settings.game
    else:
        rule_set = RuleSet.objects.get(id=settings.rule_set_id)
        rules, name = rule_set.rules, str(rule_set)
    return replace(rules, smallest_chip=settings.smallest_chip), name


def _add_seats(table: Table, settings: Settings) -> None:
    boxes = {*BOXES, *range(1, settings.box_count + 1)}
    seats = [Seat(table=table, box=box) for box in sorted(boxes)]
    Seat.objects.bulk_create(seats, ignore_conflicts=True)
