"""A void or a correction in the floor's terms: boxes, people, cards and money."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tables.blackjack.rules.round import Hand
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import FRONT, Slot, box_and_place, slot_at
from tables.core.message import Message, Value, joined
from tables.core.money import Money
from tables.core.sentences import Mend, Part, Phrase
from tables.machine.amending import FACE_DOWN
from tables.machine.facts import Edited, Effect
from tables.models import Sitting
from tables.wording.edits import change_message, values_of
from tables.wording.rounds import card_text, cards_text

_ABOUT_A_BET = ("bet", "insurance", "skipped")
_NAMES_A_CARD = ("card", "side_card")
#: The hands show what these come to.
_SHOWN_BY_HANDS = ("decision",)


class Lines(NamedTuple):
    edited: list[Message]
    pay: list[Message]
    hands: list[Message]

    @property
    def all(self) -> list[Message]:
        return self.edited + self.pay + self.hands


def request_lines(changes: Sequence[Edited], effect: Effect | None, rules: Rules) -> Lines:
    """A request that an earlier release stored has no `effect`."""
    wording = _Wording(effect or Effect(), rules)
    restaked = {change.number for change in changes if change.part == "bet"}
    hands = list(wording.hands(restaked))
    said = [it for it in changes if not (hands and it.part in _SHOWN_BY_HANDS) and it.part != "due"]
    # A paid round's own figures also follow a bet that changes hands.
    dues = {slot_at(it.number, it.place): it.after for it in changes if it.part == "due"}
    gains = {at: it for at, it in dues.items() if isinstance(it, int)} or wording.effect.gains
    money = [wording.due(at, gains[at]) for at in sorted(gains, key=box_and_place)]
    money += wording.returned()
    return Lines([*map(wording.change, said)], money or _no_difference(effect), hands)


def _no_difference(effect: Effect | None) -> list[Message]:
    if effect is None:
        return []
    if effect.depends_on:
        return [Mend.of(effect.depends_on)(amount=Money(effect.at_stake))]
    return [Mend.UNDECIDED(amount=Money(effect.at_stake)) if effect.at_stake else Mend.SAME_PAY()]


class _Wording:
    def __init__(self, effect: Effect, rules: Rules) -> None:
        self.effect, self.rules = effect, rules
        named = Sitting.objects.filter(id__in=effect.owners.values(), player__isnull=False)
        rows = named.select_related("player__merged_into")
        self.names = {row.id: row.player.person.name for row in rows if row.player}

    def change(self, change: Edited) -> Message:
        if change.part in _ABOUT_A_BET and not change.subject:
            subject = Part.of(change.part)(number=self._who(slot_at(change.number, change.place)))
            return _from_to(subject, *values_of(change, self.rules))
        if change.part in _NAMES_A_CARD and not change.subject:
            before, after = (_card(it) for it in (change.before, change.after))
            if change.before and change.after:
                return Mend.CARD_CHANGED(before=before, after=after)
            return Mend.CARD_ADDED(card=after) if change.after else Mend.CARD_GONE(card=before)
        if change.part == "order" and self.effect.hands:
            return Mend.OUT_OF_ORDER()
        if change.part == "order":
            was, now = (cards_text(str(it)) for it in (change.before, change.after))
            return _from_to(Part.ORDER(), was, now)
        if change.part == "cards_burned":
            return Part.CARDS_BURNED(after=cards_text(str(change.after)))
        return change_message(change, self.rules)

    def hands(self, restaked: set[int]) -> Iterator[Message]:
        """The boxes in `restaked` have had their stakes said already."""
        for box, (was, now) in self.effect.hands.items():
            if (before := _hands(was)) != (after := _hands(now)):
                yield _from_to(Part.BET(number=self._who(slot_at(box))), before, after)
            places = {place for hand in (*was, *now) for place in hand.stakes}
            for place in () if box in restaked else sorted(places):
                had, has = (Money(sum(it.stakes.get(place, 0) for it in at)) for at in (was, now))
                if had != has:
                    yield _from_to(Mend.STAKE(box=self._who(slot_at(box, place))), had, has)
        shown, shows = self.effect.dealer
        if shown != shows:
            yield _from_to(Mend.DEALER(), _cards(shown), _cards(shows))

    def due(self, slot: Slot, gain: int) -> Message:
        sentence = Part.DUE_MORE if gain > 0 else Part.DUE_LESS
        return sentence(box=self._who(slot), amount=Money(abs(gain)))

    def returned(self) -> Iterator[Message]:
        for slot in sorted(self.effect.returned, key=box_and_place):
            yield Mend.RETURNED(box=self._who(slot), amount=Money(self.effect.returned[slot]))

    def _who(self, slot: Slot) -> Value:
        box, place = box_and_place(slot)
        label: Value = box if place == FRONT else Mend.BEHIND(box=box, place=place)
        name = self.names.get(self.effect.owners.get(slot, 0))
        return Mend.NAMED(box=label, name=name) if name else label


def _from_to(subject: Value, before: Value, after: Value) -> Message:
    return Part.CHANGE(before=Part.VALUE(subject=subject, value=before), after=after)


def _card(card: object) -> Value:
    return Mend.FACE_DOWN() if card == FACE_DOWN else card_text(str(card))


def _cards(cards: Sequence[str]) -> Value:
    return "\N{NO-BREAK SPACE}".join(map(card_text, cards)) or Mend.NO_CARDS()


def _hands(hands: Sequence[Hand]) -> Value:
    return joined(Phrase.PLUS, map(_hand, hands)) or Mend.NO_CARDS()


def _hand(hand: Hand) -> Value:
    """A hit or a split shows in the cards, unless the hit's is still to come."""
    did = hand.last_decision
    if did is None or did == "split" or (did == "hit" and not hand.owed_card):
        return _cards(hand.cards)
    return Mend.of(did)(cards=_cards(hand.cards))
