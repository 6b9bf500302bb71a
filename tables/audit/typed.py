"""Form fields for days, times, tables and rounds, as people type them."""

import re
from datetime import date, time, timedelta
from typing import Any, NamedTuple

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
_ROUND_NAME = re.compile(r"(?:([A-Z0-9-]{1,12})[- ]+)?#?([0-9]{1,15})")
FIRST_DAY, LAST_DAY = date(1970, 1, 1), date(2999, 12, 31)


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
        if day and not FIRST_DAY <= day <= LAST_DAY:
            raise forms.ValidationError(self.error_messages["invalid"])
        return day


class ClockField(forms.TimeField):
    input_formats = _TIME_SPELLINGS
    widget = forms.TextInput({"placeholder": "21:40", "autocomplete": "off"})
    default_error_messages = {"invalid": _("Write the time like 21:40.")}

    def to_python(self, value: Any) -> time | None:
        text = (value or "").replace(" ", "")
        # On its own, "21" would be read as 2:01.
        return super().to_python(f"{text}:00" if text.isdigit() and len(text) < 3 else text)


class TableField(forms.ChoiceField):
    default_error_messages = {"invalid_choice": _("There is no table %(value)s.")}

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().upper()


class RoundName(NamedTuple):
    table: str | None
    number: int


class RoundField(forms.Field):
    """A number, or a round's full name as an export writes it: T3-1204."""

    widget = forms.TextInput({"placeholder": "T3-1204", "autocomplete": "off"})

    def to_python(self, value: Any) -> RoundName | None:
        if not (text := str(value or "").strip().upper()):
            return None
        if not (parts := _ROUND_NAME.fullmatch(text)):
            raise forms.ValidationError(_("Write the round like 1204 or T3-1204."))
        return RoundName(parts[1], int(parts[2]))
