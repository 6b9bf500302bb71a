"""What a correction would do, worked out without changing or logging anything.

A preview leaves no trace, so it must never depend on a face-down card: it treats one as unread.
"""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from tables.machine.commands import Correct
from tables.machine.record import RoundRecord, read_record
from tables.models import Round, Table
from tables.rules.refusal import Refusal
from tables.rules.script import play as play_script
from tables.rules.settlement import Wager, wagers_of
from tables.shell import corrections
from tables.shell.actor import Actor
from tables.shell.change import Change
from tables.shell.snapshot import Snapshot
from tables.shell.state import Play
from tables.views.felt import Felt, felt_of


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


def visible_record(table: Table, number: int) -> RoundRecord:
    """The round in play, or one that was paid."""
    snapshot = Snapshot(table)
    play = _hide_face_down_cards(snapshot)
    if play and play.number == number:
        return play.record(snapshot.state.rules)
    row = Round.objects.filter(table=table, number=number, status=Round.Status.FINISHED).first()
    if row is None:
        raise Refusal(_("Round {round} is void, or was never dealt."), round=number)
    return read_record(row.record)


def felt_as_it_stands(record: RoundRecord) -> Felt:
    position = play_script(record.rules, record.script)
    return felt_of(record.number, position.round, wagers_of(position.round), position.due)


def preview_of(table: Table, actor: Actor, command: Correct, record: RoundRecord) -> Preview:
    change = Change(table, actor)
    _hide_face_down_cards(change)
    changes, corrected = corrections.rehearse(change, command, record.number)
    before, after = _gains(record.replay()[1]), _gains(corrected.replay()[1])
    boxes = [BoxPay(box, before[box], after[box]) for box in sorted({*before, *after})]
    return Preview(changes, boxes, felt_as_it_stands(corrected))


def _hide_face_down_cards(snapshot: Snapshot) -> Play | None:
    play, position = snapshot.state.play, snapshot.position
    if play and position and any(drawn.salt for drawn in play.cards):
        play.peek = position.round.peeked_blackjack
        play.cards = [replace(drawn, card=None) if drawn.salt else drawn for drawn in play.cards]
    return play


def _gains(wagers: list[Wager]) -> Counter[int]:
    gains: Counter[int] = Counter()
    for wager in wagers:
        gains[wager.box] += wager.net
    return gains
