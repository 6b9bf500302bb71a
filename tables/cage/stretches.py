"""Rated stretches. What the tray gains in one is rated win, and never variance.

A stretch runs from one count to the next, with no round between them, so whatever went astray
before it has been found as a variance already.
"""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F, Q
from django.utils.translation import gettext_noop as _

from tables.cage import periods
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.models import Count, Goodwill, RatedStretch, Slip
from tables.play.store.change import Change
from tables.play.store.paperwork import book


def book_stretch(change: Change, began_with: Count, ended_with: Count, reason: str) -> RatedStretch:
    if not reason.strip():
        raise Refusal(Why.GIVE_A_REASON)
    if began_with.last_round != ended_with.last_round:
        raise Refusal(
            _("Rounds have been dealt since the last count. Count the tray as it was after them.")
        )
    # The clock may have been set back between the counts.
    began_at, ended_at = min(began_with.taken_at, ended_with.taken_at), ended_with.taken_at
    return book(
        change,
        RatedStretch,
        opener_id=ended_with.opener_id,
        began_with_id=began_with.id,
        ended_with_id=ended_with.id,
        began_at=began_at,
        ended_at=ended_at,
        win=ended_with.total - ended_with.expected,
        witness=ended_with.dealer,
        reason=reason,
        **periods.Shift.of(ended_with)._asdict(),
    )


def with_standing_wins(which: Q) -> Iterator[tuple[RatedStretch, int]]:
    """Oldest first. A slip or payment that was voided after the count never moved the tray."""
    stretches = RatedStretch.objects.filter(which).select_related("began_with", "ended_with")
    if not (found := list(stretches.order_by("began_at", "id"))):
        return
    voided = Q(opener__in={it.opener_id for it in found}, void__isnull=False)
    unmoved: list[tuple[Slip | Goodwill, int]] = [
        *((it, it.into_tray) for it in Slip.objects.filter(voided).select_related("void")),
        *((it, -it.amount) for it in Goodwill.objects.filter(voided).select_related("void")),
    ]
    entered_late = _entered_late(found)
    for stretch in found:
        late = (
            into_tray
            for row, into_tray in unmoved
            if row.opener_id == stretch.opener_id
            and stretch.began_with.event_number < row.event_number < stretch.event_number
            and stretch.event_number < row.void.event_number
        )
        yield stretch, stretch.win + sum(late) - entered_late[stretch.id]


def _entered_late(stretches: list[RatedStretch]) -> Counter[int]:
    """By stretch: what the buy-ins and slips that were entered after its count put in the tray."""
    ids = {(it.table_id, it.ended_with.event_number): it.id for it in stretches}
    theirs = Q(table__in={code for code, _number in ids}, counted_in__isnull=False)
    theirs &= Q(counted_in__range=(min(it for _code, it in ids), max(it for _code, it in ids)))
    buy_ins = periods.dropped().filter(theirs).values_list("table", "counted_in", -F("amount"))
    slips = Slip.objects.filter(theirs, void=None)
    moved = Counter[int]()
    for code, number, amount in (
        *buy_ins,
        *((it.table_id, it.counted_in, it.into_tray) for it in slips),
    ):
        moved[ids.get((code, number or 0), 0)] += amount
    return moved
