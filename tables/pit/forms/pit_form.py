"""What every form of the pit, the cage and the count room does when it is sent."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import Error as DatabaseTrouble
from django.http import HttpRequest
from django.utils.translation import gettext

from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.forms.stale_pages import CurrentForm
from tables.wording.sentences import say

LONGEST_TEXT = 300


def text_field(
    label: Any, *, required: bool = True, help_text: Any = "", max_length: int = LONGEST_TEXT
) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", "class": "long"})
    return forms.CharField(
        label=label, required=required, help_text=help_text, max_length=max_length, widget=widget
    )


class PitForm(CurrentForm):
    def __init__(self, request: HttpRequest, actor: Actor) -> None:
        super().__init__(request.POST.dict() if request.method == "POST" else None, label_suffix="")
        self.request, self.actor = request, actor

    def is_done(self) -> bool:
        """Carry the form out if it was sent, and leave its outcome for the next page."""
        if outcome := self.carry_out():
            messages.success(self.request, outcome)
        return bool(outcome)

    def carry_out(self) -> str | None:
        """Return the outcome in words, or None if the form is to be shown with any errors."""
        if not self.is_valid():
            return None
        try:
            return self.act()
        except Refusal as refusal:
            self.refuse(refusal)
        except DatabaseTrouble:
            self.add_error(None, gettext("The database is busy or out of reach. Send this again."))
        return None

    def act(self) -> str | None:
        raise NotImplementedError

    def refuse(self, refusal: Refusal) -> None:
        self.add_error(None, say(refusal))

    def retype(self, **values: Any) -> None:
        """Changes what the page will hold when it is shown again."""
        self.data = {name: self.data[name] for name in self.data} | values
