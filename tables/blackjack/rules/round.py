"""A round as it lies on the felt. It never holds a face-down card's value."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tables.blackjack.rules.ruleset import Rules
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
    """What is staked on a box before the deal."""

    box: int
    amount: int
    side_bets: dict[str, int] = {}
    #: A player's bet for the dealer. It follows the box's first hand, and is never doubled.
    for_dealer: int = 0
    skipped: Skipped | None = None


class Hand(Struct, frozen=True, gc=False):
    #: Real money. A free split hand has none.
    stake: int
    cards: tuple[Card, ...] = ()
    total: int = 0
    soft: bool = False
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
            self.stake, cards, total, soft, self.markers, self.from_split, self.last_decision
        )


class Box(Struct, frozen=True, gc=False):
    bet: Bet
    hands: tuple[Hand, ...]
    #: The cards that side bets look at, which a split would otherwise part.
    first_two: tuple[Card, ...] = ()
    insurance: int = 0
    #: The blackjack was paid 1 to 1 against an ace, whatever the dealer turns out to hold.
    even_money: bool = False

    @property
    def number(self) -> int:
        return self.bet.box

    @property
    def is_dead(self) -> bool:
        return self.bet.skipped is not None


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

    def with_box(self, box: Box) -> "Round":
        return replace(self, boxes=self.boxes | {box.bet.box: box})

    def face_up_shoe_cards(self) -> list[Card]:
        hands = (hand for box in self.boxes.values() for hand in box.hands)
        return [*self.dealer, *(card for hand in hands for card in hand.cards)]
