"""A field for each card, decision and bet of a round, and the edits that their values imply."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext, gettext_lazy

from tables.blackjack.rules.record import RoundRecord
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE, MAIN
from tables.blackjack.rules.slots import (
    slot_at,
)
from tables.core.cards import Card, parse_card
from tables.core.money import to_decimal
from tables.forms.fields import AmountField, refusal_as_invalid
from tables.forms.stale_pages import CurrentForm
from tables.machine import commands as c
from tables.play.screen_data.script import ScriptItem, script_view
from tables.wording.sentences import wager_name

DECISIONS = {
    "hit": gettext_lazy("Hit"),
    "stand": gettext_lazy("Stand"),
    "double": gettext_lazy("Double"),
    "split": gettext_lazy("Split"),
    "surrender": gettext_lazy("Surrender"),
}
SKIPPED = {
    "": gettext_lazy("Dealt in"),
    "first": gettext_lazy("Missed its first card"),
    "second": gettext_lazy("Missed its second card"),
    "both": gettext_lazy("Missed both cards"),
}
EVEN_MONEY = {"": gettext_lazy("Not taken"), "yes": gettext_lazy("Taken")}
MOST_CARDS_A_FIELD = 8


class CardsField(forms.CharField):
    """A card, several to insert some, or none to remove it. "??" is a face-down card."""

    widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"})

    def clean(self, value: str | None) -> list[Card]:
        typed = (value or "").replace(",", " ").split()
        if len(typed) > MOST_CARDS_A_FIELD:
            raise forms.ValidationError(gettext("That is too many cards."))
        with refusal_as_invalid():
            return [card if card == c.UNREAD else parse_card(card) for card in typed]


class BoxFields(NamedTuple):
    box: int
    has_bet: bool
    usual: list[forms.BoundField]
    #: Wagers that the box did not make.
    others: list[forms.BoundField]

    @property
    def is_touched(self) -> bool:
        return any(field.errors or field.value() for field in self.others)


class RoundFields:
    def __init__(self, form: CurrentForm, record: RoundRecord, box_count: int) -> None:
        self._form, self._record, self._rules = form, record, record.rules
        self._script = script = script_view(self._rules, record.script)
        self._bets = {bet.box: bet for bet in record.script.bets}
        self.cards = [self._card("card", item) for item in script.cards]
        self.cards.append(self._add("card_more", CardsField(required=False), gettext("Then"), ""))
        self.side_cards = [self._card("side", item) for item in script.side_cards]
        self.decisions = [field for item in script.decisions for field in self._decision(item)]
        more = forms.ChoiceField(required=False, choices={"": "–", **DECISIONS})
        self.decisions.append(self._add("decision_more", more, gettext("Then"), ""))
        self.boxes = [self._box(box) for box in sorted({*range(1, box_count + 1), *self._bets})]
        self.peek = None if record.script.peek is None else self._peek(record.script.peek)

    def edits(self) -> list[c.Edit]:
        script = self._script
        edits: list[c.Edit] = [
            *self._card_edits("card", script.cards),
            *self._card_edits("side", script.side_cards),
            *self._decision_edits(),
        ]
        for box in self.boxes:
            edits += self._box_edits(box.box)
        if self.peek and self._value("peek") != self._form.initial["peek"]:
            edits.append(c.EditPeek(self._value("peek") == "yes"))
        return edits

    def _add(self, name: str, field: forms.Field, label: str, initial: Any) -> forms.BoundField:
        form = self._form
        field.label, form.fields[name], form.initial[name] = label, field, initial
        if form.is_bound and name not in form.data:
            # The round has moved on since the page was drawn.
            form.bring_up_to_date({name: initial})
        return form[name]

    def _value(self, name: str) -> Any:
        return self._form.cleaned_data.get(name)

    def _card(self, deck: str, item: ScriptItem) -> forms.BoundField:
        label = f"{item.index + 1} · {item.place}"
        return self._add(
            f"{deck}_{item.index}", CardsField(required=False), label, item.value or c.UNREAD
        )

    def _decision(self, item: ScriptItem) -> Iterator[forms.BoundField]:
        was = DECISIONS[item.value or ""]
        before = {
            f"{key} {item.value}": gettext("{first}, then {second}").format(first=name, second=was)
            for key, name in DECISIONS.items()
            if key != "surrender"
        }
        choices = {**DECISIONS, "": gettext("Take it out"), gettext("One was forgotten"): before}
        field = forms.ChoiceField(required=False, choices=choices)
        label = f"{item.index + 1} · {item.place}"
        yield self._add(f"decision_{item.index}", field, label, item.value)
        if item.value == "double" and self._rules.double_for_less:
            label = gettext("{number} · for less").format(number=item.index + 1)
            amount = self._record.script.doubled_for.get(item.index)
            yield self._add(
                f"decision_{item.index}_for", AmountField(required=False), label, amount
            )

    def _peek(self, blackjack: bool) -> forms.BoundField:
        field = forms.ChoiceField(
            choices={"yes": gettext("Blackjack"), "no": gettext("No blackjack")}
        )
        return self._add("peek", field, gettext("The dealer's peek"), "yes" if blackjack else "no")

    def _stakes(self, box: int) -> dict[str, int]:
        bet = self._bets.get(box, Bet(box, 0))
        return {
            MAIN: bet.amount,
            **{side_bet: bet.side_bets.get(side_bet, 0) for side_bet in self._rules.paytables},
            FOR_DEALER: bet.for_dealer,
            INSURANCE: self._record.script.insurance.get(slot_at(box), 0),
        }

    def _box(self, box: int) -> BoxFields:
        bet = self._bets.get(box)
        fields = BoxFields(box, bet is not None, [], [])
        for kind, stake in self._stakes(box).items():
            label = wager_name(kind, self._rules)
            field = self._add(
                f"box_{box}_{kind}", AmountField(required=False), label, stake or None
            )
            (fields.usual if stake else fields.others).append(field)
        if bet:
            skipped = forms.ChoiceField(required=False, choices=SKIPPED)
            field = self._add(f"box_{box}_skipped", skipped, gettext("Deal"), bet.skipped or "")
            (fields.usual if bet.skipped else fields.others).append(field)
        if bet and self._rules.offers_even_money:
            took = "yes" if box in self._record.script.even_money else ""
            either = forms.ChoiceField(required=False, choices=EVEN_MONEY)
            field = self._add(f"box_{box}_even_money", either, gettext("Even money"), took)
            (fields.usual if took else fields.others).append(field)
        return fields

    def _card_edits(self, deck: str, items: list[ScriptItem]) -> Iterator[c.EditCard]:
        """The edits to the cards, last first, so that none moves the place of a later edit."""
        is_side = deck == "side"
        for offset, card in enumerate(self._value(f"{deck}_more") or ()):
            yield c.EditCard("insert", len(items) + offset, card, is_side)
        for item in reversed(items):
            was, typed = item.value or c.UNREAD, self._value(f"{deck}_{item.index}")
            if not typed:
                yield c.EditCard("remove", item.index, "", is_side)
                continue
            kept = typed.index(was) if was in typed else 0
            if typed[kept] != was:
                yield c.EditCard("change", item.index, typed[kept], is_side)
            for offset, card in enumerate(typed):
                if offset != kept:
                    yield c.EditCard("insert", item.index + offset, card, is_side)

    def _decision_edits(self) -> Iterator[c.EditDecision]:
        items = self._script.decisions
        if more := self._value("decision_more"):
            yield c.EditDecision("insert", len(items), more)
        for item in reversed(items):
            chosen = self._value(f"decision_{item.index}").split()
            if not chosen:
                yield c.EditDecision("remove", item.index)
                continue
            amount = self._value(f"decision_{item.index}_for")
            if chosen[-1] == "double" and amount != self._record.script.doubled_for.get(item.index):
                typed = None if amount is None else str(to_decimal(amount))
                yield c.EditDecision("change", item.index, "double", typed)
            if chosen != [item.value]:
                yield c.EditDecision("insert" if chosen[1:] else "change", item.index, chosen[0])

    def _box_edits(self, box: int) -> Iterator[c.Edit]:
        before, bet = self._stakes(box), self._bets.get(box)
        after = {kind: self._value(f"box_{box}_{kind}") or 0 for kind in before}
        typed: dict[str, c.Amount] = {kind: str(to_decimal(after[kind])) for kind in after}
        if any(after[kind] != before[kind] for kind in before if kind != INSURANCE):
            side_bets = {kind: typed[kind] for kind in self._rules.paytables if after[kind]}
            yield c.EditBet(box, typed[MAIN], side_bets, typed[FOR_DEALER])
        takes_even_money = bool(self._value(f"box_{box}_even_money"))
        took_even_money = box in self._record.script.even_money
        if after[INSURANCE] != before[INSURANCE] or takes_even_money != took_even_money:
            yield c.EditInsurance(box, typed[INSURANCE], takes_even_money)
        if bet and (skipped := self._value(f"box_{box}_skipped") or None) != bet.skipped:
            yield c.EditSkipped(box, skipped)
