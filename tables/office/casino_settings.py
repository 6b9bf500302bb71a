"""The casino's name, money, day and thresholds."""

import re
from datetime import time
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from babel import Locale, UnknownLocaleError, numbers
from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from tables.access.pages import allow
from tables.core.actor import Actor, Role
from tables.forms.fields import AmountField, refusal_shown_on
from tables.forms.responses import form_page, posted
from tables.forms.stale_pages import CurrentForm, Facts
from tables.log.appending import log_in_office
from tables.log.events import CasinoConfigured, HouseRulesLoosened, Opened
from tables.log.reading import entries_of_kind
from tables.models import Casino, Table
from tables.models.casino import HOUSE_RULES
from tables.models.fields import MoneyField
from tables.models.gaming_hours import GamingHours
from tables.office.changes import differences, office_locked
from tables.office.dealer_breaks import DealerBreakFields
from tables.office.forms import OfficeForm, Section
from tables.office.help_fields import HELP_FIELDS, help_by_field, help_by_language, help_field
from tables.office.house_rules import (
    AmountOrOff,
    HouseRuleFields,
    IntegerOrOff,
    conflicts_in,
    loosened,
)
from tables.office.settings_fields import ChipsField, LongSelect, ShiftsField
from tables.wording.sentences import amount_text

CASH = ("cash_log_over", "cash_report_over")
#: The least and the most that make sense.
RANGES = {
    "breach_count": (1, 100),
    "breach_seconds": (1, 86_400),
    "stall_seconds": (10, 86_400),
    "offline_seconds": (1, 3_600),
    "misread_percent": (1, 100),
}
ALERTS = ("large_bet", "large_payout", "low_tray", "large_variance", "large_swing", *RANGES)
PROMPTS = ("full_table_minutes",)
DUTIES = ("cage_signs", "count_room", "blind_counts")
PAPER = ("takes_loan", "takes_front_money", "takes_coupon")
HOURS = ("time_zone", "day_starts", "shifts")
#: A language, perhaps a script, and perhaps a region: what browsers accept too.
_LOCALE = re.compile(r"[a-z]{2,3}(_[a-z]{4})?(_[a-z]{2}|_[0-9]{3})?", re.IGNORECASE)


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [(zone, zone) for zone in sorted(available_timezones() - {"localtime", "Factory"})]


def _field_for(column: Any, **options: Any) -> Any:
    if isinstance(column, MoneyField):
        return AmountField(label=options.get("label") or capfirst(column.verbose_name))
    if column.name in RANGES:
        options["min_value"], options["max_value"] = RANGES[column.name]
    return column.formfield(**options)


class SettingsForm(OfficeForm, CurrentForm, HouseRuleFields, DealerBreakFields, forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_time_zones, widget=LongSelect)
    cash_near_percent = forms.IntegerField(
        label=_("Flag cash from, in %"),
        min_value=50,
        max_value=100,
        help_text=_("Of the amount reported. The pit is asked for identification by then."),
    )
    large_swing = AmountOrOff(
        label=_("Alert on a swing of"),
        above_zero=True,
        help_text=_("A table or a player up or down by this in a day. Empty for no alert."),
    )
    full_table_minutes = IntegerOrOff(
        label=_("Suggest a table after"),
        min_value=5,
        max_value=120,
        help_text=_("Minutes for which every table at a minimum is full. Empty for no prompt."),
    )
    chips = ChipsField(label=_("Chips"), help_text=_("One value on each line."))
    shifts = ShiftsField(label=_("Shifts"), help_text=_("One on each line, such as Day 06:00."))
    explain_hold_points = IntegerOrOff(
        label=_("Threshold, in points of hold"),
        min_value=1,
        max_value=50,
        help_text=_("Such as 3. Leave it empty to ask nothing."),
    )

    sections = (
        Section(_("Casino"), ["name", "currency", "locale", "chips"]),
        Section(
            _("Gaming day"),
            HOURS,
            _("Once a table has opened, new hours begin with the next gaming day."),
        ),
        Section(_("Separate duties"), DUTIES),
        Section(
            _("Cash"),
            [*CASH, "cash_near_percent"],
            _("In and out are added up separately, for each person and day."),
        ),
        Section(_("Paper taken at the tables"), PAPER),
        Section(
            _("Monthly explanations"),
            ["explain_hold_points"],
            _(
                "A manager must explain a month in which a game's hold is further than this from "
                "its twelve months before. Raising it excuses no month that has begun."
            ),
            is_folded=True,
        ),
        Section(_("Surveillance"), ["assesses_play"]),
        Section(_("Alerts"), [*ALERTS, *PROMPTS]),
        Section(_("Dealers' breaks"), [*DealerBreakFields.base_fields], is_folded=True),
        Section(
            _("Looking after players"),
            [*HouseRuleFields.base_fields, "watches_for_harm", "help_message", *HELP_FIELDS],
            _("These hold for everybody, at once. Leave a rule empty to have none."),
            is_folded=True,
        ),
    )

    class Meta:
        model = Casino
        fields = [
            "name", "currency", "locale", "chips", "time_zone", "day_starts", "shifts",
            *DUTIES, *CASH, "cash_near_percent", *PAPER, "assesses_play", *ALERTS, *PROMPTS,
            *DealerBreakFields.base_fields,
            "explain_hold_points",
            *HOUSE_RULES, "watches_for_harm", "help_message",
        ]  # fmt: skip
        formfield_callback = _field_for
        widgets = {
            "day_starts": forms.TimeInput({"type": "time"}, "%H:%M"),
            "help_message": forms.Textarea({"rows": 3}),
        }
        labels = {
            "cash_log_over": _("Log cash over"),
            "cash_report_over": _("Report cash over"),
            "stall_seconds": _("A round stalls after"),
        }
        help_texts = {
            "cage_signs": _("Under its own sign-in. Otherwise the pit types the cashier's name."),
            "count_room": _("The count room, or a supervisor who did not sign the closer."),
            "blind_counts": _("What a tray should hold is shown only after it is counted."),
            "assesses_play": _(
                "Prices mistakes for ratings, and looks for counting and hole-card play, "
                "in every finished shoe."
            ),
            "takes_loan": _("Some jurisdictions forbid a casino to lend."),
            "help_message": _("Where to find help with gambling, on seats and statements."),
            "stall_seconds": _("Seconds."),
            "offline_seconds": _("Seconds."),
            "watches_for_harm": _("Tells the pit of play that is a reason for a conversation."),
            "currency": _("Such as USD, EUR or JPY. It is fixed once a table has opened."),
            "locale": _("How amounts are written, such as en_US or de_CH."),
        }

    def __init__(self, data: Any, instance: Casino) -> None:
        super().__init__(data, instance=instance)
        self.fields |= {name: help_field(code) for name, code in HELP_FIELDS.items()}

    def facts(self) -> Facts:
        stored = dict(Casino.objects.values(*self.Meta.fields, "help_translations").get())
        translations = help_by_field(stored.pop("help_translations"))
        return stored | translations

    def settings(self) -> dict[str, Any]:
        translations = help_by_language(self.cleaned_data)
        return self.values_of(self.Meta.fields) | {"help_translations": translations}

    def is_chosen(self, name: str) -> bool:
        return bool(self._facts_drawn[name] != getattr(Casino(), name, ""))

    def clean_currency(self) -> str:
        currency = str(self.cleaned_data["currency"]).upper()
        if not numbers.is_currency(currency):
            raise forms.ValidationError(_("That is not a currency's three-letter code."))
        if numbers.get_currency_precision(currency) > 2:
            sentence = _("{currency} has more than two decimal places, which Cutcard cannot hold.")
            raise forms.ValidationError(sentence.format(currency=currency))
        has_money = not self.instance.is_demo and _has_opened()
        if currency != self.instance.currency and has_money:
            sentence = _("Money has been recorded in {currency}, so the currency cannot change.")
            raise forms.ValidationError(sentence.format(currency=self.instance.currency))
        return currency

    def clean_locale(self) -> str:
        locale = str(self.cleaned_data["locale"]).replace("-", "_")
        try:
            if _LOCALE.fullmatch(locale):
                return str(Locale.parse(locale))
        except UnknownLocaleError:
            pass
        raise forms.ValidationError(_("That is not a known locale. Write it like en_US."))

    def clean_day_starts(self) -> time:
        starts: time = self.cleaned_data["day_starts"]
        return starts.replace(second=0, microsecond=0)

    def clean_chips(self) -> list[int]:
        chips: list[int] = self.cleaned_data["chips"]
        dropped = set(self.instance.chips).difference(chips)
        if table := Table.objects.filter(smallest_chip__in=dropped).first():
            sentence = _("{chip} is the smallest chip at {table}. Change that first.")
            chip = amount_text(table.smallest_chip)
            raise forms.ValidationError(sentence.format(chip=chip, table=table))
        return chips

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if "shifts" in values and "day_starts" in values:
            starts = f"{values['day_starts']:%H:%M}"
            if all(shift["starts"] != starts for shift in values["shifts"]):
                sentence = _("One shift must start with the gaming day, at {time}.")
                self.add_error("shifts", sentence.format(time=starts))
        if values.keys() >= set(CASH) and values["cash_log_over"] > values["cash_report_over"]:
            self.add_error("cash_report_over", _("This is below the amount that is logged."))
        for name, reason in list(conflicts_in(values)):
            self.add_error(name, reason)
        return values


def _has_opened() -> bool:
    return any(entries_of_kind(Opened))


def configure_casino(by: Actor, settings: dict[str, Any]) -> None:
    with office_locked() as casino:
        if changed := differences({name: getattr(casino, name) for name in settings}, settings):
            if changed["after"].keys() & set(HOURS) and _has_opened():
                new = GamingHours(*(settings.get(name, getattr(casino, name)) for name in HOURS))
                Casino.objects.update(former_hours=casino.hours_to_keep(new, timezone.now()))
            Casino.objects.update(**changed["after"])
            log_in_office(by, CasinoConfigured(**changed))
            if looser := loosened(**changed):
                sides = {side: {it: changed[side][it] for it in looser} for side in changed}
                log_in_office(by, HouseRulesLoosened(**sides))
            transaction.on_commit(Casino.forget)


@allow(Role.ADMINISTRATOR)
def settings_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = SettingsForm(posted(request), instance=Casino.objects.get_or_create(id=1)[0])
    if form.is_valid():
        with refusal_shown_on(form), office_locked():
            form.check_current()
            configure_casino(actor, form.settings())
            messages.success(request, _("The settings are saved."))
            return redirect("office-settings")
    return form_page(request, "office/settings", form)
