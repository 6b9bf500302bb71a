"""A second person's answer to a table's terms that favour the player."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.forms.responses import refusal_on_next_page
from tables.log.events import TermsApproved, TermsDeclined
from tables.models import RuleSet, TermsProposal
from tables.office.rule_sets.pages import APPROVERS
from tables.office.second_person import check_is_a_second_person
from tables.play.store import setup, terms
from tables.play.store.change import Change, changing
from tables.play.store.snapshot import read_snapshot
from tables.wording.sentences import amount_text, wager_name
from tables.wording.settings import settings_text

ANSWERED = gettext_noop("Somebody has already answered or changed this.")


def approve(by: Actor, proposal: TermsProposal) -> None:
    check_is_a_second_person(by, proposal.asked_by, proposal.asked_as)
    with changing(proposal.table_id, by) as change:
        _close(change, proposal)
        change.log(TermsApproved(after=proposal.terms, asked_by=proposal.asked_as))
        setup.take_approved_terms(change, proposal.terms)


def decline(by: Actor, proposal: TermsProposal) -> None:
    with changing(proposal.table_id, by) as change:
        if proposal.terms == terms.terms_in(change.state.settings):
            sentence = gettext_noop("The table has no other terms. Change its rules or limits.")
            raise Refusal(sentence)
        _close(change, proposal)
        change.log(TermsDeclined(after=proposal.terms, asked_by=proposal.asked_as))


def _close(change: Change, proposal: TermsProposal) -> None:
    if not TermsProposal.objects.filter(id=proposal.id).exists():
        raise Refusal(ANSWERED)
    terms.withdraw(change)


@allow(*APPROVERS)
def terms_page(request: HttpRequest, _actor: Actor, table_code: str, terms_id: int) -> HttpResponse:
    proposal = get_object_or_404(TermsProposal, table=table_code, id=terms_id)
    standing = read_snapshot(proposal.table_id).state.settings
    rule_set = RuleSet.objects.get(id=proposal.terms["rule_set_id"])
    gains = terms.players_gains(replace(standing, **proposal.terms))
    context = {
        "proposal": proposal,
        "rule_set": rule_set,
        "terms": settings_text(proposal.terms),
        "gains": [
            (wager_name(wager, rule_set.rules), amount_text(round(100 * gain)))
            for wager, gain in gains.items()
        ],
        "keeps_table_closed": proposal.terms == terms.terms_in(standing),
    }
    return render(request, "office/terms.html", context)


@allow(*APPROVERS)
@require_POST
def answer_terms(
    request: HttpRequest, actor: Actor, table_code: str, terms_id: int
) -> HttpResponse:
    proposal = TermsProposal.objects.filter(table=table_code, id=terms_id).first()
    with refusal_on_next_page(request):
        if proposal is None:
            raise Refusal(ANSWERED)
        if request.POST.get("answer") == "approve":
            approve(actor, proposal)
            messages.success(request, gettext("The terms are approved."))
        elif request.POST.get("answer") == "decline":
            decline(actor, proposal)
            messages.success(request, gettext("The terms are declined."))
    return redirect("office" if actor.role == Role.ADMINISTRATOR else "/pit/")
