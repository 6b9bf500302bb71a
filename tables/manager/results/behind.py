"""What lies behind a part of the gap: its tables, then their players, then the rounds."""

from datetime import datetime
from typing import NamedTuple

from django import forms
from django.db.models import Q, QuerySet, Sum
from django.db.models.functions import Abs
from django.utils.translation import gettext_lazy as _

from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE, MAIN
from tables.manager.results.people import Named, named
from tables.manager.results.span import Span, SpanForm
from tables.models import Player, ShiftSummary, Sitting, Table, Wager
from tables.summaries.results import reading
from tables.summaries.results.figures import Figures, Part, figures_by

#: From each end of a table's players, and of a player's rounds in all.
MOST_PLAYERS, MOST_ROUNDS = 25, 100
_MAIN_GAME = Q(kind__in=(MAIN, INSURANCE))
_WAGERS = {Part.MISTAKES: _MAIN_GAME, Part.MAIN_LUCK: _MAIN_GAME, Part.SIDE_LUCK: ~_MAIN_GAME}


class _RowField(forms.ModelChoiceField):  # type: ignore[type-arg]
    default_error_messages = {"invalid_choice": _("There is no such table or player.")}


class BehindForm(SpanForm):
    table = _RowField(Table.objects.all(), required=False)
    player = _RowField(Player.objects.all(), required=False)
    sitting = _RowField(Sitting.objects.all(), required=False)


class TableLine(NamedTuple):
    code: str
    amount: int
    figures: Figures


class RoundLine(NamedTuple):
    table: str
    number: int
    started_at: datetime
    staked: int
    players_result: int


def tables_behind(part: Part, shifts: list[ShiftSummary]) -> list[TableLine]:
    """Those that had a share in it, the largest share first."""
    tables = figures_by(shifts, "table")
    lines = [TableLine(code, figures.parts[part], figures) for code, figures in tables.items()]
    return sorted((line for line in lines if line.amount), key=lambda line: -abs(line.amount))


def players_behind(part: Part, span: Span, table: str) -> list[tuple[Named, int]]:
    sittings = reading.sittings_between(span.first, span.last, [table])
    players = reading.players_in(sittings, part, most=MOST_PLAYERS)
    players.sort(key=lambda each: -abs(each.parts[part]))
    return [(each, each.figures.parts[part]) for each in named(players, span, part, table)]


def rounds_behind(
    part: Part | None, span: Span, table: Table | None, sittings: QuerySet[Sitting]
) -> list[RoundLine]:
    """The rounds in which those sittings won or lost most on the part's wagers, or on all."""
    summed = reading.sittings_between(span.first, span.last, [table.code] if table else None)
    played = summed.filter(sitting__in=sittings).values_list("sitting", flat=True)
    wagers = Wager.objects.filter(
        _WAGERS.get(part, Q()) if part else Q(),
        sitting__in=set(played),
        round__gaming_day__range=(span.first, span.last),
        round__status="finished",
    ).exclude(kind=FOR_DEALER)
    rounds = wagers.values_list("round__table", "round__number", "round__started_at")
    totals = rounds.annotate(staked=Sum("stake"), result=Sum("net"))
    largest = totals.order_by(Abs("result").desc(), "round__started_at")[:MOST_ROUNDS]
    return [RoundLine(code, n, at, int(staked), int(net)) for code, n, at, staked, net in largest]
