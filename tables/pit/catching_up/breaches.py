"""Alerts the pit to whatever would have stopped a player, had the table been recording."""

from datetime import datetime

from tables.core.sentences import News
from tables.models import Alert, Casino, Sitting
from tables.players.cash_in_turn import watch_cash_in_turn
from tables.players.limits.cautions import about, link_to
from tables.players.limits.standing import Gauge, standing_at
from tables.players.seated import tell_of_past_play


def watch_arrival(sitting: Sitting, at: datetime) -> None:
    """Call it before their play is booked, since winning is no excuse for having been let in."""
    _tell_of_limits(sitting, [it for it in standing_at(sitting, at) if it.must_stop])


def watch_play(sitting: Sitting, first: datetime, last: datetime) -> None:
    """Call it once their play between these moments is booked."""
    days = list(map(Casino.current().gaming_day, (first, last)))
    for day in dict.fromkeys(days):
        watch_cash_in_turn(sitting, day)
    if sitting.player:
        tell_of_past_play(sitting, sitting.player, days)
    standing = standing_at(sitting, last)
    _tell_of_limits(sitting, [it for it in standing if it.used > it.most])


def _tell_of_limits(sitting: Sitting, breached: list[Gauge]) -> None:
    for gauge in breached:
        message = about(News.PLAYED_PAST_A_LIMIT, sitting, gauge.limit)
        key = f"entered_late:{sitting.id}:{gauge.limit}"
        Alert.raise_once(Alert.Kind.LIMIT, sitting.table_id, key, message, link_to(sitting))
