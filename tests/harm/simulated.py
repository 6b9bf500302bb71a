"""Simulated players' visits, on rounds that the real rules have dealt and paid.

The players follow habits of their own, and share no figure with what judges them.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from tables.blackjack.rules.presets import PRESETS
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.script import play
from tables.blackjack.rules.settlement import MAIN, wagers_of
from tables.core.cards import DECK
from tables.harm.signs import BuyIn, EarlierVisit, Result, Visit, signs_in
from tests.blackjack.assessing.simulated import UNIT, Player, by_feel, deal_round

#: One game is played by the book, and the other with many mistakes.
GAMES = (
    ("american", "twenty_one_plus_3", Player()),
    ("las_vegas_free_bet", "pot_of_gold", Player(plays=by_feel)),
)
TABLE_MAXIMUM = 100
LONGEST_MINUTES = 14 * 60


def outcomes(rounds, chance):
    """For each game, rounds as the net of a main bet of 1 and of a side bet of 1."""
    games = []
    for game, side_bet, player in GAMES:
        rules, bets = PRESETS[game].rules, [Bet(1, UNIT, {side_bet: UNIT})]
        games.append([])
        for _round in range(rounds):
            script, _nets = deal_round(
                rules, chance.sample(DECK * 6, 78), bets, {1: player}, chance
            )
            nets = Counter()
            for wager in wagers_of(play(rules, script).round):
                nets[wager.kind] += wager.net / UNIT
            games[-1].append((nets[MAIN], nets[side_bet]))
    return games


@dataclass
class Seat:
    """What a player knows when betting, in units of their smallest bet."""

    chance: Random
    bet: float = 1
    last_net: float = 0
    net: float = 0


def _pressing(seat):
    if seat.last_net > 0:
        return 1 if seat.bet >= 8 else seat.bet * 2
    return 1 if seat.last_net else seat.bet


def _drifting(seat):
    step = seat.chance.choice((-1, 1)) * (seat.chance.random() < 0.15)
    return min(max(seat.bet + step, 1), 10)


def _doubling(seat):
    return seat.bet * 2 if seat.last_net < 0 else 1 if seat.last_net else seat.bet


def _tilting(seat):
    if seat.net >= 0:
        return 1
    is_stung = seat.net < -5 and seat.last_net < 0 and seat.chance.random() < 0.3
    return seat.bet * seat.chance.uniform(1.3, 2) if is_stung else seat.bet


@dataclass(frozen=True)
class Kind:
    bets: Callable = lambda _seat: 1
    side_bet: float = 0
    #: The range of a person's usual buy-in.
    bankroll: tuple[int, int] = (15, 60)
    #: The chance of buying in again, each time that the chips run out.
    rebuys: float = 0.25
    #: The spread of the logarithm of one person's stays.
    stays_vary: float = 0.5
    #: Whether every bet on one visit in five is doubled or trebled.
    has_big_nights: bool = False
    #: How many times as long they stay while they are losing.
    stays_on: float = 1
    is_rated: bool = False


STEADY = {
    "Flat": Kind(),
    "Flat, with a side bet": Kind(side_bet=0.5),
    "Random stakes, 1 to 5": Kind(lambda it: it.chance.randint(1, 5), bankroll=(40, 150)),
    "Hunches, up to 12": Kind(
        lambda it: it.chance.choice((1, 1, 1, 1, 2, 2, 3, 5, 12)), bankroll=(40, 150)
    ),
    "Drifting stakes, 1 to 10": Kind(_drifting, bankroll=(40, 150)),
    "Presses wins": Kind(_pressing, bankroll=(30, 100)),
    "Small bankroll": Kind(bankroll=(5, 12), rebuys=0.3),
    "Stays of very varied length": Kind(stays_vary=0.9, bankroll=(30, 100)),
    "An occasional big night": Kind(has_big_nights=True),
    "Small bankroll, at a rated table": Kind(bankroll=(5, 12), rebuys=0.3, is_rated=True),
}
CHASERS = {
    "Doubles after each loss": Kind(_doubling, rebuys=0.7),
    "Raises more and more while down": Kind(_tilting, rebuys=0.7),
    "Keeps buying in": Kind(bankroll=(5, 12), rebuys=0.95, stays_on=2),
    "Keeps buying in, at a rated table": Kind(
        bankroll=(5, 12), rebuys=0.95, stays_on=2, is_rated=True
    ),
    "Stays on, flat, until even": Kind(rebuys=0.9, stays_on=6),
}


def visit_of(kind, rounds, usual_minutes, bankroll, chance):
    planned = usual_minutes * chance.lognormvariate(0, kind.stays_vary)
    longest = min(planned * kind.stays_on, LONGEST_MINUTES)
    is_big = kind.has_big_nights and chance.random() < 0.2
    unit = UNIT * (chance.choice((2, 3)) if is_big else 1)
    seat, pace = Seat(chance), chance.uniform(50, 90)
    happened, chips, minutes = [BuyIn(bankroll * unit)], bankroll, 0
    while minutes < (longest if seat.net < 0 else min(planned, longest)):
        if chips < 1 + kind.side_bet:
            if chance.random() >= kind.rebuys:
                break
            happened.append(BuyIn(bankroll * unit))
            chips += bankroll
        seat.bet = min(kind.bets(seat), TABLE_MAXIMUM, chips - kind.side_bet)
        main, side = chance.choice(rounds)
        seat.last_net = max(main * seat.bet + side * kind.side_bet, -chips)
        seat.net, chips = seat.net + seat.last_net, chips + seat.last_net
        stake = round((seat.bet + kind.side_bet) * unit)
        happened.append(Result(stake, round(seat.last_net * unit)))
        minutes += 60 / pace
    return Visit(
        _as_rated(happened, round(chips * unit)) if kind.is_rated else happened, round(minutes)
    )


def _as_rated(happened, chips_out):
    """The pit sees no round, and takes each buy-in to be lost when the next is made."""
    *spent, last = [each for each in happened if isinstance(each, BuyIn)]
    seen = [each for buy_in in spent for each in (buy_in, Result(0, -buy_in.amount))]
    return [*seen, last, Result(0, chips_out - last.amount)]


def _person(kind, games, chance):
    """Makes one visit after another, with one game, usual stay and usual buy-in."""
    rounds, minutes = chance.choice(games), chance.uniform(40, 240)
    bankroll = chance.randint(*kind.bankroll)
    return lambda as_kind: visit_of(as_kind, rounds, minutes, bankroll, chance)


def remembered(visit):
    return EarlierVisit(visit.minutes, sum(each.net for each in visit.results))


def steady_signs(kind, games, people, visits, chance):
    """The signs of each person's visits, from their first."""
    careers = []
    for _each in range(people):
        comes, earlier = _person(kind, games, chance), []
        careers.append([])
        for _visit in range(visits):
            visit = comes(kind)
            careers[-1].append(set(signs_in(visit, earlier, "")))
            earlier.insert(0, remembered(visit))
    return careers


def chasers_signs(kind, games, people, visits, chance):
    """For each person, flat for so many visits and then chasing: the signs, and if they lost."""
    flat, found = replace(STEADY["Flat"], is_rated=kind.is_rated), []
    for _each in range(people):
        comes = _person(kind, games, chance)
        earlier, visit = [remembered(comes(flat)) for _visit in range(visits)], comes(kind)
        found.append((set(signs_in(visit, earlier, "")), remembered(visit).net < 0))
    return found


def share(signs):
    signs = list(signs)
    return sum(map(bool, signs)) / len(signs)
