"""A person's own limits. Tightening is immediate, and loosening waits.

Each record keeps its own requests, and a person has the tightest of their records'. So a merge
needs nothing done.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from math import inf
from typing import NamedTuple

from django.db import transaction
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_noop as _

from tables.core.actor import SYSTEM, Actor, Role
from tables.core.money import LARGEST_AMOUNT, to_cents
from tables.core.refusal import Refusal
from tables.log.appending import log_in_office
from tables.log.events import HouseRulesLoosened
from tables.log.reading import entries_of_kind
from tables.models import Casino, Player, PlayerLimit
from tables.models.clock import earliest_now, trusted_now
from tables.models.player_limit import OWN_LIMITS, Limit

MINUTES_IN_A_DAY = 24 * 60


class Pending(NamedTuple):
    #: None removes the limit.
    amount: int | None
    starts_at: datetime


@dataclass
class OwnLimits:
    in_force: dict[Limit, int] = field(default_factory=dict)
    pending: dict[Limit, Pending] = field(default_factory=dict)


@dataclass
class _Requests:
    """One record's, for one kind of limit."""

    amount: int | None = None
    waiting: PlayerLimit | None = None

    @property
    def in_the_end(self) -> int | None:
        return self.waiting.amount if self.waiting else self.amount


#: By person and limit, and then by record.
_AllRequests = dict[tuple[int, Limit], dict[int, _Requests]]


def limits_of(player: Player) -> OwnLimits:
    return limits_by_person([player.person_id]).get(player.person_id, OwnLimits())


def limits_by_person(person_ids: Collection[int]) -> dict[int, OwnLimits]:
    """Leaves out whoever has none."""
    return _limits_from(_requests_of(person_ids))


def _limits_from(requests: _AllRequests) -> dict[int, OwnLimits]:
    people: dict[int, OwnLimits] = defaultdict(OwnLimits)
    for (person_id, limit), by_record in requests.items():
        records = by_record.values()
        if (amount := _tightest(it.amount for it in records)) is None:
            continue
        people[person_id].in_force[limit] = amount
        if (then := _tightest(it.in_the_end for it in records)) != amount:
            tighter = (it.waiting for it in records if _is_looser(then, it.amount))
            starts_at = max(row.starts_at for row in tighter if row)
            people[person_id].pending[limit] = Pending(then, starts_at)
    return dict(people)


@transaction.atomic
def set_limits(
    by: Actor, player: Player, asked: Mapping[Limit, int | None], *, may_loosen: bool = True
) -> OwnLimits:
    """A request replaces any other that waits. Asking for what holds now withdraws that."""
    hours = Casino.lock().loosening_hours
    person = Player.objects.get(id=player.id).person
    requests, now = _requests_of([person.id]), trusted_now()
    own = _limits_from(requests).get(person.id, OwnLimits())
    for limit, amount in asked.items():
        check_request(own, limit, amount, may_loosen=may_loosen)
        if limit in own.pending and own.pending[limit].amount == amount:
            continue
        by_record = requests.get((person.id, limit)) or {person.id: _Requests()}
        for record_id, its in by_record.items():
            row = PlayerLimit(player_id=record_id, kind=limit, amount=amount, set_by=by.name)
            row.set_at = now
            row.starts_at = _end_of_wait(now, hours) if _is_looser(amount, its.amount) else now
            _ask(its, row)
    # The log has only the rows' stamps, and so says nothing of who has limits.
    # A seat's name would say it.
    log_in_office(SYSTEM if by.role == Role.SEAT else by)
    return limits_of(person)


@contextmanager
def keeping_limits(by: Actor, person: Player, sides: Collection[int]) -> Iterator[None]:
    """Around the undoing of a merge, which would otherwise loosen one side's limits at once.

    Nobody knows whose a waiting loosening was, so it has to be asked for again.
    """
    in_force = limits_of(person).in_force
    yield
    for side in Player.objects.filter(id__in=sides):
        set_limits(by, side, in_force)


def _end_of_wait(now: datetime, hours: int) -> datetime:
    """A shorter wait is itself a loosening, once anybody has limits, so it waits out the old."""
    first = PlayerLimit.objects.earliest("id").set_at
    former_ends = (
        entry.at + timedelta(hours=entry.event.before["loosening_hours"])
        for entry in entries_of_kind(HouseRulesLoosened, since=first)
        if "loosening_hours" in entry.event.before and entry.at > first
    )
    return max([now + timedelta(hours=hours), *former_ends])


def _ask(its: _Requests, row: PlayerLimit) -> None:
    if its.waiting:
        its.waiting.withdrawn_at = row.set_at
        its.waiting.save()
    if row.amount != its.amount:
        row.save()


def _requests_of(person_ids: Collection[int]) -> _AllRequests:
    records = Player.objects.records_of(person_ids)
    rows = PlayerLimit.objects.filter(player__in=records, withdrawn_at=None)
    found: _AllRequests = defaultdict(dict)
    now = earliest_now()
    for row in rows.annotate(person=Coalesce("player__merged_into", "player")).order_by("id"):
        its = found[row.person, Limit(row.kind)].setdefault(row.player_id, _Requests())
        if row.is_loosening and row.starts_at > now:
            its.waiting = row
        else:
            its.amount, its.waiting = row.amount, None
    return found


def check_request(own: OwnLimits, limit: Limit, amount: int | None, *, may_loosen: bool) -> None:
    if limit not in OWN_LIMITS:
        raise Refusal(_("That limit is the casino's to set."))
    if amount is not None and amount <= 0:
        raise Refusal(_("A limit must be more than zero. To stop playing, ask to be excluded."))
    if limit.is_time and (amount or 0) > MINUTES_IN_A_DAY:
        raise Refusal(_("A day has {most} minutes."), most=MINUTES_IN_A_DAY)
    if (amount or 0) > to_cents(LARGEST_AMOUNT):
        raise Refusal(_("That limit is too large."))
    if _is_looser(amount, own.in_force.get(limit)) and not may_loosen:
        raise Refusal(
            _(
                "A limit can only be tightened here."
                " To loosen it, ask a supervisor and then wait {hours} h."
            ),
            hours=Casino.current().loosening_hours,
        )


def _tightest(amounts: Iterable[int | None]) -> int | None:
    return min((it for it in amounts if it is not None), default=None)


def _is_looser(amount: int | None, than: int | None) -> bool:
    return (amount or inf) > (than or inf)
