"""Alerts the pit as one person's cash for the gaming day nears or passes a limit."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple

from django.db.models import Q, Sum
from django.utils import timezone

from tables.core.message import Message, Sentence
from tables.core.money import Money
from tables.core.sentences import News, Phrase
from tables.models import Alert, Casino, LedgerEntry, Player, Sitting
from tables.players.cash import cash_entries, identification_of

_DIRECTIONS = {LedgerEntry.Kind.BUY_IN: Phrase.CASH_IN, LedgerEntry.Kind.CASH_OUT: Phrase.CASH_OUT}


class _Total(NamedTuple):
    #: Where the pit will find them.
    sitting: Sitting
    day: date
    kind: str
    amount: int


def watch_cash(sitting: Sitting, day: date, kind: str, amount: int) -> None:
    """For cash that is moving now, and so is not in the ledger yet."""
    before = cash_so_far(sitting, day, kind)
    _alert(_Total(sitting, day, kind, before + amount), before, next_amount=amount)


def watch_newly_named(sitting: Sitting, day: date) -> None:
    """What they bought in for unnamed now counts as theirs."""
    Alert.close(Alert.Kind.IDENTIFY, sitting.table_id, f"anonymous:{sitting.id}")
    for kind in _DIRECTIONS:
        after, own = cash_so_far(sitting, day, kind), _sum(Q(sitting=sitting), day, kind)
        if own:
            _alert(_Total(sitting, day, kind, after), max(own, after - own), next_amount=own)


@contextmanager
def watching_a_merge(one: Player, other: Player) -> Iterator[None]:
    """Two records' cash may pass a limit together, on any day that they share."""
    apart = [_by_day(each) for each in (one, other)]
    yield
    for day, kind in apart[0].keys() & apart[1].keys():
        amounts = [each[day, kind] for each in apart]
        entries = cash_entries().filter(sitting__player__in=other.records, gaming_day=day)
        sitting = entries.latest("at").sitting
        _alert(_Total(sitting, day, kind, sum(amounts)), max(amounts))


def cash_so_far(sitting: Sitting, day: date, kind: str) -> int:
    if sitting.player is None:
        return _sum(Q(sitting=sitting), day, kind)
    # Two tables taking one person's cash at once must each see the other's.
    Player.objects.select_for_update(no_key=True).get(id=sitting.player.person_id)
    return _sum(Q(sitting__player__in=sitting.player.records), day, kind)


def _sum(whose: Q, day: date, kind: str) -> int:
    entries = cash_entries().filter(whose, gaming_day=day, kind=kind)
    return int(entries.aggregate(sum=Sum("amount", default=0))["sum"])


def _by_day(player: Player) -> dict[tuple[date, str], int]:
    entries = cash_entries().filter(sitting__player__in=player.records)
    sums = entries.values_list("gaming_day", "kind").annotate(Sum("amount"))
    return {(day, kind): int(amount) for day, kind, amount in sums}


def _alert(total: _Total, before: int, next_amount: int = 0) -> None:
    casino, sitting = Casino.current(), total.sitting
    # Asked in time: while one more like the last would pass the limit.
    is_close = total.amount + next_amount > casino.cash_report_over
    if is_close or total.amount >= casino.cash_just_under:
        _ask_for_identification(total)
    limits = {
        casino.cash_log_over: News.CASH_TO_LOG,
        casino.cash_just_under - 1: News.CASH_JUST_UNDER,
        casino.cash_report_over: News.CASH_TO_REPORT,
    }
    if crossed := [limit for limit in limits if before <= limit < total.amount]:
        key = f"{sitting.id}:{total.kind}:{total.day}:{max(crossed)}"
        message = _about(limits[max(crossed)], total)
        Alert.raise_once(Alert.Kind.CASH, sitting.table_id, key, message)


def _ask_for_identification(total: _Total) -> None:
    sitting = total.sitting
    person = sitting.player and sitting.player.person
    if identification_of(person, total.day):
        return
    message = _about(News.IDENTIFY, total)
    link = (
        f"/pit/players/{person.id}/identification"
        if person
        else f"/pit/tables/{sitting.table_id}/sittings/{sitting.id}/player"
    )
    key = f"identify:{sitting.id}" if person else f"anonymous:{sitting.id}"
    Alert.raise_once(Alert.Kind.IDENTIFY, sitting.table_id, key, message, link)


def _about(sentence: Sentence, total: _Total) -> Message:
    player = total.sitting.player
    is_today = total.day == Casino.current().gaming_day(timezone.now())
    anonymous = Phrase.UNNAMED_AT_SEAT(box=total.sitting.home_box)
    return sentence(
        who=player.person.label if player else anonymous,
        direction=_DIRECTIONS[LedgerEntry.Kind(total.kind)](),
        total=Money(total.amount),
        when=Phrase.TODAY() if is_today else Phrase.ON_DAY(day=str(total.day)),
    )
