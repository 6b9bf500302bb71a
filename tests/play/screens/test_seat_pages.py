"""What the server writes for a seat: the rules card and the last rounds."""

import pytest
from django.template.loader import render_to_string

from tables.blackjack.rules.ruleset import rules_for
from tables.play.screen_data.seat import ROUNDS_RECALLED, last_rounds_of
from tables.play.screens.rules_card import rules_card
from tables.play.store.snapshot import read_snapshot
from tests.dealt_table import DealtTable


def printed(game, **options):
    card = rules_card(rules_for(game, options), "House v3")
    return render_to_string("table/rules_card.html", {"card": card})


@pytest.mark.parametrize(
    ("game", "option", "value", "sentence"),
    [
        ("free_bet", "blackjack_pays", "6:5", "pays 6 to 5"),
        ("free_bet", "decks", 8, "Decks: 8"),
        ("free_bet", "continuous_shuffler", True, "continuous shuffler"),
        ("free_bet", "dealer_hits_soft_17", True, "hits soft 17"),
        ("free_bet", "original_bets_only", True, "only your original bet"),
        ("free_bet", "free_double_totals", [10, 11], "total 10 or 11"),
        ("free_bet", "paid_doubles", True, "any other two cards"),
        ("free_bet", "double_after_split", False, "not double after a split"),
        ("free_bet", "max_hands", 4, "at most 4 hands"),
        ("free_bet", "resplit_aces", True, "Aces may be split again"),
        ("free_bet", "round_down", True, "rounded down"),
        ("free_bet", "paytables", {"any_pair": {"pair": 10}}, "10 to 1"),
        ("free_bet", "paid_split_values", [4, 10], "except of 4s or ten-value cards"),
        ("free_bet", "paid_split_values", [], "Every split is free"),
        ("free_bet", "double_any_cards", True, "free on two or more cards"),
        ("free_bet", "surrender", True, "not surrender against an ace"),
        ("free_bet", "charlie", 6, "6 cards that has not bust"),
        ("free_bet", "side_bets", ["royal_match"], "5 to 2"),
        ("free_bet", "side_bets", ["buster"], "the dealer draws out"),
        ("classic", "paid_double_totals", [9, 10, 11], "total hard 9, 10 or 11"),
        ("classic", "paid_double_totals", [], "no doubling"),
        ("classic", "double_for_less", True, "any amount up to your bet"),
        ("classic", "split_aces_draw", False, "one card each"),
        ("classic", "shuffle_every_round", False, "cut card"),
        ("classic", "surrender", False, "no surrender"),
        ("classic", "dealer_22_pushes", True, "dealer 22 pushes"),
        ("classic", "free_splits", True, "Free Bet marker"),
        ("classic", "names", {"crimson_aces": "<Red> Aces"}, "&lt;Red&gt; Aces"),
    ],
)
def test_the_rules_card_follows_each_house_option(game, option, value, sentence):
    assert sentence not in printed(game)
    assert sentence in printed(game, **{option: value})


def test_the_rules_card_has_its_version_and_the_malfunction_notice():
    assert "Rule set: House v3" in printed("classic")
    assert "A malfunction voids the round" in printed("classic")


@pytest.fixture
def credit(db):
    table = DealtTable(kind="credit", options={"continuous_shuffler": True})
    table.send("buy_in", box=1, amount="500")
    table.send("buy_in", box=2, amount="500")
    return table


def recalled(box):
    rounds = last_rounds_of(read_snapshot("T1").state, box)
    return [(felt.round, [each.box for each in felt.boxes]) for felt in rounds]


def test_last_rounds_are_the_players_own_boxes_in_finished_rounds(credit):
    credit.round("TS TH 9D 9S 9H stand stand TC", {1: 10, 2: 10})
    credit.round("TS 9D 9S stand TC", {2: 10})
    credit.bet(1)
    credit.deal("next TS")
    assert recalled(1) == [(1, [1])]
    assert recalled(2) == [(2, [2]), (1, [2])]
    assert recalled(3) == []


def test_last_rounds_are_only_the_newest_and_end_with_the_sitting(credit):
    for _ in range(ROUNDS_RECALLED + 1):
        credit.round("TS 9D 9S stand TC")
    assert [number for number, _boxes in recalled(1)] == list(range(ROUNDS_RECALLED + 1, 1, -1))
    credit.send("cash_out", box=1)
    credit.send("buy_in", box=1, amount="100")
    assert recalled(1) == []
