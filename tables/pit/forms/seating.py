"""Seating a player, naming who is in a seat, moving them, and freeing a seat."""

from collections.abc import Collection
from contextlib import ExitStack
from uuid import uuid4

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.access.scope import floor_order, within
from tables.blackjack.rules.slots import FRONT, PLACES, slot_at, slot_label
from tables.core.actor import Actor
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.forms.fields import AmountField
from tables.forms.stale_pages import Facts
from tables.machine.commands import SendToCage
from tables.models import BalanceSlip, Casino, Player, RuleSet, Sitting, Table
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.questioning import QuestioningForm
from tables.pit.forms.receipts import is_new
from tables.pit.forms.table_form import TableForm
from tables.pit.forms.who import WhoForm, described
from tables.pit.players import seats
from tables.pit.players.rating_cards import latest_card
from tables.play.store.change import Change, changing
from tables.players import excluding
from tables.players.exclusions import Match, matches_of
from tables.players.finding import picked
from tables.players.stopping import Stopped, atomic_with_alerts
from tables.wording.sentences import say, text_of


def _ask_for_the_place(form: forms.Form, tables: Collection[Table]) -> None:
    """Only where one of these tables takes bets behind."""
    rule_sets = RuleSet.objects.filter(id__in={table.rule_set_id for table in tables})
    most = max((each.rules.bets_per_box for each in rule_sets), default=1)
    # A page from before the rules changed must not have its place taken for the seat.
    if (behind := PLACES[1:most]) or "place" in form.data:
        choices = {FRONT: gettext("In the seat")}
        choices |= {it: gettext("Behind, place {place}").format(place=it) for it in behind}
        form.fields["place"] = forms.TypedChoiceField(
            label=_("Place"), coerce=int, choices=choices, required=False
        )


class SeatForm(WhoForm, TableForm):
    title = _("Seat a player")
    about = _("This also names a player who is already seated. Leave it empty for an unnamed one.")
    button = _("Seat the player")

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        boxes = [(box, str(box)) for box in range(1, table.box_count + 1)]
        self.fields["box"] = forms.TypedChoiceField(label=_("Seat"), coerce=int, choices=boxes)
        _ask_for_the_place(self, [table])
        self.order_fields(["box", "place"])
        self.initial["box"] = request.GET.get("box")

    def facts(self) -> Facts:
        seated = Sitting.objects.filter(table=self.table, ended_at=None)
        at = {sitting.home: [sitting.id, sitting.player_id] for sitting in seated}
        slots = [
            slot_at(box, place)
            for box in range(1, self.table.box_count + 1)
            for place in (PLACES if "place" in self.fields else [FRONT])
            if self.data.get("box", str(box)) == str(box)
            and (self.data.get("place") or str(place)) == str(place)
        ]
        sentence = gettext_noop("Who is at seat {box}")
        return {say(sentence, box=slot_label(slot)): at.get(slot) for slot in slots}

    def act(self) -> str:
        if not self.was_sent():
            self.check_current()
            player = self.who()
            player = player and self._let_in(player)
            box, place = self.cleaned_data["box"], self.cleaned_data.get("place") or FRONT
            self.send("seat_player", box=box, place=place, player=picked(player) if player else "")
        return gettext("The player is seated.")

    @atomic_with_alerts()
    def _let_in(self, player: Player) -> Player:
        """Saves a new player, and clears one whom the supervisor has seen to be somebody else."""
        matches = [match for match in matches_of(player) if match.stops]
        vouched = " ".join(str(match.exclusion.id) for match in matches) + f" {player.name}"
        is_certain = any(match.is_certain for match in matches)
        if is_certain or (matches and self.data.get("somebody_else") != vouched):
            if not is_certain:
                self._ask_if_somebody_else(matches, vouched)
            raise Stopped(player, matches, self.table.code, Why.CANNOT_BE_SEATED)
        player = self.saved(player)
        if matches:
            excluding.clear(self.actor, player, matches)
        return player

    def _ask_if_somebody_else(self, matches: list[Match], vouched: str) -> None:
        sentence = gettext("I have checked who this is, and it is not: {excluded}")
        excluded = "; ".join(described(match.exclusion.player) for match in matches)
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
    slip: BalanceSlip | None = None

    def __init__(self, request: HttpRequest, actor: Actor, sitting: Sitting) -> None:
        super().__init__(request, actor, sitting.table)
        self.sitting = sitting
        if sitting.balance:
            sentence = gettext_noop("Seat {box}'s {amount} goes to the cage, to be claimed there.")
            self.button = _("Send it to the cage")
        else:
            sentence = gettext_noop("This frees seat {box}, and ends the player's rating.")
            self.button = _("Free the seat")
        self.about = say(sentence, box=sitting.seat_label, amount=Money(sitting.balance))

    def facts(self) -> Facts:
        return _sitting_facts(self.sitting, is_sent=self.is_bound)

    def book(self, change: Change) -> str:
        if self.sitting not in change.sittings:
            raise Refusal(gettext_noop("That player has already left."))
        change.feed(SendToCage(id=uuid4(), box=self.sitting.home_box, place=self.sitting.place))
        self.slip = BalanceSlip.objects.filter(sitting=self.sitting).first()
        return say(
            change.state.notice
            if self.slip and change.state.notice
            else gettext_noop("The seat is free.")
        )


class TieForm(WhoForm, TableForm):
    title = _("Who is it?")
    button = _("It is their seat")

    reason = text_field(_("Reason"), required=False, help_text=_("This goes into the log."))

    def __init__(self, request: HttpRequest, actor: Actor, sitting: Sitting) -> None:
        super().__init__(request, actor, sitting.table)
        self.sitting = sitting
        self.about = gettext(
            "Seat {box}, from {time:%Y-%m-%d %H:%M}, is recorded as {name}. Its play and its "
            "cash will count as the player's whom you give here."
        ).format(
            box=text_of(sitting.seat_label),
            time=sitting.started_at.astimezone(Casino.current().zone),
            name=sitting.player or gettext("unnamed"),
        )
        if sitting.player is None and not self.data.get("reason"):
            del self.fields["reason"]

    def facts(self) -> Facts:
        return {gettext("The player"): Sitting.objects.get(id=self.sitting.id).player_id}

    def book(self, change: Change) -> str:
        player = self.who()
        if player is None:
            raise Refusal(gettext_noop("Give a name, a card number or a description."))
        player = self.saved(player)
        seats.tie(change, self.sitting.id, player, self.cleaned_data.get("reason", ""))
        return gettext("The seat is {name}'s.").format(name=player)


class MoveForm(QuestioningForm):
    title = _("Move a player")
    button = _("Move the player")

    def __init__(self, request: HttpRequest, actor: Actor, sitting: Sitting) -> None:
        super().__init__(request, actor, sitting.table)
        self.sitting = sitting
        is_open = Table.objects.filter(within(actor.tables, "code"), is_open=True)
        others = list(is_open.exclude(code=self.table.code).defer("state"))
        # Somebody who stands takes a seat when one is free, and may do so here.
        rule_set = self.table.rule_set
        if sitting.place != FRONT or (rule_set and rule_set.rules.bets_per_box > 1):
            others.append(self.table)
        codes = sorted((it.code for it in others), key=floor_order)
        boxes = range(1, max((it.box_count for it in others), default=0) + 1)
        self.fields["to"] = forms.ChoiceField(
            label=_("To table"), choices=[(it, it) for it in codes]
        )
        self.fields["box"] = forms.TypedChoiceField(
            label=_("Seat"), coerce=int, choices=[(box, str(box)) for box in boxes]
        )
        _ask_for_the_place(self, others)
        if any(it.is_rated for it in (self.table, *others)):
            self._ask_for_the_rating()
        sentence = (
            gettext_noop(
                "{name} leaves seat {box} with {amount} in chips. At another balance table they "
                "become a balance again. At any other they are a cash-out."
            )
            if sitting.balance
            else gettext_noop("{name} leaves seat {box}, and their rating and cash follow them.")
        )
        name = sitting.player or gettext("The player")
        self.about = say(sentence, name=name, box=sitting.seat_label, amount=Money(sitting.balance))

    def facts(self) -> Facts:
        return _sitting_facts(self.sitting, is_sent=self.is_bound)

    def act(self) -> str:
        to = self.cleaned_data["to"]
        slot = slot_at(self.cleaned_data["box"], self.cleaned_data.get("place") or FRONT)
        rating = [self.cleaned_data.get(name) for name in ("average_bet", "chips")]
        # Lock the tables in one order, so that two opposite moves cannot deadlock.
        with ExitStack() as locks:
            codes = sorted({self.table.code, to})
            changes = {code: locks.enter_context(changing(code, self.actor)) for code in codes}
            here, there = changes[self.table.code], changes[to]
            if is_new(here, self.cleaned_data["form_id"], f"{to} {slot} {rating}"):
                self.check_current()
                seats.move_player(here, there, self.sitting.id, slot, *rating)
                if rated := [it.table for it in (here, there) if it.table.is_rated]:
                    self.ask_about_size(self.cleaned_data.get("chips"), rated[0])
                    self.check_answered()
        sentence = gettext_noop("The player is at {table}, seat {box}.")
        return say(sentence, table=to, box=slot_label(slot))

    def _ask_for_the_rating(self) -> None:
        if not self.table.is_credit:
            self.fields["chips"] = AmountField(
                label=_("Chips taken along"),
                required=self.table.is_rated,
                help_text="" if self.table.is_rated else _("If they go to a rated table."),
            )
        self.fields["average_bet"] = AmountField(
            label=_("Average bet there"),
            required=False,
            help_text=_("If they go to a rated table."),
        )
        if card := latest_card(self.sitting.id):
            self.initial["average_bet"] = card.average_bet


def _sitting_facts(sitting: Sitting, *, is_sent: bool) -> Facts:
    """A sent form reads the sitting afresh. A new page uses the row that it is showing."""
    now = Sitting.objects.get(id=sitting.id) if is_sent else sitting
    return {gettext("The balance"): now.balance, gettext("The player"): now.player_id}
