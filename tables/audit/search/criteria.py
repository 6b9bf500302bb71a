"""What an auditor is looking for, and the ended rounds that match it."""

from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from msgspec import Struct

from tables.models import Casino, Round, RuleSet, Shoe, Table, Wager
from tables.players import finding
from tables.summaries.planning.assumptions import Assumptions

ANY = "any"
#: A criterion with no more matches than this is answered from its own index. A commoner one is
#: checked round by round in order of time, which soon fills a page. Neither database can tell
#: the two apart for itself.
FEW = 4000
#: A change of time zone or rollover hour can put a round out of order by up to two days.
_DRIFTS = [timedelta(days=days) for days in range(3)]


class Criteria(Struct, frozen=True, omit_defaults=True, kw_only=True):
    #: None is every table.
    tables: frozenset[str] | None = None
    #: The tables of whoever asks, if they are kept to some.
    reach: frozenset[str] | None = None
    #: Another system asks, and so is told nothing private.
    is_for_a_program: bool = False
    first_day: date | None = None
    last_day: date | None = None
    since: datetime | None = None
    until: datetime | None = None
    shift: str = ""
    dealer: int | None = None
    #: A card number, or part of a name.
    player: str = ""
    #: The one player whom a report is about.
    player_id: int | None = None
    #: What a plan is to assume.
    assumptions: Assumptions | None = None
    shoe: int | None = None
    round: int | None = None
    #: These four and `side_bet` all describe the same wager.
    least_stake: int | None = None
    most_stake: int | None = None
    least_payout: int | None = None
    most_payout: int | None = None
    #: A wager's kind, or ANY for every side bet.
    side_bet: str = ""
    least_markers: int | None = None
    #: One of a round's flags, or ANY.
    exception: str = ""


class Span(NamedTuple):
    """Bounds on when a round began. SQLite may scan from the looser of two, so keep only one."""

    since: datetime | None = None
    until: datetime | None = None

    def narrowed(self, since: datetime | None = None, until: datetime | None = None) -> "Span":
        return Span(
            max(filter(None, (self.since, since)), default=None),
            min(filter(None, (self.until, until)), default=None),
        )

    def of(self, rounds: QuerySet[Round]) -> QuerySet[Round]:
        return rounds.filter(_given(started_at__gte=self.since, started_at__lte=self.until))


class Search(NamedTuple):
    #: The span is not yet applied to `matches` or `candidates`, so that paging can narrow it.
    span: Span
    #: A round in play never matches, since it may hold a face-down card.
    matches: QuerySet[Round]
    #: The rounds that have to be checked one by one to find them, if no index can name them.
    candidates: QuerySet[Round] | None


def search_for(criteria: Criteria) -> Search:
    span = _span_of_days(criteria).narrowed(criteria.since, criteria.until)
    candidates = Round.objects.filter(_given(table__in=criteria.tables, dealer=criteria.dealer))
    matches = candidates.exclude(status=Round.Status.PLAYING)
    if days := _given(gaming_day__gte=criteria.first_day, gaming_day__lte=criteria.last_day):
        matches = matches.filter(_row_by_row(days))
    on_the_round, on_the_wager = _on_the_round(criteria), _on_the_wager(criteria)
    checks: list[Case | Exists] = [
        _row_by_row(each) for each in (*on_the_round, _given(shift=criteria.shift)) if each
    ]
    if on_the_wager:
        wagers = Wager.objects.filter(_row_by_row(Q(*on_the_wager)), round=OuterRef("id"))
        checks.append(Exists(wagers))
    matches = matches.filter(*checks)
    for ids in (
        *(Round.objects.filter(each).values_list("id", flat=True) for each in on_the_round),
        *(Wager.objects.filter(each).values_list("round_id", flat=True) for each in on_the_wager),
    ):
        if len(few := list(ids[: FEW + 1])) <= FEW:
            return Search(span, matches.filter(id__in=few), None)
    return Search(span, matches, candidates if checks else None)


def matching(criteria: Criteria) -> QuerySet[Round]:
    search = search_for(criteria)
    return search.span.of(search.matches)


def _row_by_row(condition: Q) -> Case:
    """Hide a condition from its index, which the database might reread for every round."""
    return Case(When(condition, then=True), default=False)


def _given(**lookups: Any) -> Q:
    return Q(**{name: value for name, value in lookups.items() if value not in (None, "")})


def _span_of_days(criteria: Criteria) -> Span:
    """The gaming days as a span of time, so that one index both finds and orders the rounds."""
    casino, span = Casino.current(), Span()
    if first := criteria.first_day:
        starts = _starts([first + drift for drift in _DRIFTS], "started_at")
        span = span.narrowed(since=min(starts, default=casino.day_begins(first)))
    if last := criteria.last_day:
        starts = _starts([last - drift for drift in _DRIFTS], "-started_at")
        span = span.narrowed(until=max(starts, default=casino.day_begins(last)))
    return span


def _starts(days: list[date], order: str) -> list[datetime]:
    """When the first or the last round of each day began."""
    times = Round.objects.order_by(order).values_list("started_at", flat=True)
    return [at for day in days for at in times.filter(gaming_day=day)[:1]]


def _on_the_round(criteria: Criteria) -> list[Q]:
    """These conditions are kept apart, since each has its own index."""
    conditions = [
        _given(number=criteria.round),
        _given(marker_count__gte=criteria.least_markers),
    ]
    if criteria.shoe:
        # Naming the tables lets the index of each table's shoes serve.
        shoes = Shoe.objects.filter(table__in=Table.objects.all(), number=criteria.shoe)
        conditions.append(Q(shoe__in=shoes))
    if criteria.exception:
        flag = "" if criteria.exception == ANY else criteria.exception
        conditions.append(Q(flags__gt="") & _given(flags__contains=flag))
    return [condition for condition in conditions if condition]


def _on_the_wager(criteria: Criteria) -> list[Q]:
    """These conditions are kept apart, since each has its own index."""
    payout = _given(net__gte=criteria.least_payout, net__lte=criteria.most_payout)
    if criteria.most_payout is not None:
        payout &= Q(net__gt=0)
    if criteria.side_bet:
        kinds = RuleSet.known_side_bets() if criteria.side_bet == ANY else [criteria.side_bet]
        payout &= Q(kind__in=kinds)
    conditions = [_given(stake__gte=criteria.least_stake, stake__lte=criteria.most_stake), payout]
    if name := criteria.player:
        conditions.append(Q(sitting__player__in=finding.search(name)))
    return [condition for condition in conditions if condition]
