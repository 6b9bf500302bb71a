"""An ended sitting keeps its loss by day, so that no bet waits for a month's wagers to be added up.

Only limits read these totals. Whatever is reported comes from the wagers, which `verify` checks.
"""

from collections.abc import Collection
from datetime import date

from tables.models import Round, Sitting
from tables.models.clock import read_clock
from tables.players.limits.use import Play, SittingDay, play_of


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
