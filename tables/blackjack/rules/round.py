"""A round as it lies on the felt. It never holds a face-down card's value."""

from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import FRONT, Slot, box_in, place_in, slot_at
from tables.core.cards import VALUE, Card, count, make_blackjack

Decision = Literal["hit", "stand", "double", "split", "surrender"]
DECISIONS: tuple[Decision, ...] = ("hit", "stand", "double", "split", "surrender")
MarkerReason = Literal["split", "double"]
#: Which of its two cards a box missed in the deal.
Skipped = Literal["first", "second", "both"]
RoundStage = Literal["card", "hole", "side_card", "insurance", "peek", "decision", "turn", "pay"]

#: Stands in for a box number where a card goes to the dealer.
DEALER = 0


class Bet(Struct, frozen=True, omit_defaults=True):
    """What one person stakes on a box before the deal."""

    box: int
    amount: int
    side_bets: dict[str, int] = {}
    #: A player's bet for the dealer. It follows the box's first hand, and is never doubled.
    for_dealer: int = 0
    #: The front's bet says this for its whole box.
    skipped: Skipped | None = None
    place: int = FRONT
    #: Where its player sits or stands, if not at its own slot. No rule depends on it.
    player_at: Slot | None = None

    @property
    def slot(self) -> Slot:
        return slot_at(self.box, self.place)

    @property
    def player_slot(self) -> Slot:
        return self.player_at or self.slot


#: Sorts bets by box, and then by place.
BET_ORDER = attrgetter("box", "place")


class Hand(Struct, frozen=True, gc=False):
    #: Real money, by place. A free split hand has 0, and a bet that declined the split is absent.
    stakes: dict[int, int]
    cards: tuple[Card, ...] = ()
    total: int = 0
    soft: bool = False
    #: Each bet on the hand has all of these, at its own worth.
    markers: tuple[MarkerReason, ...] = ()
    from_split: bool = False
    last_decision: Decision | None = None
    #: The hand has hit or doubled, and its card is still to come.
    owed_card: bool = False

    @property
    def has_ace(self) -> bool:
        return any(card[0] == "A" for card in self.cards)

    @property
    def is_blackjack(self) -> bool:
        return self.total == 21 and len(self.cards) == 2 and not self.from_split

    @property
    def is_bust(self) -> bool:
        return self.total > 21

    @property
    def is_surrendered(self) -> bool:
        return self.last_decision == "surrender"

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and self.cards[0][0] == "A"

    def is_charlie(self, rules: Rules) -> bool:
        return len(self.cards) == rules.charlie and self.total <= 21

    def holding(self, cards: tuple[Card, ...]) -> "Hand":
        total, soft = count(cards)
        return Hand(
            self.stakes, cards, total, soft, self.markers, self.from_split, self.last_decision
        )


class Box(Struct, frozen=True, gc=False):
    #: In the order of their places, with no gap.
    bets: tuple[Bet, ...]
    hands: tuple[Hand, ...]
    #: The cards that side bets look at, which a split would otherwise part.
    first_two: tuple[Card, ...] = ()
    #: By place.
    insurance: dict[int, int] = {}
    #: The places whose blackjack was paid 1 to 1 against an ace, whatever the dealer holds.
    even_money: tuple[int, ...] = ()

    @property
    def front(self) -> Bet:
        return self.bets[0]

    @property
    def number(self) -> int:
        return self.bets[0].box

    @property
    def is_dead(self) -> bool:
        return self.bets[0].skipped is not None

    def bet_at(self, place: int) -> Bet:
        return self.bets[place - FRONT]

    def markers_of(self, place: int) -> int:
        return sum(len(hand.markers) for hand in self.hands if place in hand.stakes)


class Due(Struct, frozen=True, gc=False):
    """What the round needs next, and for which box and hand (counted from 0)."""

    step: RoundStage
    box: int = DEALER
    hand: int = 0


class Round(Struct, frozen=True, gc=False):
    rules: Rules
    #: By number, in rising order.
    boxes: dict[int, Box]
    #: Who is still to get a card of the opening deal.
    to_deal: tuple[int, ...]
    side_cards_wanted: int
    #: The dealer's face-up cards.
    dealer: tuple[Card, ...] = ()
    hole: Literal["none", "down", "turned"] = "none"
    side_cards: tuple[Card, ...] = ()
    insurance_closed: bool = False
    peeked_blackjack: bool | None = None
    #: Boxes below this one have finished.
    acting_box: int = 1

    @property
    def is_dealt(self) -> bool:
        return not (
            self.to_deal
            or (self.rules.hole_card and self.hole == "none")
            or len(self.side_cards) < self.side_cards_wanted
        )

    @property
    def up_card_value(self) -> int:
        return VALUE[self.dealer[0]]

    @property
    def dealer_total(self) -> int:
        return count(self.dealer)[0]

    @property
    def dealer_has_blackjack(self) -> bool:
        return make_blackjack(self.dealer)

    @property
    def dealer_may_have_blackjack(self) -> bool:
        """True until the face-up cards or the peek rule it out, or it is shown."""
        return (
            len(self.dealer) == 1
            and self.up_card_value >= 10
            and self.peeked_blackjack is not False
        )

    def hand_at(self, due: Due) -> Hand:
        return self.boxes[due.box].hands[due.hand]

    def bet_in(self, slot: Slot) -> Bet:
        return self.boxes[box_in(slot)].bet_at(place_in(slot))

    def live_bet(self, slot: Slot) -> Bet | None:
        box, place = self.boxes.get(box_in(slot)), place_in(slot)
        return box.bet_at(place) if box and not box.is_dead and place <= len(box.bets) else None

    def with_box(self, box: Box) -> "Round":
        return replace(self, boxes=self.boxes | {box.number: box})

    def face_up_shoe_cards(self) -> list[Card]:
        hands = (hand for box in self.boxes.values() for hand in box.hands)
        return [*self.dealer, *(card for hand in hands for card in hand.cards)]
