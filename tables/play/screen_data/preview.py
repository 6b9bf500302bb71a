"""What a correction would do, worked out without changing or logging anything."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.record import RoundRecord, read_record
from tables.blackjack.rules.script import play
from tables.blackjack.rules.settlement import Wager, wagers_of
from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.machine.amending import amend_alone, rehearse
from tables.machine.commands import Correct
from tables.machine.move import Move
from tables.models import Round, Table
from tables.play.screen_data.felt import Felt, felt_of
from tables.play.store.change import Change
from tables.play.store.lookups import check_is_not_archived, found_for
from tables.play.store.normalising import plainly
from tables.play.store.snapshot import Snapshot
from tables.wording.edits import change_text


class BoxPay(NamedTuple):
    """The player's gain on whatever is decided."""

    box: int
    before: int
    after: int

    @property
    def difference(self) -> int:
        return self.after - self.before


class Preview(NamedTuple):
    changes: list[str]
    boxes: list[BoxPay]
    felt: Felt
    takes_the_pit: bool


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
    """The machine has no face-down value, so a preview can tell of none."""
    change, command = Change(table, actor), plainly(command)
    move = Move(change.state, change.input(command, found_for(change, command)))
    changes, amended = rehearse(move, command, record.number)
    before, after = _gains(record.replay()[1]), _gains(amended.wagers)
    boxes = [BoxPay(box, before[box], after[box]) for box in sorted({*before, *after})]
    told = [change_text(each, record.rules) for each in changes]
    felt = felt_as_it_stands(amended.record())
    return Preview(told, boxes, felt, _takes_the_pit(move, command, record))


def _takes_the_pit(move: Move, command: Correct, record: RoundRecord) -> bool:
    if move.table.round is None or move.table.round.number != record.number:
        return True
    try:
        amend_alone(move, command.edits)
    except Refusal:
        return True
    return False


def _gains(wagers: list[Wager]) -> Counter[int]:
    gains: Counter[int] = Counter()
    for wager in wagers:
        gains[wager.box] += wager.net
    return gains
