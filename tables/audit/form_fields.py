"""Form fields for times, tables and rounds, as people type them."""

import re
from datetime import time
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

_TIME_SPELLINGS = ["%H:%M", "%H:%M:%S", "%H.%M", "%H%M", "%I:%M%p", "%I.%M%p", "%I%p"]
_ROUND_NAME = re.compile(r"(?:([A-Z0-9-]{1,12})[- ]+)?#?([0-9]{1,15})")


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
