import pytest

from tables.rules.refusal import Refusal
from tables.rules.ruleset import CLASSIC, FREE_BET, house_options, rules_for


def test_a_game_without_options_has_its_usual_rules():
    assert rules_for("classic", {}) == CLASSIC
    assert house_options(FREE_BET) == {}


def test_free_bet_is_dealt_to_three_quarters_and_classic_is_shuffled_every_round():
    assert (FREE_BET.shuffle_every_round, FREE_BET.shuffle_at_percent) == (False, 75)
    assert CLASSIC.shuffle_every_round


@pytest.mark.parametrize(
    "options",
    [
        {"decks": 8, "continuous_shuffler": True},
        {"shuffle_every_round": True, "shuffle_at_percent": 50},
        {"burn_after_shuffle": False, "burn_on_dealer_change": False, "offer_exposed_card": True},
        {"smallest_chip": "0.50", "round_down": True},
        {"hole_card": True, "surrender": True},
        {"free_double_totals": (10, 11)},
        {"paytables": {"any_pair": {"pair": 10}}},
        {"names": {"any_pair": "Twins"}},
    ],
)
def test_house_options_come_back_as_they_were_given(options):
    assert house_options(rules_for("free_bet", options)) == options


def test_an_operator_may_rename_a_game_or_side_bet():
    rules = rules_for("free_bet", {"names": {"any_pair": "Twins"}})
    assert (rules.name_of("any_pair"), rules.name_of("free_bet")) == ("Twins", "Free Bet Blackjack")


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        ("pontoon", {}, "no game “pontoon”"),
        ("classic", {"dekcs": 8}, "unknown field `dekcs`"),
        ("classic", {"decks": 0}, "decks"),
        ("classic", {"decks": 9}, "decks"),
        ("classic", {"max_hands": 5}, "max_hands"),
        ("classic", {"surrender": "no"}, "surrender"),
        ("classic", {"blackjack_pays": "3:0"}, "blackjack_pays"),
        ("classic", {"free_double_totals": [21]}, "free_double_totals"),
        ("classic", {"free_double_totals": [9] * 99}, "free_double_totals"),
        ("classic", {"smallest_chip": "0"}, "smallest_chip"),
        ("classic", {"smallest_chip": "0.001"}, "smallest_chip"),
        ("classic", {"smallest_chip": "NaN"}, "smallest_chip"),
        ("classic", {"smallest_chip": "fifty"}, "smallest_chip"),
        ("classic", {"paytables": {"any_pair": {"pair": 11}}}, "no side bet any_pair"),
        ("classic", {"paytables": {"crimson_aces": {"five": 11}}}, "no line five"),
        ("classic", {"paytables": {"crimson_aces": {"one": 0}}}, "paytables"),
        ("classic", {"names": {"crimson_ace": "Reds"}}, "“crimson_ace” to rename"),
        ("classic", {"hole_card": False, "surrender": False}, "side bets need a hole card"),
        ("free_bet", {"surrender": True}, "needs a hole card"),
    ],
)
def test_a_wrong_house_option_is_refused_by_name(game, options, reason):
    with pytest.raises(Refusal) as refused:
        rules_for(game, options)
    assert reason in str(refused.value)
