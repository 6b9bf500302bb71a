import pytest
from django.core.management import call_command
from django.db import IntegrityError, transaction

from tables.models import Event, LedgerEntry, RuleSet
from tests.audit.proof.tampering import drop_triggers


def refuses_to_change(model, **columns):
    rows = model.objects.all()
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        rows.update(**columns)
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        rows._raw_delete(rows.db)


def test_the_database_refuses_to_update_or_delete_history(evening):
    refuses_to_change(Event, text="")
    refuses_to_change(LedgerEntry, amount=1)
    refuses_to_change(RuleSet, name="Other")


def test_the_triggers_come_back_after_a_migrate(evening):
    drop_triggers()
    assert Event.objects.update(fingerprint="")
    call_command("migrate", verbosity=0, skip_checks=True)
    refuses_to_change(Event, text="")
