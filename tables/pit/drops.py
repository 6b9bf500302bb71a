"""The drop: the cash in a period's box, counted after the period has ended."""

from collections.abc import Collection

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext_noop as _

from tables.models import Alert, Count, Drop
from tables.pit.books import book
from tables.pit.scope import within
from tables.rules.money import Money
from tables.rules.refusal import Refusal
from tables.shell.change import Change
from tables.wording import say


def enter_drop(change: Change, closer: Count, amount: int, reason: str = "") -> Drop:
    earlier = closer.drops.order_by("-event_number").first()
    if earlier and not reason.strip():
        raise Refusal(
            _("{name} has already entered this drop, as {amount}. To replace it, give a reason."),
            name=earlier.supervisor,
            amount=Money(earlier.amount),
        )
    drop = book(change, Drop, closer_id=closer.id, amount=amount, reason=reason)
    if amount != closer.cash_in and abs(amount - closer.cash_in) >= change.casino.large_variance:
        text = say(
            _("The {shift} shift's drop is {amount}, but its buy-ins came to {cash}."),
            shift=closer.shift,
            amount=Money(amount),
            cash=Money(closer.cash_in),
        )
        Alert.raise_once(Alert.Kind.VARIANCE, change.table.code, f"drop:{drop.id}", text)
    return drop


def standing_drop() -> Subquery:
    """For a query of closers: the amount last entered, or NULL."""
    entries = Drop.objects.filter(closer=OuterRef("id")).order_by("-event_number")
    return Subquery(entries.values("amount")[:1])


def uncounted_boxes(tables: Collection[str] | None = None) -> QuerySet[Count]:
    closers = Count.objects.filter(within(tables), kind=Count.Kind.CLOSER, drops=None)
    return closers.order_by("at")
