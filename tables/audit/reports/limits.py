"""Players' own limits: what held in a period, and who changed it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import groupby

from django.db.models import F, Q
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.access.scope import within
from tables.audit.reports.report import Layout, Period, Report
from tables.audit.sheets.sheet import PLAYER_ID, Column, LazyRow, Row, id_column
from tables.models import Player, PlayerLimit, Sitting
from tables.models.clock import earliest_now
from tables.models.player_limit import Limit

_COLUMNS = (
    Column("player", _("Player")),
    Column("card_number", _("Card number"), is_shown=lambda: False),
    Column("limit", _("Limit")),
    Column("change", _("Change")),
    Column("amount", _("Amount"), "money"),
    Column("minutes", _("Minutes"), "count"),
    Column("status", _("Now")),
    Column("set_by", _("Set by")),
    Column("asked_at", _("Asked"), "time"),
    Column("starts_at", _("Holds from"), "time"),
    Column("ended_at", _("Ended"), "time"),
    id_column("kind", _("Limit, by key"), "text"),
    PLAYER_ID,
    id_column("person_id", _("Person's id")),
)
_OF_THE_PLAYER = ("name", "card_number", "merged_into_id")


@dataclass(slots=True)
class _Fate:
    """What became of one request."""

    request: PlayerLimit
    #: The limit that held when it was made.
    held: int | None
    starts_at: datetime | None
    ended_at: datetime | None
    status: str = gettext_noop("In force")


def _requests(period: Period, *, only_changes: bool) -> Iterator[Row]:
    since, until = period.span
    chosen = Q(set_at__lt=until)
    if only_changes:
        chosen &= Q(starts_at__gte=since) | Q(withdrawn_at__gte=since)
    if period.tables is not None:
        sat_there = Sitting.objects.filter(within(period.tables)).values("player")
        chosen &= Q(player__in=Player.objects.records_of(sat_there))
    rows = PlayerLimit.objects.filter(
        player__in=PlayerLimit.objects.filter(chosen).values("player")
    )
    # A late page passes over every earlier row, so no `Player` is built until its row is read.
    whose = {f"their_{name}": F(f"player__{name}") for name in _OF_THE_PLAYER}
    in_order = rows.annotate(**whose).order_by("player_id", "kind", "id").iterator(200)
    now = earliest_now()
    for _key, requests in groupby(in_order, lambda it: (it.player_id, it.kind)):
        for fate in _history(requests, now):
            asked_at = fate.request.set_at
            moments = (asked_at, fate.starts_at, fate.request.withdrawn_at)
            is_change = any(it and since <= it < until for it in moments)
            is_over = fate.ended_at and fate.ended_at <= since
            if is_change or not (only_changes or is_over or asked_at >= until):
                yield LazyRow(_row, fate)


def _history(requests: Iterable[PlayerLimit], now: datetime) -> list[_Fate]:
    """One record's requests for one limit, oldest first. Each that starts ends the one before."""
    fates: list[_Fate] = []
    holding = None
    for request in requests:
        held = holding.request.amount if holding else None
        fates.append(fate := _Fate(request, held, request.starts_at, request.withdrawn_at))
        if request.withdrawn_at:
            fate.status, fate.starts_at = gettext_noop("Withdrawn"), None
        elif request.is_loosening and request.starts_at > now:
            fate.status = gettext_noop("Waiting")
        else:
            if holding:
                holding.status, holding.ended_at = gettext_noop("Ended"), request.starts_at
            holding = fate
            if request.amount is None:
                fate.status, fate.ended_at = gettext_noop("Removed"), request.starts_at
                holding = None
    return fates


def _row(fate: _Fate) -> Row:
    request, limit = fate.request, Limit(fate.request.kind)
    theirs = {name: getattr(request, f"their_{name}") for name in _OF_THE_PLAYER}
    player = Player(id=request.player_id, **theirs)
    return {
        "player": str(player),
        "card_number": player.card_number,
        "limit": str(limit.label),
        "change": gettext(_change(request, fate.held)),
        "minutes" if limit.is_time else "amount": request.amount,
        "set_by": request.set_by,
        "asked_at": request.set_at,
        "starts_at": fate.starts_at,
        "ended_at": fate.ended_at,
        "status": gettext(fate.status),
        "kind": request.kind,
        "player_id": player.id,
        "person_id": player.person_id,
    }


def _change(request: PlayerLimit, held: int | None) -> str:
    if request.amount is None:
        return gettext_noop("Remove")
    if held is None:
        return gettext_noop("Set")
    return gettext_noop("Loosen") if request.is_loosening else gettext_noop("Tighten")


LIMITS = Report(
    _("Players' limits"),
    _("Which limits held or waited on these days, and who asked for each."),
    _(
        "A loosening holds only after its wait, and never if it is withdrawn first. Somebody "
        "with merged records has the tightest of their limits. For some tables, it lists "
        "whoever has ever sat at one."
    ),
    {
        "limit": Layout(_("All"), _COLUMNS, partial(_requests, only_changes=False)),
        "changes": Layout(_("Changes"), _COLUMNS, partial(_requests, only_changes=True)),
    },
    is_private=True,
)
