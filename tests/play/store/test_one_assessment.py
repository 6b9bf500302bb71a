"""A correction is worked out once for each step, and never outside one."""

import ast
from pathlib import Path
from uuid import uuid4

import msgspec
import pytest

import tables
from tables.machine.amending import edits
from tables.machine.commands import Correct
from tables.machine.step import step
from tables.play.screen_data.editor import laid_out
from tables.play.screen_data.preview import preview_of
from tables.play.store import face_down
from tables.play.store.change import Change
from tests.machine.edits import bet, card

ALONE, TAKES_THE_PIT, IN_THE_HOLE = card("change", 4, "4C"), bet(1, 20), card("change", 3, "JD")


@pytest.fixture
def table(classic):
    """Round 1 is paid. In round 2, box 1 has hit to 15 and the hole card is face down."""
    classic.round("TS 9D QH 8C stand")
    classic.shuffle_if_due()
    classic.bet(1)
    classic.deal("TS 7D 2H QC hit 3C")
    return classic


@pytest.fixture
def runs(table, monkeypatch):
    """For each time that edits are applied, whether it was inside `step`."""
    runs, depth, start = [], [], edits.Editor.__init__

    def stepping(*arguments):
        depth.append(1)
        try:
            return step(*arguments)
        finally:
            depth.pop()

    def starting(*arguments):
        runs.append(bool(depth))
        start(*arguments)

    monkeypatch.setattr(face_down, "step", stepping)
    monkeypatch.setattr(edits.Editor, "__init__", starting)
    return runs


def preview(table, by, edit, number=2):
    command = msgspec.convert({"id": uuid4(), "round": number, "edits": [edit]}, Correct)
    change = Change(table.row, by)
    return preview_of(change, command, laid_out(change, number)[0])


@pytest.mark.parametrize(("by", "has_called"), [("dealer", False), ("pit", False), ("pit", True)])
@pytest.mark.parametrize(
    ("number", "edit"), [(2, ALONE), (2, TAKES_THE_PIT), (2, IN_THE_HOLE), (1, TAKES_THE_PIT)]
)
def test_a_preview_a_correction_and_an_approval_each_run_once(
    table, runs, by, has_called, number, edit
):
    if has_called:
        table.send("call")
    logged = table.row.log_length
    shown = preview(table, getattr(table, by), edit, number)
    assert (runs, table.row.log_length) == ([True], logged)
    assert shown.takes_the_pit == ((by, edit) != ("dealer", ALONE))
    table.send("correct", getattr(table, by), round=number, edits=[edit], reason="Misread")
    assert runs == [True] * 2
    request = table.view()["console"].get("request")
    assert bool(request) == (shown.takes_the_pit and not has_called)
    assert bool(request) == shown.waits
    if request:
        assert sorted(request["changes"]) == sorted(shown.changes + shown.pay)
        table.send("approve", table.other_pit, request=request["request"])
        assert runs == [True] * 3


def test_a_refused_correction_runs_once(table, runs):
    assert "approval" in table.refusal("correct", edits=[TAKES_THE_PIT])
    assert runs == [True]


def test_a_preview_that_would_show_the_hole_card_does_not(table):
    table.send("call")
    assert "QC" not in str(preview(table, table.pit, card("remove", 2)))


def test_only_the_machine_makes_a_move_or_amends():
    """Nothing can amend without a `Move`, so it is enough that no other file names that class."""
    rooms, makers = Path(tables.__file__).parent, set()
    for path in [*rooms.rglob("*.py"), *(rooms.parent / "casino").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text())):
            if "Move" in (getattr(node, "name", None), getattr(node, "attr", None)):
                makers.add(path.relative_to(rooms.parent).parts[:2])
    assert makers == {("tables", "machine")}
