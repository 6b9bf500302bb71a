"""The reports, as pages."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import Promise
from django.utils.translation import gettext

from tables.access.pages import allow
from tables.audit.exports.report_form import ASKED, DAYS, PERIOD, ReportForm
from tables.audit.pages.exports import download_or_queue
from tables.audit.reports.catalogue import REPORTS, offered_to
from tables.audit.reports.report import Period
from tables.audit.sheets.sheet import Column, Row, shown_of
from tables.audit.sheets.text import cell_text
from tables.core.actor import Actor, Role
from tables.forms.fields import refusal_shown_on, today
from tables.jobs import child_process
from tables.models import Casino
from tables.summaries.summary import following_once

PAGE = 100


class Cell(NamedTuple):
    text: str
    #: For the style sheet.
    kind: str
    link: str | Promise = ""


class Line(NamedTuple):
    cells: list[Cell]
    stands_out: bool


@allow(Role.AUDITOR, Role.MANAGER)
def reports(request: HttpRequest, actor: Actor) -> HttpResponse:
    child_process.get_ready(__name__)
    return render(request, "audit/reports.html", {"reports": offered_to(actor)})


@allow(Role.AUDITOR, Role.PIT, Role.MANAGER)
def report(request: HttpRequest, actor: Actor, name: str) -> HttpResponse:
    """A POST exports what the same address shows, or the period that comes with it."""
    if name not in REPORTS:
        raise Http404
    offered = offered_to(actor)
    if name not in offered or (request.method == "POST" and actor.role == Role.PIT):
        raise PermissionDenied
    child_process.get_ready(__name__)
    typed = {key: request.POST[key] for key in ASKED if key in request.POST}
    asked = {key: str(text) for key, text in (request.GET.dict() | typed).items() if text}
    if REPORTS[name].is_a_plan:
        # Another report's days come with the link from its tabs.
        asked = {key: text for key, text in asked.items() if key not in DAYS}
    else:
        first = asked.setdefault("from", asked.get("to") or str(today()))
        asked.setdefault("to", first)
    form = ReportForm(asked | {"format": request.POST.get("format", "csv")}, actor, name)
    query = {key: text for key, text in asked.items() if key in (*ASKED, "by")}
    context = {
        "reports": offered,
        "name": name,
        "report": REPORTS[name],
        "form": form,
        "period_query": urlencode({key: query[key] for key in PERIOD if key in query}),
        "layout_query": urlencode({key: query[key] for key in ASKED if key in query}),
        "query": urlencode(query),
        "spans": {} if REPORTS[name].is_a_plan else _usual_spans(query),
    }
    if not form.is_valid():
        is_just_opened = request.method == "GET" and form.has_error("player", "required")
        if is_just_opened:
            del form.errors["player"]
        return render(request, "audit/report.html", context, status=400 if form.errors else 200)
    if request.method == "POST":
        return download_or_queue(request, actor, form.order())
    by, period = form.cleaned_data["by"], Period.of(form.criteria())
    question = (name, by, period, form.cleaned_data["page"] or 1)
    with refusal_shown_on(form):
        is_slow = form.order().is_slow()
        results = child_process.call(_results, *question) if is_slow else _results(*question)
        results["layout"] = REPORTS[name].layout(by)
        results["columns"] = shown_of(results["layout"].columns)
        results["headings"] = ", ".join(str(each.title) for each in results["columns"])
        return render(request, "audit/report.html", context | results)
    return render(request, "audit/report.html", context, status=409)


@following_once()
def _results(name: str, by: str, period: Period, page: int) -> dict[str, Any]:
    layout = REPORTS[name].layout(by)
    layout = layout._replace(columns=shown_of(layout.columns))
    rows: Iterable[Row] = layout.rows(period)
    results: dict[str, Any] = {
        "page": page,
        "notes": layout.notes(period),
        "zone": Casino.current().hours_on(period.last).time_zone,
    }
    if (layout.total or layout.chart) and (rows := list(rows)):
        if layout.total:
            total = layout.total(rows)
            results["total"] = [
                Cell(cell_text(each, total[each.key]) if each.key in total else "", each.kind)
                for each in layout.columns[1:]
            ]
        if layout.chart:
            results["chart_template"], results["chart"] = layout.chart(rows)
    on_page = list(islice(rows, (page - 1) * PAGE, page * PAGE + 1))
    lines = [_line(layout.columns, row) for row in on_page[:PAGE]]
    return results | {"lines": lines, "has_more": len(on_page) > PAGE}


def _line(columns: Sequence[Column], row: Row) -> Line:
    return Line([_cell(column, row) for column in columns], bool(row.get("stands_out")))


def _cell(column: Column, row: Row) -> Cell:
    value = row.get(column.key)
    return Cell(
        cell_text(column, value), column.kind, column.link(row) if column.link and value else ""
    )


def _usual_spans(query: dict[str, str]) -> dict[str, str]:
    day = today()
    yesterday, month_began = day - timedelta(days=1), day.replace(day=1)
    last_month_ended = month_began - timedelta(days=1)
    spans: dict[str, tuple[date, date]] = {
        gettext("Today"): (day, day),
        gettext("Yesterday"): (yesterday, yesterday),
        gettext("This month"): (month_began, day),
        gettext("Last month"): (last_month_ended.replace(day=1), last_month_ended),
        gettext("This year"): (month_began.replace(month=1), day),
    }
    return {
        title: urlencode(query | {"from": first, "to": last})
        for title, (first, last) in spans.items()
    }
