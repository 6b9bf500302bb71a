"""Judges one visit for signs of harm. It knows nothing of the database or the clock.

A sign that has appeared stays however the visit goes on, unless the facts behind it are put right.
`tests.benchmarks.harm` measures what a change to any figure here does.
"""

from collections.abc import Sequence
from itertools import accumulate
from statistics import median_low
from typing import NamedTuple

from tables.core.message import Message, Value
from tables.core.money import Money
from tables.core.sentences import Harm

REBUYS = 3
RAISES = 4
#: A raise is to at least this multiple of the top stake before it.
RAISE = 1.25
#: The raises end at this multiple of the usual stake, which is the median of the opening rounds.
CLIMB, OPENING_ROUNDS = 4, 10
#: A habit is that of the latest visits, and too few show none.
FEWEST_VISITS, MOST_VISITS = 8, 20
#: A stay is far beyond habit at this multiple of the longest, and never before so many minutes.
STAY, SHORTEST_STAY = 2, 180
#: A loss is far beyond habit at these multiples of the worst loss and of the median win or loss.
WORST_LOSS, USUAL_RESULT = 2.5, 6


class Result(NamedTuple):
    """A round's, over all of the person's boxes. A rated table's has no stake, and is estimated."""

    stake: int
    net: int


class BuyIn(NamedTuple):
    amount: int


class Visit(NamedTuple):
    #: In the order in which they happened.
    play: Sequence[Result | BuyIn]
    minutes: int

    @property
    def results(self) -> list[Result]:
        return [each for each in self.play if isinstance(each, Result)]

    @property
    def deepest_loss(self) -> int:
        return -min(accumulate((each.net for each in self.results), initial=0))


class EarlierVisit(NamedTuple):
    minutes: int
    net: int


def signs_in(visit: Visit, earlier: Sequence[EarlierVisit], who: Value) -> dict[str, Message]:
    """Each sign's sentence, by the sign's name. `earlier` has the latest visit first."""
    found = {"buy_ins": _buying_in_again(visit, who), "stakes": _climbing_stakes(visit, who)}
    if len(habit := earlier[:MOST_VISITS]) >= FEWEST_VISITS:
        found |= {"stay": _long_stay(visit, habit, who), "loss": _large_loss(visit, habit, who)}
    return {sign: message for sign, message in found.items() if message}


def may_be_beyond_habit(visit: Visit, some: Sequence[EarlierVisit]) -> bool:
    """If some of the latest visits say no, the rest cannot say yes, and need not be read."""
    return _is_longer(visit.minutes, some) or _is_worse(visit.deepest_loss, some)


def _buying_in_again(visit: Visit, who: Value) -> Message | None:
    """A buy-in counts once most of the first is lost, and half of the last that counted.

    So paying in two parts is one buy-in, and carrying chips from table to table is none.
    """
    rebuys: list[int] = []
    loss, counts_from = 0, None
    for each in visit.play:
        if isinstance(each, Result):
            loss -= each.net
        elif counts_from is None:
            counts_from = max(loss, 0) + each.amount * 3 / 4
        elif loss >= counts_from:
            rebuys.append(each.amount)
            counts_from = loss + each.amount / 2
    if len(rebuys) < REBUYS:
        return None
    return Harm.BUY_INS(who=who, times=len(rebuys), total=Money(sum(rebuys)))


def _climbing_stakes(visit: Visit, who: Value) -> Message | None:
    """Only a raise beyond every earlier stake counts, as stakes that merely vary soon have none.

    The run ends at one that follows a win or is made while ahead, and at backing off after a loss.
    """
    found, opening = None, list[int]()
    top = last = run = net = 0
    has_just_lost = False
    for stake, gain in visit.results:
        if top and stake >= top * RAISE:
            run = run + 1 if has_just_lost and net < 0 else 0
            if run >= RAISES and stake >= CLIMB * (usual := median_low(opening)):
                found = Harm.STAKES(who=who, times=run, stake=Money(stake), usual=Money(usual))
        elif stake < last and has_just_lost:
            run = 0
        if stake and len(opening) < OPENING_ROUNDS:
            opening.append(stake)
        top, last, net = max(top, stake), stake, net + gain
        has_just_lost = gain < 0 if gain else has_just_lost
    return found


def _long_stay(visit: Visit, habit: Sequence[EarlierVisit], who: Value) -> Message | None:
    if not _is_longer(visit.minutes, habit):
        return None
    longest = max(each.minutes for each in habit)
    return Harm.STAY(who=who, minutes=visit.minutes, visits=len(habit), most=longest)


def _large_loss(visit: Visit, habit: Sequence[EarlierVisit], who: Value) -> Message | None:
    """The median guards somebody who has been lucky. Where it is 0, their play went unrecorded."""
    loss, usual = visit.deepest_loss, median_low(abs(each.net) for each in habit)
    if not (usual and loss >= USUAL_RESULT * usual and _is_worse(loss, habit)):
        return None
    sentence = Harm.LOSS if all(each.stake for each in visit.results) else Harm.ESTIMATED_LOSS
    return sentence(who=who, loss=Money(loss), visits=len(habit), most=Money(_worst_loss(habit)))


def _is_longer(minutes: int, visits: Sequence[EarlierVisit]) -> bool:
    return minutes >= SHORTEST_STAY and all(minutes >= STAY * each.minutes for each in visits)


def _is_worse(loss: int, visits: Sequence[EarlierVisit]) -> bool:
    return loss > WORST_LOSS * _worst_loss(visits)


def _worst_loss(visits: Sequence[EarlierVisit]) -> int:
    return max([0, *(-each.net for each in visits)])
