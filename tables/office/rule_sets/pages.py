"""Rule sets are written by administrators, and read by the pit and auditors too."""

from collections import defaultdict

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tables.access.pages import allow
from tables.blackjack.rules.presets import PRESETS
from tables.blackjack.rules.ruleset import GAME_NAMES
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.forms.fields import refusal_shown_on
from tables.forms.responses import form_page, posted, refusal_on_next_page
from tables.forms.stale_pages import CurrentForm, Facts
from tables.models import Proposal, RuleSet, Table, TermsProposal
from tables.office.own_side_bets import to_choose_from
from tables.office.rule_sets import versions
from tables.office.rule_sets.form import RuleSetForm
from tables.office.rule_sets.sheet import in_brief, percent, sheet_of, worth_sheet
from tables.office.table_setup import tables_of
from tables.play.store.change import changing
from tables.play.store.setup import configure
from tables.play.store.terms import work_out_odds
from tables.play.stored_odds import known_odds
from tables.wording.sentences import say

APPROVERS = (Role.ADMINISTRATOR, Role.PIT)
READERS = (*APPROVERS, Role.AUDITOR)


class MoveTablesForm(CurrentForm):
    def __init__(self, data: QueryDict | None, tables: QuerySet[Table]) -> None:
        super().__init__(data)
        self.tables = tables

    def facts(self) -> Facts:
        return {
            _("The tables on earlier versions"): list(self.tables.values_list("code", "rule_set"))
        }


@allow(*READERS)
def rule_set_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    used_at = defaultdict(list)
    for table in tables_of(actor):
        used_at[table.rule_set_id].append(table.code)
    rows, named = [], set()
    for rule_set in RuleSet.objects.order_by("name", "-version"):
        if rule_set.name not in named or rule_set.id in used_at:
            named.add(rule_set.name)
            odds = known_odds(rule_set)
            edge = percent(odds.house_edge) if odds else None
            rows.append((rule_set, GAME_NAMES[rule_set.game], edge, used_at.get(rule_set.id)))
    context = {
        "rows": rows,
        "proposals": Proposal.objects.select_related("asked_by"),
        "presets": [(key, it.name, in_brief(it.rules)) for key, it in PRESETS.items()],
    }
    return render(request, "office/rule_set_list.html", context)


@allow(*READERS)
def rule_set_page(request: HttpRequest, actor: Actor, rule_set_id: int) -> HttpResponse:
    rule_set = get_object_or_404(RuleSet, id=rule_set_id)
    context = {
        "rule_set": rule_set,
        "sheet": sheet_of(rule_set),
        "versions": RuleSet.objects.filter(name=rule_set.name).order_by("version"),
        "used_at": tables_of(actor).filter(rule_set=rule_set),
        "behind": _tables_behind(actor, rule_set),
        "move_form": MoveTablesForm(None, _tables_behind(actor, rule_set)),
    }
    return render(request, "office/rule_set.html", context)


@allow(*READERS)
def worth_page(request: HttpRequest, actor: Actor, rule_set_id: int) -> HttpResponse:
    rule_set = get_object_or_404(RuleSet, id=rule_set_id)
    tables = tables_of(actor).filter(rule_set__name=rule_set.name).values_list("code", flat=True)
    return render(request, "office/worth.html", worth_sheet(rule_set, list(tables)))


@allow(Role.ADMINISTRATOR)
def new_rule_set(request: HttpRequest, actor: Actor, game: str) -> HttpResponse:
    """`game` is a key of PRESETS. Each game's usual rules have the game's own key."""
    if game not in PRESETS:
        raise Http404
    return _edit(request, actor, RuleSet(**PRESETS[game]._asdict()), 1)


@allow(Role.ADMINISTRATOR)
def new_version(request: HttpRequest, actor: Actor, rule_set_id: int) -> HttpResponse:
    start = get_object_or_404(RuleSet, id=rule_set_id)
    latest = versions.latest_version(start.name) or start
    return _edit(request, actor, start, latest.version + 1)


@allow(Role.ADMINISTRATOR)
@require_POST
def move_tables(request: HttpRequest, actor: Actor, rule_set_id: int) -> HttpResponse:
    """Moves every table on an earlier version, each as soon as it has no bets down."""
    rule_set = get_object_or_404(RuleSet, id=rule_set_id)
    behind = _tables_behind(actor, rule_set)
    try:
        MoveTablesForm(request.POST, behind).check_current()
    except Refusal as refusal:
        messages.error(request, say(refusal))
        behind = behind.none()
    moved = []
    work_out_odds(rule_set.id)
    for table in behind:
        try:
            with changing(table.code, actor) as change:
                configure(change, rule_set_id=rule_set.id)
            if TermsProposal.objects.filter(table=table).exists():
                sentence = _("{table} would favour the player, and waits for a second person.")
                messages.warning(request, sentence.format(table=table))
            else:
                moved.append(table.code)
        except Refusal as refusal:
            messages.warning(request, f"{table.code}: {say(refusal)}")
    if moved:
        sentence = _("Moved {tables}. One with bets down changes at the end of its round.")
        messages.success(request, sentence.format(tables=", ".join(moved)))
    return redirect("office-rule-set", rule_set.id)


@allow(*READERS)
def proposal_page(request: HttpRequest, _actor: Actor, proposal_id: int) -> HttpResponse:
    proposal = get_object_or_404(Proposal, id=proposal_id)
    context = {"proposal": proposal, "sheet": sheet_of(proposal.rule_set)}
    return render(request, "office/proposal.html", context)


@allow(*APPROVERS)
@require_POST
def answer_proposal(request: HttpRequest, actor: Actor, proposal_id: int) -> HttpResponse:
    proposal = Proposal.objects.filter(id=proposal_id).first()
    with refusal_on_next_page(request):
        if proposal is None:
            messages.error(request, _("Somebody has already answered this."))
        elif request.POST.get("answer") == "approve":
            rule_set = versions.approve(actor, proposal)
            messages.success(request, _("{name} is saved.").format(name=rule_set))
            return redirect("office-rule-set", rule_set.id)
        elif request.POST.get("answer") == "decline":
            versions.decline(actor, proposal)
            messages.success(request, _("{name} is declined.").format(name=proposal))
    return redirect("office-rule-sets")


def _edit(request: HttpRequest, actor: Actor, start: RuleSet, version: int) -> HttpResponse:
    form = RuleSetForm(posted(request), start, version, to_choose_from())
    if form.is_valid():
        with refusal_shown_on(form):
            saved = versions.save_or_propose(actor, form.rule_set())
            if isinstance(saved, Proposal):
                return redirect("office-proposal", saved.id)
            messages.success(request, _("{name} is saved.").format(name=saved))
            return redirect("office-rule-set", saved.id)
    return form_page(request, "office/edit_rule_set", form, start=start, version=version)


def _tables_behind(actor: Actor, rule_set: RuleSet) -> QuerySet[Table]:
    earlier = RuleSet.objects.filter(name=rule_set.name, version__lt=rule_set.version)
    return tables_of(actor).filter(rule_set__in=earlier)
