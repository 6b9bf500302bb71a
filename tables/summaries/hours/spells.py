"""When each table was open, and on what terms, from its log."""

from collections.abc import Collection
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from tables.log.events import Closed, Configured, Opened
from tables.log.reading import LATEST, entries_of_kind
from tables.models import RuleSet, Table

_SETTINGS = ("kind", "rule_set_id", "game", "min_bet", "box_count", "pace", "is_switched")


class Terms(NamedTuple):
    """What tells apart two of a table's rows for the same hour."""

    game: str
    min_bet: int
    seats: int
    is_rated: bool


class Spell(NamedTuple):
    start: datetime
    end: datetime
    is_open: bool
    terms: Terms
    #: The rounds an hour that a rated table is taken to play.
    pace: int


def spells_since(tables: Collection[str], since: datetime) -> dict[str, list[Spell]]:
    """By table, oldest first, with no gap. They are worked out backwards from the present."""
    rows = Table.objects.filter(code__in=tables).values("code", "log_length", "is_open", *_SETTINGS)
    standing: dict[str, dict[str, Any]] = {row["code"]: {**row, "until": LATEST} for row in rows}
    spells: dict[str, list[Spell]] = {code: [] for code in standing}
    game_of = cache(lambda rule_set_id: RuleSet.objects.get(id=rule_set_id).game_name)

    def go_back(code: str, to: datetime) -> None:
        it = standing[code]
        is_rated = it["kind"] == Table.Kind.RATED or it["is_switched"]
        game = game_of(it["rule_set_id"]) if it["rule_set_id"] else it["game"]
        terms = Terms(game, it["min_bet"], it["box_count"], is_rated)
        # A clock that was set back must not make two spells overlap.
        start = min(to, it["until"])
        spells[code].append(Spell(start, it["until"], it["is_open"], terms, it["pace"]))
        it["until"] = start

    entries = entries_of_kind(Opened, Closed, Configured, logs=standing, since=since)
    for entry in sorted(entries, key=lambda entry: -entry.number):
        if entry.number <= standing[entry.log]["log_length"]:
            go_back(entry.log, entry.at)
            if isinstance(entry.event, Configured):
                standing[entry.log] |= entry.event.before
            else:
                standing[entry.log]["is_open"] = isinstance(entry.event, Closed)
    for code in standing:
        go_back(code, since)
    return {code: newest_first[::-1] for code, newest_first in spells.items()}
