"""A follower's cursor across restores, archiving, an upgrade and a very large floor."""

from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from tables.api.feed import cursor
from tables.audit import archiving
from tables.core.actor import SYSTEM
from tables.log import archive_folder
from tables.log.appending import append, log_in_office
from tables.log.events import MoneyMoved, RestoredBehindSeal
from tables.log.reading import entries_of_kind
from tables.log.stored import hash_at
from tables.models import Archive, SavedCursor, Table, saved_cursor
from tables.play.store.change import changing
from tests.api.system import System
from tests.audit.proof.tampering import undone
from tests.cage.counted_table import PLAYER_LOSES, PLAYER_WINS
from tests.dealt_table import DealtTable


@pytest.fixture
def archive(settings, tmp_path):
    """Archives all of T1's play, and returns the file's path."""
    settings.SEAL_KEY = tmp_path / "seal_key.pem"

    def archive_all():
        (file,) = archiving.archive_table("T1", timezone.now())
        return archive_folder.folder() / file.file

    return archive_all


def status_for(follower):
    return follower.ask("get", f"/api/feed?after={follower.cursor}")[0]


@pytest.mark.parametrize("rounds_since", [0, 2])
def test_a_cursor_from_beyond_a_restored_backup_is_refused(free_bet, archive, rounds_since):
    follower = System()
    with undone():
        free_bet.round(PLAYER_WINS)
        follower.news()
    for _round in range(rounds_since):
        free_bet.round(PLAYER_LOSES)
    status, answer = follower.ask("get", f"/api/feed?after={follower.cursor}")
    assert (status, "restored" in answer["error"]) == (409, True)
    archive()
    assert status_for(follower) == 409


def test_so_is_one_that_has_read_a_table_which_the_backup_lacks(free_bet):
    follower = System()
    with undone():
        DealtTable(code="T9").round(PLAYER_WINS)
        follower.news()
    assert status_for(follower) == 409


@pytest.mark.parametrize(("is_restored", "afterwards"), [(False, 200), (True, 409)])
def test_a_cursor_whose_own_file_is_missing_waits_to_be_judged(
    free_bet, archive, is_restored, afterwards
):
    follower = System()
    with undone() if is_restored else nullcontext():
        free_bet.round(PLAYER_WINS)
        follower.news()
    for _round in range(2):
        free_bet.round(PLAYER_LOSES)
    whole = (path := archive()).read_bytes()
    path.unlink()
    answer = follower.client.get(f"/api/feed?after={follower.cursor}")
    assert (answer.status_code, answer["Retry-After"]) == (503, "60")
    path.write_bytes(whole)
    assert status_for(follower) == afterwards


def test_a_missing_file_holds_up_nobody_who_has_read_past_it(free_bet, archive):
    follower = System()
    free_bet.round(PLAYER_WINS)
    path = archive()
    follower.news()
    path.unlink()
    free_bet.round(PLAYER_LOSES)
    assert [item["round"]["id"] for item in follower.news()] == ["T1-2"]


@pytest.mark.parametrize("mark", [4, 0])
def test_a_cursor_from_0_2_0_goes_on_unless_a_restore_lost_its_event(free_bet, archive, mark):
    """It kept four digits of a hash, and none of an archived event's."""
    follower = System()
    free_bet.round(PLAYER_WINS)
    read = free_bet.row.log_length
    released = follower.cursor = f"T1.{read}.{hash_at('T1', read)[:mark]}_office.0."
    free_bet.round(PLAYER_LOSES)
    archive()
    assert Archive.objects.get().upto > read
    assert [item["round"]["id"] for item in follower.news()] == ["T1-2"]

    with changing("T1", SYSTEM) as change:
        change.log(RestoredBehindSeal("T1", read - 1, read))
    follower.cursor = released
    assert status_for(follower) == (200 if mark else 409)


def test_thousands_of_tables_are_followed_with_a_short_cursor(free_bet):
    """Each table's log is a copy of one buy-in, since opening them all would take minutes."""
    free_bet.send("buy_in", box=1, amount="100")
    (buy_in,), follower = entries_of_kind(MoneyMoved), System()
    follower.news()
    tables = [Table(code=f"TABLE-{n:06}", rule_set=free_bet.row.rule_set) for n in range(2_000)]
    with transaction.atomic():
        Table.objects.bulk_create(tables)
        log_in_office(SYSTEM)

    for busy in (tables, tables[::40], tables[::10]):
        for table in busy:
            append(table, [replace(buy_in, log=table.code, number=table.log_length + 1)])
        Table.objects.bulk_update(busy, ["log_length", "log_head"], batch_size=200)
        told = []
        while page := follower.page(500):
            told += [item["table"] for item in page]
            assert len(follower.cursor) <= cursor.LONGEST
        assert sorted(told) == [table.code for table in busy]


def test_a_saved_cursor_is_lost_only_to_a_restore_or_long_after_later_ones(free_bet, monkeypatch):
    monkeypatch.setattr(cursor, "LONGEST", 10)
    monkeypatch.setattr(SavedCursor, "ALWAYS_KEPT", 1)
    away, busy = System(), System()
    away.news()
    with undone():
        free_bet.round(PLAYER_WINS)
        busy.news()
    assert status_for(busy) == 409

    busy.cursor = ""
    busy.news()
    free_bet.round(PLAYER_LOSES)
    busy.news()
    passed = busy.cursor
    monkeypatch.setattr(saved_cursor, "earliest_now", lambda: timezone.now() + timedelta(days=8))
    free_bet.round(PLAYER_LOSES)
    busy.news()
    busy.cursor = passed
    assert (status_for(busy), len(away.news())) == (409, 2)
