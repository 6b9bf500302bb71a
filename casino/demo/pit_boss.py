"""The supervisor's, the cage's and the count room's part in the demo. They never miscount."""

from random import Random
from uuid import NAMESPACE_URL, uuid5

from django.db import transaction

from tables.cage import counts, fills, periods
from tables.cage.chips import Chips, denominations
from tables.cage.drops import enter_drop, uncounted_boxes
from tables.cage.slips import write_slip
from tables.core.actor import SYSTEM, Actor, Role
from tables.log.appending import log_in_office
from tables.models import Slip, Staff, Table
from tables.pit.forms.receipts import is_new
from tables.play.store.change import Change, changing
from tables.play.store.setup import set_dealer

SUPERVISOR = Actor(Role.PIT, "Robot Supervisor")
CASHIER = Actor(Role.CAGE, "Robot Cashier")
COUNTER = Actor(Role.COUNT_ROOM, "Robot Counter")
RUNNER = "Robot Runner"
OPENING_TRAY = {
    100_000: 1_000_000,
    50_000: 1_000_000,
    10_000: 1_000_000,
    2_500: 375_000,
    500: 100_000,
    100: 20_000,
    50: 5_000,
}
FILL = {10_000: 200_000, 2_500: 50_000}
CREDIT = {50_000: 100_000}
#: The supervisor's round of duties repeats after this many rounds.
ROTA = 40


def open_for_play(table_code: str, *, is_robots: bool) -> None:
    dealer = _robot_dealer(table_code) if is_robots else Staff.objects.get(username="dealer")
    with changing(table_code, SUPERVISOR) as change:
        closer = periods.last_count(table_code)
        chips = {chip: worth for chip, _count, worth in closer.stacks} if closer else OPENING_TRAY
        counts.open_with_count(change, chips, dealer)


def between_rounds(table_code: str, rounds_dealt: int) -> None:
    """Called by a robot before it takes bets, perhaps more than once."""
    with changing(table_code, SUPERVISOR) as change:
        dealer, last = change.table.dealer, periods.last_count(table_code)
        visit = uuid5(NAMESPACE_URL, f"visit/{change.state.round_number}")
        if dealer is None or last is None or change.state.round or not is_new(change, visit):
            return
        step = (rounds_dealt - Random(table_code).randint(1, 4)) % ROTA
        if step == 0 or change.table.tray < 2 * change.casino.low_tray:
            move_chips(change, Slip.Kind.FILL, FILL, dealer)
        elif periods.handover_is_due(periods.Shift.of(last), change.now):
            counts.hand_over(change, _in_tray(change), dealer)
        elif step == 8:
            counts.spot_count(change, _in_tray(change), dealer)
        elif step == 16:
            set_dealer(change, _robot_dealer(table_code, relieving=dealer))
        elif step == 24:
            move_chips(change, Slip.Kind.CREDIT, CREDIT, dealer)
        else:
            return
    do_the_rest(table_code, dealer)


def close_for_the_day(table_code: str) -> None:
    dealer = Table.objects.get(code=table_code).dealer or _robot_dealer(table_code)
    do_the_rest(table_code, dealer)
    with changing(table_code, SUPERVISOR) as change:
        counts.close_with_count(change, _in_tray(change), dealer)
    do_the_rest(table_code, dealer)


def move_chips(change: Change, kind: Slip.Kind, chips: Chips, dealer: Staff) -> None:
    """Begin a fill or a credit. Where the cage signs for itself, `do_the_rest` finishes it."""
    if not change.casino.cage_signs:
        write_slip(change, kind, chips, dealer, cashier=CASHIER.name, runner=RUNNER)
    elif kind == Slip.Kind.FILL:
        fills.request_fill(change, chips)
    else:
        fills.send_credit(change, chips, dealer, RUNNER)


def do_the_rest(table_code: str, dealer: Staff) -> None:
    """Sees the robots' own fills, credits and boxes through. A visitor's are left alone."""
    here, own = [table_code], {"supervisor": SUPERVISOR.name}
    for fill in fills.waiting_fills(here).filter(**own):
        if not fill.is_issued:
            with changing(table_code, CASHIER) as change:
                fills.issue_fill(change, fill.id, RUNNER)
        with changing(table_code, SUPERVISOR) as change:
            fills.sign_for_fill(change, fill.id, dealer)
    for slip in fills.credits_on_their_way(here).filter(**own):
        with changing(table_code, CASHIER) as change:
            fills.receive_credit(change, slip.number, slip.total)
    for closer in uncounted_boxes(here).filter(**own):
        with changing(table_code, COUNTER) as change:
            enter_drop(change, closer, closer.cash_in, paper=closer.paper_in)


def _in_tray(change: Change) -> Chips:
    """A made-up count that comes to what the tray should hold, mostly in large chips."""
    chips, left = {}, periods.expected_tray(change)
    *larger, smallest = denominations(change.table)
    for chip in larger:
        chips[chip] = left * 3 // 5 // chip * chip
        left -= chips[chip]
    return chips | {smallest: left}


@transaction.atomic
def _robot_dealer(table_code: str, relieving: Staff | None = None) -> Staff:
    name = f"Robot {table_code}"
    if relieving and relieving.name == name:
        name += " relief"
    details = {"name": name, "role": Role.DEALER, "password": "!"}
    username = name.replace("Robot", "robot").replace(" ", "-")
    robot, _is_new = Staff.objects.get_or_create(username=username, defaults=details)
    log_in_office(SYSTEM)
    return robot
