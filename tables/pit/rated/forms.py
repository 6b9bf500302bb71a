"""What a supervisor taps at a rated table."""

from typing import Any
from uuid import uuid4

from django import forms
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.forms.fields import AmountField
from tables.forms.stale_pages import Facts
from tables.machine.commands import ReverseBuyIn
from tables.models import Sitting, Table
from tables.models.ledger import PaperKind
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.seating import SeatForm
from tables.pit.forms.table_form import SignedForm, TableForm
from tables.pit.players import rating_cards
from tables.play.store.change import Change
from tables.play.store.reversals import reversible_buy_ins
from tables.play.store.submit import obey
from tables.wording.sentences import amount_text

#: The average bets that take one tap, in minimum bets.
USUAL_MULTIPLES = (1, 2, 3, 5, 10, 20, 50, 100)


class TappedAmount(forms.TextInput):
    """A field with a row of buttons that fill it in."""

    def __init__(self, amounts: list[int]) -> None:
        super().__init__({"inputmode": "decimal", "autocomplete": "off"})
        self.amounts = amounts

    def render(self, *arguments: Any, **options: Any) -> SafeString:
        buttons = render_to_string("pit/rated/amounts.html", {"amounts": self.amounts})
        return super().render(*arguments, **options) + buttons


def average_bet_field(table: Table) -> AmountField:
    usual = [table.min_bet * times for times in USUAL_MULTIPLES]
    return AmountField(
        label=_("Average bet"),
        above_zero=True,
        help_text=_("All that they stake on one round, over their whole stay."),
        widget=TappedAmount([amount for amount in usual if amount <= table.max_bet]),
    )


def chips_out_field() -> AmountField:
    return AmountField(label=_("Chips taken away"), widget=TappedAmount([0]))


class RateInForm(SeatForm):
    title = _("In")
    about = _("Swipe the player's card, or leave it empty for an unnamed player.")
    button = _("In")

    cash = AmountField(label=_("Buys in with cash"), required=False)
    chips_in = AmountField(label=_("Brings chips"), required=False)

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        self.fields["average_bet"] = average_bet_field(table)
        self.fields["player"].widget.attrs |= {"autofocus": True, "data-swiped": True}
        self.order_fields(["box", "player", "choice", "average_bet", "cash", "chips_in"])

    def act(self) -> str:
        return TableForm.act(self) or ""

    def book(self, change: Change) -> str:
        values, player = self.cleaned_data, self.who()
        player = player and self._let_in(player)
        figures = (values["average_bet"], values["chips_in"] or 0)
        sitting = rating_cards.rate_in(change, values["box"], player, *figures)
        if values["cash"]:
            rating_cards.buy_in(change, sitting, values["cash"])
        return gettext("{name} is in.").format(name=name_at(sitting))


class SittingForm(TableForm):
    def __init__(self, request: HttpRequest, actor: Actor, sitting: Sitting) -> None:
        super().__init__(request, actor, sitting.table)
        self.sitting = sitting
        self.about = gettext("{name}, at seat {box}.").format(
            name=name_at(sitting), box=sitting.home_box
        )

    def facts(self) -> Facts:
        card, now = (
            rating_cards.latest_card(self.sitting.id),
            Sitting.objects.get(id=self.sitting.id),
        )
        names = self.fields.keys() & {"average_bet", "chips_in", "chips_out"}
        return {name: card and getattr(card, name) for name in names} | {
            gettext("The player"): now.player_id,
            gettext("Whether they have left"): now.ended_at is not None,
        }


class RatingForm(SittingForm):
    title = _("Rating")
    button = _("Save")

    chips_in = AmountField(label=_("Brought chips"), required=False)

    def __init__(self, request: HttpRequest, actor: Actor, sitting: Sitting) -> None:
        super().__init__(request, actor, sitting)
        self.fields["average_bet"] = average_bet_field(self.table)
        if sitting.ended_at:
            self.fields["chips_out"] = chips_out_field()
            self.fields["reason"] = text_field(_("Reason"), help_text=_("This goes into the log."))
        self.order_fields(["average_bet"])

    def book(self, change: Change) -> str:
        values = self.cleaned_data
        figures = {"average_bet": values["average_bet"], "chips_in": values["chips_in"] or 0}
        if self.sitting.ended_at:
            rating_cards.amend(
                change, self.sitting, values["reason"], chips_out=values["chips_out"], **figures
            )
        else:
            rating_cards.rate(change, self.sitting, **figures)
        return gettext("The rating is saved.")


class RateOutForm(SittingForm):
    title = _("Out")
    button = _("Out")

    def __init__(self, request: HttpRequest, actor: Actor, sitting: Sitting) -> None:
        super().__init__(request, actor, sitting)
        self.fields["chips_out"] = chips_out_field()
        self.fields["average_bet"] = average_bet_field(self.table)

    def book(self, change: Change) -> str:
        values = self.cleaned_data
        rating_cards.rate_out(change, self.sitting, values["average_bet"], values["chips_out"])
        return gettext("{name} is out.").format(name=name_at(self.sitting))


class BuyInForm(SittingForm):
    title = _("Buy-in")
    button = _("Book the buy-in")

    amount = AmountField(
        label=_("Amount"), above_zero=True, widget=TappedAmount([2_000, 5_000, 10_000, 50_000])
    )
    paper_kind = forms.ChoiceField(
        label=_("Paid with"), required=False, choices=[("", _("Cash")), *PaperKind.choices]
    )
    paper_number = forms.CharField(label=_("The paper's number"), required=False, max_length=32)

    def book(self, change: Change) -> str:
        values = self.cleaned_data
        paper = {name: values[name] for name in ("paper_kind", "paper_number")}
        paid_with = "paper" if values["paper_kind"] else "cash"
        rating_cards.buy_in(change, self.sitting, values["amount"], paid_with=paid_with, **paper)
        return gettext("The buy-in of {amount} is booked.").format(
            amount=amount_text(values["amount"])
        )


class ReversalForm(SittingForm, SignedForm):
    title = _("Reverse a buy-in")
    button = _("Reverse it")
    is_grave = True

    def __init__(self, request: HttpRequest, actor: Actor, sitting: Sitting) -> None:
        super().__init__(request, actor, sitting)
        self.about += " " + gettext("A second supervisor signs.")
        self.initial["badge"] = None
        self.fields["entry"] = forms.TypedChoiceField(
            label=_("Buy-in"), coerce=int, choices=list(self._buy_ins().items())
        )
        self.order_fields(["entry"])

    def signers_role(self) -> Role:
        return Role.PIT

    def facts(self) -> Facts:
        return {**super().facts(), gettext("The buy-ins"): list(self._buy_ins())}

    def book(self, change: Change) -> str:
        if self.sitting not in change.sittings:
            raise Refusal(gettext_noop("That player has already left."))
        values = self.cleaned_data
        signature = {name: values[name] for name in ("badge", "pin")}
        obey(change, ReverseBuyIn(id=uuid4(), entry=values["entry"], **signature))
        return gettext("The buy-in is reversed.")

    def _buy_ins(self) -> dict[int, str]:
        entries = reversible_buy_ins(self.table).filter(sitting=self.sitting)
        return {it.id: amount_text(it.amount) for it in entries}


def name_at(sitting: Sitting) -> str:
    return str(sitting.player.person) if sitting.player else gettext("An unnamed player")
