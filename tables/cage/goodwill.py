"""Goodwill is paid in chips from an open table's tray, to settle a dispute.

It is no wager, so it is in no round, ledger or rating. The win adds it back, as it does a credit.
"""

from collections.abc import Collection
from datetime import date

from django.db.models import QuerySet
from django.utils.translation import gettext_noop as _

from tables.access.scope import within
from tables.cage import periods
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.two_people import check_is_another_person
from tables.models import Casino, Consent, Goodwill, GoodwillVoid, Incident, Player, Staff
from tables.play.store import paperwork
from tables.play.store.change import Change
from tables.play.store.paperwork import book
from tables.players.exclusions import matches_of


def pay(change: Change, number: int, amount: int, witness: Staff) -> Goodwill:
    dispute = _locked_dispute(number)
    _check_chips(change, amount)
    periods.open_period(change)
    periods.check_tray_holds(change, amount)
    if dispute.player:
        _check_may_have_chips(dispute.player)
    return _book(change, dispute, amount, witness)


def take_back(change: Change, number: int, amount: int, witness: Staff) -> Goodwill:
    """The player hands chips back. They go in today's books, so no earlier day changes."""
    dispute = _locked_dispute(number)
    _check_chips(change, amount)
    if amount > (paid := dispute.goodwill):
        raise Refusal(_("Only {paid} has been paid."), paid=Money(paid))
    return _book(change, dispute, -amount, witness)


def void(change: Change, goodwill_id: int, witness: Staff) -> GoodwillVoid:
    """Says that the chips never moved."""
    payment = Goodwill.objects.get(table=change.table, id=goodwill_id)
    dispute = _locked_dispute(payment.incident_id)
    if payment.is_void:
        raise Refusal(_("{name} has already voided this payment."), name=payment.void.supervisor)
    if payment.amount > dispute.goodwill:
        raise Refusal(_("Some of these chips are booked as given back. Void that first."))
    check_is_another_person(witness, change.actor)
    paperwork.admit(change, [payment.gaming_day], Consent.Change.GOODWILL)
    into_tray = 0 if periods.is_counted_since(payment) else payment.amount
    change.table.tray += into_tray
    return book(
        change,
        GoodwillVoid,
        goodwill_id=payment.id,
        incident_id=dispute.number,
        witness=witness.name,
        into_tray=into_tray,
    )


def goodwill_between(first: date, last: date, tables: Collection[str] | None) -> QuerySet[Goodwill]:
    """Void ones too, oldest first."""
    payments = Goodwill.objects.filter(within(tables), gaming_day__range=(first, last))
    return payments.select_related("void").order_by("id")


def has_paid_goodwill() -> bool:
    """Whether the casino ever has. If not, its reports have no column for it."""
    return Goodwill.objects.exists()


def _locked_dispute(number: int) -> Incident:
    # Two tables may pay on one dispute, so a table's own lock is not enough.
    Casino.lock()
    incident = Incident.objects.get(number=number)
    if incident.kind != Incident.Kind.DISPUTE:
        raise Refusal(_("Goodwill is paid only in a dispute."))
    return incident


def _check_may_have_chips(player: Player) -> None:
    """Whoever could not be seated under that name is given none."""
    if player.is_barred:
        sentence = _("{name} is excluded, so cannot be given chips. Settle it at the cage.")
        raise Refusal(sentence, name=player.label)
    if stops := [match for match in matches_of(player) if match.stops]:
        raise Refusal(
            _("{name} may be {excluded}, who is excluded. Settle that on their page first."),
            name=player.label,
            excluded=stops[0].exclusion.player.label,
        )


def _check_chips(change: Change, amount: int) -> None:
    if amount <= 0 or amount % change.table.smallest_chip:
        sentence = _("Chips cannot make {amount}. The table's smallest is {chip}.")
        raise Refusal(sentence, amount=Money(amount), chip=Money(change.table.smallest_chip))


def _book(change: Change, dispute: Incident, amount: int, witness: Staff) -> Goodwill:
    opener = periods.open_period(change)
    check_is_another_person(witness, change.actor)
    change.table.tray -= amount
    return book(
        change,
        Goodwill,
        incident_id=dispute.number,
        amount=amount,
        witness=witness.name,
        opener_id=opener.id,
        **periods.Shift.of(opener)._asdict(),
    )
