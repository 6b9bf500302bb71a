"""Bets behind. tests/benchmarks/assess_behind.py measures the error rates."""

import pytest

from casino.commands.assess import verdicts_on
from tables.blackjack.assessing.choices import Dealt
from tables.blackjack.assessing.shoe import assess_shoe
from tables.blackjack.assessing.visit import Habit
from tables.blackjack.rules.decisions import legal_decisions
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import rules_for
from tables.blackjack.rules.script import Script
from tables.blackjack.rules.slots import slot_at
from tests.blackjack.assessing import simulated as sim
from tests.blackjack.assessing.simulated import BACK_COUNTERS, CROWDED, Player, shoes_for

CLASSIC = CROWDED["classic"]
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
