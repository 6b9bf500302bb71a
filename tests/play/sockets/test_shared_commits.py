"""Writes that queue for SQLite share a commit, and each still has its own outcome."""

from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

import pytest
from django.db import IntegrityError, connection, transaction

from tables.models import ChipList
from tables.play.sockets.shared_commits import MOST_IN_A_COMMIT, Write, commit_waiting


@pytest.fixture(autouse=True)
def _real_commits(django_db_setup, django_db_blocker):
    """Django's own way ends by emptying every table, which the triggers refuse."""
    with django_db_blocker.unblock():
        yield
        ChipList.objects.all().delete()


def queued(*works):
    writes = [Write(work, Future()) for work in works]
    return deque(writes), [write.outcome for write in writes]


def store(place):
    return ChipList.objects.create(place=place).place


def stored():
    return sorted(ChipList.objects.values_list("place", flat=True))


def test_no_outcome_is_known_until_all_are_committed():
    waiting, outcomes = queued(*[partial(store, place) for place in range(MOST_IN_A_COMMIT + 1)])
    seen = []
    outcomes[0].add_done_callback(lambda _: seen.append((connection.in_atomic_block, stored())))
    commit_waiting(waiting)
    assert seen == [(False, [*range(MOST_IN_A_COMMIT)])]
    commit_waiting(waiting)
    assert [outcome.result(0) for outcome in outcomes] == stored()


def test_one_that_fails_fails_no_other_and_nothing_is_done_twice():
    announced = []

    def announcing():
        transaction.on_commit(lambda: announced.append(1))
        return store(1)

    waiting, (first, twin, last) = queued(announcing, partial(store, 1), partial(store, 2))
    commit_waiting(waiting)
    assert isinstance(twin.exception(0), IntegrityError)
    assert (first.result(0), last.result(0), stored(), announced) == (1, 2, [1, 2], [1])


def test_one_that_hides_its_failure_loses_nobodys_work():
    def quietly():
        with suppress(IntegrityError):
            store(1)

    waiting, (first, _quiet) = queued(partial(store, 1), quietly)
    commit_waiting(waiting)
    assert (first.result(0), stored()) == (1, [1])


def test_one_that_was_given_up_is_not_done():
    waiting, (first, _second) = queued(partial(store, 1), partial(store, 2))
    first.cancel()
    commit_waiting(waiting)
    assert stored() == [2]
