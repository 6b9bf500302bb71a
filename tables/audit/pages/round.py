"""One round: its replay, and its PDF."""

import msgspec
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tables.access.pages import allow
from tables.audit.replay.story import Story
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.forms.responses import download
from tables.incidents.reading import incidents_for, listed
from tables.jobs import child_process
from tables.log.appending import log_in_office
from tables.log.events import Exported
from tables.log.findings import OutOfReach
from tables.models import Incident, Round
from tables.play.screens.rules_card import rules_card
from tables.wording.sentences import say

#: What a record that somebody has altered may raise when it is played again.
_UNPLAYABLE = (Refusal, msgspec.MsgspecError, LookupError)


@allow(Role.AUDITOR, Role.PIT, Role.SURVEILLANCE, Role.MANAGER)
def round_page(request: HttpRequest, actor: Actor, table_code: str, number: int) -> HttpResponse:
    story = _story(request, actor, table_code, number)
    if isinstance(story, HttpResponse):
        return story
    ended = Round.objects.filter(table=table_code).exclude(status=Round.Status.PLAYING)
    context = {
        "story": story,
        "row": story.row,
        "felts": msgspec.to_builtins([step.felt for step in story.steps]),
        "card": rules_card(story.rules, str(story.row.rule_set)),
        "incidents": _incidents_of(story.row, actor),
        # The log has refusals and acknowledged alerts, which tell of exclusions and cash.
        "shows_journal": actor.role != Role.MANAGER,
        "has_next": ended.filter(number=number + 1).exists(),
    }
    child_process.get_ready(__name__, "tables.audit.replay.pdf")
    return render(request, "audit/round.html", context)


@allow(Role.AUDITOR, Role.PIT, Role.SURVEILLANCE, Role.MANAGER)
def round_pdf(request: HttpRequest, actor: Actor, table_code: str, number: int) -> HttpResponse:
    story = _story(request, actor, table_code, number)
    if isinstance(story, HttpResponse):
        return story
    name = f"round_{story.row}.pdf"
    pdf = child_process.call(_draw, story.row, request.GET.get("version", ""), actor.name)
    log_in_office(actor, Exported(name, [table_code], {"round": number}, table_code))
    return download(pdf, name, "application/pdf")


def _draw(row: Round, version: str, printed_by: str) -> bytes:
    # Only the child should load fpdf2, which takes half a second.
    from tables.audit.replay.pdf import dispute_sheet

    return dispute_sheet(Story(row, version), printed_by)


def _incidents_of(row: Round, reader: Actor) -> QuerySet[Incident]:
    return listed(incidents_for(reader).filter(table=row.table_id, round_number=row.number))


def _story(
    request: HttpRequest, actor: Actor, table_code: str, number: int
) -> Story | HttpResponse:
    """The round's story, or else the page that says why it cannot be told."""
    rounds = Round.objects.select_related("shoe", "dealer", "rule_set")
    row = get_object_or_404(rounds, table=table_code, number=number)
    context = {"name": str(row), "row": row, "incidents": _incidents_of(row, actor)}
    if row.status == Round.Status.PLAYING:
        return render(request, "audit/no_story.html", context | {"is_in_play": True}, status=409)
    try:
        return Story(row, request.GET.get("version", ""))
    except OutOfReach as fault:
        return render(request, "audit/no_story.html", context | {"why": say(fault)}, status=409)
    except _UNPLAYABLE:
        return render(request, "audit/no_story.html", context, status=409)
