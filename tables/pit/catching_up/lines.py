"""The parts of the form and their columns, from which both the paper and the page are drawn."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext

from tables import names
from tables.forms.fields import AmountField
from tables.models import Casino, RuleSet, Slip, Table
from tables.models.ledger import PaperKind
from tables.pit.forms.tray import StackField

Columns = dict[str, forms.Field]


class Part(NamedTuple):
    key: str
    title: str
    about: str
    lines: int
    #: It makes one line's fields, anew each time.
    columns: Callable[[], Columns]


def time_field(label: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=20)


def stack_columns(chips: list[int]) -> Columns:
    return {f"chip_{chip}": StackField(chip) for chip in chips}


def places_at(tables: Iterable[Table]) -> int:
    """The most bets that any of these tables takes on a box."""
    rule_sets = RuleSet.objects.filter(id__in={table.rule_set_id for table in tables})
    return max((each.rules.bets_per_box for each in rule_sets), default=1)


def parts_of_the_form(chips: list[int], seats: int, places: int) -> list[Part]:
    casino = Casino.current()

    def number(label: str, most: int, **options: Any) -> forms.Field:
        widget = forms.TextInput({"inputmode": "numeric"})
        return forms.IntegerField(
            label=label, min_value=1, max_value=most, widget=widget, **options
        )

    def seat() -> Columns:
        columns = {"seat": number(gettext("Seat"), seats)}
        if places > 1:
            columns["place"] = number(gettext("Place, if behind"), places, required=False)
        return columns

    def person(label: str) -> forms.Field:
        return forms.CharField(label=label, max_length=80)

    def player() -> Columns:
        return {
            **seat(),
            "name": forms.CharField(
                label=gettext("Name or card"), required=False, max_length=names.LONGEST_SWIPE
            ),
            "came": time_field(gettext("In at")),
            "left": time_field(gettext("Out at")),
            "average_bet": AmountField(label=gettext("Average bet"), above_zero=True),
            "chips_in": AmountField(label=gettext("Chips brought"), required=False),
            "chips_out": AmountField(label=gettext("Chips taken away")),
        }

    def buy_in() -> Columns:
        kinds = [("", gettext("Cash")), *((it, PaperKind(it).label) for it in casino.paper_kinds)]
        return {
            **seat(),
            "at": time_field(gettext("Time")),
            "amount": AmountField(label=gettext("Amount"), above_zero=True),
            "paper_kind": forms.ChoiceField(
                label=gettext("Paid with"), choices=kinds, required=False
            ),
            "paper_number": forms.CharField(
                label=gettext("The paper's number"), required=False, max_length=32
            ),
        }

    def slip() -> Columns:
        kinds = [("", ""), *Slip.Kind.choices]
        return {
            "serial": forms.CharField(label=gettext("Slip's number"), max_length=32),
            "at": time_field(gettext("Time")),
            "kind": forms.ChoiceField(label=gettext("Fill or credit"), choices=kinds),
            **stack_columns(chips),
            # A cage that signs for itself does so here too, with a badge and PIN.
            **({} if casino.cage_signs else {"cashier": person(gettext("Cashier"))}),
            "runner": person(gettext("Runner")),
            "dealer": person(gettext("Dealer")),
        }

    about_players = gettext(
        "Give a line to everybody who plays, unless you were rating them here already. "
        "For somebody who was seated, In is the time when the outage began."
    )
    if places > 1:
        about_players += " " + gettext("The first bet behind a seat is place 2.")
    about_buy_ins = gettext(
        "Each belongs to whoever had that seat. Watch for exclusions and limits yourself."
    )
    about_slips = gettext(
        "Copy each from the cage's own paper slip, with what each denomination is worth."
    )
    return [
        Part("player", gettext("Players"), about_players, 8, player),
        Part("buy_in", gettext("Buy-ins"), about_buy_ins, 12, buy_in),
        Part("slip", gettext("Fills and credits"), about_slips, 3, slip),
    ]
