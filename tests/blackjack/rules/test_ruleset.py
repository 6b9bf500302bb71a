from hashlib import sha256

import msgspec
import pytest

from tables.blackjack.rules import released
from tables.blackjack.rules.presets import PRESETS
from tables.blackjack.rules.ruleset import (
    CLASSIC,
    FREE_BET,
    Rules,
    house_options,
    rules_for,
    whole_options,
)
from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.core.refusal import Refusal

TWINS = {"name": "Twins", "looks_at": "box", "lines": (["pair", "Pair", "23:2", "ranks = 1"],)}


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
        {"side_bets": []},
        {"side_bets": ["crimson_aces", "any_pair"], "charlie": 5},
        {"side_bets": ["twins"], "definitions": {"twins": TWINS}},
        {"side_bet_limits": {"any_pair": ["2.00", "50.00"]}},
    ],
)
def test_house_options_come_back_as_they_were_given(options):
    assert house_options(rules_for("free_bet", options)) == options


@pytest.mark.parametrize("ready", PRESETS.values(), ids=PRESETS)
def test_a_rule_set_is_the_same_however_it_was_stored(ready):
    def through_json(value, type_=dict):
        return msgspec.json.decode(msgspec.json.encode(value), type=type_)

    rules = ready.rules
    assert through_json(rules, Rules) == rules
    for options in (house_options(rules), whole_options(rules)):
        assert rules_for(rules.game, through_json(options)) == rules


def test_a_change_to_the_library_never_reaches_stored_rules(monkeypatch):
    rules = rules_for("free_bet", {"side_bets": ["any_pair", "buster", "push_22"], "decks": 7})
    stored = [house_options(rules), whole_options(rules)]
    monkeypatch.setitem(LIBRARY, "buster", LIBRARY["perfect_pairs"])
    monkeypatch.setitem(LIBRARY, "any_pair", LIBRARY["perfect_pairs"])
    monkeypatch.delitem(LIBRARY, "push_22")
    assert [rules_for("free_bet", options) for options in stored] == [rules, rules]


def test_what_release_0_1_0_dealt_is_frozen():
    """If this fails, undo the change: stored rounds are settled by these."""
    frozen = msgspec.json.encode([released.GAMES, released.SIDE_BETS])
    assert sha256(frozen).hexdigest()[:16] == "cbe086cba14e2428"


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
        ("classic", {"side_bets": ["pot_of_gold"]}, "these rules give none"),
        ("classic", {"side_bets": ["buster", "Buster"]}, "lists buster twice"),
        ("classic", {"side_bets": ["bustier"]}, "no side bet bustier"),
        ("classic", {"side_bets_per_player": 5}, "side_bets_per_player"),
        ("classic", {"charlie": 2}, "charlie"),
        ("classic", {"paid_split_values": [1]}, "paid_split_values"),
        ("classic", {"paytables": {"crimson_aces": {"one": "5:0"}}}, "paytables"),
        ("classic", {"side_bet_limits": {"buster": [1, 5]}}, "is not on offer"),
        ("free_bet", {"side_bet_limits": {"any_pair": [5, 1]}}, "is over its maximum"),
        ("free_bet", {"side_bet_limits": {"any_pair": [0, 1]}}, "0.01 or more"),
        ("free_bet", {"definitions": {"twins": TWINS}}, "not listed in side_bets"),
        ("free_bet", {"side_bets": ["main"], "definitions": {"main": TWINS}}, "cannot be"),
    ],
)
def test_a_wrong_house_option_is_refused_by_name(game, options, reason):
    with pytest.raises(Refusal) as refused:
        rules_for(game, options)
    assert reason in str(refused.value)
