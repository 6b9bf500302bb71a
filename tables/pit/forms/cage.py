"""Fills and credits that pass through the cage."""

from django import forms
from django.utils.translation import gettext, gettext_lazy

from tables.cage import fills
from tables.forms.fields import AmountField
from tables.forms.stale_pages import Facts
from tables.models import FillRequest, Slip
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.table_form import SignedForm, TableForm
from tables.pit.forms.tray import ChipsForm, SignedChipsForm
from tables.play.store.change import Change


def _runner_field() -> forms.CharField:
    return forms.CharField(
        label=gettext_lazy("Runner"),
        max_length=80,
        help_text=gettext_lazy("Who carries the chips."),
    )


class RequestFillForm(ChipsForm):
    button = gettext_lazy("Ask the cage")

    def facts(self) -> Facts:
        waiting = fills.waiting_fills([self.table.code]).values_list("id", flat=True)
        return {**super().facts(), gettext("The fills already asked for"): list(waiting)}

    def book(self, change: Change) -> str:
        fills.request_fill(change, self.chips)
        return gettext("The cage has been asked. Sign for the chips when they come.")


class SendCreditForm(SignedChipsForm):
    button = gettext_lazy("Book the slip")
    runner = _runner_field()
    booked: Slip | None = None

    def book(self, change: Change) -> str:
        self.booked = fills.send_credit(
            change, self.chips, self.signer, self.cleaned_data["runner"]
        )
        sentence = gettext("Slip {number} is booked. Send it to the cage with the chips.")
        return sentence.format(number=self.booked.number)


class AboutFillForm(TableForm):
    fill: FillRequest

    def facts(self) -> Facts:
        row = FillRequest.objects.filter(id=self.fill.id)
        return {
            gettext("Where the chips are"): row.values_list("issue", "slip", "cancellation").get()
        }


class IssueFillForm(AboutFillForm):
    runner = _runner_field()

    def book(self, change: Change) -> str:
        fills.issue_fill(change, self.fill.id, self.cleaned_data["runner"])
        return gettext("The fill is issued. Print this for the runner.")


class SignForFillForm(AboutFillForm, SignedForm):
    def book(self, change: Change) -> str:
        slip = fills.sign_for_fill(change, self.fill.id, self.signer)
        return gettext("Slip {number} is booked.").format(number=slip.number)


class CancelFillForm(AboutFillForm):
    title = gettext_lazy("Cancel a fill")
    about = gettext_lazy("Once the chips are issued, only the cage can, when it has them back.")
    button = gettext_lazy("Cancel the fill")
    is_grave = True

    reason = text_field(gettext_lazy("Reason"))

    def book(self, change: Change) -> str:
        fills.cancel_fill(change, self.fill.id, self.cleaned_data["reason"])
        return gettext("The fill is cancelled.")


class ReceiveCreditForm(TableForm):
    about = gettext_lazy("Count the chips that the runner has brought.")
    button = gettext_lazy("Receive the credit")

    amount = AmountField(label=gettext_lazy("The chips come to"))
    note = text_field(
        gettext_lazy("Note"), required=False, help_text=gettext_lazy("Why it differs, if it does.")
    )
    slip: Slip

    @property
    def title(self) -> str:
        return gettext("Credit slip {number}").format(number=self.slip.number)

    def facts(self) -> Facts:
        row = Slip.objects.filter(id=self.slip.id)
        return {gettext("The slip"): row.values_list("void", "receipt").get()}

    def book(self, change: Change) -> str:
        values = self.cleaned_data
        fills.receive_credit(change, self.slip.number, values["amount"], values["note"])
        return gettext("Credit {number} is received.").format(number=self.slip.number)
