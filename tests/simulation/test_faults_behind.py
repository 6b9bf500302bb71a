"""The simulation would not be clean if the machine mixed up the places on a box."""

from itertools import islice

import pytest
from msgspec.structs import replace

from tables.blackjack.rules import script, settlement
from tables.machine import places, players
from tables.machine.amending import amend, authority
from tests.simulation.screen import Wrong
from tests.simulation.shifts import Shift, run


def pay_one_who_declined_as_a_follower(plant):
    decide = script.decide
    plant(script, "decide", lambda *made: decide(*made[:4]))


def pay_a_marker_at_the_fronts_stake(plant):
    on_hand = settlement._on_hand

    def mistaken(hand, box, place, round_, is_over, stake, free_stake, original):
        worth = free_stake and len(hand.markers) * box.front.amount
        return on_hand(hand, box, place, round_, is_over, stake, worth, original)

    plant(settlement, "_on_hand", mistaken)


def give_a_bet_to_whoever_it_moves_up_past(plant):
    def moved_to(_table, bet, place, _among=()):
        return bet if place == bet.place else replace(bet, place=place, player_at=None)

    plant(places, "moved_to", moved_to)


def follow_for_a_seat_that_said_it_would_not(plant):
    plant(players, "excused_from", lambda _table, _decision: {})


def leave_a_refusal_behind_as_its_bet_moves_up(plant):
    plant(amend, "_move_declines_up", lambda _move, _dropped: None)


def let_the_dealer_change_bets_behind(plant):
    def only_the_fronts(before, after):
        was, now = (each.draft() for each in (before, after))
        for table in (was, now):
            fronts = tuple(bet for bet in table.round.bets if bet.place == 1)
            table.round = replace(table.round, bets=fronts)
        return about_boxes(was, now)

    about_boxes = authority._about_boxes
    plant(authority, "_about_boxes", only_the_fronts)


@pytest.mark.parametrize(
    ("fault", "house", "finding"),
    [
        (pay_one_who_declined_as_a_follower, "classic chip", "but truly gave"),
        (pay_a_marker_at_the_fronts_stake, "free_bet chip", "but truly gave"),
        (give_a_bet_to_whoever_it_moves_up_past, "classic chip", "bets were keyed rightly"),
        (follow_for_a_seat_that_said_it_would_not, "classic credit", "decision was keyed rightly"),
        (leave_a_refusal_behind_as_its_bet_moves_up, "classic chip", "A refusal by"),
        (let_the_dealer_change_bets_behind, "free_bet chip", "added or dropped a bet behind"),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, fault, house, finding):
    fault(monkeypatch.setattr)
    shifts = (Shift.of(seed, behind=True) for seed in range(1, 1000))
    likely = (it for it in shifts if it.places == 3 and house == _house_of(it.venue))
    troubles = (run(shift).trouble for shift in islice(likely, 60))
    assert any(isinstance(each, Wrong) and finding in str(each) for each in troubles)


def _house_of(venue):
    return f"{venue.game} {venue.settings['kind']}"
