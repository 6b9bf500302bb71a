"""Tokens for agents and for other programs."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from tables.access.pages import allow
from tables.access.tokens import issue_token, revoke_token
from tables.core.actor import Actor, Role
from tables.forms.fields import DayField, today
from tables.forms.responses import form_page, posted
from tables.models import Casino, Staff, Token
from tables.models.token import FEED_ITEMS, ROUTE_GRANTS, Grant
from tables.office.forms import OfficeForm, Section, Words
from tables.office.table_setup import only_these_tables, tables_in_order

TABLE_ROLES = (Role.AGENT, Role.DEALER, Role.SEAT, Role.SIGN)
REVOKED_SHOWN = 50


class AnyTokenForm(OfficeForm, forms.Form):
    label = forms.CharField(
        label=_("Name"),
        required=False,
        max_length=80,
        help_text=_("As the log will show it. Left empty, it is the table and the role."),
    )
    last_day = DayField(
        label=_("Last day"),
        required=False,
        help_text=_("Left empty, it lasts until it is revoked."),
    )

    def clean_last_day(self) -> date | None:
        day: date | None = self.cleaned_data["last_day"]
        if day and day < today():
            raise forms.ValidationError(_("That day has passed."))
        return day

    def check_label(self) -> None:
        values = self.cleaned_data
        # This also stops a reload of the page that shows the token from issuing another.
        if Token.objects.filter(label=values["label"], is_paired=False, revoked_at=None).exists():
            sentence = _("A token named “{name}” is in use. Revoke it, or choose another name.")
            self.add_error("label", sentence.format(name=values["label"]))


class TokenForm(AnyTokenForm):
    role = forms.TypedChoiceField(
        label=_("Role"),
        coerce=Role,
        choices=[(role.value, role.label) for role in (*TABLE_ROLES, Role.PIT, Role.AUDITOR)],
        help_text=_("An agent reads a table's shoe and buttons."),
    )
    table = forms.ModelChoiceField(
        tables_in_order().filter(is_retired=False),
        label=_("Table"),
        required=False,
        help_text=_("The pit and auditors may leave it empty, for every table."),
    )
    box = forms.IntegerField(
        label=_("Box"), required=False, min_value=1, help_text=_("For a seat.")
    )
    staff = forms.ModelChoiceField(
        Staff.objects.filter(is_active=True, role__in=(Role.DEALER, Role.PIT, Role.AUDITOR)),
        label=_("Acts for"),
        required=False,
        help_text=_("A pit token needs a person, so that nobody approves their own request."),
    )

    sections = (
        Section(_("Token"), ["role", "table", "label", "last_day"]),
        Section(_("For other programs"), ["box", "staff"], _("An agent needs neither.")),
    )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.errors:
            return values
        role, table, box, staff = (values[name] for name in ("role", "table", "box", "staff"))
        if role in TABLE_ROLES and table is None:
            self.add_error("table", _("This role works at one table. Choose it."))
        if role == Role.SEAT and table and not (box and box <= table.box_count):
            self.add_error("box", _("Give a box from 1 to {last}.").format(last=table.box_count))
        if role != Role.SEAT and box:
            self.add_error("box", _("Only a seat has a box."))
        if (staff and staff.role != role) or (role == Role.PIT and not staff):
            self.add_error("staff", _("A token acts for a person who has the same role."))
        if staff and table and staff.tables.exists() and table not in staff.tables.all():
            self.add_error("table", _("That person is kept to other tables."))
        values["label"] = values["label"] or " ".join(
            str(part) for part in (table, role.value, box) if part
        )
        self.check_label()
        return values


def _grants_field(label: Words, grants: tuple[Grant, ...]) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        required=False,
        choices=[(grant.value, grant.label) for grant in grants],
        widget=forms.CheckboxSelectMultiple,
    )


class SystemTokenForm(AnyTokenForm):
    """For a casino-management system or a data warehouse, which can touch no table."""

    label = forms.CharField(label=_("Name"), max_length=80, help_text=_("As the log will show it."))
    items = _grants_field(_("Items"), FEED_ITEMS)
    routes = _grants_field(_("It may also"), ROUTE_GRANTS)
    tables = only_these_tables()

    sections = (
        Section(_("Token"), ["label", "last_day"]),
        Section(_("The feed"), ["items"]),
        Section(_("Reports and players"), ["routes"], _("Players belong to no one table.")),
        Section(_("Tables"), ["tables"], _("Choose none for every table.")),
    )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.errors:
            return values
        values |= {"role": Role.PROGRAM, "table": None, "box": None, "staff": None}
        values["grants"] = values["items"] + values["routes"]
        if not values["grants"]:
            self.add_error("items", _("It would be good for nothing. Tick something."))
        self.check_label()
        return values


@allow(Role.ADMINISTRATOR)
def token_list(request: HttpRequest, _actor: Actor) -> HttpResponse:
    tokens = Token.objects.filter(is_paired=False).select_related("seat", "staff")
    context = {
        "live": tokens.filter(revoked_at=None).order_by("table", "role", "label"),
        "revoked": tokens.exclude(revoked_at=None).order_by("-revoked_at")[:REVOKED_SHOWN],
    }
    return render(request, "office/token_list.html", context)


@allow(Role.ADMINISTRATOR)
def new_token(request: HttpRequest, actor: Actor) -> HttpResponse:
    form_class = SystemTokenForm if request.GET.get("for") == "system" else TokenForm
    initial = {"table": request.GET.get("table"), "items": [item.value for item in FEED_ITEMS]}
    form = form_class(posted(request), initial=initial)
    if not form.is_valid():
        return form_page(request, "office/new_token", form)
    values = form.cleaned_data
    table_code = values["table"].code if values["table"] else None
    last_day = values["last_day"]
    expires_at = last_day and Casino.current().day_begins(last_day + timedelta(days=1))
    secret = issue_token(
        actor,
        values["role"],
        values["label"],
        table_code,
        values["box"],
        values["staff"],
        expires_at=expires_at,
        grants=values.get("grants", ()),
        only_tables=[table.code for table in values.get("tables", ())],
    )
    server = request.build_absolute_uri("/").removesuffix("/")
    return render(request, "office/token.html", {**values, "secret": secret, "server": server})


@allow(Role.ADMINISTRATOR)
def revoke(request: HttpRequest, actor: Actor, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token, id=token_id)
    if request.method != "POST":
        return render(request, "office/revoke.html", {"token": token})
    revoke_token(actor, token)
    messages.success(request, _("{name} is revoked.").format(name=token.label))
    return redirect("office-tokens")
