"""A gaming day's books: the win, slips, cash and alerts."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tables.access.pages import allow
from tables.access.scope import in_pit, pits_of, within
from tables.cage import win
from tables.cage.drops import uncounted_boxes
from tables.cage.goodwill import goodwill_between
from tables.cage.locked_days import changed_days
from tables.cage.rated_hours import stretches_between
from tables.cage.slips import slips_between
from tables.core.actor import Actor, Role
from tables.forms.fields import DayField, today
from tables.models import BalanceSlip, Casino
from tables.pit.alerts import ANSWERED_OTHERWISE, alerts_for
from tables.pit.chart import bar_chart
from tables.pit.markers import markers_between
from tables.players.cash import cash_between
from tables.players.cash_limits import LimitHistory
from tables.wording.other_tables import as_told_to

MOST_BOXES_LISTED = 200


def asked_day(request: HttpRequest) -> date:
    """`?day=`, or else the gaming day that is running."""
    try:
        day: date | None = DayField(required=False).clean(request.GET.get("day"))
    except forms.ValidationError:
        messages.error(request, _("Write the day like 2026-03-31. This is today."))
        day = None
    return day or today()


def asked_tables(request: HttpRequest, actor: Actor, day: date) -> frozenset[str] | None:
    return in_pit(actor.tables, request.GET.get("pit", ""), day)


def day_page(request: HttpRequest, name: str, day: date, **context: Any) -> HttpResponse:
    days = {"day": day, "day_before": day - timedelta(1), "day_after": day + timedelta(1)}
    notes = changed_days(day, day, request.META["cutcard.actor"].tables)
    return render(request, f"pit/{name}.html", days | context | {"notes": notes})


@allow(Role.PIT)
def win_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    day, by_shift = asked_day(request), request.GET.get("by") == "shift"
    tables = asked_tables(request, actor, day)
    spans = win.to_date(day, tables)
    labels = {"day": _("This day"), "month": _("Month to date"), "year": _("Year to date")}
    dates = [day.replace(day=number) for number in range(1, day.day + 1)]
    daily = [win.total_of(row for row in spans["month"] if row.day == each) for each in dates]
    series = {
        _("Drop"): [each.drop for each in daily],
        _("Dealt win"): [each.dealt_win for each in daily],
        _("Win"): [each.win for each in daily],
    }
    month, year = (win.grouped(spans[name], lambda row: row.table) for name in ("month", "year"))
    return day_page(
        request,
        "win",
        day,
        pits=pits_of(actor.tables),
        by_shift=by_shift,
        stretches=stretches_between(day, day, tables),
        has_rated_win=win.has_rated_win(spans["year"]),
        rows_have_rated_win=win.has_rated_win(spans["day"]),
        has_goodwill=any(row.goodwill for row in spans["year"]),
        rows=win.takings_between(day, day, tables, by_shift=True) if by_shift else spans["day"],
        spans=[(labels[name], win.total_of(rows)) for name, rows in spans.items()],
        to_date=[(it, win.total_of(month.get(it, [])), win.total_of(year[it])) for it in year],
        chart=bar_chart(_("The month"), [str(each.day) for each in dates], series),
        uncounted_boxes=uncounted_boxes(tables)[:MOST_BOXES_LISTED],
        markers=markers_between(day, day, tables),
    )


@allow(Role.PIT)
def slips_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    day = asked_day(request)
    balances = BalanceSlip.objects.filter(
        within(asked_tables(request, actor, day)), gaming_day=day
    ).order_by("number")
    slips = slips_between(day, day, asked_tables(request, actor, day))
    return day_page(
        request,
        "slips",
        day,
        pits=pits_of(actor.tables),
        slips=slips,
        balances=balances,
        payments=goodwill_between(day, day, asked_tables(request, actor, day)),
    )


@allow(Role.PIT)
def cash_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    day = asked_day(request)
    return day_page(
        request,
        "cash",
        day,
        pits=pits_of(actor.tables),
        people=cash_between(day, day, asked_tables(request, actor, day), reach=actor.tables),
        limits=LimitHistory(day).on(day),
    )


@allow(Role.PIT)
def alerts_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    day, casino = asked_day(request), Casino.current()
    alerts = alerts_for(asked_tables(request, actor, day)).filter(
        raised_at__gte=casino.day_begins(day), raised_at__lt=casino.day_begins(day + timedelta(1))
    )
    told = [(it, as_told_to(actor.tables, it.message)) for it in alerts.order_by("-id")]
    return day_page(
        request,
        "alerts",
        day,
        pits=pits_of(actor.tables),
        alerts=told,
        answered_otherwise=ANSWERED_OTHERWISE,
    )
