"""The list of staff, and one person's page."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.forms.fields import refusal_shown_on
from tables.forms.responses import form_page, posted
from tables.forms.stale_pages import CurrentForm, Facts
from tables.models import Staff
from tables.office.credential_fields import NewPasswordField, NewPinField
from tables.office.forms import OfficeForm, Section
from tables.office.staff import COLUMNS, details_of, save_staff
from tables.office.table_setup import only_these_tables

LARGEST_BADGE = 999_999_999


class StaffForm(OfficeForm, CurrentForm, forms.ModelForm):  # type: ignore[type-arg]
    badge = forms.IntegerField(
        label=_("Badge number"),
        required=False,
        min_value=1,
        max_value=LARGEST_BADGE,
        error_messages={"unique": _("Somebody else has that badge number.")},
    )
    tables = only_these_tables()
    new_password = NewPasswordField(label=_("New password"))
    new_pin = NewPinField(label=_("New PIN"))

    sections = (
        Section(_("Person"), ["name", "role", "is_active"]),
        Section(
            _("Signing in"),
            ["username", "new_password"],
            _("A dealer who only works at paired consoles needs no password."),
        ),
        Section(
            _("At the table"),
            ["badge", "new_pin"],
            _("Dealers tap in, and supervisors approve and sign, with a badge number and a PIN."),
        ),
        Section(_("Tables"), ["tables"], _("Choose none for every table.")),
    )

    class Meta:
        model = Staff
        fields = [*COLUMNS, "tables"]
        widgets = {"username": forms.TextInput({"autocomplete": "off", "autocapitalize": "none"})}
        help_texts = {"is_active": _("Turning this off ends their access at once.")}
        error_messages = {"username": {"unique": _("Somebody else has that username.")}}

    def facts(self) -> Facts:
        stored = Staff.objects.filter(id=self.instance.id).first()
        return details_of(stored) if stored else {}

    def clean_username(self) -> str:
        username = str(self.cleaned_data["username"]).lower()
        if not re.fullmatch(r"[\w.@-]+", username):
            raise forms.ValidationError(_("Use letters, digits and . @ - _ with no spaces."))
        return Staff.normalize_username(username)

    def details(self) -> dict[str, Any]:
        tables = [table.code for table in self.cleaned_data["tables"]]
        return self.values_of(COLUMNS) | {"tables": tables}


@allow(Role.ADMINISTRATOR)
def staff_list(request: HttpRequest, _actor: Actor) -> HttpResponse:
    people = Staff.objects.order_by("-is_active", "name").prefetch_related("tables")
    return render(request, "office/staff_list.html", {"people": people})


@allow(Role.ADMINISTRATOR)
def staff_member(request: HttpRequest, actor: Actor, staff_id: int | None = None) -> HttpResponse:
    staff = None if staff_id is None else get_object_or_404(Staff, id=staff_id)
    title = staff.name if staff else _("New member of staff")
    form = StaffForm(posted(request), instance=staff)
    if form.is_valid():
        with refusal_shown_on(form):
            password, pin = form.cleaned_data["new_password"], form.cleaned_data["new_pin"]
            staff = save_staff(actor, staff_id, form.details(), password, pin, form.check_current)
            if password and staff == request.user:
                update_session_auth_hash(request, staff)
            _report(request, staff)
            may_stay = staff.id != actor.staff_id or staff.role == Role.ADMINISTRATOR
            return redirect("office-staff" if may_stay else "home")
    return form_page(request, "office/staff_member", form, title=title)


def _report(request: HttpRequest, staff: Staff) -> None:
    messages.success(request, _("{name} is saved.").format(name=staff.name))
    allowed = staff.tables.all()
    for table in staff.dealing_at.all():
        if not staff.is_active or staff.role != Role.DEALER or (allowed and table not in allowed):
            warning = _("{name} is still tapped in at {table}. Have another dealer tap in.")
            messages.warning(request, warning.format(name=staff.name, table=table))
