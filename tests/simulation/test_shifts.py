"""The simulation is clean, and would not be if the machine had a fault."""

import pytest
from msgspec.structs import replace

from tables.machine import step
from tables.machine.amending import approvals, authority, carrying_out
from tables.machine.dealing import assuming, placing, rounds
from tables.machine.shoe import drawing
from tables.play.store import face_down
from tests.simulation.screen import Wrong
from tests.simulation.shifts import Shift, run, run_many, script_of, shrunk

SLIPS = {
    "a card not read", "a face-down card not read",
    "a wrong key", "a forgotten key", "Stand from habit", "a key after its card",
    "no key for the bets", "a box dealt to but not keyed", "a box keyed but not dealt to",
    "a card drawn too early", "a card drawn in error and seen", "a draw on 17",
    "a card recorded wrongly", "a face-down card recorded wrongly", "a bet keyed wrongly",
    "a box skipped in the deal", "a bet outside the limits", "a malfunction", "the link drops",
    "a reading delivered twice", "a card that is never recorded", "the server restarts", "mischief",
    "the shoe runs out", "a last-second bet", "bets keyed over the sensors", "a mispay",
    "a slow sweep", "chips moved in play", "a sensor dies or comes back",
    "a bet behind not keyed", "a bet behind keyed but not there", "a bet behind keyed wrongly",
    "a bet behind keyed at the wrong place", "a withdrawal not keyed", "a refusal not keyed",
    "a refusal keyed for the wrong place", "insurance at the wrong place",
    "a bet dropped in error, with approval",
}  # fmt: skip
DEALT = {
    "bets behind at balance tables", "bets by a player seated elsewhere", "bets that moved up",
    "bets by a known player who stands", "bets sent back", "Same bets with bets behind",
    "side bets behind", "insurance behind", "even money behind", "markers behind",
    "paid doubles declined", "paid splits declined", "paid decisions after a decline",
    "doubles for less with a bet behind", "declines for want of balance",
}  # fmt: skip


def test_three_thousand_rounds_of_slips_break_no_promise():
    slips, seen, failed = run_many(range(1, 121))
    assert not failed, "\n".join(script_of(shrunk(failed[0]))[0])
    assert slips.keys() >= SLIPS
    assert seen.keys() >= DEALT


@pytest.mark.parametrize("seed", [5855, 10104, 26188, 33032])
def test_a_shift_that_once_failed_is_clean(seed):
    assert run(Shift.of(seed)._replace(places=1)).trouble is None


ONCE_FAILED_BEHIND = [
    58, 2138, 5268, 7431, 9376, 20106, 20193, 20273, 22382, 23674, 25916, 26625, 27663, 30063,
    40268,
]  # fmt: skip


@pytest.mark.parametrize("seed", ONCE_FAILED_BEHIND)
def test_so_is_one_with_bets_behind(seed):
    assert run(Shift.of(seed, behind=True)).trouble is None


def let_the_dealer_change_stakes(plant):
    plant(authority, "_about_boxes", lambda _before, _after: None)


def keep_a_call_for_ever(plant):
    plant(approvals, "standing_asker", lambda move, _n: move.table.call and move.table.call.dealer)


def let_a_burned_card_vanish(plant):
    def burn(move, card):
        drawing.burn(move, card)
        move.table.cards = move.table.cards[: None if card.is_hidden else -1]

    plant(placing.shoe, "burn", burn)


def forget_what_was_paid_early(plant):
    plant(step.dealing, "take_as_done", lambda _move, _before: None)


def drop_a_difference_unpaid(plant):
    def show(move):
        move.table.differences = ()

    plant(step.dealing, "show_differences", show)


def deal_a_queen_face_up_in_the_hole(plant):
    hide = face_down._without_the_value

    def leaky(table, hidden, input_):
        is_leaked = table.stage == "hole" and '"Q' in repr(input_.what).replace("'", '"')
        return (input_, None) if is_leaked else hide(table, hidden, input_)

    plant(face_down, "_without_the_value", leaky)


def drop_a_hole_card_that_equals_the_card_before(plant):
    hide = face_down._without_the_value

    def leaky(table, hidden, input_):
        blank, kept = hide(table, hidden, input_)
        is_read = kept and table.stage == "hole" and hasattr(blank.what, "is_reread")
        if is_read and kept[0] == table.at("dealt")[-1].face:
            blank = replace(blank, what=replace(blank.what, is_reread=True))
        return blank, kept

    plant(face_down, "_without_the_value", leaky)


def refuse_by_the_hole_card(plant):
    hide = face_down._without_the_value

    def leaky(table, hidden, input_):
        hole = table.hole and hidden.cards.get(table.hole.id)
        is_probed = hole and hole.card[0] == "A" and hasattr(input_.what, "edits")
        return hide(table, hidden, replace(input_, role="seat") if is_probed else input_)

    plant(face_down, "_without_the_value", leaky)


def depend_on_something_that_is_not_logged(plant):
    steps = iter(range(10**9))
    remember = rounds.remember_bets

    def forgetful(table, record):
        if next(steps) % 7:
            remember(table, record)

    plant(rounds, "remember_bets", forgetful)


def leave_the_hole_card_beyond_correction(plant):
    amend = carrying_out.amend

    def stubborn(move, edits, *arguments, **options):
        hole = move.table.position.hole_index
        kept = [edit for edit in edits if not (hasattr(edit, "card") and edit.index == hole)]
        return amend(move, kept, *arguments, **options)

    plant(carrying_out, "amend", stubborn)


def forget_which_hand_had_a_card(plant):
    plant(assuming, "drawn_to", lambda _card: None)


def log_a_card_that_the_round_does_not_have(plant):
    draw = drawing.draw
    plant(
        placing.shoe,
        "draw",
        lambda m, face, how, **more: replace(
            draw(m, face and "2C", how, **more), face=face or None
        ),
    )


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        (let_the_dealer_change_stakes, "One person alone"),
        (keep_a_call_for_ever, "who did not ask"),
        (let_a_burned_card_vanish, "vanished"),
        (forget_what_was_paid_early, "tasks do not add up"),
        (drop_a_difference_unpaid, "tasks do not add up"),
        (deal_a_queen_face_up_in_the_hole, "dealt face up"),
        (drop_a_hole_card_that_equals_the_card_before, "depends on a face-down card"),
        (refuse_by_the_hole_card, "depends on a face-down card"),
        (depend_on_something_that_is_not_logged, "does not rebuild"),
        (leave_the_hole_card_beyond_correction, "cannot be made into"),
        (forget_which_hand_had_a_card, "went unasked"),
        (log_a_card_that_the_round_does_not_have, "`verify` fails"),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, fault, finding):
    fault(monkeypatch.setattr)
    troubles = (run(Shift.of(seed)).trouble for seed in range(1, 121))
    assert any(isinstance(each, Wrong) and finding in str(each) for each in troubles)


def test_a_failure_shrinks_to_a_short_script(monkeypatch):
    let_the_dealer_change_stakes(monkeypatch.setattr)
    shift = next(shift for shift in map(Shift.of, range(1, 121)) if run(shift).trouble)
    lines, trouble = script_of(shrunk(shift))
    assert "One person alone" in str(trouble)
    assert len(lines) < len(script_of(shift)[0]) / 2
