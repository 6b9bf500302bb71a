"""The exceptions that moved money, largest first."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.dateformat import format as written
from django.utils.translation import gettext, ngettext

from tables.audit.reports.report import Period
from tables.cage.rated_hours import stretches_between
from tables.cage.stretch_ratings import comparisons_between
from tables.log import events as e
from tables.log.reading import entries_of_kind
from tables.manager.results.span import Span
from tables.models import Casino, Count, Goodwill, ShiftSummary
from tables.summaries.results.figures import Part


class Irregularity(NamedTuple):
    where: str
    what: str
    #: What it did to the casino's win. None if it moved no money.
    amount: int | None
    link: str = ""


def exceptions_in(span: Span, shifts: Iterable[ShiftSummary]) -> list[Irregularity]:
    period = Period(span.first, span.last, None)
    found = [
        *_variances(span, shifts),
        *_in_rounds(period),
        *_goodwill(span, period),
        *_stretches(span),
    ]
    return sorted(found, key=lambda each: -abs(each.amount or 0))


def _shift_name(span: Span, row: ShiftSummary | Goodwill | Count) -> str:
    day = "" if span.length == "day" else written(row.gaming_day, "j M")
    shift = gettext("{name} shift").format(name=row.shift)
    return ", ".join(filter(None, (row.table_id, day, shift)))


def _variances(span: Span, shifts: Iterable[ShiftSummary]) -> Iterator[Irregularity]:
    least = max(Casino.current().large_variance, 1)
    address = reverse("manager-why", args=[Part.TRAY_VARIANCE])
    for row in shifts:
        if abs(row.tray_variance) >= least:
            what = gettext("Tray short") if row.tray_variance < 0 else gettext("Tray over")
            link = f"{address}?{urlencode({'day': row.gaming_day, 'table': row.table_id})}"
            yield Irregularity(_shift_name(span, row), what, row.tray_variance, link)


def _in_rounds(period: Period) -> Iterator[Irregularity]:
    """Each belongs to the day when it happened, which for a late correction is not its round's."""
    since, until = period.span
    kinds = (e.RoundVoided, e.AmendedWithApproval, e.MispayLeft)
    voided_in_play = 0
    for entry in entries_of_kind(*kinds, since=since, until=until):
        event, number = entry.event, entry.round
        result = e.result_of(event)
        if isinstance(event, e.MispayLeft):
            what, amount = gettext("Mispay seen by the sensors, and left"), -event.over
        elif result and result.is_restated and result.gain:
            is_void = isinstance(event, e.RoundVoided)
            what = gettext("Voided after payment") if is_void else gettext("Corrected")
            amount, number = result.gain, result.record.number
        else:
            voided_in_play += isinstance(event, e.RoundVoided) and not (
                result and result.is_restated
            )
            continue
        where = gettext("{table}, round {number}").format(table=entry.log, number=number)
        yield Irregularity(where, what, amount, reverse("audit-round", args=[entry.log, number]))
    if voided_in_play:
        rounds = ngettext("{count} round", "{count} rounds", voided_in_play)
        query = urlencode({"from": period.first, "to": period.last, "exception": "void"})
        link = f"{reverse('audit-search')}?{query}"
        yield Irregularity(
            rounds.format(count=voided_in_play), gettext("Voided in play"), None, link
        )


def _goodwill(span: Span, period: Period) -> Iterator[Irregularity]:
    for payment in Goodwill.objects.filter(period.covers(), void=None):
        yield Irregularity(_shift_name(span, payment), str(payment), -payment.amount)


def _stretches(span: Span) -> Iterator[Irregularity]:
    """No round vouches for what such a tray won or lost."""
    stretches = stretches_between(span.first, span.last, None)
    comparisons = comparisons_between(span.first, span.last, None) if stretches else {}
    for stretch in stretches:
        what = gettext("No rounds recorded {hours}: {reason}")
        what = what.format(hours=stretch.hours, reason=stretch.reason)
        where = _shift_name(span, stretch.began_with)
        yield Irregularity(where, what, stretch.rated_win)
        if stretch.booked and (it := comparisons.get(stretch.booked.id)) and it.is_far_out:
            what = gettext("The part of its rated win that no rating explains")
            yield Irregularity(where, what, it.unexplained)
