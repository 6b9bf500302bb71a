"""Seeded days of play and corrections. After each step, the summaries must match their sources."""

import json
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from random import Random
from uuid import uuid4

import pytest
from django.db.models import Max, Sum
from django.forms import model_to_dict
from django.utils import timezone

from tables.audit.archiving import archive_table
from tables.cage.win import takings_between, total_of
from tables.core.actor import SYSTEM, Role
from tables.machine.commands import BuyIn
from tables.models import (
    Archive,
    Casino,
    Count,
    Goodwill,
    LedgerEntry,
    Merge,
    Player,
    Round,
    ShiftSummary,
    Sitting,
    SittingSummary,
    SittingWorth,
    Slip,
    SummaryBookmark,
    SummedDay,
    TableHour,
)
from tables.office.casino_settings import configure_casino
from tables.pit.players import rating_cards, seats
from tables.pit.players.ratings import ratings_between
from tables.play.store.setup import configure
from tables.players.merging import merge, undo_merge
from tables.players.records import save_player
from tables.summaries.checking import mend_summaries
from tables.summaries.results.figures import figures_by, figures_of
from tables.summaries.results.reading import players_in, shifts_between, sittings_between
from tables.summaries.tasks import SUMMARIES
from tables.surveillance.assessor import catch_up
from tests.audit.history import set_up_casino
from tests.cage.counted_table import CountedTable
from tests.dealt_table import acting, hire, signed
from tests.pit.rated.rated_table import RatedTable

pytestmark = pytest.mark.database

SEED, FIRST = 1, date(2026, 3, 1)
#: Two boxes. The first stands on 12 against a 9 in one of them, which is a mistake.
ROUNDS = (
    "TS TH 9D QH 7S stand stand 8C",
    "TS TH 9D 2H QS stand stand QC",
    "8S TH 9D 8H TS stand stand 8C",
)


class Floor:
    """Each method is one thing that can happen, and returns False if it cannot happen now."""

    def __init__(self, seed, monkeypatch):
        self.random, self.now = Random(seed), datetime(2026, 3, 1, 12, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        set_up_casino(assesses_play=True)
        for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo"):
            save_player(SYSTEM, None, {"name": name})
        self.dealt, self.rated = CountedTable(pit="North"), RatedTable(pit="South")
        self.dealt.send("seat_player", box=1, player="Ada")
        self.dealt.send("seat_player", box=2)

    def any_of(self, rows):
        """One of the earlier half, so that it is often of a day that has been summed."""
        rows = list(rows.order_by("pk"))
        return self.random.choice(rows[: len(rows) // 2 + 1]) if rows else None

    def table(self, row=None):
        code = row.table_id if row else self.random.choice(("T1", "R1"))
        return self.dealt if code == "T1" else self.rated

    def _open_to_correction(self):
        archived = Archive.objects.filter(table="T1").aggregate(last=Max("last_round", default=0))
        return Round.objects.filter(status="finished", number__gt=archived["last"])

    def play(self):
        # A shoe has only so many of each card.
        if Round.objects.filter(shoe__ended_at=None).count() > 3:
            self.shuffle()
        self.dealt.bet(1, self.random.choice((10, 35, 100)), any_pair=5)
        self.dealt.bet(2, self.random.choice((5, 20)))
        self.dealt.deal(f"{self.random.choice(ROUNDS)} next")

    def shuffle(self):
        self.dealt.send("shuffle")
        self.dealt.shuffle_if_due()

    def assess(self):
        return catch_up() > 0

    def count(self):
        table = self.table()
        table.hand_over(table.expected + self.random.choice((0, -25, 40)), "Counted twice")

    def drop(self):
        closers = Count.objects.filter(kind="closer")
        closer = self.any_of(closers.filter(drops=None))
        return bool(closer and self.table(closer).drop(closer, self.random.randrange(500)))

    def drop_again(self):
        closer = self.any_of(Count.objects.filter(drops__isnull=False))
        return bool(closer and self.table(closer).drop(closer, self.random.randrange(500), "Stuck"))

    def fill_and_pay(self):
        self.table().fill(1_000)
        self.dealt.goodwill(self.dealt.dispute(), 15)

    def void_a_slip(self):
        slip = self.any_of(Slip.objects.filter(void=None))
        return bool(slip) and self.table(slip).void_slip(slip)

    def void_goodwill(self):
        payment = self.any_of(Goodwill.objects.filter(void=None))
        return bool(payment) and self.dealt.void_goodwill(payment)

    def correct(self):
        round_ = self.any_of(self._open_to_correction())
        edit = {"edit": "bet", "box": 2, "bet": str(21 + self.dealt.seq % 400)}
        return bool(round_) and self.dealt.put_right("correct", round=round_.number, edits=[edit])

    def void_a_round(self):
        round_ = self.any_of(self._open_to_correction())
        return bool(round_) and self.dealt.put_right("void", round=round_.number)

    def rate_in_or_out(self):
        sitting = Sitting.objects.filter(table="R1", ended_at=None).first()
        with self.rated.change() as change:
            if sitting:
                rating_cards.rate_out(change, sitting, 2_500, self.random.randrange(900) * 100)
            else:
                sitting = rating_cards.rate_in(change, 1, None, 5_000)
                rating_cards.buy_in(change, sitting, BuyIn(id=uuid4(), box=1, amount=400))

    def amend_a_rating(self):
        sitting = self.any_of(Sitting.objects.filter(table="R1").exclude(ended_at=None))
        figures = {"average_bet": self.random.randrange(10, 90) * 100, "chips_out": 7_000}
        with self.rated.change() as change:
            return bool(sitting and rating_cards.amend(change, sitting, "Misread", **figures))

    def reverse_a_buy_in(self):
        entries = LedgerEntry.objects.filter(table="R1")
        undone = entries.exclude(reverses=None).values("reverses")
        entry = self.any_of(entries.filter(kind="buy_in").exclude(event_number__in=undone))
        if not entry:
            return False
        other = signed(acting(hire("other", Role.PIT)))
        return self.rated.send("reverse_buy_in", self.rated.pit, entry=entry.id, **other)

    def give_a_sitting_away(self):
        sitting = self.any_of(Sitting.objects.exclude(ended_at=None))
        if not sitting:
            return False
        player = self.any_of(Player.objects.filter(merged_into=None).exclude(id=sitting.player_id))
        with self.table(sitting).change() as change:
            return seats.tie(change, sitting.id, player, "Seen on camera")

    def name_a_seat(self):
        """Two boxes become one player's, or two players' again, since the sitting began."""
        sitting = Sitting.objects.get(table="T1", ended_at=None, seat__box=2)
        ada, bo = (Player.objects.get(name=name) for name in ("Ada", "Bo"))
        with self.dealt.change() as change:
            seats.tie(change, sitting.id, bo if sitting.player == ada else ada, "Misheard")

    def leave_and_be_replaced(self):
        self.dealt.send("cash_out", box=2)
        self.dealt.send("seat_player", box=2)

    def undo_a_merge(self):
        link = self.any_of(Merge.objects.filter(undone_at=None))
        return bool(link) and undo_merge(self.dealt.pit, link.id, "Twins")

    def change_the_hours(self):
        starts = self.random.choice((3, 6, 9))
        shifts = [
            {"name": name, "starts": f"{starts + later:02}:00"}
            for name, later in (("Early", 0), ("Late", self.random.choice((5, 11))))
        ]
        configure_casino(SYSTEM, {"day_starts": time(starts), "shifts": shifts})
        Casino.forget()

    def edit_a_table(self):
        name = f"Number {self.random.randrange(1_000)}"
        with self.rated.change() as change:
            configure(change, pit=name, game=name, pace=self.random.randrange(20, 60))
        with self.dealt.change() as change:
            configure(change, pit=name)

    def archive(self):
        return bool(list(archive_table("T1", self.now - timedelta(hours=12))))

    def lose_the_summaries(self):
        """As when a backup from a release that had none is restored."""
        for model in (ShiftSummary, SittingSummary, TableHour, SummedDay, SummaryBookmark):
            model.objects.all().delete()

    def merge_players(self):
        people = list(Player.objects.filter(merged_into=None).order_by("id"))
        return len(people) > 2 and merge(self.dealt.pit, people[0].id, people[1].id)


STEPS = [name for name in vars(Floor) if name[0] != "_" and name not in ("any_of", "table")]


def columns_of(rows):
    """PostgreSQL gives the keys of a JSON column back in its own order."""
    columns = (model_to_dict(row, exclude=["id"]) for row in rows)
    return sorted(json.dumps(each, default=str, sort_keys=True) for each in columns)


def check_as_if_summed_afresh(day):
    for summary in SUMMARIES:
        summary.bring_up_to_date(day, day)
        stored = [row for it in summary.models for row in it.objects.filter(gaming_day=day)]
        afresh = summary.rows_of(day, ("R1", "T1"), timezone.now())
        assert columns_of(stored) == columns_of(afresh)


def check_against_the_sources(day):
    shifts = list(shifts_between(day, day))
    books = takings_between(day, day, by_shift=True)
    for table, figures in figures_by(shifts, "table").items():
        total = total_of(each for each in books if each.table == table)
        assert (figures.win, figures.drop, figures.tray_variance, figures.rated_win) == (
            total.win,
            total.drop,
            total.variance,
            total.rated_win,
        )
        assert figures.uncounted_dealt_win == total.uncounted_dealt_win
    whole, rounds = figures_of(shifts), Round.objects.filter(gaming_day=day)
    assert whole.dealt_win == rounds.aggregate(win=Sum("house_win", default=0))["win"]
    assert whole.dealt_win == whole.dealt_theory + (whole.mistakes or 0) + whole.luck
    assert whole.win + whole.uncounted_dealt_win - whole.theoretical_win == whole.gap
    worths = SittingWorth.objects.filter(gaming_day=day).values_list("mistakes", flat=True)
    assert (whole.mistakes or 0) == pytest.approx(sum(worths), abs=1)
    rated = {
        rating.player or rating.sittings[0].id: (rating.players_result, rating.theoretical_win)
        for rating in ratings_between(day, day)
    }
    players = players_in(sittings_between(day, day))
    summed = {it.player or it.sitting_id: (it.players_result, it.theoretical_win) for it in players}
    assert {who: it for who, it in summed.items() if who and any(it)} == {
        who: it for who, it in rated.items() if any(it)
    }
    assert sum(it.luck for it in players) == whole.luck
    ends = [it for it in players[:1] if it.players_result > 0]
    ends += [it for it in players[-1:] if it.players_result < 0]
    assert players_in(sittings_between(day, day), most=1) == ends


def test_summaries_match_the_rounds_the_books_and_the_ratings(db, monkeypatch, settings, tmp_path):
    settings.SEAL_KEY = tmp_path / "seal_key.pem"
    floor, done = Floor(SEED, monkeypatch), Counter()
    steps = [*STEPS, "play", "play", "play", "count", "rate_in_or_out"]
    for turn in range(3):
        floor.random.shuffle(steps)
        for step in steps:
            floor.now += timedelta(minutes=floor.random.randrange(1, 90))
            done[step] += getattr(floor, step)() is not False
            days = [FIRST + timedelta(days=n) for n in range((floor.now.date() - FIRST).days + 1)]
            for day in days if turn else ():
                check_as_if_summed_afresh(day)
        for day in days:
            check_against_the_sources(day)
        assert mend_summaries("T1") == mend_summaries("R1") == []
    assert set(+done) == set(STEPS)
    assert figures_of(shifts_between(FIRST, floor.now.date())).mistakes
