import io

import pytest
from django.core.management import CommandError, call_command

from tables.models import Staff
from tests.office.visitor import PASSWORD, Visitor, logged


@pytest.fixture
def add_administrator(db, monkeypatch):
    def run(*arguments, password=PASSWORD):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{password}\r\n"))
        call_command("add_administrator", *arguments)

    monkeypatch.setattr("casino.storage.schema.open_for_use", lambda: None)
    return run


def test_reset_lets_a_locked_out_person_back_in_and_is_logged(add_administrator, pit):
    Staff.objects.update(is_active=False)
    add_administrator("Pit", "--reset", password="another phrase")
    visitor = Visitor()
    visitor.sign_in("pit", "another phrase")
    assert visitor.get("/home").url == "/office/"
    assert logged("staff_changed")[0]["data"]["before"] == {"role": "pit", "is_active": False}


@pytest.mark.parametrize(
    ("arguments", "password", "why"),
    [
        (["pit"], PASSWORD, "Use --reset"),
        (["ada", "--reset"], PASSWORD, "Nobody has"),
        (["ada"], "", "empty"),
        (["ada"], "password", "too common"),
        (["ada moreno"], PASSWORD, "no spaces"),
    ],
)
def test_a_wrong_call_adds_nobody(add_administrator, pit, arguments, password, why):
    with pytest.raises(CommandError, match=why) as refusal:
        add_administrator(*arguments, password=password)
    assert refusal.value.returncode == 2
    assert not Staff.objects.filter(role="administrator").exists()
