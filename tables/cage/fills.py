"""A cage that signs for itself issues each fill that the pit asks for, and receives each credit."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext_noop as _

from tables.access.scope import within
from tables.cage import periods, slips
from tables.cage.chips import Chips, chip_columns
from tables.core.actor import Role
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import News
from tables.core.two_people import Signer, are_two_people, check_is_another_person
from tables.models import (
    Alert,
    CreditReceipt,
    FillCancellation,
    FillIssue,
    FillRequest,
    Slip,
    Staff,
)
from tables.play.store.change import Change
from tables.play.store.paperwork import book, signers_of


def waiting_fills(tables: Collection[str] | None) -> QuerySet[FillRequest]:
    waiting = FillRequest.objects.filter(within(tables), slip=None, cancellation=None)
    return waiting.select_related("issue").order_by("id")


def credits_on_their_way(tables: Collection[str] | None) -> QuerySet[Slip]:
    return Slip.objects.filter(within(tables), cashier="", receipt=None, void=None).order_by("id")


def request_fill(change: Change, chips: Chips) -> FillRequest:
    periods.open_period(change)
    if not any(chips.values()):
        raise Refusal(_("The slip has no chips on it."))
    return book(change, FillRequest, **chip_columns(chips))


def issue_fill(change: Change, request_id: int, runner: str) -> FillIssue:
    request = _waiting(change, request_id)
    if request.is_issued:
        raise Refusal(_("{name} has already issued this fill."), name=request.issue.supervisor)
    _check_is_cashier(change, runner, *signers_of(request))
    if not are_two_people(runner, request.supervisor):
        raise Refusal(_("Whoever asked for the chips cannot carry them."))
    message = News.FILL_COMING(runner=runner, total=Money(request.total))
    link = f"/pit/tables/{change.table.code}/fills/{request.id}"
    Alert.raise_once(Alert.Kind.FILL, change.table.code, f"fill:{request.id}", message, link)
    return book(change, FillIssue, request_id=request.id, runner=runner)


def sign_for_fill(change: Change, request_id: int, dealer: Staff) -> Slip:
    request = _waiting(change, request_id)
    if not request.is_issued:
        raise Refusal(_("The cage has not issued this fill yet."))
    for signer in (change.actor, dealer):
        check_is_another_person(signer, *signers_of(request.issue))
    Alert.close(Alert.Kind.FILL, change.table.code, f"fill:{request.id}", change.actor.name)
    return slips.book_slip(
        change,
        Slip.Kind.FILL,
        {chip: worth for chip, _count, worth in request.stacks},
        dealer,
        cashier=request.issue.supervisor,
        runner=request.issue.runner,
        request_id=request.id,
    )


def cancel_fill(change: Change, request_id: int, reason: str) -> FillCancellation:
    request = _waiting(change, request_id)
    if request.is_issued and change.actor.role != Role.CAGE:
        raise Refusal(_("The chips have left the cage, so only the cage can take them back."))
    Alert.close(Alert.Kind.FILL, change.table.code, f"fill:{request.id}", change.actor.name)
    return book(change, FillCancellation, request_id=request.id, reason=reason)


def send_credit(change: Change, chips: Chips, dealer: Staff, runner: str) -> Slip:
    return slips.book_slip(change, Slip.Kind.CREDIT, chips, dealer, cashier="", runner=runner)


def receive_credit(change: Change, number: int, amount: int, note: str = "") -> CreditReceipt:
    slip = credits_on_their_way([change.table.code]).filter(number=number).first()
    if slip is None:
        raise Refusal(_("That credit has already been received, or is void."))
    _check_is_cashier(change, slip.runner, *signers_of(slip))
    if amount != slip.total:
        message = News.CREDIT_DIFFERS(number=number, total=Money(slip.total), amount=Money(amount))
        if not note.strip():
            raise Refusal(_("{text} Count again, or add a note to book it as it is."), text=message)
        Alert.raise_once(Alert.Kind.VARIANCE, change.table.code, f"credit:{number}", message)
    return book(change, CreditReceipt, slip_id=slip.id, amount=amount, reason=note)


def _waiting(change: Change, request_id: int) -> FillRequest:
    if request := waiting_fills([change.table.code]).filter(id=request_id).first():
        return request
    raise Refusal(_("That fill has already been signed for, or cancelled."))


def _check_is_cashier(change: Change, *others: Signer | str) -> None:
    if change.actor.role != Role.CAGE:
        raise Refusal(_("Only the cage can do that."))
    check_is_another_person(change.actor, *others)
