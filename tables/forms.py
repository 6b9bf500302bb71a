"""What the forms of the pit, the audit and the office share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext

from tables.rules.refusal import Refusal
from tables.wording import amount_text, explain, parse_amount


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
        try:
            return parse_amount(value)
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None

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
        form.add_error(None, explain(refusal))
