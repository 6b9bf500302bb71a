import pytest

from tables.models import Player
from tables.rules.refusal import Refusal
from tables.shell.statements import undone_by


def write_and_refuse():
    with undone_by(Refusal):
        assert Player.objects.count() == 1
        Player.objects.get_or_create(name="Undone")
        Player.objects.update(is_excluded=True)
        raise Refusal("No.")


def test_a_refusal_undoes_its_own_writes_and_no_earlier_one(db):
    with undone_by(Refusal):
        Player.objects.create(name="Kept")
    with pytest.raises(Refusal):
        write_and_refuse()
    assert list(Player.objects.values_list("name", "is_excluded")) == [("Kept", False)]


def test_a_block_that_only_reads_makes_no_savepoint(db, django_assert_num_queries):
    with django_assert_num_queries(1), undone_by(Refusal):
        Player.objects.count()
