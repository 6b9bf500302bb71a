"""Issuing codes for a table's screens, and the page where a screen types one."""

import re
from collections import defaultdict

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tables.access import pairing
from tables.access.pages import actors_of, allow, keep_token
from tables.access.pairing import Place
from tables.access.tokens import revoke_token
from tables.core.actor import Actor, Role
from tables.forms.fields import refusal_shown_on
from tables.forms.responses import form_page, posted, refusal_on_next_page
from tables.forms.stale_pages import CurrentForm, Facts
from tables.models import Table, Token
from tables.office.changes import office_locked
from tables.office.forms import OfficeForm
from tables.office.sign_in import end_session
from tables.office.table_setup import tables_of
from tables.play.screens.sign import keep_languages
from tables.wording.languages import (
    asked_language,
    asked_languages,
    in_language,
    offered_languages,
    own_language,
)

ISSUERS = (Role.ADMINISTRATOR, Role.PIT)


class PairForm(OfficeForm, forms.Form):
    code = forms.CharField(
        max_length=20,
        # The page has its own keys, which a tablet's keyboard would cover.
        widget=forms.TextInput({"inputmode": "none", "autocomplete": "off", "autofocus": True}),
    )

    def clean_code(self) -> str:
        code = re.sub(r"[^0-9]", "", self.cleaned_data["code"])
        if len(code) != pairing.DIGITS:
            raise forms.ValidationError(_("A code has {n} digits.").format(n=pairing.DIGITS))
        return code


class CodesForm(CurrentForm):
    place = forms.CharField()

    def __init__(self, data: QueryDict | None, table_code: str) -> None:
        super().__init__(data)
        self.table_code = table_code

    def facts(self) -> Facts:
        """Each place's live code. A new code would void one that somebody has just handed out."""
        live = pairing.live_codes(self.table_code)
        return {
            gettext("The code for {place}").format(place=place.name): getattr(
                live.get(place), "id", None
            )
            for place in _places_at(Table.objects.get(code=self.table_code))
            if not self.is_bound or self.data["place"] == place.slug
        }


@never_cache
def pair(request: HttpRequest) -> HttpResponse:
    """The page is in the first language asked for. A sign goes on to show them all."""
    asked = asked_languages(request)
    with in_language(asked_language(request)):
        form = PairForm(posted(request))
        if form.is_valid():
            # The token's label is stored, and the staff read it.
            with refusal_shown_on(form), in_language(own_language()):
                return _pair_browser(request, form.cleaned_data["code"], asked)
        choices = {"languages": offered_languages(), "asked": ",".join(asked) or own_language()}
        return form_page(request, "office/pair", form, **choices)


def _pair_browser(request: HttpRequest, code: str, languages: list[str]) -> HttpResponse:
    held = [actor.token_id for actor in actors_of(request) if actor.token_id]
    place, secret = pairing.pair(code, request.META["REMOTE_ADDR"], held)
    # Whoever set the screen up must not leave it signed in for the next player.
    end_session(request)
    response = redirect(place.address)
    keep_token(request, response, secret, *place)
    if place.role == Role.SIGN:
        keep_languages(request, response, languages)
    return response


@allow(*ISSUERS)
def screen_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    paired = _paired(Token.objects.all())
    rows = []
    for table in tables_of(actor):
        places = _places_at(table)
        here = [place for place in places if place in paired]
        rows.append((table, here, len(places) - len(here)))
    return render(request, "office/screen_list.html", {"rows": rows})


@allow(*ISSUERS)
def table_screens(request: HttpRequest, actor: Actor, table_code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=table_code, is_retired=False)
    paired = _paired(Token.objects.filter(table=table))
    # A screen that is still paired to a box that has gone stays listed, to be unpaired.
    places = list(dict.fromkeys([*_places_at(table), *paired]))
    live, form = pairing.live_codes(table.code), CodesForm(posted(request), table.code)
    if form.is_valid():
        asked, without = form.cleaned_data["place"], set(places) - paired.keys() - live.keys()
        with refusal_on_next_page(request), office_locked():
            form.check_current()
            for place in places:
                if asked == place.slug or (asked == "all" and place in without):
                    pairing.issue_code(actor, place)
        return redirect(request.path)
    codes = {place: pairing.code_for(actor, row) for place, row in live.items()}
    context = {
        "table": table,
        "form": form,
        "rows": [(it, paired.get(it), live.get(it), codes.get(it)) for it in places],
        "pair_address": request.build_absolute_uri("/pair"),
    }
    return render(request, "office/table_screens.html", context)


@allow(*ISSUERS)
@require_POST
def unpair(request: HttpRequest, actor: Actor, table_code: str, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token, id=token_id, table_id=table_code, is_paired=True)
    revoke_token(actor, token)
    messages.success(request, _("{name} is unpaired.").format(name=token.label))
    return redirect("office-table-screens", table_code)


def _places_at(table: Table) -> list[Place]:
    seats = [Place(Role.SEAT, table.code, box) for box in range(1, table.box_count + 1)]
    return [Place(Role.DEALER, table.code), *seats, Place(Role.SIGN, table.code)]


def _paired(tokens: QuerySet[Token]) -> dict[Place, list[Token]]:
    paired = defaultdict(list)
    for token in tokens.filter(is_paired=True, revoked_at=None).select_related("seat"):
        box = token.seat.box if token.seat else None
        paired[Place(Role(token.role), str(token.table_id), box)].append(token)
    return dict(paired)
