"""Side bets are written by administrators, and read by the pit and auditors too."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tables.access.pages import allow
from tables.blackjack.rules.ruleset import house_options
from tables.blackjack.rules.side_bets.bet import SideBet, ratio_of
from tables.blackjack.rules.side_bets.measures import FACTS, OF_CARDS
from tables.blackjack.rules.side_bets.writing import LARGEST_FILE, file_of, read_side_bet
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.forms.fields import refusal_shown_on
from tables.forms.responses import download, form_page, posted, refusal_on_next_page
from tables.models import OwnSideBet, RuleSet
from tables.office import own_side_bets
from tables.office.rule_sets.pages import READERS
from tables.office.rule_sets.sheet import side_bet_sheet
from tables.office.side_bets.form import DRAFT, LOOKS_AT, SideBetForm, typed_for
from tables.office.side_bets.trial import verdict_on
from tables.play.stored_odds import cached_odds
from tables.wording.sentences import say


@allow(*READERS)
def side_bet_list(request: HttpRequest, _actor: Actor) -> HttpResponse:
    own_ids = set(OwnSideBet.objects.values_list("id", flat=True))
    bets = [
        {
            "id": id_,
            "name": bet.name,
            "is_own": id_ in own_ids,
            "looks_at": LOOKS_AT[bet.looks_at],
            "lines": [(_(line.name), *ratio_of(line.odds), line.when) for line in bet.lines],
        }
        for id_, bet in own_side_bets.to_choose_from().items()
    ]
    return render(request, "office/side_bet_list.html", {"bets": bets})


@allow(*READERS)
def side_bet_file(_request: HttpRequest, _actor: Actor, side_bet: str) -> HttpResponse:
    return download(file_of(_side_bet(side_bet)), f"{side_bet}.toml", "application/toml")


@allow(Role.ADMINISTRATOR)
def new_side_bet(request: HttpRequest, actor: Actor) -> HttpResponse:
    start = request.GET.get("from")
    form = SideBetForm(posted(request), typed_for(_side_bet(start)) if start else {})
    findings: dict[str, Any] = {}
    if form.is_valid():
        with refusal_shown_on(form):
            findings = _findings_on(form)
            own_side_bets.check_name_is_free(form.bet().name)
            if findings["side_bet"]["never_paid"]:
                lines = "; ".join(findings["side_bet"]["never_paid"])
                form.add_error(None, _("No deal can pay this: {lines}.").format(lines=lines))
            elif request.POST.get("save") == form.fingerprint():
                saved = own_side_bets.save(actor, form.bet())
                sentence = _("{name} is saved. Tick it in a rule set to offer it.")
                messages.success(request, sentence.format(name=saved))
                return redirect("office-side-bets")
            else:
                findings["fingerprint"] = form.fingerprint()
                findings["was_changed"] = "save" in request.POST
    return _editor(request, form, **findings)


@allow(Role.ADMINISTRATOR)
@require_POST
def side_bet_from_file(request: HttpRequest, _actor: Actor) -> HttpResponse:
    """Fills the form in. Nothing is saved until its return has been shown."""
    with refusal_on_next_page(request):
        if file := request.FILES.get("file"):
            bet = read_side_bet(file.read(LARGEST_FILE + 1))
            return _editor(request, SideBetForm(None, typed_for(bet)))
        messages.error(request, _("Choose a file first."))
    return redirect("office-side-bets")


@allow(Role.ADMINISTRATOR)
@require_POST
def remove_side_bet(request: HttpRequest, actor: Actor, side_bet: str) -> HttpResponse:
    row = get_object_or_404(OwnSideBet, id=side_bet)
    own_side_bets.remove(actor, row)
    sentence = _("{name} is off the list. Rule sets that offer it keep it.")
    messages.success(request, sentence.format(name=row))
    return redirect("office-side-bets")


def _side_bet(side_bet: str) -> SideBet:
    if bet := own_side_bets.to_choose_from().get(side_bet):
        return bet
    raise Http404


def _findings_on(form: SideBetForm) -> dict[str, Any]:
    rules, verdict = form.rules(), ""
    odds = cached_odds(RuleSet(game=rules.game, options=house_options(rules)))
    if sample := form.sample():
        try:
            verdict = verdict_on(form.bet(), sample, rules)
        except Refusal as refusal:
            verdict = say(refusal)
    return {"side_bet": side_bet_sheet(rules, DRAFT, odds.side_bets[DRAFT]), "verdict": verdict}


def _editor(request: HttpRequest, form: SideBetForm, **findings: Any) -> HttpResponse:
    of_cards, facts = ([(name, _(it[name].meaning)) for name in it] for it in (OF_CARDS, FACTS))
    return form_page(
        request, "office/new_side_bet", form, of_cards=of_cards, facts=facts, **findings
    )
