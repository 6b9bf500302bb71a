"""Fills bring chips from the cage, and credits send them back."""

from collections.abc import Collection
from datetime import date
from itertools import combinations

from django.db.models import QuerySet
from django.utils.translation import gettext_noop as _

from tables.access.scope import within
from tables.cage import periods
from tables.cage.chips import Chips, chip_columns
from tables.core.actor import Role
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.core.two_people import Signer, are_two_people, check_is_another_person
from tables.models import Casino, Consent, Slip, SlipVoid, Staff
from tables.play.store import paperwork
from tables.play.store.change import Change
from tables.play.store.paperwork import book

FOUR_PEOPLE = _("Cashier, runner, dealer and supervisor must be four different people.")


def write_slip(
    change: Change, kind: Slip.Kind, chips: Chips, dealer: Staff, *, cashier: str, runner: str
) -> Slip:
    """For a casino whose cashiers sign on paper alone."""
    if change.casino.cage_signs:
        raise Refusal(_("The cage signs for fills and credits itself. Open this page again."))
    if not cashier:
        raise Refusal(FOUR_PEOPLE)
    return book_slip(change, kind, chips, dealer, cashier=cashier, runner=runner)


def book_slip(
    change: Change,
    kind: Slip.Kind,
    chips: Chips,
    dealer: Staff,
    *,
    cashier: str,
    runner: str,
    request_id: int | None = None,
) -> Slip:
    opener, total = periods.open_period(change), sum(chips.values())
    if kind == Slip.Kind.CREDIT:
        periods.check_tray_holds(change, total)
    check_slip(chips, runner, cashier, dealer, change.actor)
    slip = book(
        change,
        Slip,
        number=paperwork.next_number(Slip),
        kind=kind.value,
        opener_id=opener.id,
        cashier=cashier,
        runner=runner,
        request_id=request_id,
        dealer=dealer.name,
        signer_id=dealer.id,
        **periods.Shift.of(opener)._asdict(),
        **chip_columns(chips),
    )
    change.table.tray += slip.into_tray
    return slip


def check_slip(chips: Chips, runner: str, *others: Signer | str) -> None:
    """The `others` are its cashier, its dealer and its supervisor."""
    if not any(chips.values()):
        raise Refusal(_("The slip has no chips on it."))
    if not runner or not all(are_two_people(*pair) for pair in combinations((runner, *others), 2)):
        raise Refusal(FOUR_PEOPLE)


def void_slip(change: Change, number: int, witness: Staff, reason: str) -> SlipVoid:
    """Says that the chips never moved. The slip keeps its number."""
    slip = Slip.objects.get(table=change.table, number=number)
    if slip.is_void:
        raise Refusal(_("{name} has already voided this slip."), name=slip.void.supervisor)
    check_is_another_person(witness, change.actor)
    if not reason.strip():
        raise Refusal(Why.GIVE_A_REASON)
    if is_signed_by_the_cage(slip) and witness.role != Role.CAGE:
        raise Refusal(_("The cage signed for these chips, so a cashier must witness the void."))
    paperwork.admit(change, [slip.gaming_day], Consent.Change.SLIP)
    into_tray = 0 if periods.is_counted_since(slip) else -slip.into_tray
    change.table.tray += into_tray
    return book(
        change, SlipVoid, slip_id=slip.id, witness=witness.name, reason=reason, into_tray=into_tray
    )


def is_signed_by_the_cage(slip: Slip) -> bool:
    is_entered_late = bool(slip.serial) and Casino.current().cage_signs
    return slip.request_id is not None or hasattr(slip, "receipt") or is_entered_late


def slips_between(first: date, last: date, tables: Collection[str] | None = None) -> QuerySet[Slip]:
    """Void ones too, in order of number."""
    slips = Slip.objects.filter(within(tables), gaming_day__range=(first, last))
    return slips.select_related("void", "receipt").order_by("number")
