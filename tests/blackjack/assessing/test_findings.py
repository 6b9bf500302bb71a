"""A few seeded players. tests/benchmarks/assess.py measures the error rates."""

from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from casino.commands.assess import verdicts_on
from tables.blackjack.assessing import evidence
from tables.blackjack.assessing.shoe import assess_shoe
from tables.blackjack.assessing.visit import Visit
from tests.blackjack.assessing import simulated as sim
from tests.blackjack.assessing.simulated import COUNTERS, GAMES, HONEST, Player, shoes_for

CLASSIC = GAMES["classic"]


def flags_of(rules, players, rounds):
    verdicts = verdicts_on(shoes_for(rules, players, rounds, seed=1))
    return {name: verdict.flags for name, verdict in verdicts.items()}


@pytest.mark.parametrize("game", GAMES)
def test_counters_are_found_whatever_their_system(game):
    kinds = ("Hi-Lo, 1 to 12", "Knock-Out", "Zen, at most doubles", "Sits out poor shoes")
    found = flags_of(GAMES[game], {kind: Player(COUNTERS[kind]) for kind in kinds}, 300)
    assert found == {kind: ["counting"] for kind in kinds}


def test_no_honest_habit_is_a_finding():
    plays = [sim.by_the_book, sim.like_the_dealer, sim.never_busts, sim.by_feel] * 2
    players = {
        name: Player(bets, style, sim.always_insures)
        for (name, bets), style in zip(HONEST.items(), plays, strict=False)
    }
    assert flags_of(CLASSIC, players, 1000) == {name: [] for name in HONEST}


def test_the_hole_card_is_found_in_decisions_or_in_insurance_alone():
    players = {
        "plays": Player(plays=sim.seeing_the_hole_card),
        "discreet": Player(plays=sim.seeing_it_discreetly),
        "insures": Player(insures=sim.insures_a_blackjack),
        "neighbour": Player(),
    }
    verdicts = verdicts_on(shoes_for(CLASSIC, players, 300, seed=1))
    assert [name for name, it in verdicts.items() if it.flags == ["hole_card"]] == [
        "discreet", "insures", "plays"
    ]  # fmt: skip
    # What would be mistakes in anybody else must not make this the casino's best customer.
    assert verdicts["plays"].house_edge < -0.08 < 0.03 < verdicts["plays"].mistake_cost
    assert {tell.took for tell in verdicts["insures"].tells} == {"insurance"}


def test_a_counter_is_worth_less_than_a_flat_bettor_and_a_poor_player_more():
    players = {
        "counter": Player(COUNTERS["Hi-Lo, 1 to 12"]),
        "flat": Player(),
        "copies": Player(plays=sim.like_the_dealer),
    }
    verdicts = verdicts_on(shoes_for(CLASSIC, players, 3000, seed=2))
    assert verdicts["counter"].house_edge + verdicts["counter"].margin < 0
    assert verdicts["flat"].house_edge == pytest.approx(0.002, abs=0.0003)
    assert verdicts["copies"].house_edge == pytest.approx(0.057, abs=0.005)


def test_a_few_hands_are_called_too_few_and_a_fresh_shoe_cannot_be_counted():
    shoes = shoes_for(CLASSIC, {"Ada": Player(HONEST["Hunches"])}, 30, seed=1)
    assert [look.outcome for look in verdicts_on(shoes)["Ada"].looks] == ["too_few_hands"] * 2
    each_round = [[dealt] for shoe in shoes for dealt in shoe]
    assert verdicts_on(each_round)["Ada"].looks[0].outcome == "not_possible"


def test_a_void_rounds_cards_count_and_its_choices_do_not():
    (shoe,) = shoes_for(CLASSIC, {"Ada": Player()}, 5, seed=1)
    whole = assess_shoe(shoe)["Ada"]
    voided = assess_shoe([shoe[0]._replace(is_void=True), *shoe[1:]])["Ada"]
    assert voided.worth.hands == 4
    assert [it.advantage for it in voided.rounds] == [it.advantage for it in whole.rounds[1:]]


def test_no_shoe_gains_on_an_honest_player_on_average():
    """That is all that the promise about looking again and again rests on."""
    shares = [(step + 1) / 1024 for step in range(1024)]
    for name in ("fit", "peak"):
        factors = [evidence._counting_factors(Visit([], **{name: share})) for share in shares]
        assert max(map(fmean, zip(*factors, strict=True))) <= 1


def test_somebody_who_learns_to_count_after_years_is_still_found():
    chance = Random(1)
    years = [Visit([], fit=chance.randint(1, 1024) / 1024) for _ in range(1000)]
    assert evidence.chance_of_counting(years) > 0.01
    assert evidence.chance_of_counting(years + [replace(years[0], fit=0.002)] * 10) < 0.001


def test_a_flat_bettor_is_not_blamed_for_a_run_of_poor_shoes():
    assert evidence.chance_of_counting([Visit([], peak=0.1)] * 50) == 1
