"""The help message's translations, as a field for each language that is not the casino's own."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from tables.models.casino import LONGEST_HELP
from tables.wording.languages import offered_languages, own_language

#: Each field's language, by the field's name.
HELP_FIELDS = {f"help_in_{code}": code for code in offered_languages() if code != own_language()}


def help_field(code: str) -> forms.Field:
    return forms.CharField(
        label=format_lazy(_("Help in {language}"), language=offered_languages()[code]),
        help_text=_("Left empty, it is the help message."),
        max_length=LONGEST_HELP,
        required=False,
        widget=forms.Textarea({"rows": 3, "lang": code}),
    )


def help_by_field(translations: Mapping[str, str]) -> dict[str, str]:
    return {name: translations.get(code, "") for name, code in HELP_FIELDS.items()}


def help_by_language(values: Mapping[str, Any]) -> dict[str, str]:
    return {code: values[name] for name, code in HELP_FIELDS.items() if values[name]}
