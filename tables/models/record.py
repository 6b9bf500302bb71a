"""Rows that `verify` holds to the office's log, by a salted digest of each.

A write through the ORM is noted until its transaction ends. `log_in_office` then stamps what was
noted on its entry, so a service writes first and logs afterwards. `verify` reports any other write.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import blake2b
from typing import Any, ClassVar, Self, TypeVar

import msgspec
from django.apps import apps
from django.db import transaction
from django.db.models import NOT_PROVIDED, Manager, Max, Model, Q, QuerySet
from django.db.models.signals import m2m_changed
from django.dispatch import receiver
from msgspec import Struct

M = TypeVar("M", bound=Model)
_encode = msgspec.json.Encoder(order="sorted").encode


class Write(Struct):
    """Kept among the transaction's callbacks, so that Django forgets it on a rollback."""

    #: Finds the rows, both before and after they are written.
    rows: QuerySet[Any]
    #: Their digests beforehand.
    before: dict[str, str]

    def __call__(self) -> None:
        pass


class RecordQuerySet(QuerySet[M]):
    def update(self, **columns: Any) -> int:
        with transaction.atomic(savepoint=False):
            if _has_stamped(self.model, columns):
                self._note_write()
            return super().update(**columns)

    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic(savepoint=False):
            self._note_write()
            return super().delete()

    def bulk_create(self, objs: Iterable[M], *args: Any, **options: Any) -> list[M]:
        objs = list(objs)
        with transaction.atomic(savepoint=False):
            note_adding(self.model, [row.pk for row in objs if row.pk])
            return super().bulk_create(objs, *args, **options)

    def _note_write(self) -> None:
        _lock_office()
        note_write(self.model._base_manager.filter(pk__in=list(self.values_list("pk", flat=True))))


class Record(Model):
    """A digest leaves out the columns that have their defaults, so that a column can be added.

    For the same reason, a released column's name and default never change.
    """

    objects: ClassVar["Manager[Self]"] = RecordQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        is_new, rows = self._state.adding, type(self)._base_manager
        with transaction.atomic(savepoint=False):
            if not is_new and _has_stamped(type(self), options.get("update_fields")):
                note_write(rows.filter(pk=self.pk))
            super().save(**options)
            if is_new:
                transaction.on_commit(Write(rows.filter(pk=self.pk), {}))

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic(savepoint=False):
            note_write(type(self)._base_manager.filter(pk=self.pk))
            return super().delete(*args, **options)

    @classmethod
    def unstamped(cls) -> Iterable[str]:
        """The columns that are left out of the digest."""
        return ()


@receiver(m2m_changed)
def _note_links(sender: type[Model], instance: Model, action: str, **_signal: Any) -> None:
    if action.startswith("pre_") and sender in stamped_models():
        note_write(sender._base_manager.filter(**{str(instance._meta.model_name): instance}))


def note_write(rows: QuerySet[Any]) -> None:
    """Call it before the rows are written. Only plain SQL needs to do so itself."""
    transaction.on_commit(Write(rows, dict(digests_of(rows, _lock_office()))))


def note_adding(model: type[Model], keys: Iterable[object] = ()) -> None:
    """Call it before rows are added in bulk. `keys` are any that the database does not choose."""
    last = model._base_manager.aggregate(last=Max("pk"))["last"]
    note_write(model._base_manager.filter(Q(pk__gt=last) | Q(pk__in=keys) if last else Q()))


def digests_of(rows: QuerySet[Any], salt: str) -> Iterator[tuple[str, str]]:
    """Each row's key and digest. A row that has nothing but defaults counts as no row."""
    model: type[Model] = rows.model
    defaults, salted = stamped_columns(model), blake2b(salt.encode(), digest_size=16)
    for key, *values in rows.order_by().values_list("pk", *defaults).iterator():
        columns = zip(defaults.items(), values, strict=True)
        if own := {name: value for (name, default), value in columns if value != default}:
            digest = salted.copy()
            digest.update(_encode([model._meta.model_name, key, own]))
            yield str(key), digest.hexdigest()


@cache
def stamped_models() -> list[type[Model]]:
    """The records, and the tables of their many-to-many fields."""
    records = [model for model in apps.get_models() if issubclass(model, Record)]
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if (model._meta.auto_created or model) in records]


@cache
def stamped_columns(model: type[Model]) -> dict[str, object]:
    """Each one's default."""
    left_out = set(model.unstamped() if issubclass(model, Record) else ())
    return {
        field.attname: field.get_default()
        if field.has_default() or field.null or field.blank
        else NOT_PROVIDED
        for field in model._meta.concrete_fields
        if not (field.primary_key or field.name in left_out)
    }


def _has_stamped(model: type[Model], names: Iterable[str] | None) -> bool:
    stamped = stamped_columns(model)
    return names is None or any(name in stamped or f"{name}_id" in stamped for name in names)


def _lock_office() -> str:
    """Returns the salt. The lock keeps a row as it was noted until its write is logged."""
    return str(apps.get_model("tables", "Casino").lock().salt)
