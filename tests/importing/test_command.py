"""`cutcard import` at a terminal, and its limits."""

import sys
from importlib import import_module

import pytest
from django.core.management import CommandError, call_command

from casino.storage import schema
from tables.jobs.child_process import Limits
from tables.models import Player
from tests.importing.files import bring_in


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "open_for_use", lambda: None)
    (path := tmp_path / "members.csv").write_text("card,name\n1,Ada King\n2,Bo Day")
    return path


@pytest.mark.django_db
def test_at_a_terminal_only_the_plan_that_was_shown_is_imported(file, monkeypatch):
    def says_yes_too_late(_prompt):
        bring_in("players", "card,name\n1,Cy Other")
        return "y"

    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", says_yes_too_late)
    with pytest.raises(CommandError, match="the records changed"):
        call_command("import", "players", file)
    for answer, names in (("n", ["Cy Other"]), ("y", ["Ada King", "Bo Day"])):
        monkeypatch.setattr("builtins.input", lambda _prompt, answer=answer: answer)
        call_command("import", "players", file)
        assert [each.name for each in Player.objects.all()] == names


def test_it_works_in_a_child_that_is_stopped_at_the_limit(file, monkeypatch, capsys):
    command = import_module("casino.management.commands.import")
    monkeypatch.setattr(command, "LIMITS", Limits(seconds=0))
    with pytest.raises(CommandError, match="0 seconds"):
        call_command("import", "players", file, "--yes")
    assert "to see whether it was imported" in capsys.readouterr().err
