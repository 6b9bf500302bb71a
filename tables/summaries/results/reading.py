"""The one way to read what was won. Whatever is stale is summed first."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from operator import add
from typing import Any, Literal

from django.db.models import BigIntegerField, Case, F, Min, Q, QuerySet, Sum, When

from tables.access.scope import within
from tables.models import Merge, Player, ShiftSummary, Sitting, SittingSummary
from tables.players.people import People
from tables.summaries.results.figures import (
    ONCE_COUNTED,
    SUMMED,
    Part,
    Play,
    with_mistakes_if_assessed,
)
from tables.summaries.results.summing import RESULTS
from tables.summaries.summary import believed

_ID = BigIntegerField()  # type: ignore[var-annotated]
_UNNAMED = Case(When(sitting__player=None, then="sitting_id"), output_field=_ID)
_SUMMED = (*SUMMED, "rated_win", "rated_theory")
#: What players can be ranked by: the columns that are added, and those that are taken away.
_AMOUNTS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "win": (("main_win", "side_win", "rated_win"), ()),
    Part.MISTAKES: (("mistakes",), ()),
    Part.MAIN_LUCK: (("main_win",), ("main_theory", "mistakes")),
    Part.SIDE_LUCK: (("side_win",), ("side_theory",)),
    Part.RATED_TABLES: (("rated_win",), ("rated_theory",)),
}
#: A person's id, an unnamed sitting's, and a made-up name. Those that do not apply are empty.
_Key = tuple[int, int, str]


@dataclass(frozen=True, kw_only=True)
class PlayerFigures(Play):
    """One person's, one unnamed sitting's, or those of all the bets that belong to no sitting."""

    player: Player | None = None
    #: Only for an unnamed sitting.
    sitting_id: int | None = None
    made_up_name: str = ""
    #: Where an unnamed sitting was. For a person, it is one of their tables.
    table: str = ""

    @property
    def name(self) -> str:
        """Empty for somebody who has not been named."""
        return self.player.name if self.player else self.made_up_name

    @property
    def players_result(self) -> int:
        """Positive when they won."""
        return -self.dealt_win - self.rated_win


def shifts_between(
    first: date, last: date, tables: Collection[str] | None = None
) -> QuerySet[ShiftSummary]:
    """A demo's made-up rows too. Filter them as needed, and add them up with `figures_of`."""
    RESULTS.bring_up_to_date(first, last, tables)
    return ShiftSummary.objects.filter(believed(), within(tables), gaming_day__range=(first, last))


def added_up(shifts: QuerySet[ShiftSummary], *columns: str) -> list[ShiftSummary]:
    """Fewer rows with the same amounts, told apart only by those columns. They have no exposure."""
    apart, summed = (*columns, "is_counted", "is_made_up"), (*SUMMED, *ONCE_COUNTED)
    return [
        ShiftSummary(
            **dict(zip(apart, row, strict=False)),
            **dict(zip(summed, map(int, row[len(apart) :]), strict=True)),
        )
        for row in shifts.values_list(*apart).annotate(*map(Sum, summed))
    ]


def sittings_between(
    first: date, last: date, tables: Collection[str] | None = None
) -> QuerySet[SittingSummary]:
    """They can be filtered as the shifts can, and are added up with `players_in`."""
    RESULTS.bring_up_to_date(first, last, tables)
    return SittingSummary.objects.filter(
        believed(), within(tables), gaming_day__range=(first, last)
    )


def players_in(
    sittings: QuerySet[SittingSummary],
    by: Part | Literal["win"] = "win",
    *,
    most: int | None = None,
) -> list[PlayerFigures]:
    """From the house's least amount to its greatest, so the largest winners come first.

    With `most`, only so many from each end are given, and none whose amount is 0.
    """
    if by == Part.TRAY_VARIANCE:
        return []
    tallies, people = _tallies(sittings if most is None else _at_the_ends(sittings, by, most))

    def figures(key: _Key, player: Player | None = None) -> PlayerFigures:
        _day, table, *sums = tallies[key]
        summed = with_mistakes_if_assessed(dict(zip(_SUMMED, sums, strict=True)))
        return PlayerFigures(
            player=player, sitting_id=key[1] or None, made_up_name=key[2], table=table, **summed
        )

    added, taken = ([2 + _SUMMED.index(name) for name in names] for names in _AMOUNTS[by])
    ranked = sorted(
        (sum(tally[n] for n in added) - sum(tally[n] for n in taken), key)
        for key, tally in tallies.items()
    )
    if most is not None:
        gains = [each for each in ranked if each[0] > 0]
        ranked = [each for each in ranked if each[0] < 0][:most] + gains[::-1][:most][::-1]
    players = Player.objects.in_bulk([key[0] for _amount, key in ranked if key[0]])
    return [
        figures(key, people.as_named_on(tallies[key][0], players[key[0]]) if key[0] else None)
        for _amount, key in ranked
    ]


def _at_the_ends(
    sittings: QuerySet[SittingSummary], by: str, most: int
) -> QuerySet[SittingSummary]:
    """The rows of whoever may be among so many at either end, so that few need be tallied.

    The database ranks each record alone, so all who have ever been merged are kept.
    """
    added, taken = (sum(map(F, names), start=0) for names in _AMOUNTS[by])
    merged = Player.objects.ever_merged()
    alone = sittings.exclude(sitting__player__in=merged).annotate(unnamed=_UNNAMED)
    groups = alone.values_list("sitting__player", "unnamed", "made_up_name")
    ranked = list(groups.annotate(amount=Sum(added - taken)).order_by("amount"))
    ends = [*ranked[:most], *ranked[-most:]]
    theirs = Sitting.objects.filter(
        Q(player__in=merged)
        | Q(player__in=[it[0] for it in ends if it[0]])
        | Q(id__in=[it[1] for it in ends if it[1]])
    )
    nobodys = Q(sitting=None, made_up_name__in=[it[2] for it in ends])
    return sittings.filter(Q(sitting__in=theirs) | nobodys)


def _tallies(sittings: QuerySet[SittingSummary]) -> tuple[dict[_Key, list[Any]], People]:
    """Each one's first day, a table and their sums. A locked day keeps the merges that it had."""
    merged = Merge.objects.values("player")
    rows = sittings.annotate(
        unnamed=_UNNAMED,
        apart=Case(When(sitting__player__in=merged, then="gaming_day")),
    ).values_list(
        "sitting__player", "sitting__player__merged_into", "unnamed", "made_up_name", "apart"
    )
    summed = list(rows.annotate(Min("gaming_day"), Min("table"), *map(Sum, _SUMMED)))
    days = [row[5] for row in summed]
    people = People(min(days, default=date.max), max(days, default=date.max))
    tallies: dict[_Key, list[Any]] = {}
    for player_id, into_id, sitting_id, name, _apart, day, table, *sums in summed:
        person_id = people.id_on(day, player_id, into_id or player_id) if player_id else 0
        key = person_id, sitting_id or 0, name
        first, at, *so_far = tallies.get(key) or (day, table, *[0] * len(sums))
        tallies[key] = [min(first, day), min(at, table), *map(add, so_far, map(int, sums))]
    return tallies, people


def winners_and_losers(
    sittings: QuerySet[SittingSummary], most: int
) -> tuple[list[PlayerFigures], list[PlayerFigures]]:
    """The players who won most and those who lost most, each with the largest first."""
    somebody = sittings.exclude(sitting=None, made_up_name="")
    players = players_in(somebody, most=most)
    losers = [each for each in reversed(players) if each.players_result < 0]
    return [each for each in players if each.players_result > 0], losers
