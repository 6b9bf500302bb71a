"""An ended sitting keeps its loss by day, so that no bet waits for a month's wagers to be added up.

Only limits read these totals, and `verify` holds them to the wagers for as long as they count.
"""

from collections.abc import Collection, Iterator
from datetime import date, timedelta

from django.db.models import Q, QuerySet, Sum

from tables.blackjack.rules.settlement import FOR_DEALER
from tables.models import Round, Sitting
from tables.models.clock import earliest_now, read_clock
from tables.players.limits.use import Play, SittingDay, play_of

#: No limit looks further back.
_COUNTED = timedelta(days=32)


def add_up(ids: Collection[int]) -> None:
    """Call it under their table's lock, when sittings end or their wagers are amended."""
    ended = Sitting.objects.filter(id__in=ids, ended_at__isnull=False, player__isnull=False)
    for sitting in ended:
        plays = play_of([sitting])
        is_settled = not (
            read_clock().is_in_doubt
            or any(it.is_estimate for it in plays.values())
            or Round.objects.filter(
                table=sitting.table_id, status=Round.Status.PLAYING, wagers__sitting=sitting
            ).exists()
        )
        losses = {day.isoformat(): play.lost for (_id, day), play in plays.items()}
        sitting.losses = losses if is_settled else {}
        sitting.save(update_fields=["losses"])


def losses_of(sittings: Collection[Sitting]) -> dict[SittingDay, Play]:
    """As `play_of`, without what was staked."""
    plays = {
        (it.id, date.fromisoformat(day)): Play(lost)
        for it in sittings
        for day, lost in it.losses.items()
    }
    return plays | play_of([it for it in sittings if not it.losses])


def wrong_totals(sittings: QuerySet[Sitting]) -> Iterator[tuple[int, object, int]]:
    """Each such sitting's id, what it has kept, and what its wagers lost."""
    lately = sittings.exclude(losses={}).exclude(ended_at__lt=earliest_now() - _COUNTED)
    net = Sum("wagers__net", filter=~Q(wagers__kind=FOR_DEALER), default=0)
    for id_, kept, won in lately.annotate(won=net).values_list("id", "losses", "won"):
        amounts = list(kept.values()) if isinstance(kept, dict) else [kept]
        if not all(isinstance(it, int) for it in amounts) or sum(amounts) != -won:
            yield id_, kept, -int(won)
