"""Opening a table, at the minimum that the prompt suggests if there is one."""

from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.core.actor import Actor
from tables.forms.fields import AmountField
from tables.forms.stale_pages import Facts
from tables.models import Alert, Table
from tables.pit.forms.table_control import outcome_of_configuring
from tables.pit.forms.tray import CountForm
from tables.play.store import setup
from tables.play.store.change import Change
from tables.play.store.terms import work_out_odds
from tables.wording.sentences import amount_text


class OpenForm(CountForm):
    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table, "open")
        self.prompt = table.alerts.filter(kind=Alert.Kind.TABLES_FULL, closed_at=None).first()
        # What the page asked for is what counts, though the prompt may have come or gone since.
        if "min_bet" in self.data if self.is_bound else self.prompt:
            limits = {"least": amount_text(table.min_bet), "most": amount_text(table.max_bet)}
            self.fields["min_bet"] = AmountField(
                label=_("Minimum bet"),
                above_zero=True,
                help_text=gettext("Its limits are now {least} to {most}.").format(**limits),
            )
        if self.prompt:
            self.initial["min_bet"] = self.prompt.message.amounts["new"]

    def facts(self) -> Facts:
        if "min_bet" not in self.fields:
            return super().facts()
        minimum = Table.objects.get(code=self.table.code).min_bet
        return {**super().facts(), gettext("The table's minimum"): minimum}

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("min_bet", 0) > self.table.max_bet:
            self.add_error("min_bet", _("The maximum is below the minimum."))

    def act(self) -> str | None:
        if "min_bet" in self.fields:
            work_out_odds(self.table.rule_set_id)
        return super().act()

    def book(self, change: Change) -> str:
        """The table opens first, so that a minimum which waits for approval does not stop it."""
        outcome, minimum = super().book(change), self.cleaned_data.get("min_bet")
        if not self.booked or minimum in (None, change.table.min_bet):
            return outcome
        setup.configure(change, min_bet=minimum)
        return " ".join([outcome, *outcome_of_configuring(change)])
