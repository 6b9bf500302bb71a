"""Counts, slips and the drop."""

from collections.abc import Callable
from typing import NamedTuple

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy, gettext_noop

from tables.forms import AmountField
from tables.models import Count, Role, Slip, Staff, Table
from tables.pit import counts, slips
from tables.pit.books import Chips, check_stack, denominations
from tables.pit.drops import enter_drop
from tables.pit.forms.table_form import SignedForm, TableForm, text_field
from tables.rules.money import Money
from tables.rules.refusal import Refusal
from tables.shell.actor import Actor
from tables.shell.change import Change
from tables.wording import amount_text, explain, say


class Occasion(NamedTuple):
    title: str
    button: str
    take: Callable[[Change, Chips, Staff, str], Count]


OCCASIONS = {
    "open": Occasion(gettext_noop("Open"), gettext_noop("Open the table"), counts.open_with_count),
    "spot": Occasion(gettext_noop("Spot count"), gettext_noop("Book the count"), counts.spot_count),
    "shift": Occasion(gettext_noop("Shift count"), gettext_noop("End the shift"), counts.hand_over),
    "close": Occasion(
        gettext_noop("Close"), gettext_noop("Close the table"), counts.close_with_count
    ),
}


class StackField(AmountField):
    """The worth of all the chips of one denomination."""

    def __init__(self, chip: int) -> None:
        super().__init__(label=amount_text(chip), required=False)
        self.chip = chip

    def validate(self, value: int | None) -> None:
        try:
            check_stack(self.chip, value or 0)
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None


class ChipsForm(SignedForm):
    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        self.names = {chip: f"chip_{chip}" for chip in denominations(table)}
        self.fields |= {name: StackField(chip) for chip, name in self.names.items()}

    @property
    def stacks(self) -> list[tuple[int, forms.BoundField]]:
        return [(chip, self[name]) for chip, name in self.names.items()]

    @property
    def chips(self) -> Chips:
        return {chip: self.cleaned_data[name] or 0 for chip, name in self.names.items()}

    def clean(self) -> None:
        if all(self.cleaned_data.get(name, 0) is None for name in self.names.values()):
            raise forms.ValidationError(say(gettext_noop("Enter the chips.")))


class CountForm(ChipsForm):
    note = text_field(
        gettext_lazy("Note"),
        required=False,
        help_text=gettext_lazy("Why the count differs, if it does."),
    )
    occasion: Occasion
    booked: Count | None = None

    def book(self, change: Change) -> str:
        count = self.occasion.take(change, self.chips, self.signer, self.cleaned_data["note"])
        self.booked = count
        return counts.finding_of(count)


class SlipForm(ChipsForm):
    cashier = forms.CharField(label=gettext_lazy("Cashier"), max_length=80)
    runner = forms.CharField(label=gettext_lazy("Runner"), max_length=80)
    kind: Slip.Kind
    booked: Slip | None = None

    def book(self, change: Change) -> str:
        names = {role: self.cleaned_data[role] for role in ("cashier", "runner")}
        slip = self.booked = slips.write_slip(change, self.kind, self.chips, self.signer, **names)
        return say(gettext_noop("Slip {number} is booked."), number=slip.number)


class SlipVoidForm(SignedForm):
    reason = text_field(gettext_lazy("Reason"))
    slip: Slip

    def signers_role(self) -> Role:
        badge = min(self.cleaned_data["badge"], 2**31 - 1)
        return (
            Role.PIT if Staff.objects.filter(badge=badge, role=Role.PIT).exists() else Role.DEALER
        )

    def book(self, change: Change) -> str:
        slips.void_slip(change, self.slip.number, self.signer, self.cleaned_data["reason"])
        return say(gettext_noop("Slip {number} is void."), number=self.slip.number)


class DropForm(TableForm):
    amount = AmountField(label=gettext_lazy("Cash in the box"))
    reason = text_field(gettext_lazy("Why it replaces the last entry"), required=False)
    closer: Count

    def book(self, change: Change) -> str:
        values = self.cleaned_data
        drop = enter_drop(change, self.closer, values["amount"], values["reason"])
        return say(gettext_noop("A drop of {amount} is booked."), amount=Money(drop.amount))
