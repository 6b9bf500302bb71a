"""Touches to bets and insurance. A touch names a place as it is shown, and an edit as it lay."""

from typing import NamedTuple

from msgspec.structs import replace

from tables.blackjack.rules.betting import insure, start_round, take_even_money
from tables.blackjack.rules.round import Round
from tables.blackjack.rules.slots import Slot, box_in, place_in, slot_at
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine import commands as c
from tables.machine.amending import BetEditor
from tables.machine.editing.evidence import Evidence
from tables.machine.facts import Cover

StakeEdit = c.EditBet | c.EditSkipped | c.EditInsurance


def covered(round_: Round, slot: Slot, cover: Cover) -> Round:
    return insure(round_, slot, cover) if isinstance(cover, int) else take_even_money(round_, slot)


class Stakes(NamedTuple):
    edits: tuple[StakeEdit, ...] = ()

    def after(self, touch: StakeEdit, evidence: Evidence, felt: Round) -> tuple["Stakes", Evidence]:
        table, edit = evidence.table, touch
        if not isinstance(touch, c.EditSkipped):
            slot = self.as_it_lay(evidence, slot_at(touch.box, touch.place))
            edit = replace(touch, place=place_in(slot))
        stakes = Stakes((*self.edits, edit))
        bets = stakes.applied(evidence)
        round_ = bets.laid_on(table.in_play()[0])
        if isinstance(touch, c.EditInsurance):
            shown = slot_at(touch.box, touch.place)
            if cover := round_.insurance.get(shown):
                _check_cover(felt, shown, cover)
        was, now = (start_round(table.rules, it.bets).to_deal for it in (evidence.round, round_))
        if was != now:
            # Every card has moved, so nothing that was said of its hand holds.
            evidence = replace(evidence, pins={}, said={})
        new_slots: dict[Slot, Slot | None] = {**bets.new_slots(), **dict.fromkeys(bets.dropped)}
        return stakes, replace(evidence, round=round_, new_slots=new_slots)

    def applied(self, evidence: Evidence) -> BetEditor:
        bets = BetEditor(evidence.table)
        for edit in self.edits:
            bets.apply(edit)
        return bets

    def as_it_lay(self, evidence: Evidence, slot: Slot) -> Slot:
        """A bet at an empty place goes behind those that have moved up, if there is room."""
        bets = self.applied(evidence)
        lay = {new: old for old, new in bets.new_slots().items()}.get(slot, slot)
        places = range(place_in(slot), evidence.table.rules.bets_per_box + 1)
        from_there = [slot_at(box_in(slot), place) for place in places]
        free = [each for each in from_there if each not in bets.bets]
        return free[0] if free and lay not in bets.bets else lay


def _check_cover(felt: Round, slot: Slot, cover: Cover) -> None:
    """It takes the place of whatever the bet had."""
    if not felt.is_dealt:
        raise Refusal(Why.INSURANCE_BEFORE_DEAL)
    boxes = {number: replace(box, insurance={}) for number, box in felt.boxes.items()}
    covered(replace(felt, boxes=boxes), slot, cover)
