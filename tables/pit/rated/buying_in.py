"""Booking a buy-in at a rated table, and mending a wrong one."""

from typing import Any, cast
from uuid import uuid4

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.core.actor import Actor, Role
from tables.core.money import to_decimal
from tables.core.refusal import Refusal
from tables.forms.fields import AmountField
from tables.forms.stale_pages import Facts
from tables.machine.commands import BuyIn, ReverseBuyIn
from tables.models import Casino, LedgerEntry, Sitting
from tables.models.ledger import Account, PaperKind, standing_buy_ins
from tables.pit.catching_up import entering
from tables.pit.forms.table_form import SignedForm
from tables.pit.players import rating_cards
from tables.pit.rated.forms import SittingForm, TappedAmount
from tables.play.store.change import Change
from tables.play.store.mending import mend_buy_in
from tables.play.store.reversals import reversible_buy_ins
from tables.players.limits.standing import standing_of
from tables.wording.sentences import amount_text


class TenderForm(SittingForm):
    paper_kind = forms.ChoiceField(label=_("Paid with"), required=False)
    paper_number = forms.CharField(label=_("The paper's number"), required=False, max_length=32)

    def offer_paper(self, *first: tuple[str, str]) -> None:
        kinds = [(kind, PaperKind(kind).label) for kind in Casino.current().paper_kinds]
        cast(forms.ChoiceField, self.fields["paper_kind"]).choices = [*first, *kinds]

    def buy_in(self, paper_kind: Any, paper_number: str) -> BuyIn:
        return BuyIn(
            id=uuid4(),
            box=self.sitting.home_box,
            place=self.sitting.place,
            amount=str(to_decimal(self.cleaned_data["amount"])),
            paid_with="paper" if paper_kind else "cash",
            paper_kind=paper_kind,
            paper_number=paper_number,
        )


class BuyInForm(TenderForm):
    title = _("Buy-in")
    button = _("Book the buy-in")
    field_order = ["amount"]

    amount = AmountField(
        label=_("Amount"), above_zero=True, widget=TappedAmount([2_000, 5_000, 10_000, 50_000])
    )

    def __init__(self, request: HttpRequest, actor: Actor, sitting: Sitting) -> None:
        super().__init__(request, actor, sitting)
        self.offer_paper(("", gettext("Cash")))

    def book(self, change: Change) -> str:
        amount, kind = self.cleaned_data["amount"], self.cleaned_data["paper_kind"]
        self.ask_about(amount, self.sitting, self.sitting.player, is_cash=not kind)
        command = self.buy_in(kind, self.cleaned_data["paper_number"])
        rating_cards.buy_in(change, self.sitting, command)
        self._check_may_play_it()
        self.check_answered()
        return gettext("The buy-in of {amount} is booked.").format(amount=amount_text(amount))

    def _check_may_play_it(self) -> None:
        """A buy-in itself raises the estimate of their loss. A refusal undoes it."""
        if any(it.limit.is_loss and it.is_reached for it in standing_of(self.sitting)):
            sentence = gettext_noop(
                "If their chips are gone, they have reached a limit on loss. Take no money. "
                "Press Out and count their chips: if the limit allows, they can then come in again."
            )
            raise Refusal(sentence)


class MendForm(TenderForm, SignedForm):
    title = _("Mend a buy-in")
    button = _("Mend it")
    is_grave = True

    amount = AmountField(
        label=_("It should have been"),
        required=False,
        help_text=_("Leave this empty if there was no such buy-in."),
    )

    def __init__(self, request: HttpRequest, actor: Actor, sitting: Sitting) -> None:
        super().__init__(request, actor, sitting)
        self.about += " " + gettext("A second supervisor signs.")
        self.offer_paper(("", gettext("As it was booked")), (Account.CASH, gettext("Cash")))
        self.entries = self._buy_ins()
        self.fields["entry"] = forms.TypedChoiceField(
            label=_("The wrong buy-in"),
            coerce=int,
            choices=[(id_, _described(entry)) for id_, entry in self.entries.items()],
            widget=forms.RadioSelect({"class": "long choices"}),
        )
        self.initial["badge"] = None
        if len(self.entries) == 1:
            self.initial["entry"] = min(self.entries)
        self.order_fields(["entry", "amount", "paper_kind", "paper_number"])

    def signers_role(self) -> Role:
        return Role.PIT

    def facts(self) -> Facts:
        return {**super().facts(), gettext("The buy-ins"): list(self._buy_ins())}

    def book(self, change: Change) -> str:
        values = self.cleaned_data
        wrong, right = self.entries[values["entry"]], None
        kind, number = values["paper_kind"] or wrong.paper_kind, values["paper_number"]
        if values["amount"]:
            kind = "" if kind == Account.CASH else kind
            if kind == wrong.paper_kind:
                number = number or wrong.paper_number
            right = self.buy_in(kind, number)
            # The cash has been taken already, so only its size is in question.
            self.ask_about_size(values["amount"])
        elif values["paper_kind"] or number:
            raise Refusal(gettext_noop("Give the amount that it should have been, too."))
        if wrong.counted_in:
            entering.mend(change, wrong, self.signer, values["amount"], (kind, number))
        else:
            signature = {name: values[name] for name in ("badge", "pin")}
            mend_buy_in(change, ReverseBuyIn(id=uuid4(), entry=wrong.id, **signature), right)
        self.check_answered()
        return gettext("The buy-in is mended.") if right else gettext("The buy-in is reversed.")

    def _buy_ins(self) -> dict[int, LedgerEntry]:
        entries = reversible_buy_ins(self.table).filter(sitting=self.sitting)
        late = self.sitting.entries.filter(standing_buy_ins()).exclude(counted_in=None)
        return {entry.id: entry for entry in (*entries.reverse(), *late.order_by("id"))}


def _described(entry: LedgerEntry) -> str:
    paper = f"{entry.get_paper_kind_display()} {entry.paper_number}"
    time = f"{(entry.happened_at or entry.at).astimezone(Casino.current().zone):%H:%M}"
    return (
        f"{amount_text(entry.amount)} · {paper if entry.paper_kind else gettext('Cash')} · {time}"
    )
