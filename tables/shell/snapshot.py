"""A table at one moment, as commands and views read it."""

from functools import cached_property
from typing import Literal

from django.db import transaction

from tables.models import Sitting, Table
from tables.rules.refusal import Refusal, gettext_noop
from tables.rules.script import Position
from tables.rules.settlement import Wager
from tables.shell.progress import Progress, progress_of
from tables.shell.state import Play, TableState, read_state
from tables.shell.statements import open_sittings

Stage = Literal[
    "shuffle", "burn", "bets",
    "card", "hole", "side_card", "insurance", "peek", "decision", "turn", "pay",
]  # fmt: skip


class Snapshot:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.state: TableState = read_state(table.state)

    @cached_property
    def sittings(self) -> list[Sitting]:
        return open_sittings(self.table.code)

    @property
    def position(self) -> Position | None:
        """The round in play, as far as its script goes."""
        progress = self._progress()
        return progress.position if progress else None

    @property
    def wagers(self) -> list[Wager]:
        progress = self._progress()
        return progress.wagers if progress else []

    @property
    def stage(self) -> Stage:
        """What the game needs next, whatever check or halt stands in front of it."""
        position = self.position
        return position.due.step if position else self.state.stage

    @property
    def is_stopped(self) -> bool:
        return not self.table.is_open or self.state.is_halted

    @property
    def hole_is_unread(self) -> bool:
        play_, position = self.state.play, self.position
        if play_ is None or position is None or position.hole_index is None:
            return False
        return play_.cards[position.hole_index].card is None

    def in_play(self) -> tuple[Play, Position]:
        play_, position = self.state.play, self.position
        if play_ is None or position is None:
            raise Refusal(gettext_noop("No round is in play."))
        return play_, position

    def sitting_on(self, box: int) -> Sitting | None:
        return next((sitting for sitting in self.sittings if box in sitting.boxes), None)

    def _progress(self) -> Progress | None:
        play_ = self.state.play
        return progress_of(self.table.code, self.state.rules, play_.script()) if play_ else None


def read_snapshot(table_code: str) -> Snapshot:
    """Reads without a lock, and again if the table changed between its two queries."""
    tables = Table.objects.filter(code=table_code)
    while True:
        snapshot = Snapshot(tables.get())
        _ = snapshot.sittings
        if transaction.get_connection().in_atomic_block:
            return snapshot
        if tables.filter(log_length=snapshot.table.log_length).exists():
            return snapshot
