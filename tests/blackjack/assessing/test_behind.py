"""Bets behind. tests/benchmarks/assess_behind.py measures the error rates."""

from statistics import fmean

import pytest

from casino.commands.assess import verdicts_on
from tables.blackjack.assessing.choices import Dealt
from tables.blackjack.assessing.prices import prices_for
from tables.blackjack.assessing.shoe import assess_shoe
from tables.blackjack.assessing.visit import Habit
from tables.blackjack.rules.decisions import legal_decisions
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import rules_for
from tables.blackjack.rules.script import Script, play
from tables.blackjack.rules.slots import slot_at
from tests.blackjack.assessing import simulated as sim
from tests.blackjack.assessing.simulated import BACK_COUNTERS, CROWDED, Player, shoes_for

CLASSIC = CROWDED["classic"]
NO_HOLE_CARD = {"hole_card": False, "original_bets_only": True}
FLAT, FROM_TWO = sim.HONEST["Flat"], BACK_COUNTERS["Flat, from +2"]
FRONT_BET, BET_BEHIND, BEHIND = 1000, 5000, slot_at(1, 2)


def visits_of(cards, decisions, rules=CLASSIC, seers=(), **more):
    """Ada plays the box, and Bo bets five times as much behind her."""
    bets = Bet(1, FRONT_BET), Bet(1, BET_BEHIND, place=2)
    script = Script(bets, tuple(cards.split()), (), tuple(decisions.split()), **more)
    visits = assess_shoe([Dealt(1, rules, script, {1: "Ada", BEHIND: "Bo"})], seers=seers)
    return visits["Ada"], visits["Bo"]


def cost_behind(*round_, **more):
    _ada, bo = visits_of(*round_, **more)
    assert (bo.mistakes, bo.worth.mistakes, bo.tells, bo.hole_rounds) == ([], 0, [], 0)
    return bo.worth.played_by_others / BET_BEHIND


def test_the_fronts_mistake_is_priced_on_each_stake_and_laid_on_the_front_alone():
    round_ = "TS 7D 6H TC", "stand"
    ada, _bo = visits_of(*round_)
    assert ada.worth.mistakes / FRONT_BET == pytest.approx(0.067, abs=0.003)
    assert cost_behind(*round_) == pytest.approx(ada.worth.mistakes / FRONT_BET)
    assert ada.worth.played_by_others == 0


def test_declining_a_double_gives_up_the_second_bet():
    """Doubling 6-5 against a 6 wins 0.683 of the bet from six decks, half of it on each stake."""
    round_ = "6S 6D 5H TC 9C 2S", "double"
    assert cost_behind(*round_) == 0
    assert cost_behind(*round_, declined={0: (2,)}) == pytest.approx(0.683 / 2, abs=0.002)


def test_declining_a_bad_double_saves_the_second_bet():
    round_ = "TS 6D 8H TC 9C", "double"
    assert 0.5 < cost_behind(*round_, declined={0: (2,)}) < cost_behind(*round_) - 0.5


@pytest.mark.parametrize(
    ("options", "cards", "took", "cost"),
    [
        ({}, "6S TD 5H 7C", "double", 0.08923),
        ({}, "AS AD 7H 7C", "double", -0.18115),
        ({}, "8S AD 8H 7C", "split", -0.19272),
        (NO_HOLE_CARD, "6S AD 5H", "double", 0.04471),
        (NO_HOLE_CARD, "8S TD 8H", "split", -0.23468),
    ],
)
def test_a_decline_costs_what_the_second_bet_is_worth(options, cards, took, cost):
    """The costs are from a separate recursion through six decks, card by card."""
    rules = rules_for("classic", options)
    at = play(rules, Script((Bet(1, FRONT_BET),), tuple(cards.split()), insurance_closed=True))
    priced = prices_for(rules).cost_of_declining(took, at.round, at.due)
    assert priced == pytest.approx(cost, abs=1e-5)


def test_a_double_for_less_is_followed_in_full():
    rules = rules_for("classic", {"double_for_less": True, "bets_per_box": 2})
    assert cost_behind("6S 6D 5H TC 9C 2S", "double", rules, doubled_for={0: 500}) == 0


def test_declining_to_split_eights_against_a_ten_is_a_gain_and_the_other_hand_costs_nothing():
    """Each eight loses about 0.24 of its bet. The front then stands on the second hand's 12."""
    round_ = "8S TD 8H 9C TS 4H", "split stand stand"
    assert cost_behind(*round_, declined={0: (2,)}) == pytest.approx(-0.24, abs=0.01)
    assert cost_behind(*round_) == pytest.approx(0.16, abs=0.015)


def test_insurance_behind_is_its_players_own_and_is_evidence_only_without_the_fronts():
    round_ = "9S AD 9H KC", ""
    ada, bo = visits_of(*round_, insurance={BEHIND: 2500})
    assert (ada.mistakes, [it.habit for it in bo.mistakes]) == ([], [Habit("insurance")])
    assert bo.worth.mistakes == pytest.approx(2500 * (1 - 3 * 96 / 309))
    assert (bo.hole_rounds, len(bo.tells), bo.worth.net) == (1, 1, 0)
    _ada, copier = visits_of(*round_, insurance={1: 500, BEHIND: 2500})
    assert (copier.hole_rounds, copier.tells, copier.mistakes) == (0, [], bo.mistakes)


def test_even_money_behind_is_its_players_own():
    ada, bo = visits_of("AS AD KH 7C", "", even_money=(BEHIND,))
    assert (ada.mistakes, [it.habit for it in bo.mistakes]) == ([], [Habit("even_money")])


def test_behind_a_seer_a_decline_is_priced_against_the_card_that_was_there():
    """A ten is the worst up card to double 10 against, unless a six lies under it."""
    round_, declined = ("6S TD 4H 6C 9C 2S", "double"), {0: (2,)}
    blind, seeing = (
        cost_behind(*round_, seers=seers, declined=declined) - cost_behind(*round_, seers=seers)
        for seers in ((), {"Ada"})
    )
    assert blind < 0 < 0.3 < seeing


@pytest.mark.parametrize(
    ("round_", "won"), [(("TS AD TH KC", ""), 5000), (("TS AD TH 8C", "stand"), -2500)]
)
def test_insurance_behind_a_seer_is_worth_what_it_wins_whoever_else_insures(round_, won):
    insurance = {BEHIND: 2500} | ({1: 500} if won > 0 else {})
    plain, insured = (
        visits_of(*round_, seers={"Ada"}, insurance=each)[1].worth for each in ({}, insurance)
    )
    assert plain.expected_loss([]) - insured.expected_loss([]) == pytest.approx(won)


@pytest.mark.parametrize("game", CROWDED)
def test_counters_behind_are_found_and_their_fronts_are_not(game):
    table = {
        "front": Player(),
        "other": Player(),
        "adds": Player(behind={"front": FROM_TWO}),
        "waits": Player(None, behind={"front": FROM_TWO}),
        "spreads": Player(None, behind=dict.fromkeys(["other", "adds"], FROM_TWO)),
    }
    verdicts = verdicts_on(shoes_for(CROWDED[game], table, 400, seed=1))
    found = {name: verdict.flags for name, verdict in verdicts.items() if verdict.flags}
    assert found == {name: ["counting"] for name in ("adds", "spreads", "waits")}
    # Two bets in a round are one round of evidence.
    waits, spreads = verdicts["waits"], verdicts["spreads"]
    assert (spreads.worth.hands, spreads.shoes) == (2 * waits.worth.hands, waits.shoes)
    assert spreads.looks == waits.looks


def test_a_box_that_is_sometimes_empty_hides_no_counter():
    table = {
        "steady": Player(),
        "restless": Player(lambda seen: int(seen.chance.random() < 0.85)),
        "rare": Player(lambda seen: int(sum(seen.gone) < 90)),
        "waits": Player(None, behind={"restless": FROM_TWO}),
        "seated": Player(sim.COUNTERS["Hi-Lo, 1 to 12"], behind={"rare": FLAT}),
    }
    verdicts = verdicts_on(shoes_for(CLASSIC, table, 400, seed=1))
    assert [name for name, it in verdicts.items() if it.flags] == ["seated", "waits"]


def test_flat_bets_are_no_sign_of_counting_where_an_empty_box_kept_them_flat():
    """Otherwise whoever raises late, behind a counter who leaves poor shoes, is soon flagged."""
    table = {
        "steady": Player(),
        "leaves": Player(lambda seen: int(sum(seen.gone) < 120)),
        "free": Player(None, behind={"steady": FLAT}),
        "kept flat": Player(None, behind={"leaves": sim.HONEST["Raises late in the shoe"]}),
    }
    visits = assess_shoe(shoes_for(CLASSIC, table, 40, seed=1)[0])
    assert (visits["free"].fit, visits["free"].peak) == (None, visits["steady"].peak)
    assert (visits["kept flat"].fit, visits["kept flat"].peak) == (1, None)


def test_raising_late_behind_a_counter_who_sits_out_fits_the_count_no_better_than_chance():
    table = {
        "steady": Player(),
        "counter": Player(sim.COUNTERS["Sits out poor shoes"]),
        "grows": Player(None, behind={"counter": lambda seen: 1 + sum(seen.gone) // 30}),
    }
    fits = [assess_shoe(shoe)["grows"].fit for shoe in shoes_for(CLASSIC, table, 1500, seed=1)]
    assert fmean(fits) > 0.5


def test_nobody_is_accused_of_what_their_front_does():
    seer = Player(plays=sim.seeing_the_hole_card, insures=sim.insures_a_blackjack)
    table = {
        "counter": Player(sim.COUNTERS["Sits out poor shoes"]),
        "seer": seer,
        "flat": Player(None, behind={"counter": FLAT}),
        "seated too": Player(behind={"counter": FLAT}),
        "copies": Player(None, insures=seer.insures, behind={"seer": FLAT}),
    }
    verdicts = verdicts_on(shoes_for(CLASSIC, table, 600, seed=1))
    found = {name: verdict.flags for name, verdict in verdicts.items() if verdict.flags}
    assert found == {"counter": ["counting"], "seer": ["hole_card"]}
    assert verdicts["copies"].house_edge == pytest.approx(verdicts["seer"].house_edge)
    assert (verdicts["flat"].habits, verdicts["flat"].has_chosen) == ([], False)


def test_the_expected_loss_behind_a_reckless_front_is_what_the_cards_bear_out():
    def pays_whenever_it_can(round_, due, _hole, _chance):
        legal = legal_decisions(round_, due)
        return next((it for it in ("split", "double") if it in legal), "stand")

    table = {
        "front": Player(plays=pays_whenever_it_can),
        "follows": Player(None, behind={"front": FLAT}),
        "declines": Player(None, behind={"front": FLAT}, follows=lambda _decision, _chance: False),
    }
    verdicts = verdicts_on(shoes_for(CLASSIC, table, 3000, seed=1))
    follows, declines = verdicts["follows"], verdicts["declines"]
    assert follows.house_edge == pytest.approx(verdicts["front"].house_edge)
    assert abs(declines.luck) < declines.usual_swing
    # Every stake that follows is doubled, and so is its swing.
    assert abs(follows.luck) < 2 * follows.usual_swing
    assert declines.worth.net - follows.worth.net > 5 * declines.usual_swing
