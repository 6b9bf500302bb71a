from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from tables.audit.exports.orders import Order
from tables.audit.form_fields import PlayerField
from tables.audit.reports.catalogue import REPORTS
from tables.audit.search.criteria import Criteria
from tables.audit.search.period import PeriodForm
from tables.core.actor import Actor

FORMATS = ("text", "json", "csv", "xlsx")
#: What is kept from one report to the next, and all that a page asks.
PERIOD = ("pit", "table", "from", "to")
ASKED = ("player", *PERIOD)


class ReportForm(PeriodForm):
    player = PlayerField(label=_("Card or name"))
    by = forms.ChoiceField(required=False, widget=forms.HiddenInput)
    page = forms.IntegerField(min_value=1, max_value=10**6, required=False)
    format = forms.ChoiceField(choices=[(name, name) for name in FORMATS])

    def __init__(self, data: Any, actor: Actor, name: str) -> None:
        super().__init__(data, actor)
        self.name = name
        layouts = REPORTS[name].layouts
        self.offer("by", [(each, each) for each in layouts])
        wrong = gettext("This report has only: {layouts}.").format(layouts=", ".join(layouts))
        self.fields["by"].error_messages["invalid_choice"] = wrong
        if not REPORTS[name].is_of_a_player:
            del self.fields["player"]
            if self.data.get("player"):
                # With no choices, it refuses whatever was given.
                unwanted = {"invalid_choice": gettext("This report is not of one player.")}
                self.fields["player"] = forms.ChoiceField(error_messages=unwanted)

    def criteria(self) -> Criteria:
        player = self.cleaned_data.get("player")
        return replace(super().criteria(), player_id=player and player.id)

    @property
    def period_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ASKED if name in self.fields]

    def order(self) -> Order:
        data = self.cleaned_data
        return Order(self.name, data["format"], self.criteria(), data["by"])
