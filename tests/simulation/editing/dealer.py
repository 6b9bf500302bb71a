"""A dealer who knows only the true felt and the editor, and makes up to three slips a round."""

from collections import Counter
from random import Random

from tables.core.refusal import Refusal
from tables.machine import commands as c
from tables.machine.editing import Sketch
from tables.machine.editing.touches import MOST_TOUCHES
from tables.machine.facts import Hardware
from tables.machine.state import table_of
from tests.simulation.editing.comparing import touches, true_steps
from tests.simulation.luck import Luck
from tests.simulation.mending import REASON, Staff
from tests.simulation.people import People
from tests.simulation.pure_table import spelt_out
from tests.simulation.screen import Wrong

MOST_SLIPS, MOST_SENDS = 3, 6
#: These leave nothing to mend, end in a void, or are amendments themselves.
NO_SLIPS = {
    "a change of dealer", "a call for a fill", "a long pause", "a malfunction", "mischief",
    "the server restarts", "the dealer is dismissed", "a bet dropped in error, with approval",
}  # fmt: skip


class FewSlips(Luck):
    boxes = (1,) * 7

    def begin_round(self, seed):
        super().begin_round(seed)
        self.mood, self.made = 3, 0
        self.most = Random(f"most {seed}").randint(1, MOST_SLIPS)

    def slips_into(self, slip, odds):
        is_made = self.made < self.most and slip not in NO_SLIPS and super().slips_into(slip, odds)
        self.made += is_made
        return is_made


class Editing(Staff):
    """`actions` has, by round, how many touches, answers and sendings it took."""

    def __init__(self, people):
        super().__init__(people.table, people.luck, people.wiring, people.sensors)
        self.people, self.actions, self.approvals = people, Counter(), Counter()

    def mend_in_play(self, number, truth, passed):
        table = self.table
        steps = true_steps(self.people.true, truth, knows_the_hole="turn" in passed)
        for _send in range(MOST_SENDS):
            self.clear_the_way()
            if table.screen.round == number:
                if table.screen.awaiting == "supervisor":
                    table.send("pit", c.Resume, reason=REASON)
                self._catch_up(truth, passed)
            # Either may let through a Paid that was waiting.
            if table.screen.round != number:
                return
            if self._edit(number, Sketch.of(table.state), truth, steps):
                continue
            awaiting = table.screen.awaiting
            if table.screen.held and awaiting != "supervisor":
                self.put_held_cards_aside()
            elif awaiting == "pay" or not ("pay" in passed or awaiting == "supervisor"):
                return
        raise Wrong(f"The editor is stuck: {table.recorded} cannot be made into {truth}.")

    def mend_paid(self, number, _recorded, truth):
        self.clear_the_way()
        paid = self.table.paid[number]
        state = table_of(paid.record, paid.settings, paid.seated)
        state.hardware = Hardware(devices=self.table.state.hardware.devices)
        steps = true_steps(self.people.rounds[number], truth, knows_the_hole=True)
        self._edit(number, Sketch.of(state, is_paid=True), truth, steps)

    def _edit(self, number, sketch, truth, steps):
        """Whether there was anything to send."""
        table, named = self.table, set()
        has_side_reader = self.people.venue.has_side_reader
        for _touch in range(MOST_TOUCHES):
            _check_shows_no_secret(sketch, named)
            for touch in touches(
                sketch, truth, steps, self.luck.chance, has_side_reader=has_side_reader
            ):
                table.remark(f"touch: {spelt_out(touch, 'edit')}")
                self.actions[number] += 1
                try:
                    sketch = sketch.after(touch)
                except Refusal as refusal:
                    table.remark(f"refused: {refusal}")
                    continue
                named.add(getattr(touch, "card", None))
                break
            else:
                break
        else:
            raise Wrong(f"The editor never comes to {truth}.")
        if not sketch.edits:
            return False
        self.actions[number] += 1
        if not self.put_right(sketch.edits, number):
            raise Wrong(f"The editor's edits are refused: {table.last_refusal}")
        return True


def _check_shows_no_secret(sketch, named):
    """The editor shows only cards that the table has shown, or that the dealer has named."""
    felt = sketch.position.round
    known = {None, *named, *(card.face for card in sketch.evidence.table.cards)}
    if not known >= {*felt.face_up_shoe_cards(), *felt.side_cards, *sketch.loose}:
        raise Wrong("The editor shows a face-down card.")


class EditingPeople(People):
    def __init__(self, table, venue, luck):
        super().__init__(table, venue, luck)
        self.staff = self.between.staff = Editing(self)
        #: By number, each true round and how many slips were made in it.
        self.rounds, self.slips = {}, {}

    def _pay(self):
        self.rounds[self.number] = self.true
        super()._pay()
        self.slips[self.number] = self.luck.made
