"""Fills bring chips from the cage, and credits send them back."""

from collections.abc import Collection
from datetime import date

from django.db.models import Max, QuerySet
from django.utils.translation import gettext_noop as _

from tables.models import Casino, Count, Slip, SlipVoid, Staff
from tables.pit import periods
from tables.pit.books import Chips, book, chip_columns
from tables.pit.scope import within
from tables.rules.money import Money
from tables.rules.refusal import Refusal
from tables.shell.change import Change


def write_slip(
    change: Change, kind: Slip.Kind, chips: Chips, dealer: Staff, *, cashier: str, runner: str
) -> Slip:
    opener, total = periods.open_period(change), sum(chips.values())
    if total == 0:
        raise Refusal(_("The slip has no chips on it."))
    if kind == Slip.Kind.CREDIT and total > (tray := periods.expected_tray(change)):
        sentence = _("The tray should hold only {tray}. If it has more, take a spot count first.")
        raise Refusal(sentence, tray=Money(tray))
    signers = (cashier, runner, dealer.name, change.actor.name)
    if len({" ".join(name.casefold().split()) for name in signers} - {""}) < len(signers):
        raise Refusal(_("Cashier, runner, dealer and supervisor must be four different people."))
    slip = book(
        change,
        Slip,
        number=_next_number(),
        kind=kind.value,
        opener_id=opener.id,
        cashier=cashier,
        runner=runner,
        dealer=dealer.name,
        **periods.Shift.of(opener)._asdict(),
        **chip_columns(chips),
    )
    change.table.tray += slip.into_tray
    return slip


def void_slip(change: Change, number: int, witness: Staff, reason: str) -> SlipVoid:
    """Says that the chips never moved. The slip keeps its number."""
    slip = Slip.objects.get(table=change.table, number=number)
    if slip.is_void:
        raise Refusal(_("{name} has already voided this slip."), name=slip.void.supervisor)
    if witness.id == change.actor.staff_id:
        raise Refusal(_("The second signature must be someone else's."))
    if not reason.strip():
        raise Refusal(_("Give a reason."))
    # A count since then has already found the tray as it really is.
    counted = Count.objects.filter(table=change.table, event_number__gt=slip.event_number)
    into_tray = 0 if counted.exists() else -slip.into_tray
    change.table.tray += into_tray
    return book(
        change, SlipVoid, slip_id=slip.id, witness=witness.name, reason=reason, into_tray=into_tray
    )


def slips_between(first: date, last: date, tables: Collection[str] | None = None) -> QuerySet[Slip]:
    """Void ones too, in order of number."""
    slips = Slip.objects.filter(within(tables), gaming_day__range=(first, last))
    return slips.select_related("void").order_by("number")


def _next_number() -> int:
    # A database sequence would leave a gap at every rollback.
    Casino.objects.select_for_update().get(id=1)
    return int(Slip.objects.aggregate(last=Max("number", default=0))["last"]) + 1
