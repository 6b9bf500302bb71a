"""Counts, slips and the drop."""

from uuid import uuid4

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.cage import counts, drops, periods, slips
from tables.cage.chips import Chips, check_stack, denominations
from tables.core.actor import Actor, Role
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.forms.fields import AmountField, refusal_as_invalid
from tables.forms.stale_pages import Facts
from tables.log.events import CountDiffered
from tables.models import Count, Slip, Table
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.table_form import SignedForm, TableForm
from tables.play.store import drop_watch
from tables.play.store.change import Change
from tables.wording.sentences import amount_text, say

#: Each count's title, its button, and what books it.
OCCASIONS = {
    "open": (_("Open"), _("Open the table"), counts.open_with_count),
    "spot": (_("Spot count"), _("Book the count"), counts.spot_count),
    "shift": (_("Shift count"), _("End the shift"), counts.hand_over),
    "close": (_("Close"), _("Close the table"), counts.close_with_count),
}


def last_count_fact(table: Table) -> Facts:
    last = periods.last_count(table.code)
    return {gettext("The last count"): last and last.id}


class StackField(AmountField):
    """The worth of all the chips of one denomination."""

    def __init__(self, chip: int) -> None:
        super().__init__(label=amount_text(chip), required=False)
        self.chip = chip

    def validate(self, value: int | None) -> None:
        with refusal_as_invalid():
            check_stack(self.chip, value or 0)


class ChipsForm(TableForm):
    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        self.names = {chip: f"chip_{chip}" for chip in denominations(table)}
        self.fields |= {name: StackField(chip) for chip, name in self.names.items()}

    def facts(self) -> Facts:
        last = periods.last_count(self.table.code)
        is_open = last is not None and last.kind != Count.Kind.CLOSER
        return {gettext("The table's shift"): last and is_open and (last.opener_id or last.id)}

    @property
    def stacks(self) -> list[tuple[int, forms.BoundField]]:
        return [(chip, self[name]) for chip, name in self.names.items()]

    @property
    def chips(self) -> Chips:
        return {chip: self.cleaned_data[name] or 0 for chip, name in self.names.items()}

    def clean(self) -> None:
        if all(self.cleaned_data.get(name, 0) is None for name in self.names.values()):
            raise forms.ValidationError(say(gettext_noop("Enter the chips.")))


class MovedChipsForm(ChipsForm):
    """Chips that go between the table and the cage."""

    def __init__(self, request: HttpRequest, actor: Actor, table: Table, kind: Slip.Kind) -> None:
        super().__init__(request, actor, table)
        self.kind, self.title = kind, kind.label


class RecountingForm(SignedForm):
    """It sends back a count that differs from what was expected, and has no note."""

    _recount: Refusal | None = None

    def ask_for_recount(self, change: Change, total: int, expected: int, why: Refusal) -> str:
        """Call it from `book`, before anything is booked, and return what it returns."""
        if not change.casino.blind_counts:
            raise why
        # The refusal reveals the expected figure, so the blind count is logged first.
        change.log(CountDiffered(total, expected, self.signer.name))
        self._recount = why
        return ""

    def act(self) -> str | None:
        outcome = super().act()
        if self._recount:
            raise self._recount
        return outcome

    def refuse(self, refusal: Refusal) -> None:
        super().refuse(refusal)
        if refusal is self._recount:
            # The count that differed was logged under this id, and the next is a new one.
            self.retype(form_id=uuid4())


class CountForm(ChipsForm, RecountingForm):
    note = text_field(
        _("Note"),
        required=False,
        help_text=_("Why the count differs, if it does. After an outage, enter its form first."),
    )
    booked: Count | None = None

    def __init__(self, request: HttpRequest, actor: Actor, table: Table, occasion: str) -> None:
        super().__init__(request, actor, table)
        self.title, self.button, self._take = OCCASIONS[occasion]

    def take(self, change: Change) -> Count:
        return self._take(change, self.chips, self.signer, self.cleaned_data["note"])

    def facts(self) -> Facts:
        return last_count_fact(self.table)

    def book(self, change: Change) -> str:
        try:
            count = self.take(change)
        except counts.Differs as differs:
            return self.ask_for_recount(change, sum(self.chips.values()), differs.expected, differs)
        self.booked = count
        return say(counts.finding_of(count))


class SlipForm(MovedChipsForm, SignedForm):
    button = _("Book the slip")
    cashier = forms.CharField(label=_("Cashier"), max_length=80)
    runner = forms.CharField(label=_("Runner"), max_length=80)
    booked: Slip | None = None

    def book(self, change: Change) -> str:
        names = {role: self.cleaned_data[role] for role in ("cashier", "runner")}
        slip = self.booked = slips.write_slip(change, self.kind, self.chips, self.signer, **names)
        return say(gettext_noop("Slip {number} is booked."), number=slip.number)


class SlipVoidForm(SignedForm):
    other_signers = (Role.PIT, Role.CAGE)
    reason = text_field(_("Reason"))
    slip: Slip

    def facts(self) -> Facts:
        row = Slip.objects.filter(id=self.slip.id)
        return {gettext("Whether the cage has received it"): row.values_list("receipt").get()}

    def book(self, change: Change) -> str:
        slips.void_slip(change, self.slip.number, self.signer, self.cleaned_data["reason"])
        return say(gettext_noop("Slip {number} is void."), number=self.slip.number)


class DropForm(TableForm):
    amount = AmountField(label=_("Cash in the box"))
    paper = AmountField(
        label=_("Paper in the box"),
        required=False,
        help_text=_("Loans, front money and coupons, if there are any."),
    )
    reason = text_field(_("Why it replaces the last entry"), required=False)

    def __init__(self, request: HttpRequest, actor: Actor, closer: Count) -> None:
        super().__init__(request, actor, closer.table)
        self.closer = closer

    def facts(self) -> Facts:
        return {gettext("The drop already entered"): self.closer.drops.count()}

    def book(self, change: Change) -> str:
        cash, paper, reason = (self.cleaned_data[name] for name in ("amount", "paper", "reason"))
        drop = drops.enter_drop(change, self.closer, cash, reason, paper or 0)
        booked = say(gettext_noop("A drop of {amount} is booked."), amount=Money(drop.amount))
        return f"{booked} {say(drop_watch.finding_of(drop))}"
