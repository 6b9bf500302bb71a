"""What the rules card and the sign say of betting behind, and of a table's own settings."""

import pytest

from tables.blackjack.rules.ruleset import rules_for
from tables.play.screen_data.card_terms import CardTerms, card_terms
from tables.play.screens.rules_card import rules_card
from tests.machine.machine_table import MachineTable


def card_of(game, for_each=False, **options):
    return rules_card(
        rules_for(game, {"bets_per_box": 2} | options), "House v1", CardTerms(for_each)
    )


@pytest.mark.parametrize("game", ["free_bet", "classic"])
def test_one_bet_to_a_box_has_no_word_of_it(game):
    card = card_of(game, bets_per_box=1)
    assert card == card_of(game, for_each=True, bets_per_box=1)
    assert "Betting behind" not in card.sections
    assert card.behind_in_brief == ""
    assert set(card_of(game).legend) - set(card.legend) == {"Up to 2 bets on a box"}


@pytest.mark.parametrize(
    ("game", "options", "offered"),
    [
        ("classic", {}, {"double", "split"}),
        ("classic", {"paid_double_totals": []}, {"split"}),
        ("free_bet", {"paid_split_values": []}, {"marker"}),
        ("free_bet", {"paid_split_values": [10]}, {"split", "marker"}),
        ("free_bet", {"paid_split_values": [], "paid_doubles": True}, {"double", "marker"}),
    ],
)
def test_only_what_the_game_has_may_be_declined_or_marked(game, options, offered):
    card = card_of(game, **options)
    in_full = " ".join(card.sections["Betting behind"])
    phrases = {"double": "paid double", "split": "paid split", "marker": "gets a marker"}
    assert {name for name, phrase in phrases.items() if phrase in in_full} == offered
    assert {name for name in phrases if name in card.behind_in_brief} == offered


@pytest.mark.parametrize(
    ("for_each", "said"),
    [
        (False, ["The maximum is for a box's main bets together."]),
        (True, ["The maximum is for each bet."]),
        (None, []),
    ],
)
def test_the_maximum_is_explained_only_where_the_tables_setting_is_known(for_each, said):
    sentences = card_of("classic", for_each).sections["Betting behind"]
    assert [each for each in sentences if "maximum" in each] == said


@pytest.mark.parametrize(
    ("chosen", "said"),
    [
        ({}, set()),
        ({"stands_by_itself": True}, {"hard 17"}),
        ({"stands_by_itself": True, "kind": "credit"}, set()),
        ({"decision_seconds": 20}, set()),
        ({"decision_seconds": 20, "kind": "credit"}, {"decision: 20"}),
    ],
)
@pytest.mark.django_db
def test_each_way_that_a_hand_stands_by_itself_is_told_only_where_it_does(chosen, said):
    state = MachineTable(**chosen).state
    card = rules_card(state.rules, "House v1", card_terms(state))
    game = " ".join(card.sections["The game"])
    assert {phrase for phrase in ("hard 17", "decision: 20") if phrase in game} == said
    assert ("Hard 17 or more stands by itself" in card.legend) == ("hard 17" in said)
