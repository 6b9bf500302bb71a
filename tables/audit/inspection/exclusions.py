"""The exclusions of a period. Only the pack lists them, since it gives each one's kind."""

from collections.abc import Iterator
from datetime import datetime, time

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tables.audit.reports.report import Layout, Period, Report
from tables.audit.sheets.sheet import PLAYER_ID, Column, Row, id_column
from tables.models import Casino, Exclusion

_COLUMNS = (
    Column("player", _("Player")),
    Column("card_number", _("Card number")),
    Column("other_names", _("Other names")),
    Column("kind", _("Kind")),
    Column("first_day", _("First day"), "day"),
    Column("last_day", _("Last day"), "day"),
    Column("set_by", _("Set by")),
    Column("lifted_at", _("Lifted"), "time"),
    Column("lift_asked_by", _("Lifting asked by")),
    Column("lifted_by", _("Lifted by")),
    PLAYER_ID,
    id_column("exclusion_id", _("Exclusion")),
)


def _in_force(period: Period) -> Iterator[Row]:
    zone, (since, until) = Casino.current().zone, period.span
    unended = Exclusion.objects.filter(Q(last_day=None) | Q(last_day__gte=period.first))
    begun = unended.filter(first_day__lte=until.astimezone(zone).date())
    found = begun.select_related("player__merged_into", "lift_asked_by")
    for it in found.order_by("first_day", "id").iterator():
        # An exclusion begins at midnight, which falls in the gaming day before its first.
        began = datetime.combine(it.first_day, time(), zone)
        if began < until and (it.lifted_at is None or it.lifted_at > max(since, began)):
            yield {
                "player": str(it.player),
                "card_number": it.player.card_number,
                "other_names": "; ".join(it.other_names),
                "kind": it.get_kind_display(),
                "first_day": it.first_day,
                "last_day": it.last_day,
                "set_by": it.set_by,
                "lifted_at": it.lifted_at,
                "lift_asked_by": it.lift_asked_by and it.lift_asked_by.name,
                "lifted_by": it.lifted_by,
                "player_id": it.player.person_id,
                "exclusion_id": it.id,
            }


EXCLUSIONS = Report(
    _("Exclusions"),
    _("Every exclusion that was in force at any time in these days."),
    _("One with no last day has no end. Birth dates and reasons are left out."),
    {"exclusion": Layout(_("Exclusions"), _COLUMNS, _in_force)},
)
