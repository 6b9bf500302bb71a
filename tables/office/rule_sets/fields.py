"""Fields for a rule set's values, as people type them. Their bounds are the engine's own."""

import re
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext
from msgspec import inspect

from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.side_bets.bet import odds_from_text

_TYPES: dict[str, Any] = {
    field.name: inspect.type_info(field.type) for field in msgspec.structs.fields(Rules)
}


class TotalsField(forms.CharField):
    """Whole numbers, however they are separated, and ranges such as 9-11."""

    def __init__(self, least: int, most: int, *, empty_is_any: bool, **options: Any) -> None:
        super().__init__(required=False, max_length=80, **options)
        self.allowed, self.empty_is_any = range(least, most + 1), empty_is_any

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> list[int] | None:
        totals: set[int] = set()
        for item in filter(None, re.split(r"[\s,;]+", super().clean(value))):
            span = re.fullmatch(r"([0-9]{1,2})(?:[-–]([0-9]{1,2}))?", item)
            these = range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(0)
            if not these or not set(these) <= set(self.allowed):
                sentence = gettext("List numbers from {least} to {most}, such as 9, 10, 11.")
                least, *_between, most = self.allowed
                raise forms.ValidationError(sentence.format(least=least, most=most))
            totals.update(these)
        return None if self.empty_is_any and not totals else sorted(totals)


class OddsField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=20, **options)

    def clean(self, value: Any) -> int | str | None:
        if not (text := super().clean(value)):
            return None
        try:
            return odds_from_text(text)
        except ValueError:
            raise forms.ValidationError(
                gettext("Give a whole number from 1 to 100,000, or a ratio such as 5:2.")
            ) from None


def name_field(**options: Any) -> forms.Field:
    return forms.CharField(max_length=_TYPES["names"].value_type.max_length, **options)


def option_field(name: str, **options: Any) -> forms.Field:
    type_ = _TYPES[name]
    if may_be_none := isinstance(type_, inspect.UnionType):
        type_ = type_.types[0]
    match type_:
        case inspect.BoolType():
            return forms.BooleanField(required=False, **options)
        case inspect.IntType():
            return forms.IntegerField(
                required=not may_be_none, min_value=type_.ge, max_value=type_.le, **options
            )
        case inspect.StrType(pattern=str(pattern)):
            invalid = {"invalid": gettext("Write it like 3:2 or 6:5.")}
            return forms.RegexField(pattern, strip=True, error_messages=invalid, **options)
    return TotalsField(type_.item_type.ge, type_.item_type.le, empty_is_any=may_be_none, **options)
