"""The settings that look after players: their bounds, and which changes to them are loosenings."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.core.event import Settings
from tables.forms.fields import AmountField
from tables.models.casino import HOUSE_CEILINGS, HOUSE_FLOORS


class _OffWhenEmpty(forms.Field):
    """A rule that is off is stored as 0 but shown empty, since a cap of 0 reads as a ban."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return super().prepare_value(value or "")

    def clean(self, value: Any) -> int:
        return int(super().clean(value) or 0)


class IntegerOrOff(_OffWhenEmpty, forms.IntegerField):
    pass


class AmountOrOff(_OffWhenEmpty, AmountField):
    pass


class HouseRuleFields(forms.Form):
    break_after_minutes = IntegerOrOff(
        label=_("Break after"), help_text=_("Minutes seated."), min_value=15, max_value=1_440
    )
    break_minutes = forms.IntegerField(
        label=_("A break lasts"),
        min_value=5,
        max_value=720,
        help_text=_("Minutes. A shorter absence is no break."),
    )
    most_hours_a_day = IntegerOrOff(label=_("Most hours in 24"), min_value=1, max_value=23)
    most_hours_a_week = IntegerOrOff(label=_("Most hours in 7 days"), min_value=1, max_value=167)
    cash_cap = AmountOrOff(
        label=_("Most cash in a day"),
        above_zero=True,
        help_text=_("One person's cash buy-ins in a gaming day."),
    )
    is_card_only = forms.BooleanField(
        label=_("Play by card only"),
        required=False,
        help_text=_("Nobody without a card is seated."),
    )
    loosening_hours = forms.IntegerField(
        label=_("A loosening waits"),
        min_value=1,
        max_value=2_160,
        help_text=_("Hours, for a player's own limit. A shorter wait waits out the old one."),
    )


def conflicts_in(values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The rules that another would keep from ever applying, each with the reason."""
    day, week = values.get("most_hours_a_day"), values.get("most_hours_a_week")
    stretch = values.get("break_after_minutes")
    if day and week and week < day:
        yield "most_hours_a_week", gettext("This is fewer than the hours allowed in 24.")
    if day and stretch and stretch >= day * 60:
        yield "break_after_minutes", gettext("The day's hours would be over before this break.")


def loosened(before: Settings, after: Settings) -> list[str]:
    """Of the settings that have changed, those that now protect a player less."""
    return [
        name
        for name, new in after.items()
        if (name in HOUSE_CEILINGS and before[name] and not 0 < new < before[name])
        or (name in HOUSE_FLOORS and new < before[name])
    ]
