"""Every approval is tried by one person twice, through the pages and commands that people use.

In each flow Ann takes the first part, and `second(role)` gives whoever takes the other.
"""

from datetime import date

import pytest

from tables.access.actors import bearer_actor
from tables.access.tokens import issue_token
from tables.audit import locking
from tables.core.actor import SYSTEM, Role
from tables.core.two_people import are_two_people
from tables.machine.facts import CUTCARD, Person
from tables.models import (
    Consent,
    Count,
    Event,
    Exclusion,
    FillRequest,
    LedgerEntry,
    Player,
    Proposal,
    Staff,
)
from tests.cage.counted_table import PLAYER_WINS, CountedTable, separate_duties
from tests.dealt_table import PIN, acting, hire
from tests.machine.edits import bet
from tests.pit.conftest import clock, table  # noqa: F401
from tests.pit.rated.rated_table import RatedTable
from tests.pit.supervisor import Supervisor, text_of

# ruff: noqa: F811

T1, ANN, ANN_RESPELT = "/pit/tables/T1", "Ann O'Lee", "ÁNN  o’lee"
REASONS = ("cannot count as two people", "four different people", "You signed this closer")
TRAY, CHIPS = {"chip_100000": "35,000"}, {"chip_500": "100"}


def ann(role):
    staff = hire("ann", role)
    Staff.objects.filter(id=staff.id).update(name=ANN)
    return Staff.objects.get(id=staff.id)


def same_account(role):
    Staff.objects.filter(username="ann").update(role=role)
    return Staff.objects.get(username="ann")


def same_account_renamed(role):
    Staff.objects.filter(username="ann").update(name="Ann Roe")
    return same_account(role)


def second_account(role):
    Staff.objects.filter(id=hire("ann2", role).id).update(name=ANN_RESPELT)
    return Staff.objects.get(username="ann2")


def second_account_with_the_first_renamed(role):
    Staff.objects.filter(username="ann").update(name="Ann Roe")
    return second_account(role)


def somebody_else(role):
    return hire("bob", role)


def pages(staff):
    return Supervisor(staff.username, staff.role)


def send(staff, path, **typed):
    """The page that answers a form."""
    browser = pages(staff)
    if (opened := browser.get(path)).status_code != 200:
        return text_of(opened)
    return text_of(browser.post(path, browser.typed(path, **typed), follow=True))


def pin_of(staff):
    return {"badge": staff.badge, "pin": PIN}


def token_of(staff):
    return bearer_actor(f"Bearer {issue_token(SYSTEM, Role(staff.role), 'Program', staff=staff)}")


def waiting(table):
    return table.view()["console"]["request"]["request"]


def dealt_by_ann(table):
    table.send("tap_in", table.console, **pin_of(ann(Role.DEALER)))
    table.round(PLAYER_WINS)


def signed_by_both(path, role=Role.DEALER, **typed):
    """Ann is signed in as the supervisor, and the second person gives a badge and PIN."""

    def flow(_table, second):
        first, other = ann(Role.PIT), second(role)
        # One account has one role, so it signs with the role that it is signed in with.
        Staff.objects.filter(id=first.id).update(role=Role.PIT)
        return send(first, path, **typed, **pin_of(other))

    return flow


def opener(table, second):
    CountedTable("T2", opener=None)
    return signed_by_both("/pit/tables/T2/open", **TRAY)(table, second)


def blind_closer_that_differs(table, second):
    separate_duties(True)
    return signed_by_both(f"{T1}/close", chip_100000="1,000")(table, second)


def slip_cashier(_table, second):
    return send(ann(Role.PIT), f"{T1}/fill", **CHIPS, runner="Rui", cashier=second(Role.PIT).name)


def credit_slip(table, second):
    separate_duties(True)
    return signed_by_both(f"{T1}/credit", **CHIPS, runner="Rui")(table, second)


def slip_void(table, second):
    table.fill(100)
    return signed_by_both(f"{T1}/slips/1", Role.PIT, reason="Wrong table")(table, second)


def rated_reversal(table, second):
    seat = RatedTable().rate_in(1, 25, cash="100")
    return signed_by_both(f"{seat}/reversal", Role.PIT, entry=LedgerEntry.objects.get().id)(
        table, second
    )


def fill_asked_by(staff):
    separate_duties(True)
    send(staff, f"{T1}/fill", **CHIPS)
    return f"{T1}/fills/{FillRequest.objects.get().id}"


def fill_issue(_table, second):
    fill = fill_asked_by(ann(Role.PIT))
    return send(second(Role.CAGE), fill, runner="Rui")


def fill_signed_by_the_supervisor(_table, second):
    fill = fill_asked_by(hire("pit", Role.PIT))
    send(ann(Role.CAGE), fill, runner="Rui")
    return send(second(Role.PIT), fill)


def fill_signed_by_the_dealer(_table, second):
    fill = fill_asked_by(hire("pit", Role.PIT))
    send(ann(Role.CAGE), fill, runner="Rui")
    return send(hire("pit", Role.PIT), fill, **pin_of(second(Role.DEALER)))


def after_ann_signs(role, path, typed, then):
    """Ann signs a slip or a count as its supervisor or its dealer, and `then` follows."""

    def flow(table, second):
        separate_duties(True)
        supervisor = ann(role) if role == Role.PIT else hire("pit", Role.PIT)
        dealer = ann(role) if role == Role.DEALER else table.signer
        send(supervisor, path, **typed, **pin_of(dealer))
        return then(table, second)

    return flow


def credit_receipt(role):
    def receive(_table, second):
        return send(second(Role.CAGE), f"{T1}/slips/1/receive", amount="100")

    return after_ann_signs(role, f"{T1}/credit", CHIPS | {"runner": "Rui"}, receive)


def drop(role):
    def enter(_table, second):
        closer = Count.objects.get(kind="closer")
        return send(second(Role.COUNT_ROOM), f"{T1}/boxes/{closer.id}", amount="0")

    return after_ann_signs(role, f"{T1}/close", TRAY, enter)


def void_approved_on_a_page(table, second):
    table.round(PLAYER_WINS)
    send(ann(Role.PIT), f"{T1}/rounds/1/void", reason="Misdeal")
    return pages(second(Role.PIT)).tap(f"{T1}/requests/{waiting(table)}/approve")


def void_sent_again_with_a_token(table, second):
    table.round(PLAYER_WINS)
    send(ann(Role.PIT), f"{T1}/rounds/1/void", reason="Misdeal")
    return table.attempt("void", token_of(second(Role.PIT)), round=1, reason="Misdeal").error


def correction_approved_by_pin(table, second):
    dealt_by_ann(table)
    table.send("correct", table.console, round=1, edits=[bet(1, 20)], reason="Misread")
    request = waiting(table)
    return table.attempt(
        "approve", table.console, request=request, **pin_of(second(Role.PIT))
    ).error


def correction_after_a_call(table, second):
    dealt_by_ann(table)
    table.send("call", table.console)
    table.attempt("correct", token_of(second(Role.PIT)), round=1, edits=[bet(1, 20)], reason="?")


def dealers_yes_to_a_void(table, second):
    table.send("tap_in", table.console, **pin_of(ann(Role.DEALER)))
    table.bet(1)
    table.deal("TS")
    table.send("void", token_of(second(Role.PIT)), reason="Misdeal")
    return table.attempt("approve", table.console, request=waiting(table)).error


def reversal(table, second):
    dealt_by_ann(table)
    table.buy_in(1, 100)
    signature = pin_of(second(Role.PIT))
    return table.attempt("reverse_buy_in", table.console, box=1, amount="100", **signature).error


def lifting_an_exclusion(_table, second):
    player = Player.objects.create(name="Émile Durand")
    send(hire("pit", Role.PIT), f"/pit/players/{player.id}/exclude", kind="house", reason="Rude")
    lift = f"/pit/players/exclusions/{Exclusion.objects.get().id}/lift"
    send(ann(Role.PIT), lift, reason="He is sorry")
    return send(second(Role.PIT), lift, answer="lift")


def rule_set(_table, second):
    generous = {"name": "Generous", "paytables.any_pair.pair": "13"}
    send(ann(Role.ADMINISTRATOR), "/office/rules/new/free_bet", **generous)
    path = f"/office/proposals/{Proposal.objects.get().id}/answer"
    return text_of(pages(second(Role.PIT)).post(path, {"answer": "approve"}, follow=True))


def change_to_a_locked_day(table, second):
    table.fill(100)
    table.drop(table.close(35_100), 0)
    table.clock_to(2, "12:00")
    locking.lock_day(table.auditor, date(2026, 3, 1))
    locking.consent(acting(ann(Role.AUDITOR)), date(2026, 3, 1), "T1", Consent.Change.SLIP, "Why")
    return send(second(Role.PIT), f"{T1}/slips/1", reason="Wrong table")


#: Each flow, and the kind of event that shows it was carried out. In these, both sign at once.
AT_ONCE = {
    "opener": (opener, "tray_counted"),
    "spot count": (signed_by_both(f"{T1}/spot-count", **TRAY), "tray_counted"),
    "shift count": (signed_by_both(f"{T1}/shift-count", **TRAY), "tray_counted"),
    "closer": (signed_by_both(f"{T1}/close", **TRAY), "tray_counted"),
    "blind closer that differs": (blind_closer_that_differs, "count_differed"),
    "slip's dealer": (
        signed_by_both(f"{T1}/fill", **CHIPS, cashier="Cy", runner="Rui"),
        "slip_written",
    ),
    "slip's cashier": (slip_cashier, "slip_written"),
    "credit slip": (credit_slip, "slip_written"),
    "slip's void": (slip_void, "slip_voided"),
    "reversal at a rated table": (rated_reversal, "buy_in_reversed"),
}
#: In these there is time for a new name or role between the two signatures.
IN_TURN = {
    "fill's issue": (fill_issue, "fill_issued"),
    "fill's supervisor": (fill_signed_by_the_supervisor, "slip_written"),
    "fill's dealer": (fill_signed_by_the_dealer, "slip_written"),
    "credit's supervisor receives it": (credit_receipt(Role.PIT), "credit_received"),
    "credit's dealer receives it": (credit_receipt(Role.DEALER), "credit_received"),
    "closer's supervisor enters the drop": (drop(Role.PIT), "drop_entered"),
    "closer's dealer enters the drop": (drop(Role.DEALER), "drop_entered"),
    "void approved on a page": (void_approved_on_a_page, "round_voided"),
    "void sent again with a token": (void_sent_again_with_a_token, "round_voided"),
    "correction approved by PIN": (correction_approved_by_pin, "round_corrected"),
    "correction after a call": (correction_after_a_call, "round_corrected"),
    "dealer's yes to a void": (dealers_yes_to_a_void, "round_voided"),
    "reversal": (reversal, "buy_in_reversed"),
    "lifting an exclusion": (lifting_an_exclusion, "exclusion_lifted"),
    "rule set": (rule_set, "rule_set_saved"),
    "change to a locked day": (change_to_a_locked_day, "slip_voided"),
}
FLOWS = AT_ONCE | IN_TURN
CASES = [(it, who) for it in FLOWS for who in (somebody_else, same_account, second_account)] + [
    (it, who)
    for it in IN_TURN
    for who in (same_account_renamed, second_account_with_the_first_renamed)
]


@pytest.mark.parametrize(("name", "who"), CASES)
def test_only_somebody_else_can_be_the_second_person(table, clock, name, who):
    (flow, kind), before = FLOWS[name], []
    table.clock_to, done = clock, Event.objects.filter(kind=kind)

    def second(role):
        before.append(done.count())
        return who(role)

    answer = flow(table, second)
    assert (done.count() > before[0]) == (who is somebody_else), answer
    # Ann's own account may be stopped sooner, by its role. A call is not refused, only not counted.
    if who in (second_account, second_account_with_the_first_renamed) and answer is not None:
        assert any(reason in answer for reason in REASONS)


def test_a_token_that_acts_for_nobody_is_no_second_person(table):
    table.round(PLAYER_WINS)
    table.send("void", table.pit, round=1, reason="Misdeal")
    nobodys = bearer_actor(f"Bearer {issue_token(SYSTEM, Role.PIT, 'Tablet')}")
    assert "two people" in table.refusal("approve", nobodys, request=waiting(table))


def test_the_table_itself_and_a_name_in_another_script_are_other_people():
    assert are_two_people(CUTCARD, Person("staff:1", "Ann"))
    assert are_two_people(Person("staff:1", "王伟"), "汪伟")
