import subprocess
import sys
from random import Random

import pytest

from tables.blackjack.odds.strategy import best_decision
from tables.blackjack.rules.decisions import legal_decisions
from tables.blackjack.rules.ruleset import CLASSIC, FREE_BET
from tests.blackjack.rules.felt import house, so_far
from tests.blackjack.rules.shuffled import any_round


def advice(rules, cards, decisions=""):
    felt = so_far(rules, cards, decisions, insurance_closed=True, peek=False)
    return best_decision(felt.round, felt.due)


@pytest.mark.parametrize(
    ("hand", "against_2_to_ace"),
    [
        ("3S 5H", "HHHHHHHHHH"),
        ("4S 5H", "HDDDDHHHHH"),
        ("5S 5H", "DDDDDDDDHH"),
        ("5S 6H", "DDDDDDDDDH"),
        ("TS 2H", "HHSSSHHHHH"),
        ("TS 5H", "SSSSSHHHRH"),
        ("TS 6H", "SSSSSHHRRR"),
        ("TS 7H", "SSSSSSSSSS"),
        ("AS 6H", "HDDDDHHHHH"),
        ("AS 7H", "SDDDDSSHHH"),
        ("8S 8H", "PPPPPPPPPP"),
        ("9S 9H", "PPPPPSPPSS"),
        ("TS KH", "SSSSSSSSSS"),
        ("AS AH", "PPPPPPPPPP"),
    ],
)
def test_classic_follows_the_usual_basic_strategy_chart(hand, against_2_to_ace):
    letters = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}
    first, second = hand.split()
    row = (advice(CLASSIC, f"{first} {up}D {second} ??") for up in "23456789TA")
    assert "".join(map(letters.get, row)) == against_2_to_ace


@pytest.mark.parametrize(
    ("cards", "decision"),
    [("5S AD 6H", "double"), ("5S 6D 5H", "double"), ("8S TD 8H", "split"), ("TS 6D TH", "stand")],
)
def test_free_bet_takes_what_is_free_and_keeps_its_twenty(cards, decision):
    assert advice(FREE_BET, cards) == decision


def test_a_free_hand_hits_17_where_real_money_stands_since_a_push_earns_it_nothing():
    assert advice(FREE_BET, "8S 7D 8H 9S", "split") == "stand"
    assert advice(FREE_BET, "8S 7D 8H 9S 9H", "split stand") == "hit"


def test_it_does_not_pay_to_double_into_a_possible_late_blackjack():
    paid = house(FREE_BET, free_double_totals=(), paid_doubles=True, dealer_22_pushes=False)
    assert advice(paid, "5S TD 6H") == "hit"
    assert advice(house(paid, original_bets_only=True), "5S TD 6H") == "double"


def test_its_decision_is_legal_under_any_house_options():
    def checked(round_, due):
        decision = best_decision(round_, due)
        assert decision in legal_decisions(round_, due)
        return decision

    scripts = [any_round(Random(seed), checked)[1] for seed in range(200)]
    assert len({decision for script in scripts for decision in script.decisions}) == 5


def test_it_loads_neither_numpy_nor_django():
    program = "import sys; sys.modules.update(numpy=None, django=None)\n"
    program += "import tables.blackjack.odds.strategy"
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0
