"""Stopping a person at a table. Every stop alerts the pit, whoever catches it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

from django.db import transaction

from tables.core.message import Message
from tables.core.sentences import News, Why
from tables.models import Alert, Player
from tables.players.exclusions import Match, matches_of
from tables.players.refusals import NotSeated

_stops: ContextVar[list["Stop"]] = ContextVar("stops")


class Stop(NotSeated):
    """It can be made only inside `atomic_with_alerts`, which raises its alert."""

    def __init__(
        self, why: Why, finding: Message, kind: Alert.Kind, table_code: str, key: str, link: str
    ) -> None:
        super().__init__(why)
        #: For a supervisor. A dealer is not told why, since the player is listening.
        self.finding = finding
        self.raise_alert = partial(Alert.raise_once, kind, table_code, key, finding, link)
        _stops.get().append(self)


class Stopped(Stop):
    """By an exclusion."""

    def __init__(self, player: Player, matches: list[Match], table_code: str, why: Why) -> None:
        self.matches, exclusion = matches, matches[0].exclusion
        key, link = f"stopped:{exclusion.id}", f"/pit/players/{exclusion.player_id}"
        finding = finding_of(player, matches[0])
        super().__init__(why, finding, Alert.Kind.EXCLUDED, table_code, key, link)


def check_may_play(player: Player, table_code: str, why: Why = Why.CANNOT_BE_SEATED) -> list[Match]:
    """Returns the matches that are too faint to stop them. The player need not be saved yet."""
    matches = matches_of(player)
    if any(match.stops for match in matches):
        raise Stopped(player, matches, table_code, why)
    return matches


def finding_of(player: Player, match: Match) -> Message:
    if match.is_own:
        return News.EXCLUDED(name=player.label)
    sentence = News.BORN_AS_EXCLUDED if match.has_birth_date else News.MAY_BE_EXCLUDED
    return sentence(name=player.label, excluded=match.exclusion.player.label)


@contextmanager
def atomic_with_alerts() -> Iterator[None]:
    """A transaction whose stops raise their alerts, even if it is undone. It may be nested."""
    stops = _stops.get([])
    token = _stops.set(stops)
    try:
        with transaction.atomic():
            yield
            _alert(stops)
    except Exception:
        _alert(stops)
        raise
    finally:
        _stops.reset(token)


def _alert(stops: list[Stop]) -> None:
    for stop in stops:
        stop.raise_alert()
