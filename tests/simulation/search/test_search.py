"""No four steps of a dealer's reach what one may not, and the search would see it if they did."""

import pytest
from msgspec.structs import replace

from devices.readings import CardRead
from tables.machine import amending, dealing, places
from tables.machine import commands as c
from tables.machine.amending import authority, taking_back
from tables.machine.betting import checking
from tables.machine.dealing import seen
from tables.machine.facts import Choice, Moment
from tests.simulation.screen import Wrong
from tests.simulation.search.actions import Action, every_action, likely_actions, sent
from tests.simulation.search.searching import search
from tests.simulation.search.starts import dealt, dealt_after, moments_of_a_round

STARTS = {
    "no card": ("classic", [5], ""),
    "an ace": ("classic", [5], "AS"),
    "a small bust": ("classic", [10, 10], "TS 2S 9H 6D 3D 8C KH"),
    "a large bust": ("classic", [500], "TS 9H 6D 8C KH"),
    "a large hit": ("classic", [500], "5S 9H 6D 8C KH"),
    "an ace up": ("free_bet", [10], "TS AD 2H next 3C"),
}


@pytest.mark.parametrize("start", STARTS)
def test_no_four_likely_actions_or_two_of_any_kind_get_round_a_rule(start):
    moment = dealt(*STARTS[start])
    assert search(moment, likely_actions)["states searched"] > 10
    assert search(moment, every_action, depth=2)["states searched"] > 10


@pytest.mark.parametrize("seed", range(1, 21))
def test_nor_do_four_likely_actions_from_any_moment_of_a_random_round(seed):
    searched = [search(start, likely_actions) for start in moments_of_a_round(seed)]
    assert sum(tally["states searched"] for tally in searched) > 100


def crowded(bets, steps, **settings):
    options = {"bets_per_box": 3, "shuffle_every_round": False}
    return dealt("classic", bets, steps, options, max_is_for_each_bet=True, **settings)


def after_a_large_bet_behind(*, is_front_seated=False):
    """Box 2 had it, if its front is seated, and box 1 otherwise."""
    moment = crowded([5, (5, 500)] if is_front_seated else [(5, 500)], "")
    if is_front_seated:
        moment = moment.after(sent(c.SeatPlayer, box=2))
    cards = "TS TH 9H TD TC 8C stand" if is_front_seated else "TS 9H TD 8C"
    return dealt_after(moment, [], f"{cards} stand next next")


BEHIND = {
    "an ace out": lambda: after_a_large_bet_behind().after(Action(CardRead("AS"))),
    "a box to add": lambda: dealt_after(after_a_large_bet_behind(is_front_seated=True), [5], "AS"),
    "a double": lambda: crowded([(5, 500)], "5S 9H 6D 8C double 2H"),
    "a double, large only together": lambda: crowded([(50, 50, 50)], "5S 9H 6D 8C double 2H"),
    "a split": lambda: crowded([(5, 5, 500)], "8S 9H 8D 8C split 7H"),
    "an ace up": lambda: crowded([(10, 10)], "TS AD 2H 9C next"),
}


@pytest.mark.parametrize("start", BEHIND)
def test_nor_do_they_with_bets_behind(start):
    moment = BEHIND[start]()
    assert search(moment, likely_actions)["states searched"] > 10
    assert search(moment, every_action, depth=2)["states searched"] > 10


@pytest.mark.parametrize("seed", range(1, 7))
def test_nor_do_three_from_any_moment_of_a_random_round_with_bets_behind(seed):
    moments = moments_of_a_round(seed, behind=True)
    searched = [search(start, likely_actions, depth=3) for start in moments]
    assert sum(tally["states searched"] for tally in searched) > 50


def reopen_bets_once_the_felt_is_empty(plant):
    take_back = taking_back._take_back_last_card

    def forgetful(move):
        card = take_back(move)
        move.set_round(last_dealt=None)
        return card

    plant(taking_back, "_take_back_last_card", forgetful)


def take_any_bet_with_a_card_out(plant):
    plant(checking, "_check_raise", lambda *_all, **_named: None)


def forget_which_cards_decided(plant):
    note = seen.note_what_is_seen

    def forgetful(move):
        move.table.cards = tuple(replace(card, has_decided=False) for card in move.table.cards)
        note(move)

    plant(dealing, "note_what_is_seen", forgetful)


def forget_decisions_that_were_taken_back(plant):
    plant(seen, "_played_to_the_last_card", lambda _table, _positions: {})


def judge_only_amendments(plant):
    plant(amending, "check_keeps_to_what_is_seen", lambda _move, _before: None)


def take_no_bet_for_large(plant):
    plant(authority, "_is_a_large_bet_open", lambda _table, _decisions: False)


def take_every_key_as_inside_the_guard(plant):
    plant(Moment, "is_within", lambda *_all: True)


@pytest.mark.parametrize(
    ("fault", "start", "finding", "steps"),
    [
        (reopen_bets_once_the_felt_is_empty, "an ace", "reopened bets", 2),
        (take_any_bet_with_a_card_out, "no card", "raised a bet with a card out", 3),
        (forget_which_cards_decided, "a small bust", "had decided a wager", 4),
        (forget_decisions_that_were_taken_back, "a large hit", "large bet", 1),
        (judge_only_amendments, "a small bust", "had decided a wager", 2),
        (judge_only_amendments, "a large hit", "large bet", 1),
        (take_no_bet_for_large, "a large bust", "large bet", 1),
        (take_every_key_as_inside_the_guard, "a large hit", "large bet", 1),
    ],
)
def test_a_planted_fault_is_found_by_the_fewest_steps(monkeypatch, fault, start, finding, steps):
    moment = dealt(*STARTS[start])._replace(path=())
    fault(monkeypatch.setattr)
    with pytest.raises(Wrong, match=finding) as found:
        search(moment, likely_actions)
    assert len(str(found.value).splitlines()[1:]) == steps, found.value


def judge_each_place_alone(plant):
    plant(authority, "box_in", lambda slot: slot)


def overlook_who_declined(plant):
    plant(Choice, "is_like", lambda one, other: one.decision == other.decision)


def let_any_bet_move_up_with_a_card_out(plant):
    check = checking._check_raise

    def lax(table, bet, down, *, is_seen):
        if len(down) >= len(table.bets):
            check(table, bet, down, is_seen=is_seen)

    plant(checking, "_check_raise", lax)


def take_two_unnamed_players_for_one(plant):
    of_player_at = places.of_player_at
    plant(places, "of_player_at", lambda *whose: of_player_at(*whose[:3], ()))


@pytest.mark.parametrize(
    ("fault", "start", "finding", "actions", "steps"),
    [
        (judge_each_place_alone, "a double, large only together", "large bet", likely_actions, 1),
        (overlook_who_declined, "a split", "large bet", likely_actions, 1),
        (let_any_bet_move_up_with_a_card_out, "an ace out", "raised a bet", likely_actions, 4),
        (take_two_unnamed_players_for_one, "a box to add", "two places", every_action, 1),
    ],
)
def test_so_is_one_about_bets_behind(monkeypatch, fault, start, finding, actions, steps):
    moment = BEHIND[start]()._replace(path=())
    fault(monkeypatch.setattr)
    with pytest.raises(Wrong, match=finding) as found:
        search(moment, actions, depth=steps)
    assert len(str(found.value).splitlines()[1:]) == steps, found.value
