"""Form fields for times, tables, rounds and players, as people type them."""

import re
from datetime import time
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from tables import names
from tables.core.refusal import Refusal
from tables.models import Player
from tables.players import finding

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


class PlayerField(forms.Field):
    """A card number, a whole name in any spelling, or an id such as @12. It gives the person."""

    widget = forms.TextInput({"autocomplete": "off"})
    default_error_messages = {"required": _("Give the player's card number or name.")}

    def to_python(self, value: Any) -> Player | None:
        if not (text := names.tidy_name(str(value or ""))):
            return None
        if not (found := finding.records_named(text)):
            unknown = _("No player has the card or the whole name “{text}”.")
            raise forms.ValidationError(unknown.format(text=names.without_swipe(text)))
        try:
            return finding.the_one(found, text).person
        except Refusal:
            several = _("Several players go by “{text}”. Give a card number, or one of: {ids}.")
            ids = ", ".join(map(finding.picked, finding.people_of(found)))
            raise forms.ValidationError(several.format(text=text, ids=ids)) from None
