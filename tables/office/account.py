"""Changing one's own password or PIN."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tables.access.pages import allow
from tables.access.passwords import staff_by_password
from tables.core.actor import Actor
from tables.forms.fields import refusal_shown_on
from tables.forms.responses import form_page, posted
from tables.models import Staff
from tables.models.staff import STAFF_ROLES
from tables.office.credential_fields import NewPasswordField, NewPinField
from tables.office.forms import OfficeForm, Section
from tables.office.staff import save_staff


class AccountForm(OfficeForm, forms.Form):
    current = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    password = NewPasswordField(label=_("New password"))
    password_again = NewPasswordField(label=_("New password again"), is_repeat=True)
    pin = NewPinField(label=_("New PIN"))
    pin_again = NewPinField(label=_("New PIN again"), is_repeat=True)

    sections = (
        Section(_("Prove that it is you"), ["current"]),
        Section(
            _("Password"),
            ["password", "password_again"],
            _("Leave it empty to keep it. A new one signs you out everywhere else."),
        ),
        Section(
            _("PIN"),
            ["pin", "pin_again"],
            _("Typed at a table with your badge number. Leave it empty to keep it."),
        ),
    )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        for name in ("password", "pin"):
            if name in values and values[name] != values.get(f"{name}_again"):
                self.add_error(f"{name}_again", _("The two do not match."))
        if not (self.errors or values["password"] or values["pin"]):
            self.add_error(None, _("Type a new password or a new PIN."))
        return values


@allow(*STAFF_ROLES)
def account(request: HttpRequest, actor: Actor) -> HttpResponse:
    if actor.staff_id is None:
        raise PermissionDenied
    staff = Staff.objects.get(id=actor.staff_id)
    form = AccountForm(posted(request))
    if form.is_valid():
        with refusal_shown_on(form):
            staff_by_password(request, staff.username, form.cleaned_data["current"])
            staff = save_staff(actor, staff.id, {}, **form.values_of(["password", "pin"]))
            if form.cleaned_data["password"]:
                update_session_auth_hash(request, staff)
                messages.success(request, _("Your password is changed."))
            if form.cleaned_data["pin"]:
                messages.success(request, _("Your PIN is changed."))
            return redirect("account")
    return form_page(request, "office/account", form, staff=staff)
