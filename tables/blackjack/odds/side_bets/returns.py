"""What a side bet returns under a rule set."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from tables.blackjack.odds.figures import LineOdds, SideBetOdds
from tables.blackjack.odds.side_bets.dealer_hand import chances_on_dealer_hand
from tables.blackjack.odds.side_bets.first_cards import chances_on_first_cards
from tables.blackjack.odds.side_bets.markers import marker_chances
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.side_bets.bet import SideBet, ratio_of
from tables.blackjack.rules.side_bets.measures import Sight

_on_first_cards = lru_cache(maxsize=128)(chances_on_first_cards)


def side_bet_odds(rules: Rules, side_bet: str) -> SideBetOdds:
    bet, pays = rules.side_bet(side_bet), rules.paytables[side_bet]
    if bet.looks_at == "dealer_hand":
        return _priced(bet, pays, chances_on_dealer_hand(bet, rules))
    if bet.looks_at != "markers":
        return _priced(bet, pays, _on_first_cards(bet, rules.decks))
    best, every = (
        _priced(bet, pays, _on_markers(bet, counts))
        for counts in _both_ways_to_play(msgspec.json.encode(rules))
    )
    return replace(best, taking_every_offer=every)


@lru_cache(maxsize=4)
def _both_ways_to_play(encoded: bytes) -> list[list[float]]:
    rules = msgspec.json.decode(encoded, type=Rules)
    return [marker_chances(rules, every_offer=every_offer) for every_offer in (False, True)]


def _on_markers(bet: SideBet, counts: list[float]) -> list[Fraction]:
    chances = dict.fromkeys(bet.lines, Fraction())
    for markers, chance in enumerate(counts):
        if line := bet.best_line(Sight(markers=markers)):
            chances[line] += Fraction(chance)
    return list(chances.values())


def _priced(bet: SideBet, pays: dict[str, int | str], chances: Sequence[Fraction]) -> SideBetOdds:
    returns = squares = Fraction()
    lines = []
    for line, chance in zip(bet.lines, chances, strict=True):
        back = Fraction(*ratio_of(pays[line.id])) + 1
        returns += chance * back
        squares += chance * back**2
        lines.append(LineOdds(line.id, pays[line.id], float(chance)))
    return SideBetOdds(float(returns), float(squares - returns**2), tuple(lines))
