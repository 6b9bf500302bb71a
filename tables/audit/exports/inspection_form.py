from datetime import timedelta
from typing import Any

from django.utils.translation import gettext_lazy as _

from tables.audit.exports.orders import INSPECTION, Order
from tables.audit.search.criteria import Criteria
from tables.audit.search.period import PeriodForm
from tables.core.actor import Actor
from tables.forms.fields import today

USUAL_DAYS = 30


class InspectionForm(PeriodForm):
    """A pack is of every table. It ends today and has `USUAL_DAYS`, unless days are given."""

    def __init__(self, data: Any, actor: Actor) -> None:
        super().__init__(data, actor)
        self.fields = {name: self.fields[name] for name in ("from", "to")}
        self.initial = {"from": today() - timedelta(days=USUAL_DAYS - 1), "to": today()}

    def clean(self) -> None:
        if self.errors:
            return
        days = self.cleaned_data
        days["to"] = min(days["to"] or today(), today())
        days["from"] = days["from"] or days["to"] - timedelta(days=USUAL_DAYS - 1)
        if days["from"] > today():
            self.add_error("from", _("That gaming day has not begun."))
        else:
            super().clean()

    def order(self) -> Order:
        days = Criteria(first_day=self.cleaned_data["from"], last_day=self.cleaned_data["to"])
        return Order(INSPECTION, "zip", days, made_by=self.actor.name)
