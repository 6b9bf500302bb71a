"""The drop: the cash and paper in a period's box, counted after the period has ended."""

from collections.abc import Collection

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext_noop as _

from tables.access.scope import within
from tables.core.actor import Actor
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.two_people import are_two_people
from tables.models import Casino, Consent, Count, Drop
from tables.play.store import paperwork
from tables.play.store.change import Change
from tables.play.store.drop_watch import watch_drop
from tables.play.store.paperwork import book, signers_of


def enter_drop(change: Change, closer: Count, cash: int, reason: str = "", paper: int = 0) -> Drop:
    if not may_enter_drop(change.actor, closer):
        raise Refusal(_("You signed this closer, so somebody else must enter its drop."))
    earlier = closer.drops.order_by("-event_number").first()
    if earlier and not reason.strip():
        raise Refusal(
            _("{name} has already entered this drop, as {amount}. To replace it, give a reason."),
            name=earlier.supervisor,
            amount=Money(earlier.amount),
        )
    paperwork.admit(change, [closer.gaming_day], Consent.Change.DROP)
    drop = book(change, Drop, closer_id=closer.id, amount=cash + paper, paper=paper, reason=reason)
    watch_drop(drop)
    return drop


def may_enter_drop(actor: Actor, closer: Count) -> bool:
    others = signers_of(closer) if Casino.current().count_room else []
    return all(are_two_people(actor, other) for other in others)


def standing_drop(column: str = "amount") -> Subquery:
    """For a query of closers: what was last entered, or NULL."""
    entries = Drop.objects.filter(closer=OuterRef("id")).order_by("-event_number")
    return Subquery(entries.values(column)[:1])


def uncounted_boxes(tables: Collection[str] | None = None) -> QuerySet[Count]:
    closers = Count.objects.filter(within(tables), kind=Count.Kind.CLOSER, drops=None)
    return closers.order_by("at")
