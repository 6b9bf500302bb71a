"""Fills and credits that pass through the cage."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.cage import fills
from tables.forms.fields import AmountField
from tables.forms.stale_pages import Facts
from tables.models import FillRequest, Slip
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.table_form import SignedForm, TableForm
from tables.pit.forms.tray import MovedChipsForm
from tables.play.store.change import Change


def _runner_field() -> forms.CharField:
    return forms.CharField(
        label=_("Runner"),
        max_length=80,
        help_text=_("Who carries the chips."),
    )


class RequestFillForm(MovedChipsForm):
    button = _("Ask the cage")

    def facts(self) -> Facts:
        waiting = fills.waiting_fills([self.table.code]).values_list("id", flat=True)
        return {**super().facts(), gettext("The fills already asked for"): list(waiting)}

    def book(self, change: Change) -> str:
        fills.request_fill(change, self.chips)
        return gettext("The cage has been asked. Sign for the chips when they come.")


class SendCreditForm(MovedChipsForm, SignedForm):
    button = _("Book the slip")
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
    title = _("Cancel a fill")
    about = _("Once the chips are issued, only the cage can, when it has them back.")
    button = _("Cancel the fill")
    is_grave = True

    reason = text_field(_("Reason"))

    def book(self, change: Change) -> str:
        fills.cancel_fill(change, self.fill.id, self.cleaned_data["reason"])
        return gettext("The fill is cancelled.")


class ReceiveCreditForm(TableForm):
    about = _("Count the chips that the runner has brought.")
    button = _("Receive the credit")

    amount = AmountField(label=_("The chips come to"))
    note = text_field(_("Note"), required=False, help_text=_("Why it differs, if it does."))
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
