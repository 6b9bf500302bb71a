"""What a supervisor taps at a rated table."""

from typing import Any
from uuid import uuid4

from django import forms
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.blackjack.rules.slots import FRONT
from tables.core.actor import Actor
from tables.core.money import to_decimal
from tables.forms.fields import AmountField
from tables.forms.stale_pages import Facts
from tables.machine.commands import BuyIn
from tables.models import Sitting, Table
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.questioning import QuestioningForm
from tables.pit.forms.seating import SeatForm
from tables.pit.forms.table_form import TableForm
from tables.pit.players import rating_cards
from tables.play.store.change import Change
from tables.wording.sentences import text_of

#: The average bets that take one tap, in minimum bets.
USUAL_MULTIPLES = (1, 2, 3, 5, 10, 20, 50, 100)


class TappedAmount(forms.TextInput):
    """A field with a row of buttons that fill it in."""

    buttons = "pit/rated/amounts.html"

    def __init__(self, amounts: list[int]) -> None:
        super().__init__({"inputmode": "decimal", "autocomplete": "off"})
        self.amounts = amounts

    def render(self, *arguments: Any, **options: Any) -> SafeString:
        buttons = render_to_string(self.buttons, {"amounts": self.amounts})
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


class RateInForm(SeatForm, QuestioningForm):
    title = _("In")
    about = _("Swipe the player's card, or leave it empty for an unnamed player.")
    button = _("In")

    cash = AmountField(label=_("Buys in with cash"), required=False)
    chips_in = AmountField(label=_("Brings chips"), required=False)

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        self.fields["average_bet"] = average_bet_field(table)
        self.fields["player"].widget.attrs |= {"autofocus": True, "data-swiped": True}
        self.order_fields(["box", "place", "player", "choice", "average_bet", "cash", "chips_in"])

    def act(self) -> str:
        return TableForm.act(self) or ""

    def book(self, change: Change) -> str:
        values, player = self.cleaned_data, self.who()
        if cash := values["cash"]:
            self.ask_about(cash, None, player if player and player.id else None, is_cash=True)
        self.ask_about_size(values["chips_in"])
        player = player and self._let_in(player)
        figures = (values["average_bet"], values["chips_in"] or 0, values.get("place") or FRONT)
        sitting = rating_cards.rate_in(change, values["box"], player, *figures)
        if cash:
            amount = str(to_decimal(cash))
            command = BuyIn(id=uuid4(), box=sitting.home_box, place=sitting.place, amount=amount)
            rating_cards.buy_in(change, sitting, command)
        self.check_answered()
        return gettext("{name} is in.").format(name=name_at(sitting))


class SittingForm(QuestioningForm):
    def __init__(self, request: HttpRequest, actor: Actor, sitting: Sitting) -> None:
        super().__init__(request, actor, sitting.table)
        self.sitting = sitting
        self.about = gettext("{name}, at seat {box}.").format(
            name=name_at(sitting), box=text_of(sitting.seat_label)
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
        card = rating_cards.latest_card(self.sitting.id)
        for name in ("chips_in", "chips_out"):
            if values.get(name) != getattr(card, name, None):
                self.ask_about_size(values.get(name))
        if self.sitting.ended_at:
            rating_cards.amend(
                change, self.sitting, values["reason"], chips_out=values["chips_out"], **figures
            )
        else:
            rating_cards.rate(change, self.sitting, **figures)
        self.check_answered()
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
        self.ask_about_size(values["chips_out"])
        rating_cards.rate_out(change, self.sitting, values["average_bet"], values["chips_out"])
        self.check_answered()
        return gettext("{name} is out.").format(name=name_at(self.sitting))


def name_at(sitting: Sitting) -> str:
    return str(sitting.player.person) if sitting.player else gettext("An unnamed player")
