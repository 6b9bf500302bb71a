"""Rule sets to start from. A rule set takes its own copy, so these may change at any time."""

from typing import Any, NamedTuple

from tables.blackjack.rules.ruleset import GAME_NAMES, Rules, rules_for


class Preset(NamedTuple):
    name: str
    game: str
    options: dict[str, Any]

    @property
    def rules(self) -> Rules:
        return rules_for(self.game, self.options)


_SHOE_GAME = {
    "shuffle_every_round": False,
    "insurance_against_ten": False,
    "partial_insurance": True,
    "max_hands": 4,
    "split_aces_draw": False,
    "names": {"classic": "Blackjack"},
}

PRESETS = {
    **{game: Preset(name, game, {}) for game, name in GAME_NAMES.items()},
    "las_vegas_free_bet": Preset(
        "Las Vegas Free Bet",
        "free_bet",
        {
            "hole_card": True,
            "dealer_hits_soft_17": True,
            "max_hands": 4,
            "resplit_aces": True,
            "paid_doubles": True,
            "side_bets": ["pot_of_gold", "push_22"],
            "side_bets_per_player": 2,
        },
    ),
    "european": Preset(
        "European, no hole card",
        "classic",
        {
            **_SHOE_GAME,
            "hole_card": False,
            "surrender": False,
            "paid_double_totals": [9, 10, 11],
            "side_bets": ["perfect_pairs", "twenty_one_plus_3"],
        },
    ),
    "american": Preset(
        "American six-deck",
        "classic",
        {
            **_SHOE_GAME,
            "dealer_hits_soft_17": True,
            "double_for_less": True,
            "side_bets": ["twenty_one_plus_3", "lucky_ladies"],
        },
    ),
    "six_to_five": Preset(
        "6:5 Blackjack",
        "classic",
        {
            **_SHOE_GAME,
            "dealer_hits_soft_17": True,
            "blackjack_pays": "6:5",
            "surrender": False,
            "double_for_less": True,
            "side_bets": ["twenty_one_plus_3", "lucky_lucky", "royal_match", "buster"],
            "side_bets_per_player": 4,
        },
    ),
}
