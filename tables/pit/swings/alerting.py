"""Raises one alert as a swing reaches each multiple of the set amount, and keeps it true."""

from collections.abc import Iterator
from datetime import date

from django.db import transaction

from tables.core.message import Message, Value
from tables.core.money import Money
from tables.core.sentences import Phrase, Swung
from tables.forms.fields import today
from tables.models import Alert, Casino, Sitting, SwingMark
from tables.pit.swings.standings import Swing, swings_in
from tables.pit.swings.tally import Tally

#: The multiple that each swing stands at. Those at none are left out.
Lines = dict[Swing, int]


class SwingWatch:
    """It runs in the background, apart from the tables, and keeps its tally between reviews."""

    def __init__(self) -> None:
        self._tally: Tally | None = None

    def review(self) -> None:
        day, step = today(), Casino.current().large_swing
        # Unset meanwhile, so that a tally which fails part-way is begun again.
        tally, self._tally = self._tally, None
        if not step:
            Alert.review(_standing(), lambda _alert: None)
            if SwingMark.objects.exists():
                SwingMark.objects.all().delete()
            return
        tally = tally if tally and tally.day == day else Tally(day)
        corrected = tally.catch_up()
        swings, self._tally = swings_in(tally), tally
        marks = dict(SwingMark.objects.filter(gaming_day=day).values_list("subject", "line"))
        told, lines = {}, {}
        for swing in swings:
            told[swing] = max((marks.get(it, 0) for it in swing.subjects), key=abs)
            slack = 0 if corrected & swing.by_table.keys() else step // 2
            if line := _line(swing.win, told[swing], step, slack):
                lines[swing] = line
        _tell(day, list(_causes(lines, step)), lines, told, marks)


def _line(win: int, told: int, step: int, slack: int) -> int:
    """A line that has been told holds until the swing is `slack` short of it."""
    reached = abs(win) // step * step
    held = min(abs(told), (abs(win) + slack) // step * step) if win * told > 0 else 0
    return max(reached, held) * (1 if win > 0 else -1)


def _causes(lines: Lines, step: int) -> Iterator[list[Swing]]:
    """Each person, followed by the tables whose swing is theirs, and then each other table."""
    tables = {swing.table: swing for swing in lines if not swing.sittings}
    for person in sorted((it for it in lines if it.sittings), key=lambda it: -abs(it.win)):
        theirs = [
            code
            for code, win in person.by_table.items()
            if code in tables
            and tables[code].win * person.win > 0
            and abs(tables[code].win - win) < min(step, abs(win))
        ]
        yield [person, *map(tables.pop, theirs)]
    yield from ([table] for table in tables.values())


def _tell(
    day: date, causes: list[list[Swing]], lines: Lines, told: Lines, marks: dict[str, int]
) -> None:
    alerts = _standing()
    standing = {tuple(alert.subject[:2]): alert for alert in alerts}
    true: dict[int, Message] = {}
    new = []
    for cause in causes:
        sign = 1 if cause[0].win > 0 else -1
        reached = max(abs(lines[swing]) for swing in cause)
        keys = [(str(day), subject) for swing in cause for subject in swing.subjects]
        if reached > max(0, *(told[swing] * sign for swing in cause)):
            new.append((cause[0].table, ":".join((*keys[0], str(reached * sign))), cause))
        elif own := [standing[key] for key in keys if key in standing]:
            alert = max(own, key=lambda alert: alert.id)
            true[alert.id] = _message(cause[0], str(alert.table_id))
    Alert.review(alerts, lambda alert: true.get(alert.id))
    now = {swing.subjects[0]: line for swing, line in lines.items()}
    if now != marks:
        with transaction.atomic():
            for code, key, cause in new:
                Alert.raise_once(Alert.Kind.SWING, code, key, _message(cause[0], code))
            SwingMark.objects.all().delete()
            rows = (SwingMark(gaming_day=day, subject=it, line=now[it]) for it in now)
            SwingMark.objects.bulk_create(rows, ignore_conflicts=True)


def _standing() -> list[Alert]:
    return list(Alert.objects.filter(kind=Alert.Kind.SWING, closed_at=None))


def _message(swing: Swing, table_code: str) -> Message:
    amount: Value = Money(abs(swing.win))
    if swing.is_estimate:
        amount = Swung.ESTIMATED(amount=amount)
    if not swing.sittings:
        return (Swung.TABLE_UP if swing.win > 0 else Swung.TABLE_DOWN)(amount=amount)
    sitting = Sitting.objects.select_related("player__merged_into").get(id=swing.sittings[-1])
    unnamed = Phrase.UNNAMED_AT_SEAT(box=sitting.seat_label)
    who = sitting.player.person.label if sitting.player else unnamed
    if swing.by_table.keys() == {table_code}:
        sentence = Swung.PLAYER_DOWN if swing.win > 0 else Swung.PLAYER_UP
    else:
        sentence = Swung.PLAYER_DOWN_IN_ALL if swing.win > 0 else Swung.PLAYER_UP_IN_ALL
    return sentence(who=who, amount=amount)
