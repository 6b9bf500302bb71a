"""Follows chips and markers place by place, while corrections move bets up."""

from collections import Counter

from tables.blackjack.rules.slots import slot_at
from tables.machine import commands as c
from tables.machine import events as e
from tables.machine.dealing import tasks_of
from tests.simulation.chips import Chips
from tests.simulation.screen import Wrong

MARKERS = {"place_marker": 1, "remove_marker": -1}


class ChipsByPlace(Chips):
    def __init__(self, table):
        super().__init__(table)
        #: By slot, the markers that a dealer who obeys the board has on the felt.
        self.markers, self.marker_tasks = Counter(), []
        self.bets_in = {}

    def check_step(self, before, after, told):
        self.moves = [each for each in self._moves(before, told) if each[1]]
        super().check_step(before, after, told)
        self._check_markers(before, after, told)
        for each in told if self.moves and before.round else ():
            if isinstance(each.event, e.AmendedAlone | e.AmendedWithApproval):
                _check_declines(before, after, each.event)

    def _moves(self, before, told):
        """For each correction, its round's new record if it was paid, and where bets went."""
        for each in told:
            event, record = each.event, e.result_of(each.event) and each.event.record
            if isinstance(event, e.AmendedAlone | e.AmendedWithApproval):
                bets = self.bets_in[record.number] if record else before.round.bets
                yield record, _moved_by(event.edits, bets)
            if record:
                self.bets_in[record.number] = record.script.bets

    def _obey_the_board(self, before, after, told):
        """What has been paid on a bet goes with it to its new place."""
        carried = sum(bool(each.shown_at) for each in before.differences)
        own = self.board[: len(self.board) - carried] if before.stage == "pay" else []
        unpaid = [task.payment for task in own]
        super()._obey_the_board(before, after, told)
        for record, moved in self.moves:
            paid = Counter()
            if record:
                was = {new: old for old, new in moved.items()}
                for wager in record.replay()[1]:
                    paid[was.get(wager.slot)] += wager.net
            else:
                for wager in before.wagers:
                    paid[wager.slot] += wager.net
                for payment in unpaid:
                    paid[payment.slot] -= payment.amount
            for old, new in moved.items():
                self.paid[old] -= paid[old]
                self.paid[new] += paid[old]

    def _check_markers(self, before, after, told):
        old = self.marker_tasks
        if not (after.round and (old or self.markers or any(it.free_stake for it in after.wagers))):
            self.markers, self.marker_tasks = Counter(), []
            return
        self.marker_tasks = [it for it in tasks_of(after) if it.markers or it.kind in MARKERS]
        events = [each.event for each in told if each.round == before.round_number]
        has_moved_on = any(isinstance(it, e.Amendment | e.Undone | e.Decided) for it in events)
        if before.round:
            # A card may bring on a split that a correction put in, whose task reads as the last.
            has_moved_on |= before.position.decisions_used != after.position.decisions_used
        if before.stage != "pay" and (has_moved_on or Counter(old) - Counter(self.marker_tasks)):
            self.markers.update(_markers_by(old))
        for record, moved in self.moves:
            if not record:
                self.markers = Counter({moved.get(at, at): n for at, n in self.markers.items()})
        due, stakes = Counter(), {bet.slot: bet.amount for bet in after.round.bets}
        for wager in after.wagers:
            due[wager.slot] += 0 if wager.outcome else wager.free_stake // stakes[wager.slot]
        due.subtract(_markers_by(self.marker_tasks))
        if due != self.markers:
            raise Wrong(f"The dealer's tasks start from markers {due}, not {self.markers}.")


def _check_declines(before, after, amended):
    """A correction of bets alone leaves each refusal with the bet that made it."""
    if amended.record or not all(isinstance(edit, c.EditBet) for edit in amended.edits):
        return
    moved, now = _moved_by(amended.edits, before.round.bets), _declines(after)
    left = {bet.slot for bet in after.round.bets}
    dropped = {slot_at(it.box, it.place) for it in amended.edits if not float(it.bet)}
    for turn, slots in _declines(before).items():
        kept = {moved.get(slot, slot) for slot in slots - dropped} & left
        if turn in now and not kept <= now[turn] <= {moved.get(slot, slot) for slot in slots}:
            raise Wrong(f"A refusal by {slots} is now by {now[turn]}, after moves {moved}.")


def _declines(table):
    """By each decision's number, event and box."""
    made = enumerate(zip(table.position.decided, table.round.choices, strict=False))
    return {
        (n, it.event, due.box): {slot_at(due.box, at) for at in it.declined}
        for n, (due, it) in made
    }


def _markers_by(tasks):
    placed = Counter()
    for task in tasks:
        placed[task.payment.slot] += MARKERS.get(task.kind, -task.markers)
    return placed


def _moved_by(edits, bets):
    """Old slots to new. The bets that are left close up, and the empty places go last."""
    taken, boxes = {(bet.box, bet.place) for bet in bets}, set()
    for edit in edits:
        if isinstance(edit, c.EditBet):
            boxes.add(edit.box)
            (taken.add if float(edit.bet) else taken.discard)((edit.box, edit.place))
    moved = {}
    for box in boxes:
        places = sorted((1, 2, 3), key=lambda place, box=box: (box, place) not in taken)
        pairs = enumerate(places, 1)
        moved |= {slot_at(box, old): slot_at(box, new) for new, old in pairs if old != new}
    return moved
