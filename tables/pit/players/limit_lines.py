"""A person's limits as a supervisor is shown them: what holds, what is left, and what waits."""

from typing import NamedTuple

from django.utils.translation import gettext

from tables.models import Casino, Player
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

    @property
    def is_news(self) -> bool:
        """A house rule holds for everybody, so it is worth showing only once it is near."""
        return self.gauge.limit in OWN_LIMITS or self.gauge.is_near


def limit_lines(player: Player, tables: frozenset[str] | None) -> list[LimitLine]:
    pending = limits_of(player).pending
    return [
        _line(gauge, pending.get(gauge.limit), shows_use=tables is None)
        for gauge in standing_of(player)
    ]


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
