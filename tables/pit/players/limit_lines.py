"""A person's limits as a supervisor is shown them: what holds, what is left, and what waits."""

from datetime import timedelta
from typing import NamedTuple

from django.utils.translation import gettext

from tables.models import Casino, Player, Sitting
from tables.models.clock import trusted_now
from tables.models.player_limit import OWN_LIMITS, Limit
from tables.players.limits.setting import Pending, limits_of
from tables.players.limits.standing import Gauge, standing_of
from tables.wording.limits import figure_text


class LimitLine(NamedTuple):
    gauge: Gauge
    most: str
    #: These three are empty for a supervisor who has only some tables.
    used: str
    at_risk: str
    left: str
    #: The loosening that waits, if any.
    waiting: str
    #: When their break ends, if they are taking one that is due.
    break_ends: str = ""

    @property
    def is_news(self) -> bool:
        """A house rule holds for everybody, so it is worth showing only once it is near."""
        return self.gauge.limit in OWN_LIMITS or self.gauge.is_near


def limit_lines(player: Player, tables: frozenset[str] | None) -> list[LimitLine]:
    pending = limits_of(player).pending
    lines = []
    for gauge in standing_of(player):
        line = _line(gauge, pending.get(gauge.limit), shows_use=tables is None)
        is_resting = gauge.limit == Limit.BREAK and gauge.is_reached
        lines.append(line._replace(break_ends=_break_ends(player)) if is_resting else line)
    return lines


def _break_ends(player: Player) -> str:
    """It is rounded up to the minute, so that nobody is sent back too soon."""
    own = Sitting.objects.filter(player__in=player.records)
    last = own.order_by("ended_at").last()
    if last is None or own.filter(ended_at=None).exists():
        return ""
    casino = Casino.current()
    ends = last.spell(trusted_now())[1] + timedelta(minutes=casino.break_minutes, seconds=59)
    return gettext("The break ends at {time}.").format(time=f"{casino.local(ends):%H:%M}")


def waiting_text(limit: Limit, pending: Pending) -> str:
    when = f"{Casino.current().local(pending.starts_at):%Y-%m-%d %H:%M}"
    if pending.amount is None:
        return gettext("Ends on {when}.").format(when=when)
    sentence = gettext("Rises to {figure} on {when}.")
    return sentence.format(figure=figure_text(limit, pending.amount), when=when)


def _line(gauge: Gauge, pending: Pending | None, *, shows_use: bool) -> LimitLine:
    limit = gauge.limit
    if limit == Limit.CARD_ONLY:
        return LimitLine(gauge, gettext("Has no card"), "", "", "", "")
    most, waiting = figure_text(limit, gauge.most), waiting_text(limit, pending) if pending else ""
    if not shows_use:
        return LimitLine(gauge, most, "", "", "", waiting)
    used = figure_text(limit, abs(gauge.used))
    if gauge.used < 0:
        used = gettext("{amount} ahead").format(amount=used)
    at_risk = figure_text(limit, gauge.at_risk) if gauge.at_risk else ""
    return LimitLine(gauge, most, used, at_risk, figure_text(limit, gauge.left), waiting)
