"""One day's estimates for the live pages. A table's is worked out again only once its log grows."""

from collections.abc import Collection, Hashable
from datetime import date, timedelta

from django.utils import timezone

from tables.cage.estimating.days import RatedDay, rated_days
from tables.models import Casino, Table

#: Each table's latest estimate, if it has one, with all that the estimate depends on.
_latest: dict[str, tuple[Hashable, RatedDay | None]] = {}


def estimates_on(day: date, tables: Collection[str]) -> dict[str, RatedDay]:
    """By table. They are shared, so nobody may change them."""
    casino = Casino.current()
    hours = casino.day_begins(day), casino.day_begins(day + timedelta(days=1))
    when = day, hours, casino.gaming_day(timezone.now())
    # The heads are read first, so that an estimate is never older than its head.
    heads = Table.objects.filter(code__in=tables).values_list("code", "log_head")
    bases = {code: (when, head) for code, head in heads}
    known = {code: _latest.get(code, (None, None)) for code in bases}
    if changed := [code for code in bases if known[code][0] != bases[code]]:
        fresh = rated_days(day, day, changed)
        known |= {code: (bases[code], fresh.get((day, code))) for code in changed}
        _latest.update(known)
    return {code: estimate for code, (_basis, estimate) in known.items() if estimate}
