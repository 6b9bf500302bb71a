"""Locking gaming days."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.access.pages import allow
from tables.access.scope import floor_order, within
from tables.audit import locking
from tables.cage import win
from tables.cage.locked_days import changed_days
from tables.cage.rated_hours import stretches_between
from tables.core.actor import Actor, Role
from tables.forms.fields import DayField, refusal_shown_on, today
from tables.forms.responses import form_page, posted
from tables.forms.stale_pages import CurrentForm, Facts
from tables.models import Casino, Consent, LockedDay, Table

DAYS_LISTED = 31


class LockForm(CurrentForm):
    def __init__(self, data: Any, actor: Actor, day: date) -> None:
        super().__init__(data, label_suffix="")
        self.actor, self.day = actor, day

    def facts(self) -> Facts:
        return {gettext("The day's figures"): win.takings_between(self.day, self.day)}

    def act(self) -> str:
        locking.lock_day(self.actor, self.day)
        return gettext("The day is locked.")


class ConsentForm(LockForm):
    table = forms.ChoiceField(label=_("Table"))
    change = forms.ChoiceField(label=_("Change"), choices=Consent.Change)
    reason = forms.CharField(label=_("Reason"), max_length=300)

    def __init__(self, data: Any, actor: Actor, day: date) -> None:
        super().__init__(data, actor, day)
        codes = filter(actor.may_reach, Table.objects.values_list("code", flat=True))
        choices = [(code, code) for code in sorted(codes, key=floor_order)]
        self.fields["table"] = forms.ChoiceField(label=_("Table"), choices=choices)

    def facts(self) -> Facts:
        return {gettext("The consents given"): Consent.objects.filter(day=self.day).count()}

    def act(self) -> str:
        table, change, reason = (self.cleaned_data[name] for name in ("table", "change", "reason"))
        locking.consent(self.actor, self.day, table, change, reason)
        return gettext("The pit can make that change once, within a day.")


@allow(Role.AUDITOR)
def days(request: HttpRequest, actor: Actor) -> HttpResponse:
    try:
        last = DayField(required=False).clean(request.GET.get("to")) or today()
    except forms.ValidationError:
        last = today()
    first = last - timedelta(days=DAYS_LISTED - 1)
    by_day = win.grouped(win.takings_between(first, last, actor.tables), lambda row: row.day)
    locked = LockedDay.objects.in_bulk(by_day)
    changed = {it.day for it in changed_days(first, last, actor.tables)}
    rows = [(day, win.total_of(by_day[day]), locked.get(day)) for day in reversed(by_day)]
    context = {"rows": rows, "changed": changed, "last": last, "earlier": first - timedelta(days=1)}
    return render(request, "audit/days.html", context)


@allow(Role.AUDITOR)
def day_page(request: HttpRequest, actor: Actor, day: str) -> HttpResponse:
    try:
        asked = DayField().clean(day)
    except forms.ValidationError:
        raise Http404 from None
    locked = LockedDay.objects.filter(day=asked).first()
    data = posted(request)
    is_consent = locked and (data is None or "change" in data)
    form = (ConsentForm if is_consent else LockForm)(data, actor, asked)
    if form.is_valid():
        with refusal_shown_on(form), transaction.atomic():
            Casino.lock()
            form.check_current()
            messages.success(request, form.act())
            return redirect(request.path)
    rows = win.takings_between(asked, asked, actor.tables)
    may_lock = not locked and actor.tables is None
    context = {
        "day": asked,
        "locked": locked,
        "notes": changed_days(asked, asked, actor.tables),
        "stretches": stretches_between(asked, asked, actor.tables),
        "rows": rows,
        "rows_have_rated_win": win.has_rated_win(rows),
        "loose_ends": list(locking.loose_ends(asked, rows)) if may_lock else [],
        "consents": Consent.objects.filter(within(actor.tables), day=asked).order_by("id"),
    }
    return form_page(request, "audit/day", form, **context)
