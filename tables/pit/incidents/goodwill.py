"""Paying goodwill, taking it back and voiding it. The amount and both signatures are one form."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.access.pages import allow
from tables.access.scope import floor_order, within
from tables.cage import goodwill
from tables.core.actor import Actor, Role
from tables.core.money import Money
from tables.forms.fields import AmountField
from tables.forms.responses import form_page
from tables.forms.stale_pages import Facts
from tables.incidents import writing
from tables.incidents.reading import incidents_for
from tables.models import Goodwill, Incident, Table
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.table_form import SignedForm
from tables.play.store.change import Change
from tables.wording.sentences import say


class GoodwillForm(SignedForm):
    other_signers = (Role.PIT,)
    way = forms.ChoiceField(
        label=_("The chips"),
        required=False,
        initial="pay",
        choices=[("pay", _("Go to the player")), ("back", _("Are given back by the player"))],
        widget=forms.RadioSelect({"class": "long choices"}),
    )
    amount = AmountField(label=_("Amount"), above_zero=True)

    def __init__(self, request: HttpRequest, actor: Actor, table: Table, dispute: Incident) -> None:
        super().__init__(request, actor, table)
        self.dispute = dispute

    def facts(self) -> Facts:
        now = Incident.objects.get(number=self.dispute.number)
        return {gettext("The player"): now.player_id, gettext("The goodwill paid"): now.goodwill}

    def check_current(self) -> None:
        # Another table's tray may be paying on the same dispute.
        writing.lock()
        super().check_current()

    def book(self, change: Change) -> str:
        amount, is_back = self.cleaned_data["amount"], self.cleaned_data["way"] == "back"
        move = goodwill.take_back if is_back else goodwill.pay
        move(change, self.dispute.number, amount, self.signer)
        sentence = (
            gettext_noop("Booked. Put {amount} back in the tray of {table}.")
            if is_back
            else gettext_noop("Booked. Pay {amount} from the tray of {table}.")
        )
        return say(sentence, amount=Money(amount), table=self.table.code)


class VoidForm(SignedForm):
    other_signers = (Role.PIT,)
    reason = text_field(_("Reason"), help_text=_("This becomes a note on the dispute."))

    def __init__(self, request: HttpRequest, actor: Actor, payment: Goodwill) -> None:
        super().__init__(request, actor, payment.table)
        self.payment = payment

    def facts(self) -> Facts:
        """A payment never changes, and a second void is refused."""
        return {}

    def book(self, change: Change) -> str:
        goodwill.void(change, self.payment.id, self.signer)
        reason = writing.Addition(self.cleaned_data["reason"])
        writing.add_note(self.actor, self.payment.incident_id, reason)
        return gettext("The payment is void.")


@allow(Role.PIT)
def pay(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    """Any open table's tray may pay, since the dispute's own table may have closed."""
    dispute = get_object_or_404(incidents_for(actor), number=number, kind=Incident.Kind.DISPUTE)
    tables = Table.objects.filter(within(actor.tables, "code")).defer("state")
    by_code = {table.code: table for table in sorted(tables, key=lambda it: floor_order(it.code))}
    table, form = by_code.get(request.GET.get("table") or dispute.table_id or ""), None
    if table and (table.is_open or request.method == "POST"):
        form = GoodwillForm(request, actor, table, dispute)
        if form.is_done():
            return redirect("pit-incident", number)
    open_tables = [code for code in by_code if by_code[code].is_open]
    context = {"incident": dispute, "table": table, "open_tables": open_tables}
    return form_page(request, "pit/incidents/pay", form, **context)


@allow(Role.PIT, Role.AUDITOR)
def sheet(request: HttpRequest, actor: Actor, table_code: str, goodwill_id: int) -> HttpResponse:
    payment = get_object_or_404(Goodwill, table=table_code, id=goodwill_id)
    dispute, form = incidents_for(actor).filter(number=payment.incident_id).first(), None
    if dispute and actor.role == Role.PIT:
        form = VoidForm(request, actor, payment)
        if form.is_done():
            return redirect("pit-incident", dispute.number)
    return form_page(request, "pit/incidents/goodwill", form, payment=payment, incident=dispute)
