import pytest

from tables.models import Table


def test_a_query_fails_here():
    with pytest.raises(RuntimeError, match="Database access not allowed"):
        Table.objects.count()


def test_asking_for_the_database_fails_here(request):
    with pytest.raises(pytest.fail.Exception, match="use no database"):
        request.getfixturevalue("db")
