"""A rated table has no console to tap in at, so the supervisor says who is dealing."""

from django import forms
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.forms.stale_pages import Facts
from tables.models import Staff, Table
from tables.pit.forms.table_form import TableForm
from tables.play.store import setup
from tables.play.store.change import Change


class DealerForm(TableForm):
    title = _("Change dealer")
    about = _("A dealer's minutes add up from table to table, until they have had a break.")
    button = _("Save")

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        may_deal = Staff.objects.filter(
            Q(tables=None) | Q(tables=table), role=Role.DEALER, is_active=True
        )
        self.fields["dealer"] = forms.ModelChoiceField(
            may_deal.order_by("name", "id"),
            label=_("Dealing now"),
            empty_label=_("Nobody"),
            required=False,
            widget=forms.Select({"class": "long"}),
        )
        self.initial["dealer"] = table.dealer_id

    def facts(self) -> Facts:
        return {"dealer": Table.objects.get(code=self.table.code).dealer_id}

    def book(self, change: Change) -> str:
        dealer = self.cleaned_data["dealer"]
        if not (change.table.is_open and change.table.is_rated):
            raise Refusal(gettext_noop("The pit names the dealer only at an open rated table."))
        if change.table.dealer_id == (dealer.id if dealer else None):
            return gettext("Nothing was changed.")
        setup.set_dealer(change, dealer)
        if dealer is None:
            return gettext("Nobody is dealing.")
        return gettext("{name} is dealing.").format(name=dealer.name)
