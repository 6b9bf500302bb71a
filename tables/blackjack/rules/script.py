"""A round is a pure function of its rules and its script.

Undo and every correction work the same way: amend the script and play it again.
"""

from collections.abc import Iterator
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from tables.blackjack.rules.betting import insure, start_round, take_even_money
from tables.blackjack.rules.dealing import (
    check_cards_exist,
    deal_card,
    deal_opening,
    turn_hole_card,
    what_is_due,
)
from tables.blackjack.rules.decisions import decide, why_play_is_over
from tables.blackjack.rules.round import DEALER, Bet, Decision, Due, Round
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import Slot
from tables.core.cards import Card, make_blackjack
from tables.core.refusal import Refusal
from tables.core.sentences import Rule

#: More steps than any round has.
_ALL_STEPS = 10_000


class Script(Struct, frozen=True):
    """Everything that went into a round. Each list is in its own order of arrival."""

    bets: tuple[Bet, ...]
    #: None is a card that nobody has read. Play goes past it only if it is the hole card.
    cards: tuple[Card | None, ...] = ()
    side_cards: tuple[Card, ...] = ()
    decisions: tuple[Decision, ...] = ()
    insurance: dict[Slot, int] = {}
    insurance_closed: bool = False
    #: The peek as the dealer reported it, when the hole card was not read.
    peek: bool | None = None
    hole_turned: bool = False
    #: Those that took even money while insurance was open.
    even_money: tuple[Slot, ...] = ()
    #: What each double for less put up, by its index in `decisions`.
    doubled_for: dict[int, int] = {}
    #: The places that did not follow a paid double or split, by the same index.
    declined: dict[int, tuple[int, ...]] = {}


class Position(Struct, frozen=True, gc=False):
    """A round part-way through its script."""

    round: Round
    due: Due
    cards_used: int = 0
    #: The hand that took each decision so far.
    decided: tuple[Due, ...] = ()
    #: Where the hole card is among the script's cards.
    hole_index: int | None = None

    @property
    def decisions_used(self) -> int:
        return len(self.decided)


def positions(rules: Rules, script: Script, start: Position | None = None) -> Iterator[Position]:
    """The round before its first card, or at `start`, and after each step that follows."""
    position = start or _first_position(rules, script, skip_opening=False)
    yield position
    while (after := _advance(position, script, 1)).round is not position.round:
        yield (position := after)


def play(rules: Rules, script: Script, start: Position | None = None) -> Position:
    """Goes as far as the script allows. Cards and decisions may be left waiting."""
    start = start or _first_position(rules, script, skip_opening=True)
    position = _advance(start, script, _ALL_STEPS)
    round_ = position.round
    if (script.insurance or script.even_money) and round_.is_dealt and not round_.insurance_closed:
        # Insurance is either still open, or was never offered and is refused here.
        position = replace(position, round=_with_insurance(round_, script))
    return position


def play_to_the_end(rules: Rules, script: Script) -> Round:
    """Plays a whole round, which must use the script exactly."""
    check_cards_exist(rules, script.cards, script.side_cards)
    position = play(rules, replace(script, insurance_closed=True, hole_turned=True))
    check_is_whole(script, position)
    return position.round


def check_is_whole(script: Script, position: Position) -> None:
    """Refuse a script that does not reach the end of its round, or leaves anything over."""
    round_, due = position.round, position.due
    if due.step != "pay":
        raise _ran_out(due)
    if position.decisions_used < len(script.decisions):
        raise why_play_is_over(round_, script.decisions[position.decisions_used])
    if spare := script.cards[position.cards_used :]:
        raise Refusal(Rule.CARD_LEFT_OVER, card=str(spare[0]))
    if spare := script.side_cards[len(round_.side_cards) :]:
        raise Refusal(Rule.SIDE_CARD_LEFT_OVER, card=spare[0])


def _first_position(rules: Rules, script: Script, *, skip_opening: bool) -> Position:
    round_, used = start_round(rules, script.bets), 0
    opening = script.cards[: len(round_.to_deal)]
    if skip_opening and len(opening) == len(round_.to_deal) and all(opening):
        round_, used = deal_opening(round_, cast(tuple[Card, ...], opening)), len(opening)
    return Position(round_, what_is_due(round_), used)


def _advance(at: Position, script: Script, steps: int) -> Position:
    """Takes so many steps, or as many as the script allows."""
    round_, due, decided, hole_index = at.round, at.due, at.decided, at.hole_index
    cards, used = script.cards, at.cards_used
    for _step in range(steps):
        match due.step:
            case "card" if used < len(cards) and (card := cards[used]):
                round_ = deal_card(round_, due, card)
                used += 1
            case "decision" if len(decided) < len(script.decisions):
                index = len(decided)
                amount, declined = script.doubled_for.get(index), script.declined.get(index, ())
                round_ = decide(round_, due, script.decisions[index], amount, declined)
                decided += (due,)
            case "hole" if used < len(cards):
                round_ = replace(round_, hole="down")
                hole_index, used = used, used + 1
            case "side_card" if len(round_.side_cards) < len(script.side_cards):
                round_ = replace(round_, side_cards=script.side_cards[: len(round_.side_cards) + 1])
            case "insurance" if script.insurance_closed:
                round_ = replace(_with_insurance(round_, script), insurance_closed=True)
            case "peek" if script.peek is not None:
                round_ = replace(round_, peeked_blackjack=script.peek)
            case "peek" if hole := cards[hole_index or 0]:
                round_ = replace(round_, peeked_blackjack=make_blackjack((round_.dealer[0], hole)))
            case "turn" if script.hole_turned and (hole := cards[hole_index or 0]):
                round_ = turn_hole_card(round_, hole)
            case _:
                break
        due = what_is_due(round_)
    return Position(round_, due, used, decided, hole_index)


def _with_insurance(round_: Round, script: Script) -> Round:
    for slot, amount in script.insurance.items():
        round_ = insure(round_, slot, amount)
    for slot in script.even_money:
        round_ = take_even_money(round_, slot)
    return round_


def _ran_out(due: Due) -> Refusal:
    if due.step == "decision":
        return Refusal(Rule.DECISIONS_RUN_OUT, box=due.box)
    if due.step == "side_card":
        return Refusal(Rule.SIDE_CARDS_RUN_OUT)
    if due.box == DEALER:
        return Refusal(Rule.DEALER_LACKS_A_CARD)
    return Refusal(Rule.BOX_LACKS_A_CARD, box=due.box)
