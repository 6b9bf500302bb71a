"""Which bets behind pay for a double or a split. It is other people's money, so no seat gets it."""

from collections.abc import Iterable
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from tables.blackjack.rules.decisions import costs_of, legal_decisions
from tables.blackjack.rules.round import Decision
from tables.blackjack.rules.script import Position
from tables.blackjack.rules.slots import FRONT
from tables.core.money import to_decimal
from tables.machine.deciding import open_decisions
from tables.machine.facts import Choice
from tables.machine.state import TableState


class Follower(Struct):
    place: int
    cost: Decimal


class Following(Struct):
    """A paid double or split, whether made or only on offer, that has a bet behind its hand."""

    #: The index by which a `correct` command names it, once it is made.
    index: int
    box: int
    hand: int
    decision: Decision
    followers: list[Follower]
    declined: tuple[int, ...] = ()
    #: What a double for less put up.
    amount: Decimal | None = None
    #: Its card came first and was taken for a hit, which a late key can still put right.
    is_card_out: bool = False


def following_at(
    at: Position, decision: Decision, declined: Iterable[int] = (), amount: int | None = None
) -> Following | None:
    costs = costs_of(decision, at.round, at.due)
    followers = [Follower(it, to_decimal(cost)) for it, cost in costs.items() if it != FRONT]
    if not followers:
        return None
    where = at.decisions_used, at.due.box, at.due.hand + 1
    less = None if amount is None else to_decimal(amount)
    return Following(*where, decision, followers, tuple(declined), less)


def on_offer(state: TableState) -> list[Following]:
    """What Double and Split could mean now. The hand in play comes before one that had a card."""
    if not _has_bets_behind(state) or state.is_stopped:
        return []
    position = state.in_play()[1]
    now = open_decisions(state) if position.due.step == "decision" else []
    offers = [following_at(position, each) for each in now]
    is_late = state.last_card and state.last_card.was_implied_hit
    if is_late and (latest := _latest_choice(state)):
        at = latest[0]
        # A key names a box and not a hand, so on one box it is for the hand in play.
        taken = now if at.due.box == position.due.box else []
        late = (following_at(at, it) for it in legal_decisions(at.round, at.due) if it not in taken)
        offers += [replace(each, is_card_out=True) for each in late if each]
    return [each for each in offers if each]


def just_made(state: TableState) -> Following | None:
    if not (latest := _has_bets_behind(state) and _latest_choice(state)):
        return None
    at, choice = latest
    return following_at(at, choice.decision, choice.declined, choice.amount)


def _has_bets_behind(state: TableState) -> bool:
    return state.round is not None and any(bet.place != FRONT for bet in state.round.bets)


def _latest_choice(state: TableState) -> tuple[Position, Choice] | None:
    """The latest decision and where it was made, not counting hands that stood by themselves."""
    made = [it for it in enumerate(state.in_play()[0].choices) if not it[1].is_implied_stand]
    if not made:
        return None
    index, choice = made[-1]
    before = state.before_each_decision()
    return (before[index], choice) if index in before else None
