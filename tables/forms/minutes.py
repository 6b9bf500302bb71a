"""A form's field for a length of time, as people say it: 2h, 1 h 30 min, 1:30 or 90."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext

from tables.wording.limits import time_text

_HOURS = r"(?P<hours>\d{1,4}(?:[.,]\d{1,2})?) ?(?::|h|hrs?|hours?)"
_MINUTES = r"(?P<minutes>\d{1,6}) ?(?:m|mins?|minutes?)?"
_TIME = re.compile(f"(?:{_HOURS})? ?(?:{_MINUTES})?", re.IGNORECASE)
#: A bare number up to this may well be meant as hours.
_MOST_MISTAKEN = 12


class MinutesField(forms.IntegerField):
    """Its initial and cleaned values are whole minutes; empty is None."""

    widget = forms.TextInput(attrs={"autocomplete": "off"})

    def prepare_value(self, value: Any) -> Any:
        return time_text(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        typed = " ".join(str(value or "").split())
        if not typed:
            return None
        if not (time := _TIME.fullmatch(typed)):
            raise forms.ValidationError(gettext("Write the time like 2 h, 90 min or 1 h 30 min."))
        if typed.isdecimal() and 0 < int(typed) <= _MOST_MISTAKEN:
            question = gettext("Is that hours or minutes? Write {number} h or {number} min.")
            raise forms.ValidationError(question.format(number=typed))
        hours = Decimal((time["hours"] or "0").replace(",", "."))
        return int(hours * 60) + int(time["minutes"] or 0)
