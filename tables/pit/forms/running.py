"""Running a table: its limits and rules, its players, and stopping it."""

from uuid import uuid4

from django import forms
from django.db.models import OuterRef, Q, Subquery
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.forms import AmountField
from tables.machine.commands import SendToCage
from tables.models import RuleSet, Sitting, Table
from tables.pit.forms.table_form import TableForm, text_field
from tables.rules.money import Money
from tables.rules.refusal import Refusal
from tables.shell import setup
from tables.shell.actor import Actor
from tables.shell.change import Change
from tables.shell.following import following
from tables.shell.limits import rounding_warning
from tables.shell.players import send_to_cage
from tables.wording import say

LIMITS = (("min_bet", "max_bet"), ("min_side_bet", "max_side_bet"))


class LimitsForm(TableForm):
    title = _("Limits and rules")
    about = _("They change between rounds, with no bets down. New rules start a new shoe.")
    button = _("Save")

    min_bet = AmountField(label=_("Minimum bet"), above_zero=True)
    max_bet = AmountField(label=_("Maximum bet"), above_zero=True)
    min_side_bet = AmountField(label=_("Minimum side bet"), above_zero=True)
    max_side_bet = AmountField(label=_("Maximum side bet"), above_zero=True)

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        versions = RuleSet.objects.filter(name=OuterRef("name")).order_by("-version")
        offered = Q(id=Subquery(versions.values("id")[:1])) | Q(id=table.rule_set_id)
        self.fields["rule_set_id"] = forms.TypedChoiceField(
            label=_("Rule set"),
            coerce=int,
            choices=[(each.id, str(each)) for each in RuleSet.objects.filter(offered)],
            widget=forms.Select({"class": "long"}),
        )
        self.settings = [name for name in self.fields if name in setup.SETTINGS]
        self.initial.update({name: getattr(table, name) for name in self.settings})

    def clean(self) -> None:
        values = self.cleaned_data
        for least, most in LIMITS:
            if least in values and most in values and values[least] > values[most]:
                self.add_error(most, _("The maximum is below the minimum."))

    def book(self, change: Change) -> str:
        setup.configure(change, **{name: self.cleaned_data[name] for name in self.settings})
        if not change.entries:
            return gettext("Nothing was changed.")
        warning = rounding_warning(change.table, change.state.rules)
        return f"{gettext('The change is made.')} {warning}".strip()


class SeatForm(TableForm):
    title = _("Seat a player")
    about = _("This also names a player who is already seated. A new name adds a player.")
    button = _("Seat the player")

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        boxes = [(box, str(box)) for box in range(1, table.box_count + 1)]
        self.fields["box"] = forms.TypedChoiceField(label=_("Seat"), coerce=int, choices=boxes)
        self.fields["player"] = forms.CharField(
            label=_("Name or card number"),
            required=False,
            max_length=80,
            help_text=_("Leave it empty for an unnamed player."),
        )
        self.initial["box"] = request.GET.get("box")

    def act(self) -> str:
        self.send("seat_player", box=self.cleaned_data["box"], player=self.cleaned_data["player"])
        return gettext("The player is seated.")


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

    def book(self, change: Change) -> str:
        if self.sitting not in change.sittings:
            raise Refusal(gettext_noop("That player has already left."))
        with following(change):
            send_to_cage(change, SendToCage(id=uuid4(), box=self.sitting.home_box))
        return change.state.notice or gettext("The seat is free.")


class HaltForm(TableForm):
    title = _("Halt")
    about = _("Play stops where it is, until a supervisor lets it go on.")
    button = _("Halt the table")

    reason = text_field(_("Reason"))

    def book(self, change: Change) -> str:
        if not change.table.is_open or change.state.halt:
            raise Refusal(gettext_noop("The table is already halted or closed."))
        setup.halt(change, self.cleaned_data["reason"])
        return gettext("The table is halted.")


class ResumeForm(TableForm):
    title = _("Let play go on")
    about = _("After an impossible card, the round is finished as it lies and the shoe ends.")
    button = _("Let play go on")

    reason = text_field(_("Reason"))

    def act(self) -> str:
        self.send("resume", reason=self.cleaned_data["reason"])
        return gettext("Play goes on.")
