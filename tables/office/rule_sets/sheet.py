"""A rule set and its odds, worded for a page."""

from typing import Any

from babel.numbers import format_decimal, format_percent
from django.utils.translation import gettext

from tables.models import Casino, RuleSet
from tables.odds.cache import cached_odds
from tables.odds.figures import SideBetOdds
from tables.office.rule_sets.options import GROUPS, in_words, label_of
from tables.office.rule_sets.versions import changes_in
from tables.rules.side_bets import SIDE_BETS
from tables.wording import wager_name


def percent(fraction: float, places: int = 3) -> str:
    return format_percent(fraction, f"#,##0.{'0' * places}%", Casino.current().locale)


def sheet_of(rule_set: RuleSet) -> dict[str, Any]:
    rules, odds, changed = rule_set.rules, cached_odds(rule_set), changes_in(rule_set)
    edges = {
        gettext("Main game, with best play"): odds.house_edge,
        gettext("Insurance against an ace"): odds.insurance_edge,
        gettext("Insurance against a ten"): odds.ten_insurance_edge,
    }
    ends = {"blackjack": gettext("Blackjack"), "bust": gettext("23 or more")}
    return {
        "game": rules.name_of(rules.game),
        "favours_player": [wager_name(wager, rules) for wager in odds.favours_player],
        "changes": [
            (label_of(key), in_words(changed["before"][key]), in_words(value))
            for key, value in changed.get("after", {}).items()
        ],
        "edges": [(name, percent(edge)) for name, edge in edges.items() if edge is not None],
        "dealer_ends": [(ends.get(end, end), percent(it)) for end, it in odds.dealer_ends.items()],
        "side_bets": [
            _side_bet(side_bet, rules.name_of(side_bet), figures)
            for side_bet, figures in odds.side_bets.items()
        ],
        "options": [
            (title, [(label, in_words(getattr(rules, name))) for name, label in group.items()])
            for title, group in GROUPS
        ],
    }


def _side_bet(side_bet: str, name: str, figures: SideBetOdds) -> dict[str, Any]:
    names = {line.id: gettext(line.name) for line in SIDE_BETS[side_bet].lines}
    return {
        "name": name,
        "returns": percent(figures.returns, 4),
        "edge": percent(figures.edge, 4),
        "favours_player": figures.edge < 0,
        "lines": [
            (names[line.id], line.odds, percent(line.chance, 5), _one_in(line.chance))
            for line in figures.lines
        ],
    }


def _one_in(chance: float) -> str:
    if not chance:
        return gettext("never")
    return format_decimal(1 / chance, "#,##0.0", Casino.current().locale)
