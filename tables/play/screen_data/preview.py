"""What a correction would do, worked out without changing or logging anything."""

from typing import NamedTuple

from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from tables.blackjack.rules.record import RoundRecord, read_record
from tables.blackjack.rules.script import play
from tables.blackjack.rules.settlement import net_by_slot, wagers_of
from tables.blackjack.rules.slots import FRONT, box_and_place, slot_at, slot_label
from tables.core.actor import Actor
from tables.core.message import Value
from tables.core.refusal import Refusal
from tables.machine.amending import effect_of
from tables.machine.commands import Correct
from tables.machine.events import AmendedAlone
from tables.machine.state import table_of
from tables.models import Round, Table
from tables.play.screen_data.felt import Felt, felt_of
from tables.play.store.change import Change
from tables.play.store.face_down import try_out
from tables.play.store.lookups import check_is_not_archived, found_for
from tables.play.store.normalising import plainly
from tables.play.store.snapshot import Snapshot
from tables.wording.requests import request_lines
from tables.wording.sentences import say


class BoxPay(NamedTuple):
    """What the player has gained on one bet's decided wagers, before and after."""

    box: int
    place: int
    before: int
    after: int

    @property
    def label(self) -> Value:
        return slot_label(slot_at(self.box, self.place))

    @property
    def difference(self) -> int:
        return self.after - self.before


class Preview(NamedTuple):
    changes: list[str]
    boxes: list[BoxPay]
    felt: Felt
    takes_the_pit: bool

    @property
    def listed(self) -> list[BoxPay]:
        """Every box, and of the bets behind only those whose pay changes."""
        return [pay for pay in self.boxes if pay.place == FRONT or pay.difference]


def visible_record(table: Table, number: int) -> RoundRecord:
    """The round in play, or one that was paid."""
    state = Snapshot(table).state
    if state.round and state.round.number == number:
        return state.record()
    row = Round.objects.filter(table=table, number=number, status=Round.Status.FINISHED).first()
    if row is None:
        raise Refusal(_("Round {round} is void, or was never dealt."), round=number)
    check_is_not_archived(table.code, number)
    return read_record(row.record)


def felt_as_it_stands(record: RoundRecord) -> Felt:
    position = play(record.rules, record.script)
    return felt_of(record.number, position.round, wagers_of(position.round), position.due)


def preview_of(table: Table, actor: Actor, command: Correct, record: RoundRecord) -> Preview:
    """Steps the table and throws the result away. The reason may be typed later."""
    change, command = Change(table, actor), plainly(replace(command, reason="preview"))
    input_ = change.input(command, found_for(change, command))
    made = try_out(change.state, change.stored.face_down, input_)
    assert made.assessment, "a correction that is not refused is assessed"
    changes, amended = made.assessment.changes, made.assessment.table
    before, after = net_by_slot(record.replay()[1]), made.assessment.nets_as_they_lay()
    slots = sorted({*before, *after}, key=box_and_place)
    boxes = [BoxPay(*box_and_place(slot), before[slot], after[slot]) for slot in slots]
    effect = effect_of(table_of(record, change.state.settings), made.assessment)
    texts = [say(line) for line in request_lines(changes, effect, record.rules)]
    is_alone = any(isinstance(each.event, AmendedAlone) for each in made.logged)
    return Preview(texts, boxes, felt_as_it_stands(amended.record()), takes_the_pit=not is_alone)
