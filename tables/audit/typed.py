"""Form fields for days, times and tables, as people type them."""

from datetime import date, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.models import Casino

#: 01/02/2026 is left out, since it is a different day on each side of the Atlantic.
_DAY_SPELLINGS = [
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d",
    "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%b %d, %Y", "%B %d, %Y",
]  # fmt: skip
_TIME_SPELLINGS = ["%H:%M", "%H:%M:%S", "%H.%M", "%H%M", "%I:%M%p", "%I.%M%p", "%I%p"]
_DAYS_AGO = {"today": 0, "yesterday": 1}
_YEARS = range(1970, 3000)


def today() -> date:
    return Casino.current().gaming_day(timezone.now())


class DayField(forms.DateField):
    input_formats = _DAY_SPELLINGS
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_error_messages = {"invalid": _("Write the day like 2026-03-31.")}

    def to_python(self, value: Any) -> date | None:
        word = str(value).strip().lower()
        if word in _DAYS_AGO:
            return today() - timedelta(days=_DAYS_AGO[word])
        day = super().to_python(value)
        if day and day.year not in _YEARS:
            raise forms.ValidationError(self.error_messages["invalid"])
        return day


class ClockField(forms.TimeField):
    input_formats = _TIME_SPELLINGS
    default_error_messages = {"invalid": _("Write the time like 21:40.")}

    def to_python(self, value: Any) -> time | None:
        text = (value or "").replace(" ", "")
        # On its own, "21" would be read as 2:01.
        return super().to_python(f"{text}:00" if text.isdigit() and len(text) < 3 else text)


class TableField(forms.ChoiceField):
    default_error_messages = {"invalid_choice": _("There is no table %(value)s.")}

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().upper()
