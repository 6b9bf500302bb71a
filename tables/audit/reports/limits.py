"""Players' own limits: what held in a period, and who changed it."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache, partial
from itertools import groupby
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.access.scope import within
from tables.audit.reports.report import Layout, Period, Report
from tables.audit.sheets.sheet import PLAYER_ID, Column, Row, id_column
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
    in_order = rows.select_related("player").order_by("player_id", "kind", "id").iterator(200)
    # A late page passes over every earlier row, so each word is translated only once.
    now, say, labels = earliest_now(), cache(gettext), {it: str(it.label) for it in Limit}
    for _key, requests in groupby(in_order, lambda it: (it.player_id, it.kind)):
        for row in _history(requests, now):
            moments = (row["asked_at"], row["starts_at"], row["withdrawn_at"])
            is_change = any(it and since <= it < until for it in moments)
            is_over = row["ended_at"] and row["ended_at"] <= since
            if is_change or not (only_changes or is_over or row["asked_at"] >= until):
                words = {key: say(row[key]) for key in ("change", "status")}
                yield row | words | {"limit": labels[row["kind"]]}


def _history(requests: Iterable[PlayerLimit], now: datetime) -> list[dict[str, Any]]:
    """One record's requests for one limit, oldest first. Each that starts ends the one before."""
    rows, held = [], None
    holding: dict[str, Any] = {}
    for request in requests:
        rows.append(row := _row(request, held))
        if request.withdrawn_at:
            row |= {"status": gettext_noop("Withdrawn"), "starts_at": None}
        elif request.is_loosening and request.starts_at > now:
            row["status"] = gettext_noop("Waiting")
        else:
            holding |= {"status": gettext_noop("Ended"), "ended_at": request.starts_at}
            held, holding = request.amount, row
            if held is None:
                row |= {"status": gettext_noop("Removed"), "ended_at": request.starts_at}
                holding = {}
    return rows


def _row(request: PlayerLimit, held: int | None) -> dict[str, Any]:
    limit, player = Limit(request.kind), request.player
    return {
        "player": str(player),
        "card_number": player.card_number,
        "change": _change(request, held),
        "minutes" if limit.is_time else "amount": request.amount,
        "set_by": request.set_by,
        "asked_at": request.set_at,
        "starts_at": request.starts_at,
        "withdrawn_at": request.withdrawn_at,
        "ended_at": request.withdrawn_at,
        "status": gettext_noop("In force"),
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
