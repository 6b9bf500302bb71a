"""Seating a player, and freeing a seat."""

from uuid import uuid4

from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.machine.commands import SendToCage
from tables.models import Exclusion, Player, Sitting, Table
from tables.pit.forms.table_form import TableForm
from tables.pit.forms.who import WhoForm, described
from tables.pit.players import excluding
from tables.players.exclusions import check_may_play, exclusions_like
from tables.players.finding import picked
from tables.players.refusals import Stopped
from tables.rules.money import Money
from tables.rules.refusal import Refusal
from tables.shell.actor import Actor
from tables.shell.change import Change
from tables.stale_pages import Facts
from tables.wording import say


class SeatForm(WhoForm):
    title = _("Seat a player")
    about = _("This also names a player who is already seated. Leave it empty for an unnamed one.")
    button = _("Seat the player")

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        boxes = [(box, str(box)) for box in range(1, table.box_count + 1)]
        self.fields["box"] = forms.TypedChoiceField(label=_("Seat"), coerce=int, choices=boxes)
        self.order_fields(["box"])
        self.initial["box"] = request.GET.get("box")

    def facts(self) -> Facts:
        seated = Sitting.objects.filter(table=self.table, ended_at=None)
        at = {box: rest for box, *rest in seated.values_list("seat__box", "id", "player")}
        boxes = range(1, self.table.box_count + 1)
        return {
            gettext("Who is at seat {box}").format(box=box): at.get(box)
            for box in boxes
            if self.data.get("box", str(box)) == str(box)
        }

    def act(self) -> str:
        if not self.was_sent():
            self.check_current()
            player = self.who()
            player = player and self._let_in(player)
            self.send(
                "seat_player", box=self.cleaned_data["box"], player=picked(player) if player else ""
            )
        return gettext("The player is seated.")

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Stopped):
            refusal.alert(self.table.code)
            refusal = Refusal("{finding}", finding=refusal.finding)
        super().refuse(refusal)

    @transaction.atomic
    def _let_in(self, player: Player) -> Player:
        if player.id:
            check_may_play(player)
        alike = list(exclusions_like(player))
        vouched = " ".join(str(each.id) for each in alike) + f" {player.name}"
        if alike and self.data.get("somebody_else") != vouched:
            self._ask_if_somebody_else(alike, vouched)
            raise Stopped(alike[0], player)
        player = self.saved(player)
        for exclusion in alike:
            excluding.clear(self.actor, player, exclusion)
        return player

    def _ask_if_somebody_else(self, alike: list[Exclusion], vouched: str) -> None:
        sentence = gettext("I have checked who this is, and it is not: {excluded}")
        excluded = "; ".join(described(each.player) for each in alike)
        self.retype(somebody_else="")
        self.fields["somebody_else"] = forms.ChoiceField(
            label=gettext("Somebody else?"),
            required=False,
            choices=[(vouched, sentence.format(excluded=excluded))],
            widget=forms.RadioSelect({"class": "long choices"}),
            help_text=gettext("This is reported to the auditors, and remembered."),
        )


class UnseatForm(TableForm):
    title = _("A player has left")

    def __init__(self, request: HttpRequest, actor: Actor, sitting: Sitting) -> None:
        super().__init__(request, actor, sitting.table)
        self.sitting = sitting
        if sitting.balance:
            sentence = gettext_noop("Seat {box}'s {amount} goes to the cage, to be claimed there.")
            self.button = _("Send it to the cage")
        else:
            sentence = gettext_noop("This frees seat {box}, and ends the player's rating.")
            self.button = _("Free the seat")
        self.about = say(sentence, box=sitting.home_box, amount=Money(sitting.balance))

    def facts(self) -> Facts:
        # An open page has said what will happen to the balance that came with it.
        sitting = Sitting.objects.get(id=self.sitting.id) if self.is_bound else self.sitting
        return {gettext("The balance"): sitting.balance, gettext("The player"): sitting.player_id}

    def book(self, change: Change) -> str:
        if self.sitting not in change.sittings:
            raise Refusal(gettext_noop("That player has already left."))
        change.feed(SendToCage(id=uuid4(), box=self.sitting.home_box))
        return say(change.state.notice or gettext_noop("The seat is free."))
