import pytest

from casino.config import environment


@pytest.mark.parametrize(
    ("listed", "names", "ports"),
    [
        ("one:5433,two:5434", "one,two", "5433,5434"),
        ("one,two:5434", "one,two", "5432,5434"),
        ("[fd00::1]:5433,[fd00::2],three", "fd00::1,fd00::2,three", "5433,5432,5432"),
    ],
)
def test_a_database_may_have_several_hosts_as_in_libpq(monkeypatch, listed, names, ports):
    monkeypatch.setenv("DATABASE_URL", f"postgres://ada:p%40s,s@{listed}/floor?sslmode=require")
    database = environment.postgresql()

    assert (database["HOST"], database["PORT"], database["NAME"]) == (names, ports, "floor")
    assert (database["USER"], database["PASSWORD"]) == ("ada", "p@s,s")
    assert database["OPTIONS"] == {"sslmode": "require"}
