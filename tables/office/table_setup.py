"""The list of tables, and one table's page."""

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from tables.access.pages import allow
from tables.backups.standing import standings
from tables.core.actor import Actor, Role
from tables.forms.fields import refusal_shown_on
from tables.forms.responses import form_page, posted
from tables.models import Casino, Proposal, RuleSet, Staff, Table, TermsProposal, Token
from tables.office.table_forms import DealtTableForm, RatedTableForm
from tables.pit.forms.table_control import outcome_of_configuring
from tables.play.store.snapshot import read_snapshot


def tables_in_order() -> QuerySet[Table]:
    """Every table, with T2 before T10."""
    return Table.objects.defer("state").order_by(Length("code"), "code")


def only_these_tables() -> "forms.ModelMultipleChoiceField[Table]":
    """The field that keeps a person or a token to some tables."""
    return forms.ModelMultipleChoiceField(
        tables_in_order(),
        label=_("Only these"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


def on_the_floor() -> QuerySet[Table]:
    return tables_in_order().filter(is_retired=False).select_related("rule_set", "dealer")


def tables_of(actor: Actor) -> QuerySet[Table]:
    """The actor's tables that have rules and screens, which leaves out rated tables."""
    tables = on_the_floor().exclude(kind=Table.Kind.RATED)
    return tables if actor.tables is None else tables.filter(code__in=actor.tables)


@allow(Role.ADMINISTRATOR)
def table_list(request: HttpRequest, _actor: Actor) -> HttpResponse:
    tokens = Token.objects.filter(revoked_at=None)
    done = {
        "settings": Casino.current().name != Casino().name,
        "rules": RuleSet.objects.exists(),
        "table": Table.objects.exists(),
        "staff": Staff.objects.filter(role=Role.PIT).exists(),
        "screens": tokens.filter(role__in=[Role.DEALER, Role.SEAT]).exists(),
    }
    casino = Casino.current()
    wanted = {Role.CAGE: casino.cage_signs, Role.COUNT_ROOM: casino.count_room}
    if roles := [role for role in wanted if wanted[role]]:
        done["duties"] = all(Staff.objects.filter(role=role).exists() for role in roles)
    context = {
        "tables": on_the_floor(),
        "retired": tables_in_order().filter(is_retired=True),
        "done": done,
        "is_set_up": all(done.values()),
        "backups": standings(),
        "terms_proposals": TermsProposal.objects.all(),
        "proposals": Proposal.objects.select_related("asked_by"),
    }
    return render(request, "office/table_list.html", context)


@allow(Role.ADMINISTRATOR)
def table_page(request: HttpRequest, actor: Actor, table_code: str | None = None) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code) if table_code else None
    is_rated = request.GET.get("kind", table.kind if table else "") == Table.Kind.RATED
    if not (is_rated or RuleSet.objects.exists()):
        messages.info(request, _("A table needs a rule set, so add one first."))
        return redirect("office-rule-sets")
    form = (RatedTableForm if is_rated else DealtTableForm)(posted(request), table)
    if form.is_valid():
        with refusal_shown_on(form):
            form.save_as(actor)
            messages.success(request, _("{name} is saved.").format(name=form.instance.code))
            snapshot = read_snapshot(form.instance.code)
            done, *warnings = outcome_of_configuring(snapshot)
            for news in [done, *warnings] if snapshot.state.next_terms else warnings:
                messages.warning(request, news)
            return redirect("office")
    return form_page(request, "office/table", form, table=table, is_rated=is_rated)
