"""Gathers the alerts that have one cause, so that the pit is shown them as one.

Each keeps its own row, since each is a duty that follows its own fact and may end before the rest.
"""

from collections.abc import Collection, Hashable
from typing import NamedTuple

from tables.models import Alert
from tables.pit import alerts
from tables.pit.swings.wagers import place_of, swings_made_by

Kind = Alert.Kind
#: These come of one round, which their messages name.
_OF_A_ROUND = (Kind.HOLE_CARD, Kind.BET_MOVED, Kind.MISPAY, Kind.OWED)


class Cause(NamedTuple):
    #: The most urgent first.
    alerts: list[Alert]

    @property
    def lead(self) -> Alert:
        return self.alerts[0]

    @property
    def title(self) -> str:
        """Django's `get_kind_display` would translate every kind, for each tile."""
        return str(Kind(self.lead.kind).label)

    @property
    def is_urgent(self) -> bool:
        return alerts.is_urgent(self.lead)


def causes_of(standing: Collection[Alert]) -> list[Cause]:
    """Each takes the place of its first alert."""
    causes: dict[Hashable, Cause] = {}
    swings = swings_made_by(standing)
    for alert in standing:
        place = place_of(alert)
        subject = swings[place].id if place in swings else place or _subject_of(alert)
        key = alert.table_id, subject or alert.id
        causes.setdefault(key, Cause([])).alerts.append(alert)
    return list(causes.values())


def _subject_of(alert: Alert) -> str | None:
    """What it shares with the other alerts of its cause, at its table."""
    values = alert.message.values
    match alert.kind, alert.subject:
        case (Kind.LOW_TRAY | Kind.FILL, _) | (Kind.CALL, [_, "fill"]):
            return "tray"
        case (Kind.BREAK_DUE, _) | (Kind.CALL, [_, "break"]):
            return "break"
        case Kind.IMPOSSIBLE_CARD | Kind.APPROVAL | Kind.CALL, _:
            return "play waits"
        case Kind.DEVICE | Kind.LOW_DISK | Kind.BACKUP | Kind.STRANGE_CHIP, _:
            return alert.kind
        case (Kind.CASH, [sitting, *_]) | (Kind.IDENTIFY, [_, sitting]):
            return f"cash {sitting}"
        case Kind.LIMIT_NEAR | Kind.HARM, [_, sitting, *_]:
            return f"care {sitting}"
        case kind, _ if kind in _OF_A_ROUND and "round" in values:
            return f"round {values['round']}"
    return None
