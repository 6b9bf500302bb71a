"""The index in which a player is found by any name that they go by, or by one like it."""

from collections.abc import Iterable

from django.db import models

from tables.core.near_names import LONGEST_NEAR_KEY, keys_of
from tables.models.statements import insert

_ROWS_AT_ONCE = 5000


class NameKey(models.Model):
    """Keys are only ever added. They find candidates, whose names are then compared."""

    unchecked_because = "It is an index of names, which are themselves in records."

    key = models.CharField(max_length=LONGEST_NEAR_KEY)
    player = models.ForeignKey(
        "tables.Player", models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "player"], name="keyed_once")]

    @classmethod
    def add(cls, named: Iterable[tuple[int, str]]) -> None:
        """Takes pairs of a player's id and a name."""
        keys = sorted({(key, id_) for id_, name in named if name for key in keys_of(name)})
        rows = [{"key": key, "player_id": id_} for key, id_ in keys]
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            insert(cls, rows[start : start + _ROWS_AT_ONCE], replacing=("key", "player_id"))
