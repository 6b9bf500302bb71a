import json

import pytest
from django.core.management import CommandError, call_command

from tests.cage.counted_table import PLAYER_LOSES, CountedTable


@pytest.fixture
def report(capfd):
    def run(*options):
        call_command("report", "win", "--format", "json", *options)
        return json.loads(capfd.readouterr().out)

    return run


def test_the_report_has_decimal_strings_and_nulls_until_counted(table, report):
    CountedTable("T10").round(PLAYER_LOSES)
    table.buy_in(1, 100)
    table.round(PLAYER_LOSES, {1: 20})
    table.drop(table.close(34_920), 100)
    closed, still_open = report()
    wanted = {
        "table": "T1", "day": "2026-03-01", "opener": "35000.00", "fills": "0.00",
        "credits": "0.00", "drop": "100.00", "closer": "34920.00", "win": "20.00",
        "dealt_win": "20.00", "variance": "0.00",
    }  # fmt: skip
    unknown = dict.fromkeys(("drop", "closer", "win", "variance"))
    assert closed.items() >= wanted.items()
    assert still_open.items() >= (wanted | unknown | {"table": "T10", "dealt_win": "10.00"}).items()
    assert report("--table", "t10") == [still_open]
    assert report("--from", "2026-03-02") == []


@pytest.mark.parametrize("options", [("--table", "T9"), ("--from", "soon")])
def test_a_wrong_call_exits_with_2(table, report, options):
    with pytest.raises(CommandError) as fault:
        report(*options)
    assert fault.value.returncode == 2
