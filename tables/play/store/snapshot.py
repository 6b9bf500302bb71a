"""A table at one moment, as views and pages read it."""

from functools import cached_property

import msgspec

from tables.machine.state import TableState
from tables.models import Sitting, Table
from tables.models.statements import names_of, read_table
from tables.play.store.released_state import is_released, upgraded
from tables.play.store.stored import Stored

_read_stored = msgspec.json.Decoder(Stored).decode
#: Each table's latest state, with its text. It remembers how far its round has been played.
latest: dict[str, tuple[str, Stored]] = {}


class Snapshot:
    def __init__(self, table: Table) -> None:
        self.table = table
        text, stored = latest.get(table.code) or ("", None)
        if stored is None or text != table.state:
            stored = upgraded(table) if is_released(table.state) else _read_stored(table.state)
        self.stored = stored

    @property
    def state(self) -> TableState:
        return self.stored.table

    @cached_property
    def sittings(self) -> list[Sitting]:
        """The rows of those who are seated, by box and place."""
        rows = Sitting.objects.filter(id__in=self.state.sittings).select_related("player")
        return sorted(rows, key=lambda sitting: (sitting.home_box, sitting.place))

    @cached_property
    def names(self) -> dict[int, str]:
        """The names of those who are seated, by player."""
        return names_of([each.player for each in self.state.sittings.values() if each.player])


def read_snapshot(table_code: str) -> Snapshot:
    return Snapshot(read_table(table_code))
