"""What a seat shows its player on request: their time and net, and their limits."""

from collections.abc import Collection
from datetime import datetime, timedelta
from decimal import Decimal

from django.utils.translation import get_language
from msgspec import Struct

from tables.core.money import to_decimal
from tables.models import Casino, Player, Sitting
from tables.models.clock import earliest_now, trusted_now
from tables.models.player_limit import OWN_LIMITS, Limit
from tables.players.limits.setting import OwnLimits, limits_of
from tables.players.limits.spells import time_between
from tables.players.limits.standing import Gauge, standing_of
from tables.players.limits.use import Play, play_of


class Played(Struct):
    minutes: int
    #: The player's, on wagers that are decided.
    net: Decimal
    is_estimate: bool


class GaugeView(Struct):
    limit: Limit
    #: Its figures are minutes, and otherwise money.
    is_time: bool
    most: Decimal
    used: Decimal
    at_risk: Decimal
    left: Decimal
    is_estimate: bool


class Loosening(Struct):
    #: None removes the limit.
    figure: Decimal | None
    starts_at: float


class OwnLimit(Struct):
    limit: Limit
    is_time: bool
    figure: Decimal | None
    loosening: Loosening | None


class MyPlay(Struct):
    help_message: str
    loosening_hours: int
    #: Fresh with every answer, since the page's own may be months old.
    csrf_token: str
    sitting: int | None = None
    this_sitting: Played | None = None
    #: Every limit that holds for them, the house's too.
    gauges: list[GaugeView] = []
    #: The rest is for a named player.
    player: int | None = None
    today: Played | None = None
    #: Each that they may choose, set or not.
    own_limits: list[OwnLimit] = []


def named_player_of(sitting: Sitting) -> Player | None:
    """A record with only a description is nobody's for longer than a day."""
    return sitting.player if sitting.player and sitting.player.person.name else None


def my_play_of(sitting: Sitting | None, csrf_token: str) -> MyPlay:
    casino, now = Casino.current(), trusted_now()
    mine = MyPlay(casino.help_in(get_language()), casino.loosening_hours, csrf_token)
    if sitting is None:
        return mine
    mine.sitting, mine.gauges = sitting.id, [*map(_gauge_view, standing_of(sitting))]
    mine.this_sitting = _played([sitting], play_of([sitting]).values(), sitting.spell(now)[0], now)
    if player := named_player_of(sitting):
        own = limits_of(player)
        mine.player, mine.today = player.id, _played_today(player, now)
        mine.own_limits = [_own_limit(limit, own) for limit in OWN_LIMITS]
    return mine


def _played_today(player: Player, now: datetime) -> Played:
    casino = Casino.current()
    today = casino.gaming_day(earliest_now())
    since = casino.day_begins(today)
    sittings = list(Sitting.objects.filter(Sitting.lately(since), player__in=player.records))
    plays = [play for (_id, day), play in play_of(sittings).items() if day >= today]
    return _played(sittings, plays, since, now)


def _played(
    sittings: Collection[Sitting], plays: Collection[Play], since: datetime, now: datetime
) -> Played:
    time = time_between([it.spell(now) for it in sittings], since, now)
    net = -sum(it.lost for it in plays)
    is_estimate = any(it.is_estimate for it in plays)
    return Played(time // timedelta(minutes=1), to_decimal(net), is_estimate)


def _figure(limit: Limit, amount: int) -> Decimal:
    return Decimal(amount) if limit.is_time else to_decimal(amount)


def _gauge_view(gauge: Gauge) -> GaugeView:
    # Somebody who is winning has used none of a loss limit.
    amounts = (gauge.most, max(gauge.used, 0), gauge.at_risk, gauge.left)
    most, used, at_risk, left = (_figure(gauge.limit, amount) for amount in amounts)
    return GaugeView(gauge.limit, gauge.limit.is_time, most, used, at_risk, left, gauge.is_estimate)


def _own_limit(limit: Limit, own: OwnLimits) -> OwnLimit:
    def figure(amount: int | None) -> Decimal | None:
        return None if amount is None else _figure(limit, amount)

    pending = own.pending.get(limit)
    loosening = (
        Loosening(figure(pending.amount), pending.starts_at.timestamp()) if pending else None
    )
    return OwnLimit(limit, limit.is_time, figure(own.in_force.get(limit)), loosening)
