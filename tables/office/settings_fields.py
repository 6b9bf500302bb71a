"""Short lists, typed one item on each line, and a long one to choose from."""

import re
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tables.forms.fields import AmountField
from tables.models.casino import LONGEST_SHIFT_NAME
from tables.wording.sentences import amount_text

MOST_CHIPS = 16
MOST_SHIFTS = 6
LONGEST_LIST = 1_000
_SHIFT = re.compile(
    r"(?P<name>.*\w.*?)[\s,:]+(?P<hour>[01]?[0-9]|2[0-3])[:.h](?P<minute>[0-5][0-9])"
)


def _items(text: str | None, between: str) -> list[str]:
    text = forms.CharField(required=False, max_length=LONGEST_LIST).clean(text)
    return [item.strip() for item in re.split(between, text or "") if item.strip()]


class ChipsField(forms.Field):
    """Cleans to hundredths, smallest first."""

    widget = forms.Textarea({"rows": 7})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(amount_text, value)) if isinstance(value, list) else value

    def to_python(self, value: str | None) -> list[int]:
        chip = AmountField(above_zero=True)
        chips = sorted({chip.clean(item) for item in _items(value, r"[\n;]|, ")})
        if len(chips) == 1:
            # "25,100,500" reads as one amount.
            raise forms.ValidationError(_("That is one chip. Put each value on its own line."))
        if len(chips) > MOST_CHIPS:
            raise forms.ValidationError(_("List {most} chips at most.").format(most=MOST_CHIPS))
        return chips


class ShiftsField(forms.Field):
    """Cleans to what `Casino.shifts` holds."""

    widget = forms.Textarea({"rows": 4})

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            return "\n".join(f"{shift['name']} {shift['starts']}" for shift in value)
        return value

    def to_python(self, value: str | None) -> list[dict[str, str]]:
        shifts = [self._shift(item) for item in _items(value, r"[\n;]")]
        if len(shifts) > MOST_SHIFTS:
            raise forms.ValidationError(_("List {most} shifts at most.").format(most=MOST_SHIFTS))
        for key in ("name", "starts"):
            if len({shift[key].casefold() for shift in shifts}) < len(shifts):
                raise forms.ValidationError(_("Each shift needs its own name and its own time."))
        return shifts

    @staticmethod
    def _shift(item: str) -> dict[str, str]:
        parts = _SHIFT.fullmatch(item[:60])
        name = parts["name"].strip() if parts else ""
        if parts is None or len(name) > LONGEST_SHIFT_NAME:
            sentence = _("“{text}” is not a short name and a 24-hour time, such as Swing 14:00.")
            raise forms.ValidationError(sentence.format(text=item[:40]))
        if _SHIFT.search(name):
            sentence = _("“{text}” has two times. Give only the start, one shift on each line.")
            raise forms.ValidationError(sentence.format(text=item[:40]))
        return {"name": name, "starts": f"{int(parts['hour']):02}:{parts['minute']}"}


class LongSelect(forms.Select):
    """Django renders two templates for each option, which is slow for hundreds."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = format_html_join(
            "",
            '<option value="{}"{}>{}</option>',
            ((key, " selected" * (key == value), label) for key, label in self.choices),
        )
        attributes = flatatt(self.build_attrs(self.attrs, attrs) | {"name": name})
        return format_html("<select{}>{}</select>", attributes, options)
