"""Works out a rule set's odds."""

from fractions import Fraction

from tables.blackjack.odds.figures import Odds, OptionWorth
from tables.blackjack.odds.luck.swings import swings_of
from tables.blackjack.odds.main_game import dealer_ends, house_edge, main_game
from tables.blackjack.odds.side_bets.returns import side_bet_odds
from tables.blackjack.odds.worth import alternatives
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.settlement import MAIN


def odds_of(rules: Rules) -> Odds:
    """Takes a few seconds, so keep the answer."""
    main = main_game(rules)
    side_bets = {side_bet: side_bet_odds(rules, side_bet) for side_bet in rules.paytables}
    edges = {MAIN: main.house_edge} | {
        side_bet: min(way.edge for way in odds.ways_to_play) for side_bet, odds in side_bets.items()
    }
    return Odds(
        **main._asdict(),
        insurance_edge=_insurance_edge(rules, winners_in_a_deck=16),
        ten_insurance_edge=(
            _insurance_edge(rules, winners_in_a_deck=4) if rules.insurance_against_ten else None
        ),
        side_bets=side_bets,
        dealer_ends=dealer_ends(rules),
        favours_player=tuple(wager for wager, edge in edges.items() if edge < 0),
        swings=swings_of(rules, side_bets),
    )


def worth_of_options(rules: Rules) -> list[OptionWorth]:
    """Takes several times as long as `odds_of`."""
    return [
        OptionWorth(option, value, house_edge(changed))
        for option, value, changed in alternatives(rules)
    ]


def _insurance_edge(rules: Rules, winners_in_a_deck: int) -> float:
    return float(1 - 3 * Fraction(winners_in_a_deck * rules.decks, 52 * rules.decks - 1))
