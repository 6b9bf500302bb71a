"""Compares the database's rows with what the log claims of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

import msgspec
from django.apps import apps
from django.db.models import Model, QuerySet
from msgspec.structs import replace

from tables import models as m
from tables.audit.proof.offline.claims import Claim
from tables.core.message import Message
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import Flaw, RowName
from tables.log.findings import Fault
from tables.models import LedgerEntry, RuleSet, Shoe, Sitting
from tables.models.fields import MoneyField
from tables.play.store.paperwork import BOOKINGS

#: Says what a flaw calls the row that has this `key`.
NameByKey = Callable[..., Message]


class Register(NamedTuple):
    """One kind of row that a table's log speaks of."""

    model: type[Model]
    key: str
    name: NameByKey

    def of(self, log: str) -> QuerySet[Any]:
        return self.model._default_manager.filter(table_id=log)


REGISTERS = {
    "shoe": Register(Shoe, "number", RowName.SHOE),
    "sitting": Register(Sitting, "id", RowName.SITTING),
    "ledger": Register(LedgerEntry, "event_number", RowName.LEDGER),
    **{
        kind.kind_name: Register(
            model, "event_number", partial(RowName.BOOKING, model=str(model._meta.verbose_name))
        )
        for model, kind in BOOKINGS.items()
    },
}
#: These have one row for each event that claims one, and name that event.
BY_EVENT = {name: each for name, each in REGISTERS.items() if each.key == "event_number"}

_MONEY_COLUMNS = {
    field.name
    for model in apps.get_app_config("tables").get_models()
    for field in model._meta.concrete_fields
    if isinstance(field, MoneyField)
}


def faults_in_claims(log: str, claims: Iterable[Claim], after: int, upto: int) -> Iterator[Fault]:
    """`claims` are those of the events after one number and up to another."""
    by_subject = defaultdict(list)
    for claim in claims:
        by_subject[claim.subject].append(claim)
    for claim in by_subject["rule_set"]:
        yield from _faults_in_rule_set(claim)
    ties, cards = by_subject["seat_tied"], by_subject["player_rated"]
    revisions = [*ties, *(card for card in cards if card.columns["came_at"])]
    by_subject["sitting"] = [
        replace(claim, columns=claim.columns | {"seat__table": log})
        for claim in _as_last_revised(log, by_subject["sitting"], revisions)
    ]
    for subject, register in REGISTERS.items():
        claimed, rows = by_subject[subject], register.of(log)
        if subject in BY_EVENT:
            rows = rows.filter(event_number__gt=after, event_number__lte=upto)
        else:
            rows = rows.filter(**{f"{register.key}__in": [claim.key for claim in claimed]})
        names = {register.key}.union(*(claim.columns for claim in claimed))
        stored = {row[register.key]: row for row in rows.values(*names)}
        for claim in claimed:
            row = stored.pop(claim.key, None)
            if fault := difference(register.name, claim.key, row, claim.columns):
                yield fault.at(claim.event, claim.columns.get("round_number"))
        for key in stored:
            yield unlogged(register.name, key).at(key)


def difference(
    name: NameByKey, key: object, stored: Mapping[str, Any] | None, logged: Mapping[str, Any]
) -> Fault | None:
    if stored is None:
        return Fault(Flaw.ROW_MISSING, row=name(key=key))
    for column, value in () if logged.items() <= stored.items() else logged.items():
        if stored[column] != value:
            return Fault(
                Flaw.ROW_DIFFERS,
                row=name(key=key),
                column=" ".join(column.removesuffix("_id").replace("_", " ").split()),
                stored=_quoted(stored, column),
                logged=_quoted(logged, column),
            )
    return None


def unlogged(name: NameByKey, key: object) -> Fault:
    return Fault(Flaw.ROW_NOT_LOGGED, row=name(key=key))


def _as_last_revised(log: str, sittings: list[Claim], revisions: list[Claim]) -> list[Claim]:
    """A sitting is whose its latest tie says, and has the times of its latest late card.

    Either may come after its end. Each is held to its own event, on this page or a later one.
    """
    claims = {claim.key: claim for claim in sittings}
    for revision in revisions:
        key = revision.columns["sitting_id"]
        claims.setdefault(key, Claim("sitting", key, {}, revision.event))
    rows = m.Tie.objects.filter(table=log, sitting__in=claims).order_by("event_number")
    for key, player in rows.values_list("sitting", "player"):
        claims[key] = replace(claims[key], columns=claims[key].columns | {"player_id": player})
    cards = m.RatingCard.objects.filter(table=log, sitting__in=claims).exclude(came_at=None)
    for key, card in cards.latest_by_sitting().items():
        times = {"started_at": card.came_at, "ended_at": card.happened_at}
        claims[key] = replace(claims[key], columns=claims[key].columns | times)
    return list(claims.values())


def _quoted(row: Mapping[str, Any], column: str) -> str | Money:
    value, is_a_hands_total = row[column], column == "total" and "cards" in row
    if isinstance(value, int) and column in _MONEY_COLUMNS and not is_a_hands_total:
        return Money(value)
    return msgspec.json.encode(value, enc_hook=str).decode()[:80]


def _faults_in_rule_set(claim: Claim) -> Iterator[Fault]:
    logged = {"name": claim.columns["name"], **msgspec.structs.asdict(claim.columns["rules"])}
    stored = None
    if row := RuleSet.objects.filter(id=claim.key).first():
        try:
            # The smallest chip is the table's own.
            rules = replace(row.rules, smallest_chip=logged["smallest_chip"])
        except Refusal as why:
            yield Fault(Flaw.ROW_UNREADABLE, row=str(row), why=str(why)).at(claim.event)
            return
        stored = {"name": str(row), **msgspec.structs.asdict(rules)}
    if fault := difference(RowName.RULE_SET, logged["name"], stored, logged):
        yield fault.at(claim.event)
