"""A wager's edge on one stake, with its payouts rounded to a table's smallest chip."""

from tables.blackjack.odds.figures import Odds, SideBetOdds
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.settlement import MAIN, at_odds
from tables.blackjack.rules.side_bets.bet import ratio_of

#: The player's edge from rounding that is let pass. Ordinary tables give a little on some stake:
#: with chips of 0.50, the classic game gives 0.2% on a bet of 5.50.
SLIGHT = 0.005
#: Rounding repeats with a ratio's second number, which is under 100, and only shrinks.
STAKES_TRIED = 100


def edge_on(stake: int, wager: str, rules: Rules, odds: Odds) -> float:
    """Under best play of the main bet. `rules` have the table's smallest chip."""
    if wager != MAIN:
        return _side_bet_edge(stake, rules, odds.side_bets[wager])
    edge = odds.house_edge - odds.blackjack_chance * _added(stake, rules.blackjack_odds, rules)
    if added := _added(stake, (1, 2), rules):
        edge -= sum(
            chance * (max(0.5 + added, refund) - max(0.5, refund))
            for chance, refund in odds.surrenders
        )
    return edge


def players_gain(least: int, most: int, wager: str, rules: Rules, odds: Odds) -> float:
    """What a player gains a round on average, at the best stake within the limits."""
    chip = rules.smallest_chip
    gains = [0.0]
    for stake in (*range(least, most, chip)[:STAKES_TRIED], most):
        if wager == MAIN:
            edge = edge_on(stake, wager, rules, odds)
        else:
            ways = odds.side_bets[wager].ways_to_play
            edge = min(_side_bet_edge(stake, rules, way) for way in ways)
        if edge < -SLIGHT or wager in odds.favours_player:
            gains.append(-edge * stake)
    return max(gains)


def _side_bet_edge(stake: int, rules: Rules, odds: SideBetOdds) -> float:
    added = (line.chance * _added(stake, ratio_of(line.odds), rules) for line in odds.lines)
    return odds.edge - sum(added)


def _added(stake: int, ratio: tuple[int, int], rules: Rules) -> float:
    """What rounding adds to a payout, as a share of the stake."""
    wins, to = ratio
    return (at_odds(stake, ratio, rules)[0] * to - stake * wins) / (stake * to)
