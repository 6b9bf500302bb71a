"""The sign that tells passers-by a table's game, limits and free seats."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.models import Table
from tables.play.screens.rules_card import RulesCard, rules_card_at
from tables.wording.languages import asked_languages, in_language


@allow(Role.SIGN)
def table_sign(request: HttpRequest, _actor: Actor, table_code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code)
    first, *further = asked_languages(request) or [""]
    further_cards = {language: _card_in(language, table) for language in further}
    with in_language(first):
        context = {"card": rules_card_at(table), "further_cards": further_cards}
        return render(request, "sign.html", context)


def _card_in(language: str, table: Table) -> RulesCard:
    with in_language(language):
        return rules_card_at(table)
