"""The days and the language of a player's printed statement."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from tables.forms.fields import DayField, today
from tables.models import Player
from tables.wording.languages import known_language


class StatementForm(forms.Form):
    """By default it is this month's, in the player's own language."""

    def __init__(self, player: Player, asked: Any = None) -> None:
        usual = {
            "from": today().replace(day=1),
            "to": today(),
            "language": known_language(player.chosen_language)
            or known_language(settings.LANGUAGE_CODE),
        }
        typed = {name: text for name, text in (asked or {}).items() if text}
        super().__init__(usual | typed, label_suffix="", auto_id="statement_%s")
        # `from` cannot be the name of an attribute.
        self.fields["from"] = DayField(label=_("From gaming day"))
        self.fields["to"] = DayField(label=_("To gaming day"))
        self.fields["language"] = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)

    def clean(self) -> None:
        first, last = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if first and last and last < first:
            self.add_error("to", _("This is before the first day."))
