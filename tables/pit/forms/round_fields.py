"""A field for each card, decision and bet of a round, and the edits that their values imply."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext, gettext_lazy

from tables.blackjack.rules.record import RoundRecord
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE, MAIN
from tables.blackjack.rules.slots import (
    FRONT,
    PLACES,
    Slot,
    box_and_place,
    box_in,
    place_in,
    slot_at,
    slot_label,
)
from tables.core.cards import Card, parse_card
from tables.core.message import Value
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
_MAY_BE_DECLINED = ("double", "split")


class CardsField(forms.CharField):
    """A card, several to insert some, or none to remove it. "??" is a face-down card."""

    widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"})

    def clean(self, value: str | None) -> list[Card]:
        typed = (value or "").replace(",", " ").split()
        if len(typed) > MOST_CARDS_A_FIELD:
            raise forms.ValidationError(gettext("That is too many cards."))
        with refusal_as_invalid():
            return [card if card == c.UNREAD else parse_card(card) for card in typed]


class BetFields(NamedTuple):
    slot: Slot
    has_bet: bool
    usual: list[forms.BoundField]
    #: Wagers that were not made.
    others: list[forms.BoundField]

    @property
    def label(self) -> Value:
        return slot_label(self.slot)

    @property
    def is_touched(self) -> bool:
        return any(field.errors or field.value() for field in self.others)


class RoundFields:
    def __init__(self, form: CurrentForm, record: RoundRecord, box_count: int) -> None:
        self._form, self._record, self._rules = form, record, record.rules
        self._box_count = box_count
        self._script = script = script_view(self._rules, record.script)
        self._bets = {bet.slot: bet for bet in record.script.bets}
        self.cards = [self._card("card", item) for item in script.cards]
        self.cards.append(self._add("card_more", CardsField(required=False), gettext("Then"), ""))
        self.side_cards = [self._card("side", item) for item in script.side_cards]
        self.decisions = [field for item in script.decisions for field in self._decision(item)]
        more = forms.ChoiceField(required=False, choices={"": "–", **DECISIONS})
        self.decisions.append(self._add("decision_more", more, gettext("Then"), ""))
        places = PLACES[: self._rules.bets_per_box]
        self.declines = self._declines(places[1:]) if places[1:] else []
        boxes = sorted({*range(1, box_count + 1), *map(box_in, self._bets)})
        self.boxes = [[self._bet(slot_at(box, place)) for place in places] for box in boxes]
        self.peek = None if record.script.peek is None else self._peek(record.script.peek)

    @property
    def has_declines(self) -> bool:
        return any(field.errors or field.value() for field in self.declines)

    def edits(self) -> list[c.Edit]:
        script = self._script
        edits: list[c.Edit] = [
            *self._card_edits("card", script.cards),
            *self._card_edits("side", script.side_cards),
            *self._decision_edits(),
        ]
        for bet in chain(*self.boxes):
            edits += self._bet_edits(bet.slot)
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

    def _declines(self, behind: Sequence[int]) -> list[forms.BoundField]:
        some = [", ".join(map(str, it)) for n in (1, 2) for it in combinations(behind, n)]
        named = {it: gettext("Place {place}").format(place=it) for it in some}
        choices = {"": gettext("None"), **named}
        labels = [f"{item.index + 1} · {item.place}" for item in self._script.decisions]
        return [
            self._add(
                f"declined_{index}",
                forms.ChoiceField(required=False, choices=choices),
                label,
                ", ".join(map(str, self._record.script.declined.get(index, ()))),
            )
            for index, label in enumerate([*labels, gettext("Then")])
        ]

    def _declined(self, index: int) -> list[int]:
        return [int(it) for it in (self._value(f"declined_{index}") or "").split(",") if it]

    def _peek(self, blackjack: bool) -> forms.BoundField:
        field = forms.ChoiceField(
            choices={"yes": gettext("Blackjack"), "no": gettext("No blackjack")}
        )
        return self._add("peek", field, gettext("The dealer's peek"), "yes" if blackjack else "no")

    def _stakes(self, slot: Slot) -> dict[str, int]:
        bet = self._bets.get(slot, Bet(0, 0))
        return {
            MAIN: bet.amount,
            **{side_bet: bet.side_bets.get(side_bet, 0) for side_bet in self._rules.paytables},
            **({FOR_DEALER: bet.for_dealer} if place_in(slot) == FRONT else {}),
            INSURANCE: self._record.script.insurance.get(slot, 0),
        }

    def _bet(self, slot: Slot) -> BetFields:
        bet = self._bets.get(slot)
        fields = BetFields(slot, bet is not None, [], [])

        def add(name: str, field: forms.Field, label: str, initial: Any) -> None:
            added = self._add(f"box_{slot}_{name}", field, label, initial)
            (fields.usual if initial else fields.others).append(added)

        for kind, stake in self._stakes(slot).items():
            add(kind, AmountField(required=False), wager_name(kind, self._rules), stake or None)
        if place_in(slot) != FRONT:
            seat = self._seat_of(slot)
            add("seat", self._whose(seat), gettext("Whose"), seat)
        elif bet:
            skipped = forms.ChoiceField(required=False, choices=SKIPPED)
            add("skipped", skipped, gettext("Deal"), bet.skipped or "")
        if bet and self._rules.offers_even_money:
            took = "yes" if slot in self._record.script.even_money else ""
            either = forms.ChoiceField(required=False, choices=EVEN_MONEY)
            add("even_money", either, gettext("Even money"), took)
        return fields

    def _whose(self, seat: int | None) -> forms.Field:
        seats = range(1, max(self._box_count, seat or 0) + 1)
        named = [(it, gettext("Seat {box}").format(box=it)) for it in seats]
        choices = [("", gettext("Standing")), *named]
        return forms.TypedChoiceField(required=False, choices=choices, coerce=int, empty_value=None)

    def _seat_of(self, slot: Slot) -> int | None:
        """The seat whose player made this bet behind, unless they were standing."""
        at = self._bets.get(slot, Bet(0, 0)).player_at
        return box_in(at) if at and place_in(at) == FRONT else None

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
        items, script = self._script.decisions, self._record.script
        if more := self._value("decision_more"):
            yield c.EditDecision("insert", len(items), more, None, self._declined(len(items)))
        for item in reversed(items):
            index, chosen = item.index, self._value(f"decision_{item.index}").split()
            if not chosen:
                yield c.EditDecision("remove", index)
                continue
            (*forgotten, decision), declined = chosen, self._declined(index)
            amount = self._value(f"decision_{index}_for") if decision == "double" else None
            had_declined, passed_on = [*script.declined.get(index, ())], []
            if decision not in _MAY_BE_DECLINED and (forgotten or declined == had_declined):
                # They declined the forgotten decision, or one that was never made.
                declined, passed_on = [], declined
            was = item.value, script.doubled_for.get(index), had_declined
            if (decision, amount, declined) != was:
                typed = None if amount is None else str(to_decimal(amount))
                yield c.EditDecision("change", index, decision, typed, declined)
            if forgotten:
                yield c.EditDecision("insert", index, forgotten[0], None, passed_on)

    def _bet_edits(self, slot: Slot) -> Iterator[c.Edit]:
        before, bet, (box, place) = self._stakes(slot), self._bets.get(slot), box_and_place(slot)
        after = {kind: self._value(f"box_{slot}_{kind}") or 0 for kind in before}
        typed: dict[str, c.Amount] = {kind: str(to_decimal(after[kind])) for kind in after}
        seat = self._value(f"box_{slot}_seat")
        is_given = bool(after[MAIN]) and place != FRONT and seat != self._seat_of(slot)
        had_cover = before[INSURANCE], slot in self._record.script.even_money
        if is_given and not seat:
            # An edit that names no seat keeps the bet's player, so this one is laid afresh.
            yield c.EditBet(box, 0, place=place)
            had_cover = 0, False
        if is_given or any(after[kind] != before[kind] for kind in before if kind != INSURANCE):
            side_bets = {kind: typed[kind] for kind in self._rules.paytables if after[kind]}
            for_dealer, given_to = typed.get(FOR_DEALER, 0), seat if is_given else None
            yield c.EditBet(box, typed[MAIN], side_bets, for_dealer, place, given_to)
        takes_even_money = bool(self._value(f"box_{slot}_even_money"))
        if (after[INSURANCE], takes_even_money) != had_cover:
            yield c.EditInsurance(box, typed[INSURANCE], takes_even_money, place)
        if bet and (skipped := self._value(f"box_{slot}_skipped") or None) != bet.skipped:
            yield c.EditSkipped(box, skipped)
