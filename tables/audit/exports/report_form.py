from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from tables.audit.assumption_fields import CostField, OccupancyField
from tables.audit.exports.orders import Order
from tables.audit.form_fields import PlayerField
from tables.audit.reports.catalogue import REPORTS
from tables.audit.search.criteria import Criteria
from tables.audit.search.period import PeriodForm
from tables.core.actor import Actor
from tables.summaries.planning.assumptions import Assumptions

FORMATS = ("text", "json", "csv", "xlsx")
DAYS = ("from", "to")
#: What is kept from one report to the next, and all that a page asks.
PERIOD = ("pit", "table", *DAYS)
ASKED = ("player", *PERIOD, "cost", "occupancy")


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
            self._refuse("player", gettext("This report is not of one player."))
        if REPORTS[name].is_a_plan:
            self.fields.update(cost=CostField(), occupancy=OccupancyField())
            for option in DAYS:
                self._refuse(option, gettext("The plan is always of the seven days from tomorrow."))
        else:
            for option in ("cost", "occupancy"):
                self._refuse(option, gettext("Only the plan takes this."))

    def _refuse(self, option: str, why: str) -> None:
        self.fields.pop(option, None)
        if self.data.get(option):
            # With no choices, it refuses whatever was given.
            self.fields[option] = forms.ChoiceField(error_messages={"invalid_choice": why})

    def criteria(self) -> Criteria:
        asked = self.cleaned_data
        player = asked.get("player")
        criteria = replace(super().criteria(), player_id=player and player.id)
        if not REPORTS[self.name].is_a_plan:
            return criteria
        return replace(criteria, assumptions=Assumptions(asked["cost"], asked["occupancy"]))

    @property
    def period_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ASKED if name in self.fields]

    def order(self) -> Order:
        data = self.cleaned_data
        return Order(self.name, data["format"], self.criteria(), data["by"])
