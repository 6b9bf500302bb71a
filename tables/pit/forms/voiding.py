"""Voiding a round."""

from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.core.actor import Actor
from tables.forms.stale_pages import Facts
from tables.models import Round, Table
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.table_form import TableForm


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
        if self.send("void", round=self.number, reason=self.cleaned_data["reason"]):
            return gettext("Asked. It takes effect once a second person approves it.")
        return gettext("The round is void.")
