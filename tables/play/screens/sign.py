"""The sign that tells passers-by a table's game, limits and free seats."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tables.access.pages import SCREEN_COOKIE_SECONDS, allow
from tables.core.actor import Actor, Role
from tables.models import Table
from tables.play.screens.rules_card import RulesCard, rules_card_at
from tables.wording.languages import asked_languages, in_language, known_languages

LANGUAGES_COOKIE = "cutcard_sign_languages"


@allow(Role.SIGN)
def table_sign(request: HttpRequest, _actor: Actor, table_code: str) -> HttpResponse:
    """Has a face for each language in its address, or else for each that it was paired in."""
    table = get_object_or_404(Table, code=table_code)
    kept = known_languages(request.COOKIES.get(LANGUAGES_COOKIE, ""))
    first, *further = asked_languages(request) or kept or [""]
    further_cards = {language: _card_in(language, table) for language in further}
    with in_language(first):
        context = {"card": rules_card_at(table), "further_cards": further_cards}
        response = render(request, "sign.html", context)
    if kept:
        # Renewed, so that it lasts as long as the pairing.
        keep_languages(request, response, kept)
    return response


def keep_languages(request: HttpRequest, response: HttpResponse, languages: list[str]) -> None:
    response.set_cookie(
        LANGUAGES_COOKIE,
        ",".join(languages),
        max_age=SCREEN_COOKIE_SECONDS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def _card_in(language: str, table: Table) -> RulesCard:
    with in_language(language):
        return rules_card_at(table)
