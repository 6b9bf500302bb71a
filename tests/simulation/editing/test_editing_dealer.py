"""The editor alone brings every round to the truth, and the simulation would see it fail to."""

import pytest

from tables.machine.editing import sketch
from tests.simulation.editing.shifts import median_for_one_slip, run, run_many
from tests.simulation.screen import Wrong


def test_five_hundred_rounds_end_true_in_a_few_actions():
    tally, failed = run_many(range(1, 21))
    assert failed == {}
    assert median_for_one_slip(tally) <= 4


@pytest.mark.parametrize(
    "seed", [92, 129, 227, 796, 1008, 1032, 1557, 2066, 2132, 10298, 10651, 11095, 12075, 12351]
)
def test_a_shift_that_once_failed_ends_true(seed):
    assert run(seed).total() == 25


def test_an_editor_that_leaves_out_the_decisions_is_caught(monkeypatch):
    monkeypatch.setattr(sketch, "edits_for", lambda *_known: [])
    with pytest.raises(Wrong):
        run(1)


def test_an_editor_that_shows_a_face_down_card_is_caught(monkeypatch):
    def with_a_guess(self):
        return [card.face or "AS" for card in self._rows_loose()]

    monkeypatch.setattr(sketch.Sketch, "loose", property(with_a_guess))
    assert "shows a face-down card" in str(run_many(range(1, 4))[1])
