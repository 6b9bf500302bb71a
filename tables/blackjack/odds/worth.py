"""What each house option is worth: the edge with that one option set another way."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tables.blackjack.rules.ruleset import Rules, house_options, rules_for
from tables.core.refusal import Refusal

_BOTH_WAYS = (True, False)
#: The options that move the edge, with the values that casinos give them.
USUAL_VALUES: dict[str, tuple[Any, ...]] = {
    "blackjack_pays": ("3:2", "6:5", "1:1"),
    "decks": (2, 6, 8),
    "dealer_hits_soft_17": _BOTH_WAYS,
    "dealer_22_pushes": _BOTH_WAYS,
    "hole_card": _BOTH_WAYS,
    "original_bets_only": _BOTH_WAYS,
    "surrender": _BOTH_WAYS,
    "charlie": (None, 5, 6, 7),
    "free_double_totals": ((), (10, 11), (9, 10, 11)),
    "paid_doubles": _BOTH_WAYS,
    "paid_double_totals": (None, (9, 10, 11), (10, 11)),
    "double_after_split": _BOTH_WAYS,
    "double_any_cards": _BOTH_WAYS,
    "max_hands": (2, 3, 4),
    "free_splits": _BOTH_WAYS,
    "paid_split_values": ((10,), (4, 10), (4, 5, 10)),
    "resplit_aces": _BOTH_WAYS,
    "split_aces_draw": _BOTH_WAYS,
}


def with_option(rules: Rules, option: str, value: Any) -> Rules:
    return rules_for(rules.game, house_options(rules) | {option: value})


def alternatives(rules: Rules) -> Iterator[tuple[str, Any, Rules]]:
    """Each option's other usual values, bar those that these rules cannot take or would ignore."""
    has_no_say = {
        "original_bets_only": rules.hole_card,
        "paid_double_totals": not rules.paid_doubles,
        "paid_split_values": not rules.free_splits,
        "resplit_aces": rules.max_hands == 2,
    }
    for option, values in USUAL_VALUES.items():
        for value in values:
            if value != getattr(rules, option) and not has_no_say.get(option):
                with suppress(Refusal):
                    yield option, value, with_option(rules, option, value)
