"""How far each table and each person is up or down. Amounts are the house's."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from django.db.models import Q
from django.db.models.functions import Coalesce

from tables.models import Casino, Sitting
from tables.pit.swings.tally import Tally


@dataclass(eq=False)
class Swing:
    """A table's day, or one person's over all their tables and records."""

    by_table: Counter[str] = field(default_factory=Counter)
    #: Oldest first. A table has none.
    sittings: list[int] = field(default_factory=list)
    #: For a person, where they sat down last.
    table: str = ""
    is_estimate: bool = False

    @property
    def win(self) -> int:
        return sum(self.by_table.values())

    @property
    def subjects(self) -> list[str]:
        """The names under which the pit may have been told of it."""
        return [f"sitting {id_}" for id_ in self.sittings] or [f"table {self.table}"]


def swings_in(tally: Tally) -> list[Swing]:
    tables = {code: Swing(table=code) for code in (*tally.dealt, *tally.rated)}
    wins = Counter[int | None]()
    for code, dealt in tally.dealt.items():
        tables[code].by_table[code] += dealt.total()
        wins.update(dealt)
    for code, rated in tally.rated.items():
        tables[code].by_table[code] += rated.win
        tables[code].is_estimate = True
        wins.update(rated.sittings)
    people: defaultdict[tuple[str, int], Swing] = defaultdict(Swing)
    began = Casino.current().day_begins(tally.day)
    sittings = Sitting.objects.filter(Q(ended_at=None) | Q(ended_at__gte=began))
    whose = Coalesce("player__merged_into", "player")
    for id_, code, person in sorted(sittings.values_list("id", "table", whose)):
        swing = people[("person", person) if person else ("unnamed", id_)]
        swing.sittings.append(id_)
        swing.table = code
        if id_ in wins:
            swing.by_table[code] += wins[id_]
            swing.is_estimate |= code in tally.rated
    return [*tables.values(), *people.values()]
