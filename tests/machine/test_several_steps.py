"""Several steps never do what one may not, and small slips still need nobody."""

import pytest

from devices.readings import Button, CardRead, Gap
from tests.machine.edits import approved, bet, card, decision, notices, why_not_alone
from tests.machine.machine_table import MachineTable

BUST = "TS 9H 6D 8C KH"
LARGE_BET = "with a large bet in play"
HELD_CARD = "the held card once decided a wager"


def dealt(steps, *bets, game="classic", **settings):
    table = MachineTable(game, **settings)
    for box, amount in enumerate(bets, start=1):
        table.bet(box, amount)
    table.deal(steps)
    return table


def gave(table):
    return {event.box: event.gave for event in table.events("decision_changed")}


# Bets


@pytest.mark.parametrize(
    "taking_back", [("discard", {}), ("correct", {"edits": [card("remove", 0)]})]
)
def test_bets_that_a_card_has_closed_stay_closed(taking_back):
    table = dealt("AS", 5)
    table.send(taking_back[0], **taking_back[1])
    assert "a card has closed the bets" in table.refusal("undo")
    assert "closed" in table.refusal("bet", box=1, bet="500")
    assert "closed" in table.refusal("clear_bets")
    assert "changes a stake" in why_not_alone(table, bet(1, 500))


def test_bets_that_only_a_key_has_closed_can_be_reopened():
    table = dealt("next undo", 5)
    table.bet(1, 500)
    assert table.awaiting == "bets"


@pytest.mark.parametrize("steps", ["clear_bets AS", "cut_card AS undo"])
def test_a_card_that_was_kept_from_closing_the_bets_allows_no_large_one(steps):
    table = dealt(steps, 5)
    assert "A card is already out" in table.refusal("bet", box=1, bet="500")
    table.bet(1, 100)
    table.send("answer", answer="burn")
    table.bet(1, 500)


def test_nor_does_a_card_that_waits_behind_a_gap_in_the_readings():
    table = dealt("", 5)
    table.read(Gap("lost_frame"))
    table.read(CardRead("AS"))
    assert "A card is already out" in table.refusal("bet", box=1, bet="500")


def test_a_seen_card_begins_the_next_round_only_at_the_same_bets():
    table = dealt("TS 9H 2D TC AS undo stand next", 10, options={"shuffle_every_round": False})
    table.send("answer", answer="next_round")
    assert "A card is already out" in table.refusal("bet", box=1, bet="15")
    table.send("rebet")
    assert table.hands() == ["AS"]


# Decisions


@pytest.mark.parametrize(
    "steps", [BUST, "TS 9H 6D 8C hit KH", "5S 9H 6D 8C double 2H", "8S 9H 8D 8C split 3H"]
)
def test_a_large_bets_decision_is_not_taken_back_after_its_card(steps):
    table = dealt(steps, 500)
    assert LARGE_BET in table.refusal("undo")
    assert LARGE_BET in why_not_alone(table, decision("change", 0, "stand"))
    table.read(Button("undo"))
    assert LARGE_BET in notices(table)[0]


@pytest.mark.parametrize(
    ("amount", "terms", "status"),
    [
        (100, {}, 200),
        (105, {}, 409),
        (200, {"min_bet": 1000}, 200),
        (500, {"large_bet_minimums": 100}, 200),
        (5, {"large_bet_minimums": 0}, 409),
    ],
)
def test_a_large_bet_is_over_so_many_minimums(amount, terms, status):
    assert dealt(BUST, amount, **terms).attempt("undo").status == status


def test_a_doubled_bet_is_judged_as_it_was_placed():
    dealt("5S TS 9H 6D 2D 8C double 2H 3H undo undo", 100, 100)


def test_a_large_bets_wrong_key_is_undone_before_its_card():
    assert dealt("5S 9H 6D 8C double undo hit 2H stand undo", 500).hands() == ["5S 6D 2H"]


@pytest.mark.parametrize(
    ("bets", "steps", "status"),
    [
        ((10, 500), "TS TC 9H 6D 7D 8C 5H", 409),
        ((500, 10), "TS TC 9H 7D 6D 8C stand 5H", 409),
        ((500, 10), "TS TC 9H 6D 6H 8C KH 5H", 200),
        ((500, 10), "AS TC 9H KD 6H 8C 5H", 200),
    ],
)
def test_a_small_bets_decision_takes_the_pit_until_the_large_one_is_settled(bets, steps, status):
    assert dealt(steps, *bets).attempt("undo").status == status


@pytest.mark.parametrize("steps", ["TS TC 9H 6D 2D 8C stand 5H", "TS TC 9H 6D 9D 8C stand 5H"])
def test_a_stands_card_is_the_next_one_out_even_if_it_is_held(steps):
    assert LARGE_BET in why_not_alone(dealt(steps, 500, 10), decision("change", 0, "hit"))


def test_a_decisions_card_stays_seen_when_it_is_discarded():
    assert LARGE_BET in dealt("5S 9H 6D 8C double 2H discard", 500).refusal("undo")
    table = dealt("5S 9H 6D 8C 2H discard", 500)
    assert LARGE_BET in table.refusal("double")
    assert LARGE_BET in table.refusal("stand")
    table.deal("9H")
    assert table.hands() == ["5S 6D 9H"]


def test_a_keyed_hit_cannot_be_passed_off_as_an_implied_one():
    table = dealt("2S 9H 3D 8C 2H hit 4C", 500)
    table.send("correct", edits=[decision("insert", 0, "hit")])
    assert LARGE_BET in why_not_alone(table, decision("remove", 2), card("remove", 5))


def test_the_pit_can_make_the_change_and_play_goes_on():
    table = dealt(BUST, 500)
    table.send("correct", edits=[decision("change", 0, "stand")], reason="Wrong key")
    assert LARGE_BET in notices(table)[0]
    table.send("approve", table.pit, request=table.state.request.number)
    table.deal("next")
    table.send("discard", signer="pit")
    table.deal("next")
    assert (table.house_win, gave(table)) == (50_000, {})


def test_what_the_pit_approved_is_not_changed_again_alone():
    table = dealt("5S 9H 6D 8C KH", 500)
    approved(table, decision("change", 0, "stand"))
    assert LARGE_BET in why_not_alone(table, decision("change", 0, "double"))
    assert LARGE_BET in table.refusal("undo")


@pytest.mark.parametrize(
    ("amount", "seconds", "hand_stake"), [(500, 0.3, 1000), (500, 2, 500), (100, 2, 200)]
)
def test_a_large_bets_late_double_must_be_inside_the_guard(amount, seconds, hand_stake):
    table = dealt("5S 9H 6D 8C", amount)
    table.read(CardRead("KH"))
    table.read(Button("double"), after=seconds)
    assert table.state.wagers[0].stake == hand_stake * 100
    table.deal("next next")
    assert gave(table) == ({1: amount * 100} if hand_stake > amount else {})


def test_a_key_cannot_claim_to_have_come_before_the_card():
    table = dealt("5S 9H 6D 8C", 500)
    table.read(CardRead("KH"))
    table.wait(10)
    assert LARGE_BET in table.refusal("double", pressed=True, waited=11)


def test_an_outage_does_not_bring_a_key_inside_the_guard():
    table = dealt("5S 9H 6D 8C", 500)
    table.read(CardRead("KH"))
    table.read(Button("double"), after=2, late_since=table.now + 1)
    assert LARGE_BET in notices(table)[0]


def test_scanning_a_card_again_does_not_begin_the_guard_again():
    table = dealt("5S 9H 6D 8C KH discard KH", 500)
    assert LARGE_BET in table.refusal("double")


@pytest.mark.parametrize(("amount", "status"), [(500, 409), (100, 200)])
def test_the_guard_runs_from_when_a_held_card_was_keyed(amount, status):
    table = dealt("5S AH 6D 8C KD", amount)
    table.wait(5)
    table.deal("next")
    assert table.hands() == ["5S 6D KD"]
    assert table.attempt("double").status == status


@pytest.mark.parametrize("decided", ["double", "stand"])
def test_a_keyed_card_that_is_kept_for_later_was_still_seen(decided):
    small, large = (dealt("5S AH 6D 8C KD", amount) for amount in (100, 500))
    for table in (small, large):
        table.send("answer", answer="keep")
        table.deal("next")
    small.send(decided)
    assert LARGE_BET in large.refusal(decided)
    large.send("hit")
    assert large.hands() == ["5S 6D KD"]


@pytest.mark.parametrize(
    ("steps", "edit"),
    [
        ("9S TS 9H 9D 6D discard", {"edit": "skipped", "box": 2, "skipped": "second"}),
        ("9S 6S discard", bet(2, 0)),
        ("9S 6S", bet(2, 0)),
    ],
)
def test_a_large_bet_is_not_given_back_alone_once_a_card_is_dealt(steps, edit):
    assert "gives back a large bet" in why_not_alone(dealt(steps, 5, 500), edit)
    dealt(steps, 5, 100).send("correct", edits=[edit])


def test_a_forgotten_box_is_added_beside_a_large_bet():
    table = dealt("TS 5S 2D 3H", 500, game="free_bet")
    table.send("correct", edits=[bet(2, 5)])
    table.deal("4H stand")
    assert (table.hands(1), table.hands(2)) == (["TS 3H"], ["5S 4H"])


# Cards


@pytest.mark.parametrize(
    ("steps", "command", "fields"),
    [
        ("undo", "discard", {}),
        ("undo stand", "answer", {"answer": "burn"}),
        ("undo stand next", "answer", {"answer": "burn"}),
    ],
)
def test_a_card_that_decided_a_wager_is_not_got_rid_of_alone(steps, command, fields):
    assert HELD_CARD in dealt(f"{BUST} {steps}", 10).refusal(command, **fields)


def test_nor_once_it_has_moved_to_another_hand():
    table = dealt("TS 2S 9H 6D 3D 8C KH undo stand hit", 10, 10)
    assert table.hands(2) == ["2S 3D KH"]
    assert "decided a wager" in table.refusal("discard")


def test_nor_after_the_round_until_a_supervisor_signs():
    table = dealt(f"{BUST} undo stand next", 10)
    table.send("answer", answer="next_round")
    assert HELD_CARD in table.refusal("discard")
    assert HELD_CARD in table.refusal("shuffle")
    assert "two people" in table.refusal("discard", signer="first")
    table.send("discard", signer="pit")
    discarded = table.event("card_discarded")
    assert (discarded.asked_by.name, discarded.approved_by.name) == ("First", "Pit")


def test_a_held_card_that_decided_nothing_is_discarded_alone():
    assert dealt("TS 9H 2D 8C 3H undo discard 5H", 10).hands() == ["TS 2D 5H"]


def test_a_card_that_the_pit_saw_left_over_is_burned_alone(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 9D QH stand 5C 4C")
    approved(free_bet, card("change", 3, "8C"))
    free_bet.deal("next next")
    assert free_bet.awaiting == "bets"


# Insurance and the peek


def test_taking_back_a_hit_does_not_free_insurance_again():
    table = dealt("TS AD 2H next 3C discard", 10, game="free_bet")
    insured = {"edit": "insurance", "box": 1, "amount": "5"}
    assert "insurance after play has moved on" in why_not_alone(table, insured)


def test_withdrawing_an_unread_hole_card_does_not_reopen_insurance():
    table = dealt("TS AD 9H next next", 10)
    table.send("peek", blackjack=True)
    assert "insurance after play has moved on" in table.refusal("discard")


# What the changes gave


@pytest.mark.parametrize(
    ("steps", "bets", "expected"),
    [
        # The bust card goes to the dealer, who busts with it.
        ("TS 6H 6D TC KH undo stand next next", (10,), {1: 2000}),
        ("TS 6H 6D TC KH undo hit next next", (10,), {}),
        ("TS 6H 6D TC stand undo KH next next", (10,), {}),
        ("5S 9H 6D TC 2H undo double next next", (10,), {1: -1000}),
        # Box 1 takes the five that was box 2's, which busts in its place.
        ("TS TD 9H 6D 6H TC stand 5H undo undo hit KH next next", (10, 25), {1: 2000, 2: -5000}),
    ],
)
def test_the_log_says_what_changed_decisions_gave_each_box(steps, bets, expected):
    table = dealt(steps, *bets)
    assert (table.state.round, gave(table)) == (None, expected)
