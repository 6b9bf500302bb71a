"""When a jump of the clock is confirmed, no time has passed for anybody's limits."""

from datetime import timedelta

from django.db.models import F

from tables.models import PlayerLimit, Sitting
from tables.models.clock import trusted_now

#: No limit on time looks further back.
_COUNTED = timedelta(days=7)


def carry_over(*, ahead: timedelta, **_signal: object) -> None:
    now, seconds = trusted_now(), round(ahead.total_seconds())
    waiting = PlayerLimit.objects.filter(starts_at__gt=now, withdrawn_at=None)
    waiting.update(set_at=F("set_at") + ahead, starts_at=F("starts_at") + ahead)
    lately = Sitting.lately(now - _COUNTED)
    ids = [it.id for it in Sitting.objects.filter(lately) if it.spell(now)[1] >= now - _COUNTED]
    Sitting.objects.filter(id__in=ids).update(
        starts_ahead=F("starts_ahead") - seconds, ends_ahead=F("ends_ahead") - seconds
    )
