import msgspec
import pytest

from tables.blackjack.odds.exact import odds_of
from tables.blackjack.odds.figures import Odds
from tables.blackjack.odds.side_bets.returns import side_bet_odds
from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET, rules_for


@pytest.fixture(scope="module")
def classic():
    return odds_of(CLASSIC)


def test_classic_side_bets_return_their_published_figures(classic):
    assert {name: f"{it.returns:.4%}" for name, it in classic.side_bets.items()} == {
        "sweetheart_16": "95.6468%",
        "noble_diamonds": "94.9455%",
        "crimson_aces": "95.4661%",
        "lucky_for_sum": "95.5130%",
        "pair_2_3_4": "95.6976%",
        "deal_a_match": "95.3712%",
        "flush_em_out": "95.4860%",
        "lucky_straights": "95.5046%",
        "pair_n_match": "95.4742%",
        "rulers_riches": "95.3290%",
    }


@pytest.mark.parametrize(("decks", "chance"), [(6, 23 / 311), (8, 31 / 415)])
def test_any_pair_returns_twelve_times_the_chance_of_a_pair(decks, chance):
    odds = side_bet_odds(rules_for("free_bet", {"decks": decks}), "any_pair")
    assert odds.lines[0].chance == pytest.approx(chance)
    assert (odds.returns, odds.edge) == pytest.approx((12 * chance, 1 - 12 * chance))
    assert odds.variance == pytest.approx(144 * chance * (1 - chance))


def test_insurance_is_priced_against_an_ace_and_against_a_ten(classic):
    assert classic.insurance_edge == pytest.approx(23 / 311)
    assert classic.ten_insurance_edge == pytest.approx(239 / 311)


def test_the_usual_rules_favour_the_house_throughout(classic):
    assert classic.favours_player == odds_of(FREE_BET).favours_player == ()


def test_a_generous_paytable_or_rule_is_named():
    options = {"paytables": {"any_pair": {"pair": 13}}, "dealer_22_pushes": False}
    assert odds_of(rules_for("free_bet", options)).favours_player == ("main", "any_pair")


def test_a_fair_bet_does_not_favour_the_player():
    odds = odds_of(rules_for("free_bet", {"decks": 1, "paytables": {"any_pair": {"pair": 16}}}))
    assert (odds.side_bets["any_pair"].returns, odds.favours_player) == (1, ())


def test_odds_can_be_kept_as_json(classic):
    assert msgspec.json.decode(msgspec.json.encode(classic), type=Odds) == classic
