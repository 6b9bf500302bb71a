"""The settings of a table that its rules card and its sign speak of, beside the rule set."""

from typing import NamedTuple

from tables.machine.state import TableState


class CardTerms(NamedTuple):
    """The defaults are for a rule set away from any table."""

    #: None if it is not known what the maximum covers.
    max_is_for_each_bet: bool | None = None
    stands_by_itself: bool = False
    #: How long each decision may take. 0 is for ever.
    decision_seconds: int = 0


def card_terms(state: TableState) -> CardTerms:
    settings = state.settings
    return CardTerms(
        settings.max_is_for_each_bet if state.rules.bets_per_box > 1 else None,
        settings.stands_by_itself and not state.is_credit,
        settings.decision_seconds if state.is_credit else 0,
    )


def card_edition(state: TableState) -> str:
    """Changes whenever the rules card does, so that a page with an older one can reload."""
    return " ".join(map(str, (state.rule_set_name, *card_terms(state))))
