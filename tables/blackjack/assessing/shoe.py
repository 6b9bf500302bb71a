"""One finished shoe, turned into what it shows of each player."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from tables.blackjack.assessing import counting, hole_card
from tables.blackjack.assessing.choices import Dealt, PricedRound, count_cards
from tables.blackjack.assessing.prices import Prices, prices_for
from tables.blackjack.assessing.visit import Played, Visit, Worth
from tables.blackjack.odds.dealer import Counts
from tables.core.refusal import Refusal


def assess_shoe(
    rounds: Sequence[Dealt], refused: Callable[[Dealt, Refusal], None] | None = None
) -> dict[str, Visit]:
    """`rounds` are all of the shoe's, in order. Never call this on a shoe that is still in use.

    A round that breaks the rules is passed to `refused`, and then only its cards count.
    """
    if not any(dealt.players for dealt in rounds):
        return {}
    prices = [prices_for(dealt.rules) for dealt in rounds]
    priced, seen = [], []
    for dealt, its, gone in zip(rounds, prices, _seen_before_each(rounds, prices), strict=True):
        try:
            if not dealt.is_void:
                priced.append(PricedRound(dealt, its, its.full_shoe - gone))
                seen.append(gone)
        except Refusal as refusal:
            if refused is None:
                raise
            refused(dealt, refusal)
    shifts = [_shift(each.prices, gone) for each, gone in zip(priced, seen, strict=True)]
    players = (name for each in priced for name, part in each.parts.items() if part.worth.hands)
    visits = {player: _visit(player, priced, shifts) for player in dict.fromkeys(players)}
    _weigh_choices(visits, priced)
    if len(priced) >= counting.FEWEST_ROUNDS and seen[-1].any() and visits:
        counts = counting.ShoeCounts(rounds[0].rules.decks, np.array(seen))
        _weigh_bets(list(visits.values()), counts)
    return visits


def _seen_before_each(rounds: Sequence[Dealt], prices: list[Prices]) -> Counts:
    """The cards seen before each round, void ones included. None, if one shoe cannot hold them."""
    drawn = np.array([count_cards([*filter(None, dealt.script.cards)]) for dealt in rounds])
    seen: Counts = drawn.cumsum(axis=0) - drawn
    full = prices[0].full_shoe
    is_one_shoe = (
        (seen[-1] <= full).all()
        and seen[-1].sum() < full.sum()
        and len({dealt.rules.decks for dealt in rounds}) == 1
        and not rounds[0].rules.continuous_shuffler
    )
    return seen if is_one_shoe else np.zeros_like(seen)


def _shift(prices: Prices, seen: Counts) -> float:
    """What the cards that have gone add to the player's advantage."""
    if not seen.any():
        return 0.0
    cards = prices.full_shoe.sum()
    return float(prices.effects_of_removal @ seen * (cards - 1) / (cards - seen.sum()))


def _visit(player: str, rounds: list[PricedRound], shifts: list[float]) -> Visit:
    visit, first_bet = Visit([]), 0
    for priced, shift in zip(rounds, shifts, strict=True):
        worth = Worth()
        if (part := priced.parts.get(player)) and part.worth.hands:
            worth = part.worth
            first_bet = first_bet or worth.bets
            worth.raises += (worth.bets - first_bet) * shift
            worth.presence = first_bet * shift
            visit.mistakes += part.mistakes
            visit.tells += part.tells
        visit.rounds.append(Played(priced.dealt.id, shift - priced.prices.house_edge, worth))
    return visit


def _weigh_choices(visits: dict[str, Visit], rounds: list[PricedRound]) -> None:
    choices: list[hole_card.Choices] = []
    places = defaultdict(list)
    for priced in rounds:
        for player, part in priced.parts.items():
            made = priced.over_the_hole_card(part)
            for kind, each in enumerate(made):
                if each:
                    places[player, kind].append(len(choices))
                    choices.append(each)
            if any(made):
                visits[player].hole_rounds += 1
    if not choices:
        return
    evidence = hole_card.evidence_of(choices)
    for player, visit in visits.items():
        if visit.hole_rounds:
            decisions, insurance = (evidence[places[player, kind]].sum(axis=0) for kind in (0, 1))
            ways = np.concatenate([decisions, insurance, decisions + insurance])
            visit.hole_evidence = tuple(ways.tolist())


def _weigh_bets(visits: list[Visit], counts: counting.ShoeCounts) -> None:
    bets = np.array([[played.worth.bets for played in visit.rounds] for visit in visits]).T
    for visit, (fit, peak) in zip(visits, counts.weigh(bets), strict=True):
        visit.fit, visit.peak = fit, peak
