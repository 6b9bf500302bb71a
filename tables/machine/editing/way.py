"""A way of playing a round: its cards and decisions so far, and which hand has which card."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from tables.blackjack.rules.dealing import deal_card, what_is_due
from tables.blackjack.rules.decisions import decide
from tables.blackjack.rules.round import DEALER, Due, Round
from tables.core.cards import VALUE, make_blackjack
from tables.machine.editing.evidence import Evidence, Key, Made, Out, Pin
from tables.machine.editing.touches import Row

#: The cards on each hand.
Rows = dict[tuple[Row, int], tuple[tuple[Key, ...], ...]]
DEALERS, SIDE, LOOSE = Pin("dealer")[:2], Pin("side")[:2], Pin("loose")[:2]
How = Literal["said", "keyed", "assumed", "guessed"]


class Turn(NamedTuple):
    """One decision, and the round as it fell due."""

    after: Key
    made: Made
    #: The table itself would have made one that is assumed, but not one that is guessed.
    how: How
    round: Round
    due: Due


class Way(NamedTuple):
    """A round played so far."""

    round: Round
    due: Due
    rows: Rows
    steps: tuple[Out | Turn, ...] = ()
    #: A bit for each card that has been placed, by its key.
    used: int = 0
    presses_used: int = 0

    @property
    def turns(self) -> list[Turn]:
        return [step for step in self.steps if isinstance(step, Turn)]

    def has(self, card: Out) -> bool:
        return bool(self.used >> card.key & 1)


class Decide(NamedTuple):
    made: Made
    how: How
    presses_used: int


def row_of(due: Due) -> tuple[Row, int]:
    if due.step == "side_card":
        return SIDE
    return DEALERS if due.box == DEALER else ("box", due.box)


def with_card(way: Way, card: Out) -> Way:
    round_, due, row = way.round, way.due, row_of(way.due)
    if card.face is None or due.step == "hole":
        round_ = replace(round_, hole="down")
    elif due.step == "side_card":
        round_ = replace(round_, side_cards=(*round_.side_cards, card.face))
    else:
        round_ = deal_card(round_, due, card.face)
    hands = list(way.rows[row])
    hands[due.hand] += (card.key,)
    rows, used = way.rows | {row: tuple(hands)}, way.used | 1 << card.key
    return Way(round_, what_is_due(round_), rows, (*way.steps, card), used, way.presses_used)


def with_decision(way: Way, option: Decide) -> Way:
    due, rows, row = way.due, way.rows, row_of(way.due)
    keys, round_ = rows[row][due.hand], decide(way.round, due, *option.made)
    if option.made.decision == "split":
        rows = rows | {
            row: (*rows[row][: due.hand], keys[:1], keys[1:], *rows[row][due.hand + 1 :])
        }
    steps = (*way.steps, Turn(keys[-1], option.made, option.how, way.round, due))
    return Way(round_, what_is_due(round_), rows, steps, way.used, option.presses_used)


def peek_at(evidence: Evidence, round_: Round, hole: Out) -> bool | None:
    """Whether the dealer has a blackjack, as far as anybody knows without looking."""
    table, was, up = evidence.table, evidence.table.in_play()[0], round_.dealer[0]
    if hole.face and (was.hole_turned or evidence.is_paid):
        return make_blackjack((up, hole.face))
    if evidence.peek is not None:
        return evidence.peek
    same_up = [VALUE[card] for card in table.in_play()[1].round.dealer[:1]] == [VALUE[up]]
    is_same = same_up and hole.drawn == table.hole and hole.drawn and hole.face == hole.drawn.face
    if was.peek is not None and (is_same or was.peek_is_reported):
        return was.peek
    return make_blackjack((up, hole.face)) if hole.face else None


def in_the_way(evidence: Evidence, way: Way) -> Out | None:
    """A face-down card that must lie face up, and without which the rest cannot be worked out."""
    if way.due.step in ("pay", "hole"):
        return None
    if way.due.step == "turn":
        key = way.rows[DEALERS][0][1]
        is_turned = evidence.is_paid or evidence.table.in_play()[0].hole_turned
        hole = next(card for card in evidence.cards if card.key == key)
        left = [card for card in evidence.cards if not way.has(card) and card.was_dealt]
        return hole if is_turned and (left or evidence.is_paid) else None
    left = [card for card in evidence.cards if not (way.has(card) or card.is_side)]
    left = [card for card in left if evidence.pins.get(card.key, Pin("box")).row != "loose"]
    is_blind = left and not left[0].face and (left[0].was_dealt or any(it.face for it in left))
    return left[0] if is_blind else None
