"""A rule set and its odds, worded for a page."""

from typing import Any
from urllib.parse import urlencode

from babel.numbers import format_decimal
from django.utils.translation import gettext

from tables.blackjack.odds.figures import SideBetOdds
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.side_bets.bet import ratio_of
from tables.models import Casino, RuleSet
from tables.office.rule_sets.versions import changes_in
from tables.play.screens.rules_card import rules_card, what_counts
from tables.play.store.terms import wagers_favouring_the_player
from tables.play.stored_odds import cached_odds, cached_worth
from tables.wording.options import GROUPS, LABELS, change_key, in_words, label_of, limits_text
from tables.wording.sentences import percent_text, wager_name


def percent(fraction: float, places: int = 3) -> str:
    return percent_text(fraction, places)


def in_brief(rules: Rules) -> str:
    """A rule set in one line, as its felt would print it."""
    *legend, _insurance = rules_card(rules, "").legend
    names = [rules.name_of(side_bet) for side_bet in rules.paytables]
    if len(names) > 4:
        names = [gettext("{count} side bets").format(count=len(names))]
    return " · ".join([*legend, *names])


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
        "favours_player": [
            wager_name(wager, rules) for wager in wagers_favouring_the_player(rule_set)
        ],
        "changes": [
            (label_of(key, rules), in_words(key, was), in_words(key, changed["after"][key]))
            for key, was in changed.get("before", {}).items()
        ],
        "edges": [(name, percent(edge)) for name, edge in edges.items() if edge is not None],
        "dealer_ends": [(ends.get(end, end), percent(it)) for end, it in odds.dealer_ends.items()],
        "side_bets": [
            side_bet_sheet(rules, side_bet, odds.side_bets[side_bet])
            for side_bet in rules.paytables
        ],
        "options": [
            (title, [(label, in_words(key, getattr(rules, key))) for key, label in group.items()])
            for title, group in GROUPS
        ],
    }


def worth_sheet(rule_set: RuleSet, tables: list[str]) -> dict[str, Any]:
    rules, edge = rule_set.rules, cached_odds(rule_set).house_edge
    rows = [
        {
            "option": LABELS[it.option],
            "now": in_words(it.option, getattr(rules, it.option)),
            "value": in_words(it.option, it.value),
            "edge": percent(it.house_edge),
            "gain": "+" * (it.house_edge > edge) + percent(it.house_edge - edge),
            "favours_player": it.house_edge < 0,
            "query": urlencode({"change": change_key(it.option, it.value), "tables": tables}, True),
        }
        for it in cached_worth(rule_set)
    ]
    return {"rule_set": rule_set, "edge": percent(edge), "rows": rows}


def side_bet_sheet(rules: Rules, side_bet: str, figures: SideBetOdds) -> dict[str, Any]:
    """For the template office/side_bet_sheet.html."""
    bet, eager = rules.side_bet(side_bet), figures.taking_every_offer
    names = {line.id: gettext(line.name) for line in bet.lines}
    return {
        "name": rules.name_of(side_bet),
        "counts": what_counts(bet),
        "own_limits": limits_text(rules, side_bet),
        "returns": percent(figures.returns, 4),
        "edge": percent(figures.edge, 4),
        "taking_every_offer": eager and percent(eager.returns, 4),
        "favours_player": any(way.edge < 0 for way in figures.ways_to_play),
        "rounding": [
            (chips, percent(figures.returns_rounded_up(chips), 1))
            for chips in figures.chips_that_gain_by_rounding[:3]
            if not rules.round_down
        ],
        "never_paid": [names[line] for line in figures.never_paid],
        "lines": [
            (names[line.id], *ratio_of(line.odds), percent(line.chance, 5), _one_in(line.chance))
            for line in figures.lines
        ],
    }


def _one_in(chance: float) -> str:
    if not chance:
        return gettext("never")
    return format_decimal(1 / chance, "#,##0.0", Casino.current().locale)
