from functools import cache
from math import sqrt

import pytest

from tables.blackjack.odds.main_game import dealer_ends, house_edge
from tables.blackjack.odds.side_bets.markers import marker_chances
from tables.blackjack.rules.presets import PRESETS
from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET, GAMES
from tests.benchmarks.odds import MIXTURES, interval, simulate
from tests.blackjack.rules.felt import house

ENDLESS = 10**6


@cache
def edge(game, **options):
    """In percent."""
    return 100 * house_edge(house(GAMES[game], **options))


def test_classic_matches_farmers_analyser():
    assert edge("classic") == pytest.approx(0.19688, abs=0.0001)
    assert edge("classic", split_aces_draw=False) == pytest.approx(0.38428, abs=0.0001)


def test_free_bet_from_an_endless_shoe_matches_an_independent_recursion():
    assert edge("free_bet", decks=ENDLESS) == pytest.approx(0.83, abs=0.005)


def test_las_vegas_free_bet_dealt_to_a_cut_card_is_near_its_quoted_edge():
    # What tests.benchmarks.cut_card measures, in percent. See docs/odds.md.
    cut_card = 0.014
    assert 100 * house_edge(PRESETS["las_vegas_free_bet"].rules) + cut_card == pytest.approx(
        1.04, abs=0.02
    )


def test_a_shoe_is_worse_for_the_player_without_a_ten_and_better_without_a_five():
    without_ten, without_five = (100 * house_edge(CLASSIC, (value,)) for value in (10, 5))
    assert without_five < edge("classic") < without_ten


@pytest.mark.parametrize("name", MIXTURES)
def test_the_edge_and_the_markers_agree_with_rounds_dealt_by_the_engine(name):
    rules, rounds = MIXTURES[name], 1500
    gains, markers = simulate(rules, rounds, seed=1)
    mean, half_width = interval(gains)
    assert half_width < 0.001
    assert house_edge(rules) == pytest.approx(mean, abs=1.5 * half_width)
    if rules.gives_markers:
        expected = rounds * marker_chances(rules, every_offer=False)[1]
        assert markers[1] == pytest.approx(expected, abs=3 * sqrt(expected))


def test_the_dealers_totals_match_the_published_ones():
    ends = dealer_ends(CLASSIC)
    ends["bust"] += ends.pop("22")
    published = {"17": 0.145245, "18": 0.139258, "19": 0.133685, "20": 0.179527, "21": 0.072874}
    assert ends == pytest.approx(published | {"blackjack": 0.047489, "bust": 0.281921}, abs=5e-7)


@pytest.mark.parametrize(("hits_soft_17", "chance"), [(False, 0.072591), (True, 0.073536)])
def test_the_chance_of_a_dealer_22(hits_soft_17, chance):
    rules = house(FREE_BET, dealer_hits_soft_17=hits_soft_17)
    assert dealer_ends(rules)["22"] == pytest.approx(chance, abs=5e-7)


def test_one_deck_never_deals_a_fifth_card_of_a_rank():
    ends = dealer_ends(house(CLASSIC, decks=1))
    assert sum(ends.values()) == pytest.approx(1)
    assert ends["blackjack"] == pytest.approx(2 * 4 / 52 * 16 / 51)


def test_six_to_five_costs_three_tenths_of_every_winning_blackjack():
    winning = (2 * 24 / 312 * 96 / 311) * (1 - 2 * 23 / 310 * 95 / 309)
    assert edge("free_bet", blackjack_pays="6:5") - edge("free_bet") == pytest.approx(30 * winning)


@pytest.mark.parametrize(
    ("options", "least", "most"),
    [
        ({"decks": 8}, 0.01, 0.04),
        ({"dealer_hits_soft_17": True}, 0.17, 0.23),
        ({"surrender": False}, 0.06, 0.09),
        ({"double_after_split": False, "split_aces_draw": False}, 0.30, 0.36),
        ({"charlie": 6}, -0.17, -0.14),
        ({"double_any_cards": True}, -0.25, -0.21),
        ({"paid_double_totals": (9, 10, 11)}, 0.08, 0.11),
        ({"max_hands": 4}, -0.07, -0.03),
        ({"dealer_22_pushes": True}, 6.5, 7.1),
    ],
)
def test_a_house_option_moves_the_classic_edge_by_its_well_known_amount(options, least, most):
    assert least < edge("classic", **options) - edge("classic") < most


def test_free_markers_are_worth_more_than_paid_bets():
    assert edge("free_bet", free_splits=False) > edge("free_bet") + 1
    assert edge("free_bet", free_double_totals=(), paid_doubles=True) > edge("free_bet") + 3


def test_a_peek_saves_the_player_as_much_as_original_bets_only_or_more():
    paid = {"paid_doubles": True, "free_double_totals": (), "free_splits": False}
    peek = edge("free_bet", **paid, hole_card=True)
    spared = edge("free_bet", **paid, original_bets_only=True)
    assert peek <= spared < edge("free_bet", **paid)
