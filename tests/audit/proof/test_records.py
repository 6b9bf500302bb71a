"""Every model is a record that `verify` holds to a log, or says why it need not be."""

import json
import shutil
from datetime import date, time, timedelta
from uuid import uuid4

import pytest
from django.apps import apps
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import IntegrityError, connection, transaction
from django.db.models import NOT_PROVIDED, Max
from django.utils import timezone
from django.utils.text import capfirst

from tables import models as m
from tables.audit.proof import verify as verifying
from tables.audit.proof.nightly import check_and_record
from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.records import take_older_records
from tables.core.actor import SYSTEM
from tables.core.message import Message
from tables.log.appending import log_in_office
from tables.log.events import RecordsTaken
from tables.log.triggers import drop_triggers
from tables.models.fields import MessageField
from tables.models.log import OFFICE_LOG
from tables.models.record import stamped_columns, stamped_models
from tables.office.staff import save_staff, store_staff
from tables.play.store.paperwork import BOOKINGS
from tables.players.records import save_player
from tables.wording.sentences import say
from tests.audit.proof.every_record import fill_the_office, fill_the_tables_logs
from tests.audit.proof.tampering import check, undone
from tests.logged_writes import writes_watched
from tests.running_casino import ROOT, RunningCasino

OF_THE_OFFICE = [model for model in (*stamped_models(), m.Chip) if model is not m.Table]
OF_A_TABLE = [
    *(m.Event, m.Pack, m.Table, m.Shoe, m.Round, m.Hand, m.Wager, m.FreeBetMarker),
    *(m.Sitting, m.LedgerEntry, *BOOKINGS),
]
#: Django's own cannot say so themselves. A session is signed, and the rest are not used.
DJANGOS_APPS = {"sessions", "auth", "contenttypes"}
#: The only columns of records that are working state, or a preference.
UNCHECKED = {
    m.Event: {"command_id", "fingerprint"},
    m.Table: {"seq", "changed_at"},
    m.Staff: {"last_login", "wrong_pins", "last_wrong_pin_at"},
    m.ChipList: {"begun_at"},
    m.Player: {"language"},
    m.Sitting: {"language", "starts_ahead", "ends_ahead"},
}


def test_every_model_is_a_record_or_says_why_it_is_not():
    for model in apps.get_models(include_auto_created=True):
        if model._meta.app_label not in DJANGOS_APPS:
            is_record = model in OF_THE_OFFICE + OF_A_TABLE
            assert is_record != hasattr(model, "unchecked_because"), model


def test_no_record_of_the_office_is_changed_deleted_or_added_unseen(db):
    with writes_watched():
        fill_the_office()
    assert check(OFFICE_LOG).fault is None
    unseen = []
    for model in OF_THE_OFFICE:
        row = model._base_manager.earliest("pk")
        name = "Chip list" if model is m.Chip else capfirst(model._meta.verbose_name)
        for what in tamperings(row):
            fault = say(check(OFFICE_LOG).fault or "")
            # The casino's row also keeps the log's head, and a rule set's event has its rules.
            if name not in fault and not (fault and model in (m.Casino, m.RuleSet)):
                unseen.append((name, what, fault))
    assert not unseen


def test_no_record_of_a_table_is_changed_deleted_or_added_unseen(db):
    fill_the_tables_logs()
    assert not any(check(log).fault for log in verifying.all_logs())
    logs, unseen = {m.RatingCard: m.RatingCard.objects.first().table_id, m.Archive: "T3"}, []
    logs[m.RatedStretch] = "T5"
    for model in OF_A_TABLE:
        log = logs.get(model, "T4" if model is m.Pack else "T1")
        own = {m.Event: {"log": log}, m.Table: {"code": log}, m.Pack: {"table": log}}
        for what in tamperings(model._base_manager.filter(**own.get(model, {})).earliest("pk")):
            if not (check(log).fault or any(check(it).fault for it in verifying.all_logs())):
                unseen.append((model.__name__, what))
    assert not unseen


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ("exclusion", "lifted_at = 'x'"),
        ("exclusion", "last_day = '0'"),
        ("exclusion", "first_day = CAST(first_day AS BLOB)"),
        ("merge", "undone_at = 'x'"),
        ("merge", "made_at = replace(made_at, ' ', 'T') || 'Z'"),
        ("consent", "day_id = replace(day_id, '-', '')"),
        ("token", "is_paired = 2"),
    ],
)
def test_a_value_that_sqlite_compares_otherwise_than_it_reads_is_a_change(db, table, change):
    fill_the_office()
    with undone():
        if connection.vendor == "sqlite":
            connection.cursor().execute(f"UPDATE tables_{table} SET {change}")
        else:
            # PostgreSQL's columns take no odd value, so only a plain change is left.
            m.Exclusion._base_manager.update(lifted_at=timezone.now())
        assert "is not as this event left it" in say(check(OFFICE_LOG).fault)


def test_a_rounds_day_in_another_spelling_is_a_change(evening):
    if connection.vendor == "sqlite":
        connection.cursor().execute(
            "UPDATE tables_round SET gaming_day = replace(gaming_day, '-', '')"
        )
    else:
        m.Round.objects.update(gaming_day=date(2020, 1, 1))
    assert "Round 1 has gaming day" in say(check().fault)


def test_an_added_event_cannot_account_for_a_deleted_exclusion(db):
    fill_the_office()
    m.Exclusion.objects.earliest("id").delete()
    log_in_office(SYSTEM)
    assert "was deleted, which Cutcard never does" in say(check(OFFICE_LOG).fault)


def test_a_change_from_outside_is_not_made_good_by_an_honest_write_after_it(db):
    details = {"username": "al", "name": "Al", "role": "dealer", "badge": 1}
    dealer = save_staff(SYSTEM, None, details, "secret", "2468")
    m.Staff._base_manager.update(role="administrator")
    assert say(check(OFFICE_LOG).fault) == f"Staff {dealer.id} is not as this event left it."
    save_staff(SYSTEM, dealer.id, {}, "another secret")
    finding = check(OFFICE_LOG)
    assert (
        say(finding.fault)
        == f"Staff {dealer.id} had been changed from outside when this event wrote it."
    )
    assert m.Event.objects.get(number=finding.fault_event).kind == "password_set"


def test_a_write_that_is_rolled_back_leaves_no_stamp_and_a_lost_entry_loses_none(db):
    ada = save_player(SYSTEM, None, {"name": "Ada"})
    with undone():
        save_player(SYSTEM, ada.id, {"name": "Adah"})
    m.Player.objects.update(description="In a red hat")
    with undone():
        log_in_office(SYSTEM)
    log_in_office(SYSTEM)
    assert (check(OFFICE_LOG).fault, m.Event.objects.count()) == (None, 2)


def test_a_service_that_logs_before_it_writes_fails_its_tests(db, monkeypatch):
    monkeypatch.setattr("tables.players.records.log_in_office", lambda *_: None)
    with pytest.raises(AssertionError, match=r"players/records\.py"), writes_watched():
        save_player(SYSTEM, None, {"name": "Ada"})


def test_the_log_has_nothing_private_and_no_salt_and_outlives_the_secret_key(db, settings):
    fill_the_office()
    logged, ana = (
        " ".join(m.Event.objects.values_list("text", flat=True)),
        m.Staff.objects.get(badge=77),
    )
    for private in (
        m.Casino.lock().salt,
        ana.password,
        ana.pin_hash,
        "1980-05",
        "Raises",
        '"self"',
    ):
        assert private not in logged
    settings.SECRET_KEY = "another key"
    assert check(OFFICE_LOG).fault is None


def test_a_password_that_is_hashed_again_at_sign_in_is_logged(db, client):
    weak = MD5PasswordHasher().encode("secret", "short")
    details = {"username": "al", "name": "Al", "role": "administrator"}
    store_staff(SYSTEM, None, details, weak, "")
    client.post("/sign-in", {"username": "al", "password": "secret"})
    assert m.Staff.objects.get().password != weak
    assert m.Staff.objects.get().check_password("secret")
    assert check(OFFICE_LOG).fault is None


def test_the_nightly_check_goes_on_and_still_compares_older_records(db):
    fill_the_office()
    first = check_and_record(OFFICE_LOG)
    save_player(SYSTEM, None, {"name": "Ada"})
    second = check_and_record(OFFICE_LOG)
    assert (second.fault, second.after, second.upto) == (None, first.upto, first.upto + 1)
    m.Merge._base_manager.all().delete()
    assert "is missing from the database" in say(check_and_record(OFFICE_LOG).fault)


def test_a_write_between_two_pages_is_no_fault(db, monkeypatch):
    ada = save_player(SYSTEM, None, {"name": "Ada"})
    save_player(SYSTEM, ada.id, {"name": "Adah"})
    monkeypatch.setattr(verifying, "PAGE", 2)
    rename = lambda _trail: save_player(SYSTEM, ada.id, {"name": "Adele"})  # noqa: E731
    finding = verifying.verify(Trail(log=OFFICE_LOG), on_page=rename)
    assert (finding.fault, finding.upto) == (None, 3)


def test_a_new_casinos_records_are_never_taken_as_they_stand(db):
    take_older_records()
    save_player(SYSTEM, None, {"name": "Ada"})
    m.Player._base_manager.update(name="Eve")
    take_older_records()
    assert m.Event.objects.count() == 1
    log_in_office(SYSTEM, RecordsTaken())
    assert "already logged" in say(check(OFFICE_LOG).fault)


def test_an_upgrade_takes_the_records_once_however_it_is_run_again(tmp_path):
    shutil.unpack_archive(ROOT / "tests" / "releases" / "0.2.0.tar.xz", tmp_path / "old")
    backup = tmp_path / "old" / "backup.zip"
    taken = "print(Event.objects.filter(kind='records_taken').count())"
    with RunningCasino(tmp_path, DATABASE_URL="") as casino:
        assert casino.run("restore", backup).returncode == 0
        assert casino.run("verify", "--record", "--table", "office").returncode == 0
        casino.shell("Exclusion.objects.all().delete()")
        casino.run("migrate")
        assert casino.shell(taken).strip() == "1"
        assert "Exclusion 1 is missing" in casino.run("verify", "--table", "office").stdout

        casino.shell(CUT_THE_CHECKPOINT_OFF)
        casino.run("migrate")
        assert casino.shell(taken).strip() == "0"
        assert casino.run("verify", "--table", "office").returncode == 1

        # The old backup is now behind the seals, and is taken once the restore has owned up.
        for file in tmp_path.glob("cutcard.sqlite3*"):
            file.unlink()
        assert "office: sealed events" in casino.run("restore", backup).stdout
        assert casino.shell(taken).strip() == "1"
        assert casino.run("verify", "--table", "office").returncode == 0


CUT_THE_CHECKPOINT_OFF = """
from tables.log.triggers import drop_triggers
drop_triggers()
Event.objects.filter(kind="records_taken").delete()
last = Event.objects.filter(log="office").latest("number")
Casino.objects.update(log_length=last.number, log_head=last.hash, salt="")
"""


def test_no_column_has_lost_the_name_or_the_default_that_stored_digests_rest_on():
    """A new column may be added to the file. A change to it would fail every casino's records."""
    promised = json.loads((ROOT / "tests/audit/proof/stamped_columns.json").read_text())
    assert promised == json.loads(json.dumps(columns_and_defaults(), default=str))


def columns_and_defaults():
    return {
        f"{model._meta.model_name}.{name}": "no default"
        if default is NOT_PROVIDED or model._meta.get_field(name).default is timezone.now
        else default
        for model in stamped_models()
        for name, default in stamped_columns(model).items()
    }


def tamperings(row):
    """Changes each column, deletes the row, and adds one like it. Each is undone afterwards."""
    model, quote = type(row), connection.ops.quote_name
    table, key = quote(model._meta.db_table), model._meta.pk
    fields = [each for each in model._meta.concrete_fields if each is not key]
    drop_triggers()
    for field in fields:
        if field.name not in UNCHECKED.get(model, ()):
            with undone():
                _drop_checks(model)
                model._base_manager.filter(pk=row.pk).update(**{field.attname: _other(row, field)})
                yield field.name
    with undone(), connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE {quote(key.column)} = %s", [row.pk])
        yield "deleted"
    # The table has room for one casino.
    if model is not m.Casino:
        with undone():
            _drop_checks(model)
            copy = {each.attname: getattr(row, each.attname) for each in fields}
            for field in (key, *_unique_fields(model)):
                copy[field.attname] = _other(row, field, is_unused=True)
            model._base_manager.bulk_create([model(**copy)])
            yield "added"


@pytest.fixture(autouse=True)
def _checks_come_back(request):
    yield
    if "db" in request.fixturenames and connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA ignore_check_constraints = OFF")


def _drop_checks(model):
    """Whoever owns the database can."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA ignore_check_constraints = ON")
            return
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED")
        found = connection.introspection.get_constraints(cursor, model._meta.db_table)
        for name in (name for name, it in found.items() if it["check"]):
            cursor.execute(f'ALTER TABLE {model._meta.db_table} DROP CONSTRAINT "{name}"')


def _unique_fields(model):
    groups = [
        *model._meta.unique_together,
        *(getattr(it, "fields", ()) for it in model._meta.constraints),
    ]
    lasts = {group[-1] for group in groups if group}
    return [each for each in model._meta.concrete_fields if each.unique or each.name in lasts]


OTHER_VALUES = {
    "BooleanField": lambda value: not value,
    "DateField": lambda value: (value or date(2020, 1, 1)) - timedelta(days=400),
    "DateTimeField": lambda value: (value or timezone.now()) + timedelta(days=1),
    "TimeField": lambda _value: time(1, 23),
    "UUIDField": lambda _value: uuid4(),
    "BinaryField": lambda value: value[:-1],
    **dict.fromkeys(("CharField", "TextField"), lambda value: value[:-1] + "Z"),
}


def _other(row, field, *, is_unused=False):
    """A value that the column does not have. If it must be unique, no other row has it either."""
    value, kind = getattr(row, field.attname), getattr(field, "target_field", field)
    if field.is_relation and not (is_unused or field in _unique_fields(type(row))):
        others = field.related_model._base_manager.exclude(pk=value).values_list("pk", flat=True)
        for other in others:
            with undone():
                try:
                    with transaction.atomic():
                        type(row)._base_manager.filter(pk=row.pk).update(**{field.attname: other})
                except IntegrityError:
                    continue
            return other
    if isinstance(field, MessageField):
        return Message("forged")
    if make := OTHER_VALUES.get(kind.get_internal_type()):
        return make(value)
    if isinstance(value, list):
        return [*value, 7]
    if isinstance(value, dict):
        return value | {"decks": 7}
    return (type(row)._base_manager.aggregate(most=Max(field.attname))["most"] or 0) + 50
