"""Signing in and out, and sending each person or screen to its own page."""

from django import forms
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tables.access.actors import cookie_name, staff_actor
from tables.access.pages import actors_of, allow, keep_token
from tables.access.pairing import Place
from tables.access.passwords import staff_by_password
from tables.core.actor import Actor, Role
from tables.forms.fields import refusal_shown_on
from tables.forms.responses import form_page, posted, redirect_within
from tables.log.appending import log_in_office
from tables.log.events import SignedIn, SignedOut
from tables.models import Staff
from tables.office.forms import OfficeForm
from tables.office.table_setup import tables_of

DESKS = {
    Role.ADMINISTRATOR: "/office/",
    Role.PIT: "/pit/",
    Role.CAGE: "/pit/cage",
    Role.COUNT_ROOM: "/pit/count-room",
    Role.SURVEILLANCE: "/surveillance/",
    Role.MANAGER: "/manager/",
    Role.AUDITOR: "/audit/",
}
SCREENS = (Role.DEALER, Role.SEAT, Role.SIGN)


class SignInForm(OfficeForm, forms.Form):
    username = forms.CharField(
        label=_("Username"),
        max_length=40,
        widget=forms.TextInput(
            {"autofocus": True, "autocapitalize": "none", "autocomplete": "username"}
        ),
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def clean_username(self) -> str:
        return str(self.cleaned_data["username"]).lower()


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    if not Staff.objects.filter(role=Role.ADMINISTRATOR).exists():
        return render(request, "office/empty.html")
    form = SignInForm(posted(request))
    if form.is_valid():
        with refusal_shown_on(form):
            staff = staff_by_password(request, **form.cleaned_data)
            login(request, staff)
            log_in_office(staff_actor(staff), SignedIn(request.META["REMOTE_ADDR"]))
            return redirect_within("/", request.GET.get("next", ""), "home")
    return form_page(request, "office/sign_in", form)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    end_session(request)
    return redirect("home")


def end_session(request: HttpRequest) -> None:
    if isinstance(request.user, Staff):
        log_in_office(staff_actor(request.user), SignedOut())
    logout(request)


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    actors = actors_of(request)
    signed_in = next((actor for actor in actors if not actor.token_id), None)
    tokens = [actor for actor in actors if actor.token_id]
    if signed_in and signed_in.role == Role.DEALER:
        # At a paired console there is no table to pick.
        tokens = [actor for actor in tokens if actor.role == Role.DEALER]
    elif signed_in:
        return redirect(DESKS[signed_in.role])
    for actor in tokens:
        if actor.role in DESKS:
            return redirect(DESKS[actor.role])
        if actor.role in SCREENS and actor.tables:
            return _to_screen(request, Place(actor.role, min(actor.tables), actor.box))
    return redirect("pick-table" if signed_in else "sign-in")


def _to_screen(request: HttpRequest, place: Place) -> HttpResponse:
    response = redirect(place.address)
    # Browsers drop a cookie after 400 days, so a screen renews its own whenever it starts.
    if secret := request.COOKIES.get(cookie_name(*place)):
        keep_token(request, response, secret, *place)
    return response


@allow(Role.DEALER)
def pick_table(request: HttpRequest, actor: Actor) -> HttpResponse:
    return render(request, "office/pick_table.html", {"tables": tables_of(actor)})
