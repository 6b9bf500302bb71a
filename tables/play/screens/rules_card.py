"""The rules and paytables in a player's words, written from a rule set."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.side_bets.bet import SideBet, ratio_of
from tables.models import Table
from tables.play.screen_data.card_terms import CardTerms, card_edition, card_terms
from tables.play.screens import rules_in_words
from tables.play.store.snapshot import Snapshot
from tables.wording.sentences import amount_text, name_text, wager_name


class Paytable(NamedTuple):
    id: str
    name: str
    #: Which cards count.
    cards: str
    #: Each line's name, and that it pays so much to so much. The best is first.
    lines: list[tuple[str, int, int]]
    #: The side bet's own limits. Empty if it takes the table's.
    own_limits: str


class RulesCard(NamedTuple):
    game: str
    rule_set: str
    #: What a felt has printed on it.
    legend: list[str]
    sections: dict[str, list[str]]
    paytables: list[Paytable]
    side_bets_per_player: int
    doubles_for_less: bool
    #: For the sign. Empty where a box takes one bet.
    behind_in_brief: str
    #: See `card_edition`. Empty away from a table.
    edition: str = ""


def rules_card_at(table: Table) -> RulesCard:
    state = Snapshot(table).state
    card = rules_card(state.rules, state.rule_set_name, card_terms(state))
    return card._replace(edition=card_edition(state))


def rules_card(rules: Rules, rule_set_name: str, terms: CardTerms | None = None) -> RulesCard:
    """For the template table/rules_card.html."""
    terms = terms or CardTerms()
    return RulesCard(
        name_text(rules.name_of(rules.game)),
        name_text(rule_set_name),
        list(rules_in_words.legend(rules, terms)),
        rules_in_words.sections(rules, terms),
        [_paytable(rules, side_bet) for side_bet in rules.paytables],
        rules.most_side_bets,
        rules.double_for_less,
        " ".join(rules_in_words.behind_in_brief(rules)),
    )


def _paytable(rules: Rules, side_bet: str) -> Paytable:
    bet, odds = rules.side_bet(side_bet), rules.paytables[side_bet]
    lines = [(_(line.name), *ratio_of(odds[line.id])) for line in bet.lines]
    limits = "–".join(map(amount_text, rules.side_bet_limits.get(side_bet, ())))
    return Paytable(side_bet, wager_name(side_bet, rules), what_counts(bet), lines, limits)


def what_counts(bet: SideBet) -> str:
    return {
        "box": _("Your first two cards"),
        "box_and_up_card": _("Your first two cards and the dealer's up card"),
        "box_and_dealer": _("Your first two cards and the dealer's first two"),
        "box_and_side_cards": _("Your first two cards and the three side cards"),
        "dealer_hand": _("The dealer's final hand"),
        "markers": _("The Free Bet markers on your box, won or lost"),
    }[bet.looks_at]
