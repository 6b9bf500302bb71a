"""The one way to read what was won. Whatever is stale is summed first."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from django.db.models import BigIntegerField, Case, F, Min, Q, QuerySet, Sum, When
from django.db.models.functions import Coalesce

from tables.access.scope import within
from tables.models import Player, ShiftSummary, SittingSummary
from tables.summaries.results.figures import SUMMED, Part, Play, with_mistakes_if_assessed
from tables.summaries.results.summing import RESULTS

_ID = BigIntegerField()  # type: ignore[var-annotated]
_SUMMED = (*SUMMED, "rated_win", "rated_theory")
#: What players can be ranked by. The tray's variance is no player's.
_AMOUNTS = {
    "win": F("main_win") + F("side_win") + F("rated_win"),
    Part.MISTAKES: F("mistakes"),
    Part.MAIN_LUCK: F("main_win") - F("main_theory") - F("mistakes"),
    Part.SIDE_LUCK: F("side_win") - F("side_theory"),
    Part.RATED_TABLES: F("rated_win") - F("rated_theory"),
}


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
    """Made-up rows too. Filter them further as needed, and add them up with `figures_of`."""
    RESULTS.bring_up_to_date(first, last, tables)
    return ShiftSummary.objects.filter(within(tables), gaming_day__range=(first, last))


def sittings_between(
    first: date, last: date, tables: Collection[str] | None = None
) -> QuerySet[SittingSummary]:
    """They can be filtered as the shifts can, and are added up with `players_in`."""
    RESULTS.bring_up_to_date(first, last, tables)
    return SittingSummary.objects.filter(within(tables), gaming_day__range=(first, last))


def players_in(
    sittings: QuerySet[SittingSummary],
    by: Part | Literal["win"] = "win",
    *,
    most: int | None = None,
) -> list[PlayerFigures]:
    """From the house's least amount to its greatest, so the largest winners come first.

    With `most`, only so many from each end are given, and none whose amount is 0.
    """
    if by not in _AMOUNTS:
        return []
    person = Coalesce("sitting__player__merged_into_id", "sitting__player_id", output_field=_ID)
    unnamed = Case(When(Q(sitting__player=None), then="sitting_id"), output_field=_ID)
    keys = ("person", "unnamed", "made_up_name")
    people = sittings.annotate(person=person, unnamed=unnamed).values_list(*keys)
    sums = {f"all_{name}": Sum(name) for name in _SUMMED}
    summed = people.annotate(amount=Sum(_AMOUNTS[by]), at=Min("table"), **sums)
    rows: list[Any] = sorted(summed, key=lambda row: (row[3], row[0] or 0, row[1] or 0, row[2]))
    if most is not None:
        gains = [row for row in rows if row[3] > 0]
        rows = [row for row in rows if row[3] < 0][:most] + gains[max(len(gains) - most, 0) :]
    players = Player.objects.in_bulk({row[0] for row in rows if row[0]})
    return [
        PlayerFigures(
            player=players.get(person_id),
            sitting_id=sitting_id,
            made_up_name=name,
            table=table,
            **with_mistakes_if_assessed(dict(zip(_SUMMED, map(int, figures), strict=True))),
        )
        for person_id, sitting_id, name, _amount, table, *figures in rows
    ]


def winners_and_losers(
    sittings: QuerySet[SittingSummary], most: int
) -> tuple[list[PlayerFigures], list[PlayerFigures]]:
    """The players who won most and those who lost most, each with the largest first."""
    somebody = sittings.exclude(sitting=None, made_up_name="")
    players = players_in(somebody, most=most)
    losers = [each for each in reversed(players) if each.players_result < 0]
    return [each for each in players if each.players_result > 0], losers
