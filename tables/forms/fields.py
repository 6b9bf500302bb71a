"""Form fields for days and amounts, and showing a refusal as the error of a form."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from tables.core.refusal import Refusal
from tables.models import Casino
from tables.models.clock import earliest_now
from tables.wording.sentences import amount_text, parse_amount, say

#: 01/02/2026 is left out, since it means different days in Europe and America.
_DAY_SPELLINGS = [
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d",
    "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%b %d, %Y", "%B %d, %Y",
]  # fmt: skip
_DAYS_AGO = {"today": 0, "yesterday": 1}
FIRST_DAY, LAST_DAY = date(1970, 1, 1), date(2999, 12, 31)


def today() -> date:
    return Casino.current().gaming_day(timezone.now())


def earliest_today() -> date:
    """The same unless the clock is in doubt. Every gaming day before this one is surely over."""
    return Casino.current().gaming_day(earliest_now())


class DayField(forms.DateField):
    input_formats = _DAY_SPELLINGS
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_error_messages = {"invalid": gettext_lazy("Write the day like 2026-03-31.")}
    earliest = FIRST_DAY

    def prepare_value(self, value: Any) -> Any:
        """A browser's date box drops any other spelling, and would send the form without it."""
        if isinstance(value, str):
            with suppress(forms.ValidationError):
                return self.to_python(value)
        return value

    def to_python(self, value: Any) -> date | None:
        word = str(value).strip().lower()
        if word in _DAYS_AGO:
            return today() - timedelta(days=_DAYS_AGO[word])
        day = super().to_python(value)
        if day and not self.earliest <= day <= LAST_DAY:
            years = gettext("Give a year from {first} to {last}.")
            raise forms.ValidationError(years.format(first=self.earliest.year, last=LAST_DAY.year))
        return day


class AmountField(forms.Field):
    """Money as people type it. Its initial and cleaned values are hundredths; empty is None."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, *, above_zero: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.above_zero = above_zero

    def prepare_value(self, value: int | str | None) -> str | None:
        return amount_text(value) if isinstance(value, int) else value

    def to_python(self, value: str | None) -> int | None:
        if not value or value.isspace():
            return None
        with refusal_as_invalid():
            return parse_amount(value)

    def validate(self, value: int | None) -> None:
        super().validate(value)
        if self.above_zero and value == 0:
            raise forms.ValidationError(gettext("Enter an amount above zero."))


@contextmanager
def refusal_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """Makes a refusal the form's own error, so the page keeps what was typed and says why."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, say(refusal))


@contextmanager
def refusal_as_invalid() -> Iterator[None]:
    """Makes a refusal the error of the field that is being cleaned."""
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(say(refusal)) from None
