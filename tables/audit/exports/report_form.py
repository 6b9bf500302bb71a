from typing import Any

from django import forms
from django.utils.translation import gettext

from tables.audit.exports.orders import Order
from tables.audit.reports.catalogue import REPORTS
from tables.audit.search.period import PeriodForm
from tables.core.actor import Actor

FORMATS = ("text", "json", "csv", "xlsx")
PERIOD = ("pit", "table", "from", "to")


class ReportForm(PeriodForm):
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

    @property
    def period_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in PERIOD if name in self.fields]

    def order(self) -> Order:
        data = self.cleaned_data
        return Order(self.name, data["format"], self.criteria(), data["by"])
