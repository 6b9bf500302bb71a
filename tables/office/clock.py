"""The page on which a person confirms that the server's clock is right after a jump."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.forms.fields import refusal_shown_on
from tables.forms.responses import form_page, posted
from tables.forms.stale_pages import CurrentForm, Facts
from tables.jobs.clock_watch import confirm_clock
from tables.models import Clock
from tables.models.clock import read_clock
from tables.office.forms import OfficeForm, Section


class ClockForm(OfficeForm, CurrentForm):
    today = forms.DateField(label=_("Today's date"), widget=forms.DateInput({"type": "date"}))
    sections = [
        Section(
            _("If the clock is right"),
            ["today"],
            _("Check it against a watch or a phone. What has fallen due then happens, for good."),
        )
    ]

    def facts(self) -> Facts:
        return {gettext("The server's clock"): list(Clock.objects.values_list("seconds_ahead"))}


@allow(Role.ADMINISTRATOR, Role.PIT)
def clock_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = ClockForm(posted(request))
    if form.is_valid():
        with refusal_shown_on(form):
            form.check_current()
            confirm_clock(actor, form.cleaned_data["today"])
            messages.success(request, gettext("The clock is confirmed."))
            return redirect("office-clock")
    return form_page(request, "office/clock", form, now=read_clock(afresh=True))
