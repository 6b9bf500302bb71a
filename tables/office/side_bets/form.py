"""The form for a new side bet, with cards to try it on."""

import re
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.blackjack.rules.presets import PRESETS
from tables.blackjack.rules.ruleset import MOST_MARKERS, Rules, rules_for, whole_options
from tables.blackjack.rules.side_bets.bet import MOST_LINES, SideBet, check_when
from tables.blackjack.rules.side_bets.measures import Cards
from tables.blackjack.rules.side_bets.writing import WrittenLine, side_bet_from
from tables.core.cards import parse_card
from tables.core.refusal import Refusal
from tables.forms.fields import refusal_as_invalid
from tables.models import RuleSet
from tables.office.forms import OfficeForm
from tables.office.rule_sets.fields import OddsField, name_field
from tables.office.side_bets.trial import Sample
from tables.wording.sentences import say

LOOKS_AT = {
    "box": _("The box's first two cards"),
    "box_and_up_card": _("The box's two and the up card"),
    "box_and_dealer": _("The box's two and the dealer's first two"),
    "box_and_side_cards": _("The box's two and three side cards"),
    "dealer_hand": _("The dealer's final hand"),
    "markers": _("The box's Free Bet markers"),
}
#: The bet's id until it is saved.
DRAFT = "draft"
_PARTS = ("name", "pays", "when")


class SampleCardsField(forms.CharField):
    def __init__(self, label: Any, example: str) -> None:
        hint = forms.TextInput(attrs={"placeholder": example, "autocomplete": "off"})
        super().__init__(label=label, required=False, max_length=60, widget=hint)

    def clean(self, value: Any) -> Cards:
        with refusal_as_invalid():
            return tuple(map(parse_card, re.findall(r"[^\s,;]+", super().clean(value))))


def typed_for(bet: SideBet) -> dict[str, Any]:
    """The form's fields, filled in."""
    typed: dict[str, Any] = {"name": bet.name, "looks_at": bet.looks_at}
    for number, line in enumerate(bet.lines, start=1):
        values = gettext(line.name), line.odds, line.when
        typed |= {f"{part}_{number}": it for part, it in zip(_PARTS, values, strict=True)}
    return typed


class SideBetForm(OfficeForm, forms.Form):
    name = name_field(label=_("Name"))
    looks_at = forms.ChoiceField(label=_("Looks at"), choices=LOOKS_AT)
    box = SampleCardsField(_("The box's two cards"), "7S 7H")
    dealer = SampleCardsField(_("The dealer's cards"), "7D TC")
    side = SampleCardsField(_("The side cards"), "2C 9H KS")
    markers = forms.IntegerField(
        label=_("Markers"), required=False, min_value=0, max_value=MOST_MARKERS
    )

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        latest = {it.name: it for it in RuleSet.objects.order_by("name", "version")}
        self._rules = {f"saved-{it.id}": (str(it), it.rules) for it in latest.values()}
        self._rules |= {key: (preset.name, preset.rules) for key, preset in PRESETS.items()}
        self.fields["under"] = forms.ChoiceField(
            label=_("Work out its return under"),
            choices=[(key, name) for key, (name, _rules) in self._rules.items()],
        )
        self.initial.setdefault("under", next(iter(self._rules)))
        for number in range(1, MOST_LINES + 1):
            fields = {
                "name": name_field(label=gettext("Line {number}"), required=False),
                "pays": OddsField(label=gettext("Line {number} pays"), required=False),
                "when": forms.CharField(
                    label=gettext("Line {number} when"), required=False, max_length=200
                ),
            }
            for part, field in fields.items():
                field.label = str(field.label).format(number=number)
                # The style sheet hides rows that still show this placeholder.
                field.widget.attrs |= {"placeholder": " ", "autocomplete": "off"}
                self.fields[f"{part}_{number}"] = field

    def rows(self) -> Iterator[list[forms.BoundField]]:
        for number in range(1, MOST_LINES + 1):
            yield [self[f"{part}_{number}"] for part in _PARTS]

    def clean(self) -> None:
        values = self.cleaned_data
        self.lines: list[WrittenLine] = []
        typed = [row for row in self.rows() if any(str(it.data or "").strip() for it in row)]
        for row in typed or [next(self.rows())]:
            for field in row:
                if not (field.errors or values[field.name]):
                    self.add_error(field.name, _("A line needs a name, its odds and when it pays."))
            name, pays, when = (values.get(field.name) for field in row)
            try:
                if when and "looks_at" in values:
                    check_when(when, values["looks_at"])
            except Refusal as refusal:
                self.add_error(row[-1].name, say(refusal))
            if name and pays and when:
                self.lines.append(WrittenLine(name, pays, when))

    def bet(self) -> SideBet:
        return side_bet_from(self.cleaned_data["name"], self.cleaned_data["looks_at"], self.lines)

    def rules(self) -> Rules:
        """The chosen rules, with this bet alone on offer. Refuses if they cannot settle it."""
        _name, under = self._rules[self.cleaned_data["under"]]
        alone = {"side_bets": [DRAFT], "definitions": {DRAFT: self.bet()}}
        cleared: dict[str, Any] = {"paytables": {}, "side_bet_limits": {}, "names": {}}
        return rules_for(under.game, whole_options(under) | alone | cleared)

    def sample(self) -> Sample | None:
        sample = Sample(**self.values_of(Sample._fields))
        return sample if sample != Sample((), (), (), None) else None

    def fingerprint(self) -> str:
        """A digest that Save sends back, so that only a bet whose return was shown is saved."""
        return sha256(msgspec.json.encode(self.rules())).hexdigest()
