"""The hours that have no dealt win: each rated stretch, whether it is counted or still runs."""

from collections.abc import Collection
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery
from django.utils import timezone
from django.utils.translation import gettext

from tables.access.scope import within
from tables.cage.stretches import with_standing_wins
from tables.models import Casino, Count, RatedStretch, Table
from tables.play.store.snapshot import Snapshot
from tables.wording.sentences import amount_text


class Stretch(NamedTuple):
    began_with: Count
    began_at: datetime
    reason: str
    #: These two are None until it is counted.
    booked: RatedStretch | None = None
    rated_win: int | None = None

    @property
    def table_id(self) -> str:
        return self.began_with.table_id

    @property
    def gaming_day(self) -> date:
        return self.began_with.gaming_day

    @property
    def hours(self) -> str:
        local = Casino.current().local
        began = local(self.began_at)
        if self.booked is None:
            return gettext("since {began:%Y-%m-%d %H:%M}").format(began=began)
        sentence = gettext("from {began:%Y-%m-%d %H:%M} to {ended:%H:%M}")
        return sentence.format(began=began, ended=local(self.booked.ended_at))

    def __str__(self) -> str:
        said = gettext("{table} has no dealt win {hours}, as no rounds were recorded.")
        said = said.format(table=self.table_id, hours=self.hours)
        if self.rated_win is None:
            return said
        won = gettext("Its tray's {amount} is rated win, and no variance.")
        return f"{said} {won.format(amount=amount_text(self.rated_win))}"


def stretches_between(first: date, last: date, tables: Collection[str] | None) -> list[Stretch]:
    """Those in the books of these days, oldest first, and then any that runs on into them."""
    counted = with_standing_wins(within(tables) & Q(gaming_day__range=(first, last)))
    found = [Stretch(it.began_with, it.began_at, it.reason, it, win) for it, win in counted]
    latest = Count.objects.filter(table=OuterRef("code")).order_by("-event_number").values("id")
    switched = Table.objects.filter(within(tables, "code"), is_switched=True)
    running = Count.objects.filter(
        id__in=switched.values(count_id=Subquery(latest[:1])), gaming_day__lte=last
    )
    today = Casino.current().gaming_day(timezone.now())
    return found + [
        Stretch(count, count.at, Snapshot(count.table).state.switch_reason)
        for count in running.select_related("table").order_by("at")
        if first <= max(today, count.gaming_day)
    ]
