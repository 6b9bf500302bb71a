"""The tables and gaming days that a search, an export or a report covers."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.access.scope import floor_order, in_pit, pits_of
from tables.audit.form_fields import TableField
from tables.audit.search.criteria import Criteria
from tables.core.actor import Actor, Role
from tables.forms.fields import DayField
from tables.models import Table


class PeriodForm(forms.Form):
    table = TableField(label=_("Table"), required=False)
    pit = forms.CharField(label=_("Pit"), required=False)

    def __init__(self, data: Any, actor: Actor) -> None:
        super().__init__(data, label_suffix="")
        self.actor = actor
        # `from` cannot be the name of an attribute.
        self.fields["from"] = DayField(label=_("From gaming day"), required=False)
        self.fields["to"] = DayField(label=_("To gaming day"), required=False)
        codes = filter(actor.may_reach, Table.objects.values_list("code", flat=True))
        self.offer("table", [(code, code) for code in sorted(codes, key=floor_order)])
        pits = pits_of(actor.tables)
        self.fields["pit"].widget = forms.Select(
            choices=[("", _("Any")), *((pit, pit) for pit in pits)]
        )
        if not (pits or self.data.get("pit")):
            del self.fields["pit"]

    def offer(self, name: str, choices: list[tuple[Any, Any]]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = [("", _("Any")), *choices]

    def clean(self) -> None:
        first, last = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if first and last and last < first:
            self.add_error("to", _("This is before the first day."))
        pit = self.cleaned_data.get("pit")
        if pit and not any(in_pit(self.actor.tables, pit, day) for day in (None, last)):
            self.add_error("pit", _("There is no such pit."))

    @property
    def tables(self) -> frozenset[str] | None:
        """None is every table."""
        asked = self.cleaned_data
        tables = frozenset({asked["table"]}) if asked["table"] else self.actor.tables
        return in_pit(tables, asked.get("pit", ""), asked.get("to"))

    def criteria(self) -> Criteria:
        days = self.cleaned_data
        return Criteria(
            tables=self.tables,
            reach=self.actor.tables,
            is_for_a_program=self.actor.role == Role.PROGRAM,
            first_day=days.get("from"),
            last_day=days.get("to"),
        )
