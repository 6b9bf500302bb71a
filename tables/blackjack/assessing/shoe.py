"""One finished shoe, turned into what it shows of each player."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np

from tables.blackjack.assessing import counting, hole_card
from tables.blackjack.assessing.choices import Dealt, PricedRound, count_cards
from tables.blackjack.assessing.chosen_bets import weigh_bets
from tables.blackjack.assessing.prices import Prices, prices_for
from tables.blackjack.assessing.visit import Played, Visit, Worth, total
from tables.blackjack.odds.dealer import Counts
from tables.blackjack.rules.slots import FRONT, box_in, place_in, slot_at
from tables.core.refusal import Refusal

Refused = Callable[[Dealt, Refusal], None]


def assess_shoe(
    rounds: Sequence[Dealt], refused: Refused | None = None, seers: Collection[str] = ()
) -> dict[str, Visit]:
    return visits_in(price_shoe(rounds, refused, seers))


def price_shoe(
    rounds: Sequence[Dealt], refused: Refused | None = None, seers: Collection[str] = ()
) -> list[PricedRound]:
    """`rounds` are all of the shoe's, in order. Never call this on a shoe that is still in use.

    A round that breaks the rules is passed to `refused`, and then only its cards count.
    `seers` were found to use the hole card, which changes the worth of bets behind them.
    """
    if not any(dealt.players for dealt in rounds):
        return []
    prices = [prices_for(dealt.rules) for dealt in rounds]
    priced = []
    for dealt, its, gone in zip(rounds, prices, _seen_before_each(rounds, prices), strict=True):
        try:
            if not dealt.is_void:
                priced.append(PricedRound(dealt, its, gone, seers))
        except Refusal as refusal:
            if refused is None:
                raise
            refused(dealt, refusal)
    _price_timing(priced)
    return priced


def visits_in(rounds: list[PricedRound]) -> dict[str, Visit]:
    """All of one person's bets in a round are one round of their visit."""
    players = dict.fromkeys(player for priced in rounds for player in priced.parts)
    visits = {player: _visit(player, rounds) for player in players}
    _weigh_choices(visits, rounds)
    if len(rounds) >= counting.FEWEST_ROUNDS and rounds[-1].seen.any() and visits:
        weigh_bets(visits, rounds)
    return visits


def fronts_with_bets_behind(rounds: Iterable[Dealt]) -> set[str]:
    """The players on whose verdict the worth of other bets depends."""
    return {
        front
        for dealt in rounds
        for slot in dealt.players
        if place_in(slot) != FRONT and (front := dealt.players.get(slot_at(box_in(slot))))
    }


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


def _price_timing(rounds: list[PricedRound]) -> None:
    """What the state of the shoe gave each player is shared among their bets by size."""
    first_bets: dict[str, int] = {}
    for priced in rounds:
        for player, part in priced.parts.items():
            bets = sum(worth.bets for worth in part.worths.values())
            first_bet = first_bets.setdefault(player, bets)
            for worth in part.worths.values():
                shift = priced.shift * (worth.bets / bets)
                worth.raises += (bets - first_bet) * shift
                worth.presence = first_bet * shift


def _visit(player: str, rounds: list[PricedRound]) -> Visit:
    visit = Visit([])
    for priced in rounds:
        worth = Worth()
        if part := priced.parts.get(player):
            worth = total(part.worths.values())
            worth.squares = worth.bets**2
            visit.mistakes += part.mistakes
            visit.tells += part.tells
        visit.rounds.append(Played(priced.dealt.id, priced.shift - priced.prices.house_edge, worth))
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
