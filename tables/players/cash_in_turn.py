"""Unnamed players who follow one another at a seat may be one person, whose cash is split."""

from collections import Counter
from datetime import date, timedelta

from tables.core.message import Message
from tables.core.money import Money
from tables.core.sentences import News
from tables.models import Alert, Casino, LedgerEntry, Sitting
from tables.players.cash import cash_entries
from tables.players.cash_calendar import CashCalendar
from tables.players.cash_limits import Duties, LimitHistory

#: It marks these alerts' keys, where other cash alerts have the cash's direction.
IN_TURN = "in_turn"
#: Somebody who sits down this soon after another has left follows them.
SOON = timedelta(minutes=15)


def watch_cash_in_turn(sitting: Sitting, day: date) -> None:
    if (run := _run_with(sitting, day)) and (message := _finding(run, day)):
        code, key = sitting.table_id, f"{run[0].id}:{IN_TURN}:{day}"
        link = f"/pit/tables/{code}/sittings/{sitting.id}/player"
        Alert.follow(Alert.Kind.CASH, code, key, message, link)


def cash_in_turn(first: Sitting, day: date) -> Message | None:
    """What the alert about the sittings that begin with this one should say now."""
    return _finding(_run_with(first, day), day)


def _run_with(sitting: Sitting, day: date) -> list[Sitting]:
    """The day's unnamed sittings at its seat that follow one another, if it is one of them."""
    begins, ends = (Casino.current().day_begins(day + timedelta(days=n)) for n in (0, 1))
    there = Sitting.objects.filter(
        Sitting.lately(begins), seat=sitting.seat_id, place=sitting.place, started_at__lt=ends
    )
    runs: list[list[Sitting]] = []
    free_at = begins
    for each in there.select_related("player__merged_into").order_by("started_at", "id"):
        if each.player and each.player.person.name:
            continue
        if not runs or each.started_at > free_at + SOON:
            runs.append([])
        runs[-1].append(each)
        free_at = max(free_at, each.ended_at or ends)
    return next((run for run in runs if sitting in run), [])


def _finding(run: list[Sitting], day: date) -> Message | None:
    """None unless their cash together calls for more than any one's own does."""
    whose = {it.id: it.player.person if it.player else it for it in run}
    buy_ins = cash_entries().filter(sitting__in=run, kind=LedgerEntry.Kind.BUY_IN)
    bought = Counter[object]()
    for _day, entry in CashCalendar().between(day, day, buy_ins):
        bought[whose[entry.sitting_id]] += entry.amount
    limits, total = LimitHistory(day).on(day), bought.total()
    if Duties.of([(total, limits)]) == Duties.of([(max(bought.values(), default=0), limits)]):
        return None
    return News.CASH_IN_TURN(box=run[0].seat_label, total=Money(total), day=str(day))
