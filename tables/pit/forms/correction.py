"""A round laid out as fields. Whatever is typed over becomes the edits of one correction."""

import msgspec
from django import forms
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.forms.stale_pages import Facts
from tables.machine.commands import Correct
from tables.models import Round, Table
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.round_fields import RoundFields
from tables.pit.forms.table_form import TableForm
from tables.play.screen_data.preview import Preview, preview_of, visible_record


def _outcome(is_waiting: bool, done: str) -> str:
    if is_waiting:
        return gettext("Asked. It takes effect once a second person approves it.")
    return done


class VoidForm(TableForm):
    about = _("Every stake goes back, and whatever was paid or taken is reversed.")
    button = _("Void the round")
    is_grave = True

    reason = text_field(_("Reason"))

    def __init__(self, request: HttpRequest, actor: Actor, table: Table, number: int) -> None:
        super().__init__(request, actor, table)
        self.number = number
        self.title = gettext("Void round {round}").format(round=number)

    def facts(self) -> Facts:
        row = Round.objects.filter(table=self.table, number=self.number)
        return {gettext("The round"): row.values_list("status", "record").get()}

    def act(self) -> str:
        is_waiting = self.send("void", round=self.number, reason=self.cleaned_data["reason"])
        return _outcome(is_waiting, gettext("The round is void."))


class CorrectionForm(TableForm):
    """Sent once, it shows what would change. Sent again with that unchanged, it is carried out."""

    reason = text_field(_("Reason"))
    previewed = forms.CharField(required=False, widget=forms.HiddenInput)
    preview: Preview | None = None

    def __init__(self, request: HttpRequest, actor: Actor, table: Table, number: int) -> None:
        super().__init__(request, actor, table)
        self.record = visible_record(table, number)
        self.round = RoundFields(self, self.record, table.box_count)

    def facts(self) -> Facts:
        """Each card, decision and bet is a fact, so a card dealt since spoils nothing typed."""
        return {name: self.initial[name] for name in self.initial if not name.endswith("_more")}

    def carry_out(self) -> str | None:
        # Once the round is put right, the same fields imply other edits, or none that are valid.
        if self.is_bound and not self["form_id"].errors and self.was_sent():
            return gettext("That form had already been sent, so nothing more was changed.")
        return super().carry_out()

    def act(self) -> str | None:
        self.check_current()
        edits = self.round.edits()
        if not edits:
            raise Refusal(gettext_noop("Nothing has been changed yet."))
        values, number = self.cleaned_data, self.record.number
        command = Correct(id=values["form_id"], round=number, edits=edits, reason=values["reason"])
        self.preview = preview_of(self.table, self.actor, command, self.record)
        shown = msgspec.json.encode([edits, self.preview.changes, self.preview.boxes])
        digest = salted_hmac("preview", shown).hexdigest()
        if values["previewed"] != digest or "confirm" not in self.data:
            self.retype(previewed=digest)
            return None
        is_waiting = self.send("correct", round=number, edits=edits, reason=values["reason"])
        return _outcome(is_waiting, gettext("The round is put right."))
