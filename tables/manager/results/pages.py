"""The first page, its PDF, and the pages behind each part of the gap."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from tables.core.actor import Actor
from tables.forms.responses import download
from tables.jobs import child_process
from tables.log.appending import log_in_office
from tables.log.events import Exported
from tables.manager.readers import for_managers
from tables.manager.results import behind, gap
from tables.manager.results.morning import Morning
from tables.manager.results.people import unnamed
from tables.manager.results.span import LENGTHS, Span, SpanForm
from tables.models import Player, Sitting, Table
from tables.summaries.results.figures import Part, figures_of
from tables.summaries.results.reading import shifts_between
from tables.summaries.summary import following_once


@for_managers
def first_page(request: HttpRequest, _actor: Actor) -> HttpResponse:
    form = SpanForm(request.GET)
    if not form.is_valid():
        return _refused(request, form)
    span = form.chosen()
    context = {"span": span, "lengths": LENGTHS, "morning": Morning(span)}
    child_process.get_ready(__name__, "tables.manager.results.pdf")
    return render(request, "manager/results/morning.html", context)


@for_managers
def first_page_pdf(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = SpanForm(request.GET)
    if not form.is_valid():
        return _refused(request, form)
    span = form.chosen()
    name = f"results_{span.length}_{span.first}.pdf"
    pdf = child_process.call(_draw, span, actor.name)
    log_in_office(actor, Exported(name, [], {"from": str(span.first), "to": str(span.last)}))
    return download(pdf, name, "application/pdf")


@following_once()
def _draw(span: Span, printed_by: str) -> bytes:
    # Only the child should load fpdf2, which takes half a second.
    from tables.manager.results.pdf import morning_sheet

    return morning_sheet(Morning(span), printed_by)


@for_managers
def why(request: HttpRequest, _actor: Actor, part: str) -> HttpResponse:
    """`part` may also be "win", for all of one player's rounds."""
    form = behind.BehindForm(request.GET)
    if not form.is_valid():
        return _refused(request, form)
    span, table = form.chosen(), form.cleaned_data["table"]
    who = form.cleaned_data["player"] or form.cleaned_data["sitting"]
    chosen = Part(part) if part in gap.PARTS else None
    context = {"span": span, "part": part, "table": table, "term": chosen and gap.PARTS[chosen]}
    if who and (chosen or part == "win"):
        context |= _rounds(chosen, span, table, who)
        return render(request, "manager/results/rounds.html", context)
    if chosen is None:
        raise Http404
    page = "tables" if table is None else "shifts" if chosen == Part.TRAY_VARIANCE else "players"
    return render(request, f"manager/results/{page}.html", context | _shares(chosen, span, table))


def _shares(part: Part, span: Span, table: Table | None) -> dict[str, Any]:
    shifts = list(shifts_between(span.first, span.last, [table.code] if table else None))
    figures = figures_of(shifts)
    amount, rest = figures.parts[part], 0
    lines: list[Any]
    if table is None:
        lines = behind.tables_behind(part, shifts)
    elif part == Part.TRAY_VARIANCE:
        varying = (row for row in shifts if row.tray_variance)
        lines = sorted(varying, key=lambda row: -abs(row.tray_variance))
    else:
        lines = behind.players_behind(part, span, table.code)
        rest = amount - sum(share for _player, share in lines)
    return {
        "term": gap.term_of(part, figures),
        "amount": amount,
        "lines": lines,
        "rest": rest,
        "is_made_up": figures.is_made_up,
    }


def _rounds(
    part: Part | None, span: Span, table: Table | None, who: Player | Sitting
) -> dict[str, Any]:
    if isinstance(who, Player):
        name, sittings = who.person.name, Sitting.objects.filter(player__in=who.person.records)
    else:
        name, sittings = unnamed(who), Sitting.objects.filter(id=who.id)
    lines = behind.rounds_behind(part, span, table, sittings)
    return {"who": name, "lines": lines, "is_cut_short": len(lines) == behind.MOST_ROUNDS}


def _refused(request: HttpRequest, form: SpanForm) -> HttpResponse:
    return render(request, "manager/results/refused.html", {"form": form}, status=400)
