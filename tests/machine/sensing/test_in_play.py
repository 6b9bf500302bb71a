"""Chips from the first card until Paid."""

import pytest

from tables.machine import events as e
from tests.machine.sensing.sensed_table import SensedTable
from tests.simulation.noisy_felt import measure

WINS, LOSES, PUSHES = (f"TS 9D {card} TC stand next" for card in ("TH", "7H", "9H"))
FINDINGS = (e.BetMoved, e.ChipsShort, e.MispaySeen)


@pytest.fixture
def table():
    table = SensedTable()
    table.stake = table.add("3", 10)
    return table


def test_a_bet_that_grows_is_reported_once_with_its_times(table):
    table.play("AS 9D")
    placed_at = table.now
    table.add("3", 25)
    table.play("TH")
    (moved,) = table.events(*FINDINGS)
    assert (moved.spot, moved.grew_by) == ("3", 2500)
    assert placed_at - 2 <= moved.since <= placed_at < moved.by <= placed_at + 1.1


def test_a_bet_that_shrinks_is_reported(table):
    table.play("TS TD 6H 9C")
    table.take("3", table.stake[:1])
    assert [each.grew_by for each in table.events(*FINDINGS)] == [-500]
    assert table.remarks == ["Box 3 has 5.00 less than was bet."]


def test_a_side_bet_placed_after_the_cards_is_reported(table):
    table.play("8S 9D 8H TC")
    table.add("3:any_pair", 5)
    assert [each.spot for each in table.events(e.BetMoved)] == ["3:any_pair"]


@pytest.mark.parametrize(("decision", "findings"), [("double 9C", []), ("stand", [1000])])
def test_chips_for_a_double_may_come_early_but_must_be_for_a_double(table, decision, findings):
    table.play("6S 9D 5H TC")
    table.add("3", 10)
    assert not table.events(*FINDINGS)
    table.play(f"{decision} next")
    assert [each.grew_by for each in table.events(*FINDINGS)] == findings


@pytest.mark.parametrize(
    ("steps", "short"), [("6S 9D 5H TC double", 1000), ("8S 9D 8H TC split", 1000)]
)
def test_a_double_or_split_without_its_chips_is_reported(table, steps, short):
    table.play(steps)
    table.sweep()
    assert table.events(*FINDINGS) == [e.ChipsShort("3", short)]


def test_a_free_double_needs_no_chips():
    table = SensedTable(game="free_bet")
    table.add("3", 10)
    table.play("6S 9D 5H double 9C TC")
    table.add("3", 20)
    table.play("next", sweeps=0)
    assert (table.state.round, table.events(*FINDINGS)) == (None, [])


@pytest.mark.parametrize(("chips", "findings"), [(5, 0), (0, 1), (7, 1)])
def test_insurance_is_checked_against_its_chips(table, chips, findings):
    table.play("TS AD TH 7C")
    table.add("3", chips, sweeps=0)
    table.key("insure", box=3)
    table.sweep()
    assert len(table.events(*FINDINGS)) == findings


@pytest.mark.parametrize(
    ("steps", "added", "question"),
    [
        (WINS, 35, "Box 3 is 25.00 over."),
        (WINS, 5, "Box 3 is 5.00 under."),
        (LOSES, 10, "Box 3 is 20.00 over."),
        (LOSES, 0, "Box 3 is 10.00 over."),
        (PUSHES, 10, "Box 3 is 10.00 over."),
    ],
)
def test_a_mispay_keeps_the_round_open_even_if_paid_is_pressed_at_once(
    table, steps, added, question
):
    table.play(steps)
    table.add("3", added, sweeps=1)
    table.play("next")
    assert (table.question, table.state.round.flags) == (question, ("mispay",))
    table.play("next")
    assert table.question == question


def test_a_slow_report_does_not_make_an_overpayment_seem_to_follow_paid(table):
    table.delay = 0.5
    table.play(WINS)
    table.delay = 0
    table.add("3", 35, sweeps=0)
    table.key("next")
    table.sweep()
    assert table.question == "Box 3 is 25.00 over."


@pytest.mark.parametrize(("jump", "changes"), [(3600, 1), (-3600, 1), (1.5, 5), (-1.5, 1)])
def test_keys_are_dated_rightly_again_soon_after_a_clock_is_set(table, jump, changes):
    table.delay = jump
    for _ in range(changes):
        table.add("3", 5)
    assert table.state.sensing.clock_lag == pytest.approx(jump)


def test_the_round_ends_by_itself_when_the_mispay_is_mended(table):
    table.play(WINS)
    table.add("3", 5)
    table.play("next")
    table.add("3", 5)
    assert (table.state.round, table.events(e.MispayLeft)) == (None, [])


def test_lifting_an_overpayment_does_not_mend_it_and_going_on_is_reported(table):
    table.play(WINS)
    table.take("3", table.add("3", 35))
    table.play("next")
    assert table.screen.answers == ("look_again", "call", "settled")
    table.key("answer", answer="call")
    assert table.state.call
    table.key("answer", answer="settled")
    assert (table.state.round, table.events(e.MispayLeft)) == (None, [e.MispayLeft("3", 2500)])


@pytest.mark.parametrize("lifts_the_stake", [False, True])
def test_a_payment_that_was_not_seen_raises_nothing(table, lifts_the_stake):
    table.play(WINS)
    table.take("3", table.add("3", 35, sweeps=1) + table.stake * lifts_the_stake, sweeps=0)
    table.play("next")
    table.sweep()
    assert (table.state.round, table.events(*FINDINGS)) == (None, [])


@pytest.mark.parametrize(("steps", "paid"), [(WINS, 10), (PUSHES, 0)])
def test_raising_the_next_bet_before_paid_is_no_mispay(table, steps, paid):
    table.play(steps)
    table.add("3", paid)
    table.add("3", 25)
    table.play("next")
    assert (table.state.round, table.events(*FINDINGS)) == (None, [])


def test_pressing_paid_again_neither_skips_the_check_nor_starts_a_round(table):
    table.play(LOSES)
    table.take("3", sweeps=0)
    table.add("1", 10, sweeps=0)
    table.key("next")
    assert not table.key("next")
    assert table.state.round
    table.sweep()
    assert not table.key("next")
    assert (table.state.round, table.bets) == (None, {"1": 10})


def test_sensors_that_fall_silent_hold_the_table_for_ten_seconds_at_most(table):
    table.play(PUSHES)
    table.key("next")
    table.wait(10)
    assert table.key("next")
    assert table.state.round is None


def test_a_round_that_is_put_right_is_not_held_to_its_old_result(table):
    table.play("TS 9D 6H TC hit KD")
    table.take("3")
    table.key("discard")
    table.sweep()
    assert not table.events(*FINDINGS)


@pytest.mark.parametrize(("who", "stage"), [(3, "pay"), ("dealer", "turn")])
def test_the_hole_card_turns_by_itself_only_on_the_players_own_word(who, stage):
    table = SensedTable(settings={"seats_decide": True})
    table.add("3", 10)
    table.play("TS 9D TH TC")
    table.key("stand", who)
    assert table.screen.stage == stage


def test_on_a_noisy_felt_nothing_is_recorded_wrongly_and_what_is_planted_is_caught():
    tally = measure(300)
    assert tally["wrong bets recorded with no question"] == tally["false alarms"] == 0
    assert tally["caught"] >= tally["planted"] - 1 > 50


def test_a_lost_bet_that_is_taken_is_no_finding_though_the_servers_clock_jumped(table):
    table.add("1", 10)
    table.play("TS TD 9D 7H 7D TC stand")
    table.now += 3600
    table.play("stand next", sweeps=0)
    table.now -= 3600
    table.take("1")
    assert table.events(*FINDINGS) == []
