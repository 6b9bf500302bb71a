"""Alerts the pit as one person's cash for the gaming day nears or passes a limit."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta

from tables.core.message import Message, Sentence
from tables.core.money import Money
from tables.core.sentences import News, Phrase
from tables.models import Alert, Casino, LedgerEntry, Player, Sitting
from tables.models.clock import trusted_now
from tables.players.cash import CashDay, cash_days_of, cash_entries, cash_of, identification_of
from tables.players.cash_calendar import CashCalendar
from tables.players.cash_in_turn import IN_TURN, cash_in_turn
from tables.players.cash_limits import Duties
from tables.players.people import lock_person

_DIRECTIONS: dict[str, Sentence] = {
    LedgerEntry.Kind.BUY_IN: Phrase.CASH_IN,
    LedgerEntry.Kind.CASH_OUT: Phrase.CASH_OUT,
}
_KINDS = (Alert.Kind.CASH, Alert.Kind.IDENTIFY)


def watch_cash(entry: LedgerEntry) -> None:
    """Call it once cash is in the ledger. The entry may be a reversal."""
    sitting, calendar = entry.sitting, CashCalendar()
    cash = _cash_under_lock(sitting, calendar.day_of(entry), calendar)
    if entry.kind in _DIRECTIONS:
        _alert(cash, sitting, entry.kind, cash.total(entry.kind) - entry.amount)
    _review(cash, sitting)


def watch_newly_named(sitting: Sitting) -> None:
    """What they bought in for unnamed now counts as theirs."""
    for day in cash_days_of(sitting):
        cash = _cash_under_lock(sitting, day, CashCalendar())
        for kind in _DIRECTIONS:
            if own := sum(it.amount for it in cash.moves(kind) if it.sitting_id == sitting.id):
                _alert(cash, sitting, kind, max(own, cash.total(kind) - own))
        _review(cash, sitting)


def watch_redated(*, after: int, ahead: timedelta, **_signal: object) -> None:
    """Cash that has moved to another day may pass a limit there."""
    calendar, day_at = CashCalendar(), Casino.current().gaming_day
    entries = cash_entries().filter(id__gt=after).select_related("sitting")
    moved = (it for it in entries if day_at(it.at - ahead) != day_at(it.at))
    for sitting, day, kind in {(it.sitting, calendar.day_of(it), it.kind) for it in moved}:
        _alert(cash_of(sitting, day, calendar), sitting, kind, 0)


@contextmanager
def watching_a_merge(one: Player, other: Player) -> Iterator[None]:
    """Two records' cash may pass a limit together, on any day that they share."""
    apart = [_by_day(each) for each in (one, other)]
    yield
    entries = cash_entries().filter(sitting__player__in=other.records)
    for day, kind in apart[0].keys() & apart[1].keys():
        _day, last = CashCalendar().between(day, day, entries)[-1]
        sitting = last.sitting
        cash = cash_of(sitting, day)
        _alert(cash, sitting, kind, max(each[day, kind] for each in apart))
        _review(cash, sitting)


def cash_duty(alert: Alert) -> Message | None:
    """What a cash alert should say now."""
    sitting_id, kind, day, *_limit = alert.subject
    sitting = Sitting.objects.get(id=sitting_id)
    if kind == IN_TURN:
        return cash_in_turn(sitting, date.fromisoformat(day))
    return _duty_message(cash_of(sitting, date.fromisoformat(day)), sitting, kind)


def identification_wanted(alert: Alert) -> Message | None:
    """What an alert that asks for identification should say now."""
    whom, sitting_id = alert.subject
    sitting = Sitting.objects.get(id=sitting_id)
    cash = cash_of(sitting, max(cash_days_of(sitting), default=_today()))
    if sitting.table_id not in cash.tables or (whom == "anonymous" and sitting.player):
        return None
    return _identify_message(cash, sitting)


def _cash_under_lock(sitting: Sitting, day: date, calendar: CashCalendar) -> CashDay:
    if sitting.player:
        # Two tables taking one person's cash at once must each see the other's.
        lock_person(sitting.player.id)
    return cash_of(sitting, day, calendar)


def _by_day(player: Player) -> dict[tuple[date, str], int]:
    calendar, sums = CashCalendar(), Counter[tuple[date, str]]()
    for entry in cash_entries().filter(sitting__player__in=player.records):
        sums[calendar.day_of(entry), entry.kind] += entry.amount
    return sums


def _alert(cash: CashDay, sitting: Sitting, kind: str, before: int) -> None:
    """`sitting` is where the pit will find them, and `before` the sum that it already knew of."""
    code, person = sitting.table_id, cash.player
    if (message := _identify_message(cash, sitting)) and not _is_asked_for(cash, sitting):
        link = (
            f"/pit/players/{person.id}/identification"
            if person
            else f"/pit/tables/{code}/sittings/{sitting.id}/player"
        )
        key = f"identify:{sitting.id}" if person else f"anonymous:{sitting.id}"
        Alert.raise_once(Alert.Kind.IDENTIFY, code, key, message, link)
    known, now = (Duties.of([(it, cash.limits)]) for it in (before, cash.total(kind)))
    if now != known and (message := _duty_message(cash, sitting, kind)):
        # The new alert says all that an earlier one did.
        fact = [kind, str(cash.day)]
        earlier = [it for it in _alerts_on(cash, sitting) if it.subject[1:3] == fact]
        Alert.review(earlier, lambda _alert: None)
        Alert.raise_once(Alert.Kind.CASH, code, f"{sitting.id}:{kind}:{cash.day}", message)


def _is_asked_for(cash: CashDay, sitting: Sitting) -> bool:
    """One alert serves for all the places that a person has at a table."""
    here = [it for it in _alerts_on(cash, sitting) if it.table_id == sitting.table_id]
    asking = [int(it.subject[1]) for it in here if it.subject[0] == "identify"]
    return Sitting.objects.filter(id__in=asking, ended_at=None).exists()


def _review(cash: CashDay, sitting: Sitting) -> None:
    Alert.review(
        _alerts_on(cash, sitting),
        lambda it: cash_duty(it) if it.kind == Alert.Kind.CASH else identification_wanted(it),
    )


def _alerts_on(cash: CashDay, sitting: Sitting) -> list[Alert]:
    """The standing alerts about this person's sittings of the day."""
    sittings = {str(sitting.id), *(str(entry.sitting_id) for entry in cash.entries)}
    tables = {sitting.table_id, *cash.tables}
    alerts = Alert.objects.filter(kind__in=_KINDS, table__in=tables, closed_at=None)
    return [it for it in alerts if it.subject[0 if it.kind == Alert.Kind.CASH else 1] in sittings]


def _duty_message(cash: CashDay, sitting: Sitting, kind: str) -> Message | None:
    duties = cash.duties_for(kind)
    if duties.must_be_reported:
        sentence = News.CASH_TO_REPORT
    elif duties.is_just_under:
        sentence = News.CASH_TO_LOG_JUST_UNDER if duties.must_be_logged else News.CASH_JUST_UNDER
    elif duties.must_be_logged:
        sentence = News.CASH_TO_LOG
    else:
        return None
    return _about(sentence, cash, sitting, kind)


def _identify_message(cash: CashDay, sitting: Sitting) -> Message | None:
    """It is asked for in time: while one more like the last would pass the limit."""
    for kind in _DIRECTIONS:
        moves, total, limits = cash.moves(kind), cash.total(kind), cash.limits
        if moves and (total + moves[-1].amount > limits.report_over or total >= limits.just_under):
            is_known = any(identification_of(cash.player, day) for day in {cash.day, _today()})
            return None if is_known else _about(News.IDENTIFY, cash, sitting, kind)
    return None


def _about(sentence: Sentence, cash: CashDay, sitting: Sitting, kind: str) -> Message:
    total = cash.total(kind)
    here = sum(it.amount for it in cash.moves(kind) if it.table_id == sitting.table_id)
    return sentence(
        who=cash.player.label if cash.player else Phrase.UNNAMED_AT_SEAT(box=sitting.seat_label),
        direction=_DIRECTIONS[kind](),
        total=Money(total),
        when=Phrase.TODAY() if cash.day == _today() else Phrase.ON_DAY(day=str(cash.day)),
        **({} if here == total else {"here": Money(here)}),
    )


def _today() -> date:
    return Casino.current().gaming_day(trusted_now())
