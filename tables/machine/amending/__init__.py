"""Changing a round after the fact: one way to amend, and who may."""

from tables.machine.amending.amend import from_then_on
from tables.machine.amending.approvals import approve, ask, correct, decline, resume, staff_left
from tables.machine.amending.authority import (
    TakesThePit,
    amend_alone,
    check_keeps_to_what_is_seen,
    objection_to_burning,
)
from tables.machine.amending.bet_edits import BetEditor
from tables.machine.amending.calls import answer_call, call_pit
from tables.machine.amending.edits import FACE_DOWN, face_down_edit
from tables.machine.amending.effect import effect_of
from tables.machine.amending.taking_back import discard, undo
