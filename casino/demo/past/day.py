"""One made-up gaming day. Every row is added up from the same guests' hands, so they agree."""

from collections.abc import Collection, Iterator, Mapping
from datetime import UTC, date, timedelta
from random import Random
from typing import NamedTuple, cast

from django.db.models import Model

from casino.demo.past import guests
from casino.demo.past.guests import Guest
from casino.demo.past.habits import ROUNDS_AN_HOUR, Roster, players_wanting
from casino.demo.past.rated import rated_shift
from tables.blackjack.odds.luck.exposure import Exposure
from tables.models import Casino, RuleSet, ShiftSummary, SittingSummary, Table, TableHour
from tables.models.table_hour import BET_BANDS

#: Guests come and go only between turns.
TURN_SECONDS = 20 * 60
LEAVING_CHANCE = 0.2
#: Of the default rules, by game.
EDGES = {"free_bet": 0.00836, "classic": 0.00197}
#: Three trays a day are out, each by one of these. No three add up to nothing.
TRAY_VARIANCES = (-15_000, -10_000, -7_500, -5_000, -2_500, 3_000)


class Turn(NamedTuple):
    hour: int
    shift: str
    #: Against the usual number of players at that hour of that weekday.
    crowd: float


class MadeUpDay:
    """The same seed and day give the same rows. `taken` are the tables' shifts to leave out."""

    def __init__(
        self,
        day: date,
        rosters: Mapping[Table, Roster],
        taken: Collection[tuple[str, str]],
        seed: int,
    ) -> None:
        self._day, self._chance = day, Random(f"{seed} {day}")
        self._names = self._chance.sample(guests.REGULARS, len(guests.REGULARS))
        self._hours: dict[tuple[str, int], TableHour] = {}
        self._shifts: dict[tuple[str, str], ShiftSummary] = {}
        self._sittings: dict[tuple[str, str, str], SittingSummary] = {}
        turns = list(self._turns())
        self._rate_an_idle_table(rosters, turns, taken)
        for table, roster in rosters.items():
            seated: list[Guest] = []
            for turn in turns:
                if roster.is_open_at(turn.hour) and (table.code, turn.shift) not in taken:
                    seated = self._seat(seated, table, roster, turn)
                    self._deal(seated, table, roster, turn)
        dealt = [shift for shift in self._shifts.values() if shift.rounds]
        for shift in self._chance.sample(dealt, min(len(dealt), 3)):
            shift.tray_variance = self._chance.choice(TRAY_VARIANCES)

    def save(self) -> None:
        TableHour.objects.bulk_create(self._hours.values())
        ShiftSummary.objects.bulk_create(self._shifts.values())
        SittingSummary.objects.bulk_create(self._sittings.values())

    def _turns(self) -> Iterator[Turn]:
        casino, crowd = Casino.current(), self._chance.gauss(1, 0.08)
        at, end = (casino.day_begins(self._day + timedelta(it)).astimezone(UTC) for it in (0, 1))
        while at < end:
            yield Turn(casino.local(at).hour, casino.shift(at), crowd)
            at += timedelta(seconds=TURN_SECONDS)

    def _rate_an_idle_table(
        self, rosters: Mapping[Table, Roster], turns: list[Turn], taken: Collection[tuple[str, str]]
    ) -> None:
        """The demo has no rated table, so one that is closed for a whole shift stands in."""
        for table, roster in reversed(list(rosters.items())):
            dealt = {turn.shift for turn in turns if roster.is_open_at(turn.hour)}
            idle = (it.shift for it in turns if it.shift not in dealt)
            if name := next((it for it in idle if (table.code, it) not in taken), None):
                where = self._where(table) | {"shift": name, "pit": table.pit or roster.pit}
                players = [self._names.pop() for _each in range(self._chance.randint(6, 12))]
                self._shifts[table.code, name], sittings = rated_shift(where, players, self._chance)
                self._sittings |= {(table.code, name, it.made_up_name): it for it in sittings}
                return

    def _where(self, table: Table) -> dict[str, object]:
        return {"table": table, "gaming_day": self._day, "is_made_up": True}

    def _seat(self, seated: list[Guest], table: Table, roster: Roster, turn: Turn) -> list[Guest]:
        wanting = players_wanting(roster.min_bet, self._day, turn.hour) * turn.crowd
        players = round(self._chance.gauss(wanting, 0.5 * wanting**0.5))
        players = min(max(players, 0), table.box_count)
        staying = [it for it in seated if self._chance.random() > LEAVING_CHANCE][:players]
        while len(staying) < players:
            guest = Guest.arriving(roster.min_bet, table.max_bet, self._chance)
            if guest.bet >= guests.NAMED_FROM and self._names:
                guest.name = self._names.pop()
            staying.append(guest)
        return staying

    def _deal(self, seated: list[Guest], table: Table, roster: Roster, turn: Turn) -> None:
        rule_set = cast(RuleSet, table.rule_set)
        where = self._where(table) | {"game": rule_set.game_name}
        in_shift = where | {"shift": turn.shift, "pit": table.pit or roster.pit}
        if (hour := self._hours.get((table.code, turn.hour))) is None:
            hour = TableHour(**where, hour=turn.hour, min_bet=roster.min_bet, seats=table.box_count)
            self._hours[table.code, turn.hour] = hour
        if (shift := self._shifts.get((table.code, turn.shift))) is None:
            shift = self._shifts[table.code, turn.shift] = ShiftSummary(**in_shift)
        hour.open_seconds += TURN_SECONDS
        if not seated:
            return
        pace = ROUNDS_AN_HOUR[len(seated) - 1] * self._chance.gauss(1, 0.05)
        rounds, dealers_luck = round(pace * TURN_SECONDS / 3600), self._chance.gauss(0, 1)
        _count_seats(hour, seated, rounds)
        shift.rounds += rounds
        exposure = Exposure.from_json(shift.exposure or {}) + _exposure(seated, rounds)
        shift.exposure = exposure.as_json()
        for guest in seated:
            key = table.code, turn.shift, guest.name
            if key not in self._sittings:
                self._sittings[key] = SittingSummary(**in_shift, made_up_name=guest.name)
            shift.drop += guest.top_up()
            result = guest.play(rounds, EDGES[rule_set.game], dealers_luck, self._chance)
            shift.drop += guest.top_up() if guest.chips < 0 else 0
            for row in (shift, self._sittings[key]):
                _add(row, **result._asdict())
            hour.theoretical_win += result.main_theory + result.side_theory


def _count_seats(hour: TableHour, seated: list[Guest], rounds: int) -> None:
    players = len(seated)
    _add(
        hour,
        full_seconds=TURN_SECONDS * (players == hour.seats),
        box_seconds=TURN_SECONDS * players,
        player_seconds=TURN_SECONDS * players,
        rounds=rounds,
        boxes=rounds * players,
        staked=rounds * sum(guest.bet for guest in seated),
    )
    for guest in seated:
        band = next(name for name, most in BET_BANDS.items() if guest.bet <= most * hour.min_bet)
        _add(hour, **{band: rounds})
    dealt, seconds = hour.pace.get(str(players), (0, 0))
    hour.pace[str(players)] = [dealt + rounds, seconds + TURN_SECONDS]


def _exposure(seated: list[Guest], rounds: int) -> Exposure:
    own = guests.OWN_VARIANCE * sum(guest.bet**2 for guest in seated)
    shared = guests.SHARED_VARIANCE * sum(guest.bet for guest in seated) ** 2
    side = guests.SIDE_VARIANCE * sum(guest.side_stake**2 for guest in seated)
    return Exposure(rounds * (own + shared + side))


def _add(row: Model, **amounts: int) -> None:
    for column, amount in amounts.items():
        setattr(row, column, getattr(row, column) + amount)
