"""All that is known of a round: what the table recorded, and what has been said of the felt."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from tables.blackjack.rules.betting import cards_in_the_deal, start_round
from tables.blackjack.rules.round import DECISIONS, Decision, Due
from tables.blackjack.rules.slots import Slot
from tables.core.cards import Card
from tables.machine.editing.touches import Row
from tables.machine.facts import Drawn, RoundInPlay
from tables.machine.state import TableState

#: Names a card, whatever becomes of it. Recorded cards count from 0, in the order drawn.
Key = int


class Out(NamedTuple):
    """A card that is out of the shoe."""

    key: Key
    #: None is face down.
    face: Card | None
    #: It came through the side deck's own reader, and so has no place in the shoe's order.
    is_side: bool = False
    #: As the table has it. None for a card that was added.
    drawn: Drawn | None = None

    @property
    def was_dealt(self) -> bool:
        return self.drawn is not None and self.drawn.place in ("dealt", "side")


class Made(NamedTuple):
    decision: Decision
    amount: int | None = None
    #: By the places as they were recorded.
    declined: tuple[int, ...] = ()


class KeyPress(NamedTuple):
    """A decision that somebody entered. When it came is surer than which hand it went to."""

    made: Made
    cards_before: int
    went_to: Due | None


class Pin(NamedTuple):
    """Where a card is said to lie. None leaves that open."""

    row: Row
    box: int = 0
    hand: int | None = None
    nth: int | None = None


class Evidence(Struct, frozen=True):
    table: TableState
    is_paid: bool
    #: The bets and insurance as they are said to be.
    round: RoundInPlay
    cards: tuple[Out, ...]
    presses: tuple[KeyPress, ...]
    pins: dict[Key, Pin] = {}
    #: What a hand did once it had that card. None is nothing yet.
    said: dict[Key, Made | None] = {}
    #: The card that the latest touch is about.
    latest: Key | None = None
    #: A moved one may leave the shoe's order. A new one has no place in it yet, though one that
    #: is added to a split hand was drawn after the deal.
    latest_is: Literal["as_it_was", "moved", "new", "drawn"] = "as_it_was"
    peek: bool | None = None
    #: Where the recorded places have gone. None is a bet that was dropped.
    new_slots: dict[Slot, Slot | None] = {}


def evidence_in(table: TableState, *, is_paid: bool) -> Evidence:
    round_, has_side_reader = table.in_play()[0], table.hardware.has_side_reader
    dealt, side = table.at("dealt"), table.at("side")
    opening = cards_in_the_deal(start_round(table.rules, round_.bets))
    in_order = enumerate(dealt[:opening] + side + dealt[opening:] + table.loose_cards())
    cards = [Out(key, it.face, has_side_reader and it.place == "side", it) for key, it in in_order]
    before, presses = table.before_each_decision(), []
    for index, choice in enumerate(round_.choices):
        if not choice.is_implied:
            at, made = before.get(index), Made(choice.decision, choice.amount, choice.declined)
            cards_before = len(side) + (at.cards_used if at else len(dealt))
            presses.append(KeyPress(made, cards_before, at.due if at else None))
    presses += _buttons_that_wait(table, len(side + dealt + table.at("held")))
    return Evidence(table, is_paid, round_, tuple(cards), tuple(presses))


def _buttons_that_wait(table: TableState, cards_before: int) -> Iterator[KeyPress]:
    for waiting in () if table.keeps_readings_waiting else table.hardware.backlog:
        cards_before += waiting.card is not None and not waiting.from_side_reader
        for decision in DECISIONS:
            if decision == waiting.action:
                yield KeyPress(Made(decision), cards_before, None)
