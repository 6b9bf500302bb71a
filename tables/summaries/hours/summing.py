"""Works out a gaming day's hourly rows from the log, the rounds and the rating cards."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date, datetime, timedelta
from functools import cache

from tables.blackjack.rules.settlement import FOR_DEALER, MAIN
from tables.models import RatingCard, Round, RuleSet, TableHour, Wager
from tables.models.table_hour import BET_BANDS
from tables.pit.occupancy import Taken, taken_between
from tables.pit.players.theory import cards_between, edge_of, standing_cards, with_up_card
from tables.play.stored_odds import cached_odds
from tables.summaries.hours.clock import ClockHour, clock_hours
from tables.summaries.hours.spells import Spell, Terms, spells_since
from tables.summaries.summary import Summary


class _Tally:
    """One row's figures, before they are rounded."""

    def __init__(self) -> None:
        self.sums: dict[str, float] = defaultdict(float)
        self.rounds: dict[int, int] = defaultdict(int)
        self.seconds: dict[int, float] = defaultdict(float)

    def add_bets(self, stake: int, minimum: int, times: float = 1) -> None:
        band = next(name for name, most in BET_BANDS.items() if stake <= minimum * most)
        self.sums[band] += times
        self.sums["staked"] += stake * times

    def columns(self) -> dict[str, object]:
        crowds = sorted({*self.rounds, *self.seconds})
        pace = {str(it): [self.rounds[it], round(self.seconds[it])] for it in crowds}
        return {"pace": pace, **{name: round(sum_) for name, sum_ in self.sums.items()}}


class _TableDay:
    """One table's tallies, and the moments at which it passes from one to another."""

    def __init__(self, hours: list[ClockHour], spells: list[Spell], now: datetime) -> None:
        self.hours, self.spells, self.now = hours, spells, now
        self.tallies: dict[tuple[int, Terms], _Tally] = defaultdict(_Tally)
        self.open = [
            (start, end, hour.hour, spell)
            for spell in spells
            if spell.is_open and spell.start < hours[-1].end
            for hour in hours
            if (start := max(spell.start, hour.start)) < (end := min(spell.end, hour.end, now))
        ]
        for start, end, hour, spell in self.open:
            self.tallies[hour, spell.terms].sums["open_seconds"] += (end - start).total_seconds()

    def at(self, moment: datetime) -> tuple[_Tally, Terms]:
        hour = self.hours[max(bisect_right(self.hours, moment, key=lambda it: it.start) - 1, 0)]
        spell = self.spells[max(bisect_right(self.spells, moment, key=lambda it: it.start) - 1, 0)]
        return self.tallies[hour.hour, spell.terms], spell.terms

    def through(
        self, since: datetime, until: datetime
    ) -> Iterator[tuple[_Tally, Spell, timedelta]]:
        """The parts of that time in which the table was open."""
        for start, end, hour, spell in self.open:
            if start < until and since < end:
                yield self.tallies[hour, spell.terms], spell, min(end, until) - max(start, since)

    def add_time(self, taken: Taken) -> None:
        for tally, spell, time in self.through(taken.start, taken.end):
            seconds, seats = time.total_seconds(), spell.terms.seats
            tally.sums["box_seconds"] += seconds * min(taken.boxes, seats)
            tally.sums["player_seconds"] += seconds * taken.players
            tally.sums["full_seconds"] += seconds * (taken.boxes >= seats)
            if taken.round_id is None:
                tally.sums["rounds"] += spell.pace * (time / timedelta(hours=1))
            elif taken.players:
                tally.seconds[taken.players] += seconds

    def add_card(self, card: RatingCard) -> None:
        sitting = card.sitting
        for tally, spell, time in self.through(sitting.started_at, sitting.ended_at or self.now):
            tally.sums["boxes"] += card.rounds_in(time)
            tally.sums["theoretical_win"] += card.theoretical_win(time)
            tally.add_bets(card.average_bet, spell.terms.min_bet, card.rounds_in(time))


def _rows_of(day: date, tables: Collection[str], now: datetime) -> list[TableHour]:
    """Unsaved rows. A table that is still open counts up to `now`."""
    hours = clock_hours(day)
    since, until = hours[0].start, hours[-1].end
    days = {code: _TableDay(hours, it, now) for code, it in spells_since(tables, since).items()}
    players = {}
    for code, stretches in taken_between(days, since, until, now).items():
        for taken in stretches:
            days[code].add_time(taken)
            players[taken.round_id] = taken.players
    _add_rounds(days, day, players)
    for card, _win in standing_cards(cards_between(since, until, days)):
        days[card.table_id].add_card(card)
    return [
        TableHour(table_id=code, gaming_day=day, hour=hour, **terms._asdict(), **tally.columns())
        for code, table_day in days.items()
        for (hour, terms), tally in table_day.tallies.items()
    ]


def _add_rounds(days: dict[str, _TableDay], day: date, players: dict[int | None, int]) -> None:
    """A round and its bets belong to the hour and the minimum at which it began."""
    rounds = Round.objects.filter(gaming_day=day, table__in=days, status=Round.Status.FINISHED)
    places = {}
    for id_, code, started_at in rounds.values_list("id", "table", "started_at"):
        tally, _terms = places[id_] = days[code].at(started_at)
        tally.sums["rounds"] += 1
        if crowd := players.get(id_):
            tally.rounds[crowd] += 1
    odds_of = cache(lambda rule_set_id: cached_odds(RuleSet.objects.get(id=rule_set_id)))
    wagers = Wager.objects.filter(round__in=rounds, first_stake__gt=0).exclude(kind=FOR_DEALER)
    columns = ("round", "round__rule_set", "kind", "place", "first_stake", "outcome", "up_card")
    for row in with_up_card(wagers).values_list(*columns):
        round_id, rule_set_id, kind, place, stake, outcome, up_card = row
        # A round that has ended since they were listed is for the next summing.
        if round_id not in places:
            continue
        tally, terms = places[round_id]
        if outcome != "dead":
            tally.sums["theoretical_win"] += stake * edge_of(odds_of(rule_set_id), kind, up_card)
        if kind == MAIN:
            tally.sums["boxes"] += place == 1
            tally.add_bets(stake, terms.min_bet)


HOURS = Summary("hours", (TableHour,), _rows_of)
