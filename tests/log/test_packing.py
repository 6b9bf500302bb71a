"""A packed round reads, hashes and verifies as it did when it was rows."""

from uuid import uuid4

import pytest
import zstandard
from django.db import IntegrityError, transaction

from devices.readings import Notice
from tables.audit import archiving, tasks
from tables.core.event import KINDS
from tables.core.event import Event as AnyEvent
from tables.log import packing, reading, stored
from tables.log.events import CardKeyed, SittingBegan
from tables.log.triggers import drop_triggers
from tables.models import Event, LedgerEntry, Pack
from tables.play.store import change
from tables.play.store.agent_link import take_reading
from tables.play.store.submit import submit
from tables.wording.sentences import say
from tests.audit.history import FREE_SPLIT, LOSS, WIN, change_card, story_of
from tests.audit.proof.tampering import alter, check, event
from tests.dealt_table import DealtTable
from tests.queries import steps_of

ROUTINE = [name for name, kind in KINDS.items() if kind.is_routine]


@pytest.fixture
def table(db, monkeypatch):
    """Four rounds, none packed yet. Its packs will be small, so that rounds lie across them."""
    monkeypatch.setattr(packing, "MOST_IN_A_PACK", 11)
    monkeypatch.setattr(stored, "PACKS_AT_ONCE", 2)
    table = DealtTable("free_bet", kind="credit")
    table.send("buy_in", box=1, amount="1000", player="Ada \u2028King")
    for steps in (FREE_SPLIT, WIN, LOSS):
        table.round(steps)
    change_card(table, 2, 2, "4H")
    table.refusal("stand")
    table.round(WIN)
    return table


def pack(table, upto=None):
    archiving.pack_up_to("T1", upto or table.row.log_length)


def all_that_is_read(table):
    numbers = range(1, table.row.log_length + 1)
    return {
        "hashes": [stored.hash_at("T1", number) for number in numbers],
        "in order": list(reading.entries_after("T1", 3, AnyEvent, batch=4)),
        "by kind": list(reading.entries_of_kind(CardKeyed, SittingBegan)),
        "by number": reading.entries_numbered("T1", {2, 20, 21, 60, 9_999}),
        "journals": [story_of(table, number).journal for number in range(1, 5)],
    }


@pytest.mark.parametrize("upto", [30, None])
def test_everything_reads_the_same_once_it_is_packed(table, upto):
    before = all_that_is_read(table)
    pack(table, upto)
    assert Pack.objects.count() > 2
    assert not Event.objects.filter(kind__in=ROUTINE, number__lte=upto or 9_999).exists()
    assert all_that_is_read(table) == before
    assert (check().fault, check().rounds) == (None, 4)


def test_a_reader_that_packing_overtakes_misses_nothing(table):
    everything = list(reading.entries_after("T1", 0, AnyEvent))
    entries = reading.entries_after("T1", 0, AnyEvent, batch=5)
    first = next(entries)
    pack(table, 40)
    assert [first, *entries] == everything


def test_play_packs_itself_between_rounds_and_a_packed_round_can_be_corrected(db):
    table = DealtTable("free_bet")
    while not Pack.objects.exists():
        table.round(WIN)
        table.deal("cut_card shuffle 2C")
    assert change.PACK_EVERY <= Pack.objects.get().upto < change.PACK_EVERY + 20
    change_card(table, 1, 2, "4H")
    assert len(story_of(table, 1).versions) == 2
    assert check().fault is None


def test_a_command_is_not_applied_again_once_packed_or_archived(table, clock, settings, tmp_path):
    settings.SEAL_KEY = tmp_path / "seal_key.pem"
    command = f'{{"id": "{uuid4()}", "type": "buy_in", "box": 1, "amount": "500"}}'.encode()
    assert submit("T1", table.dealer, command).status == 200
    entries = LedgerEntry.objects.count()
    for move_on in (pack, archive_all):
        move_on(table)
        assert submit("T1", table.dealer, command).status == 200
        assert "another command" in submit("T1", table.dealer, command.replace(b"500", b"9")).error
    assert (LedgerEntry.objects.count(), Pack.objects.count()) == (entries, 0)


def test_an_old_spools_packed_reading_is_not_taken_again(table):
    spool, delivery = table.spool, table.read(Notice("First"))
    for _spool in range(6):
        table.spool = uuid4()
        table.read(Notice("Started"))
    pack(table)
    drop_triggers()
    Event.objects.update(command_id=None)
    length = table.row.log_length
    take_reading("T1", table.agent, spool, delivery)
    assert table.row.log_length == length


def archive_all(_table):
    return list(archiving.archive_table("T1", reading.LATEST))


def test_a_file_that_ends_inside_a_pack_leaves_the_rest_packed(
    table, monkeypatch, settings, tmp_path
):
    settings.SEAL_KEY = tmp_path / "seal_key.pem"
    monkeypatch.setattr(archiving, "EVENTS_IN_A_FILE", 15)
    pack(table)
    before = list(reading.entries_after("T1", 0, AnyEvent))
    next(archiving.archive_table("T1", reading.LATEST))
    assert Pack.objects.order_by("upto").values_list("after", "upto")[0] == (15, 22)
    assert list(reading.entries_after("T1", 0, AnyEvent))[: len(before)] == before
    assert check().fault is None


def test_the_triggers_let_only_packed_rows_go_and_no_pack_change(table):
    pack(table, 30)
    events, packs = Event.objects.filter(log="T1"), Pack.objects.all()
    for rows in (events.filter(number__lte=30), events.filter(kind="card_keyed"), packs):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            rows._raw_delete(rows.db)
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        packs.update(kinds=[])


def with_another_card(pack_):
    lines = zstandard.decompress(pack_.lines)
    assert b'"8S"' in lines
    return {"lines": zstandard.compress(lines.replace(b'"8S"', b'"9S"'))}


@pytest.mark.parametrize(
    "forged",
    [
        with_another_card,
        lambda it: {"lines": bytes(it.lines)[:-9]},
        lambda it: {"kinds": []},
        lambda it: {"last_round": 0},
        lambda it: {"since": it.until},
        lambda it: {"head": it.after_hash},
        lambda it: {"after_hash": it.head},
        lambda it: {"after": it.after + 1},
    ],
)
def test_verify_names_a_pack_that_was_altered(table, forged):
    pack(table)
    drop_triggers()
    second = Pack.objects.get(after=11)
    Pack.objects.filter(id=second.id).update(**forged(second))
    assert "to 22 of T1 was altered" in say(check().fault)


@pytest.mark.parametrize("which", [0, 3, -1])
def test_verify_misses_a_pack_that_was_deleted(table, which):
    pack(table)
    drop_triggers()
    gone = list(Pack.objects.order_by("upto"))[which]
    gone.delete()
    assert gone.after < check().fault_event <= gone.upto


@pytest.mark.parametrize("after", [-5, 5, 11, 900])
@pytest.mark.parametrize("length", [0, 6])
def test_verify_finds_a_pack_that_was_added(table, after, length):
    pack(table)
    forged = Pack.objects.get(after=11)
    forged.id, forged.after, forged.upto = None, after, after + length
    forged.save()
    assert check().fault


def test_a_job_packs_what_an_earlier_release_left(table, monkeypatch):
    monkeypatch.setattr(tasks, "FAR_BEHIND", 20)
    tasks.pack_if_behind()
    tasks.PACK.work(tasks.PACK.jobs().get())
    assert (stored.packed_upto("T1"), check().fault) == (table.row.log_length, None)


def test_an_altered_event_is_not_packed_out_of_sight_and_play_goes_on(table, monkeypatch):
    monkeypatch.setattr(change, "PACK_EVERY", 1)
    alter(altered := event("table_opened", 1), "1000000", "2000000")
    table.round(LOSS)
    assert (Pack.objects.count(), check().fault_event) == (0, altered.number)


def test_a_packed_events_hash_takes_no_more_reading_as_later_packs_are_added(table):
    pack(table, 30)
    assert not Event.objects.filter(log="T1", number=20).exists()
    few = steps_of(lambda: stored.hash_at("T1", 20))
    pack(table)
    assert steps_of(lambda: stored.hash_at("T1", 20)) <= few
