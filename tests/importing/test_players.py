import json
from contextlib import contextmanager
from itertools import product

import pytest
from django.core.management import CommandError, call_command

from casino.storage import schema
from tables.core import near_names
from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.importing import player_matching, player_parts
from tables.importing.importer import run_import
from tables.jobs import worker
from tables.models import Alert, Event, Exclusion, ImportPart, Job, Player
from tables.wording.sentences import say
from tests.audit.proof.tampering import check
from tests.importing.files import bring_in, said
from tests.office.visitor import logged

HEADER = "card number,name,excluded,excluded until\n"
LIST = (
    HEADER
    + "007,Ada King,,\n7,Ada King,no,\n8,Zed Zero,Self-excluded,\n,Bo Cardless,x,2999-01-01\n"
)

pytestmark = pytest.mark.django_db


def players():
    return {(each.card_number, each.name, each.is_barred) for each in Player.objects.all()}


def test_it_shows_what_would_change_then_changes_it_and_only_once(free_bet):
    events = Event.objects.count()
    plan = bring_in("players", LIST, agreed=False)
    assert (plan.added, list(said(plan.grave)), players()) == (4, [4, 5], set())
    assert Event.objects.count() == events

    assert bring_in("players", LIST).is_done
    assert players() == {
        ("007", "Ada King", False),
        ("7", "Ada King", False),
        ("8", "Zed Zero", True),
        ("", "Bo Cardless", True),
    }
    events, again = Event.objects.count(), bring_in("players", LIST)
    assert (again.unchanged, again.is_done, Event.objects.count()) == (4, False, events)
    free_bet.send("seat_player", box=1, player=";007?")
    assert "cannot be seated" in free_bet.refusal("seat_player", box=2, player="zed zero")
    assert not check("office").fault


def test_each_bad_row_is_named_and_nothing_is_imported():
    Player.objects.create(name="Cy Known", card_number="0055")
    rows = {
        "1,Fine,,": None,
        "2,,,": "name is missing",
        "3,Ada,maybe,": "not yes or no",
        "1,Other,,": "Row 2 has card 1 too",
        "1.23457E+15,Bo,,": "saved as a number",
        "55,Cy Known,,": "leading zeros",
        "4,Smith,Jo,no,2020-01-01": "more cells",
        "5,Di,yes,30/02/2999": "not a day",
        "6,Ed,no,2999-01-01": "no yes",
        "#N/A,Flo,,": "a spreadsheet's error",
        "1234.00,Gil,,": "saved as a number",
        "9,Hal,yes,12345": "too early",
        "10,NULL,,": "name is missing",
    }
    faults = said(bring_in("players", HEADER + "\n".join(rows)).faults)
    assert list(faults) == list(range(3, 15))
    assert all(cause in faults[row] for row, cause in enumerate(rows.values(), 2) if cause)
    assert Player.objects.count() == 1


def test_no_file_lifts_shortens_or_renames_away_an_exclusion(free_bet):
    bring_in("players", LIST)
    plan = bring_in("players", HEADER + "8,New Name,no,\n,Bo Cardless,yes,2998-01-01")
    assert all("stays excluded" in text for text in said(plan.left).values())
    assert (len(plan.left), Exclusion.objects.in_force().count()) == (2, 2)
    for who in ("8", "New Name", "Zed Zero"):
        free_bet.refusal("seat_player", box=1, player=who)
    assert json.loads(Event.objects.get(kind="player_changed").text)["data"]["before"] == {
        "name": "Zed Zero"
    }


def test_the_pit_hears_of_a_seated_player_who_is_excluded_by_a_file(free_bet):
    bring_in("players", HEADER + "8,Zed Zero")
    free_bet.send("seat_player", box=1, player="8")
    bring_in("players", HEADER + "8,Zed Zero,yes")
    assert "Zed Zero is excluded, and is at seat 1" in say(Alert.objects.get().message)


@pytest.mark.parametrize("most_looked_up", [0, 5], ids=["a long file", "a short file"])
def test_a_file_of_any_length_finds_the_same_players(monkeypatch, most_looked_up):
    header = "card number,name,other names\n"
    bring_in("players", header + "A-1,Ada King,\n007,Bo Bell,\n8,Cy Dunn,Cy Orr\n,Zoë Eve,\n9,Al,")
    monkeypatch.setattr(player_matching, "MOST_LOOKED_UP", most_looked_up)
    plan = bring_in("players", header + "a 1,Ada Byron,\n7,Bo Bell,\n,CY ORR,\n,zoe eve,\n5,New,")
    assert (plan.added, plan.changed, plan.unchanged) == (1, 1, 2)
    assert "leading zeros" in said(plan.faults)[3]


def test_a_short_file_reads_only_the_players_whom_it_may_mean(monkeypatch):
    bring_in("players", LIST)
    read, known = [], player_matching.Known
    monkeypatch.setattr(player_matching, "Known", lambda *it: read.append(it[2]) or known(*it))
    assert bring_in("players", HEADER + "8,Zed Zero,yes\n,New Comer").added == 1
    assert read == ["Zed Zero"]


class Killed(Exception):
    pass


def after_each_transaction(monkeypatch, act):
    @contextmanager
    def then_acting():
        yield
        act()

    monkeypatch.setattr(player_parts, "PARTS_STORED_AT_ONCE", 1)
    monkeypatch.setattr(player_parts, "then_giving_way", then_acting)


def test_no_names_keys_are_worked_out_under_the_write_lock(monkeypatch):
    header = "card number,name,other names\n"
    bring_in("players", header + "0,Ada King,Ada Byron")
    others = ["".join(letters) for letters in product("bcdfg", repeat=3)]
    rows = (f"{at},Al {'a' * at}x,{';'.join('a' * at + it for it in others)}" for at in range(10))
    worked_out, word_keys, under_the_lock = [], near_names.word_keys, []

    @contextmanager
    def watching():
        before = len(worked_out)
        yield
        under_the_lock.extend(worked_out[before:])

    monkeypatch.setattr(near_names, "word_keys", lambda it: worked_out.append(it) or word_keys(it))
    monkeypatch.setattr(player_parts, "then_giving_way", watching)
    plan = bring_in("players", header + "\n".join(rows))
    assert (plan.is_done, plan.added, plan.changed) == (True, 9, 1)
    assert len(worked_out) > 1250
    assert under_the_lock == []


@pytest.mark.parametrize(("rests", "in_the_end"), [(1, 0), (4, 0), (5, 4), (7, 4)])
def test_an_import_that_dies_part_way_ends_as_all_or_nothing(monkeypatch, rests, in_the_end):
    left = iter(range(rests - 1))

    def rest():
        if next(left, None) is None:
            raise Killed

    monkeypatch.setattr(player_parts, "PART", 1)
    with monkeypatch.context() as dying:
        after_each_transaction(dying, rest)
        with pytest.raises(Killed):
            bring_in("players", LIST)
    monkeypatch.setitem(worker.CLAIM_AFTER_SECONDS, "running", 0)
    worker.run_due_jobs()
    assert (len(players()), Exclusion.objects.count()) == (in_the_end, in_the_end // 2)
    assert (Job.objects.count(), ImportPart.objects.count()) == (0, 0)


def test_an_import_that_stalls_until_a_worker_drops_it_changes_nothing(monkeypatch):
    monkeypatch.setitem(worker.CLAIM_AFTER_SECONDS, "running", 0)
    after_each_transaction(monkeypatch, worker.run_due_jobs)
    with pytest.raises(Refusal, match="stalled"):
        bring_in("players", LIST)
    assert (players(), logged("imported")) == (set(), [])


def test_a_card_that_the_pit_adds_meanwhile_is_not_added_twice():
    def agrees(_plan):
        return Player.objects.create(name="Zed Zero", card_number="8")

    run_import(SYSTEM, "players", "list.csv", LIST.encode(), agrees)
    assert Player.objects.get(card_number="8").is_barred


def test_two_imports_at_once_exclude_each_player_once():
    bring_in("players", HEADER + "8,Zed Zero")
    content = LIST.encode()
    run_import(SYSTEM, "players", "list.csv", content, lambda _plan: bring_in("players", LIST))
    assert (len(players()), Exclusion.objects.count(), len(logged("player_excluded"))) == (4, 2, 2)


@pytest.mark.parametrize(
    "rows",
    [
        "First name,Name\n1,Ada,King\n2,Ali,Ben Ali\n3,Thomas,Thomas",
        "First name,Name\n1,Ada,Ada King\n2,Al,Ali Ben Ali\n3,Thomas,Thomas Thomas",
        "First name,Name\n1,Ada,King\n2,Ali,Ali Ben Ali\n3,Thomas,Thomas Thomas",
        "Name,Surname\n1,Ada,King\n2,Ali,Ben Ali\n3,Thomas,Thomas",
        "First name,Middle name,Last name\n1,Ada,-,King\n2,Ali,Ben,Ali\n3,Thomas,,Thomas",
    ],
)
def test_a_name_is_whole_however_the_columns_divide_it(rows):
    bring_in("players", f"Card,{rows}")
    assert {name for _card, name, _ in players()} == {"Ada King", "Ali Ben Ali", "Thomas Thomas"}


def test_a_placeholder_is_no_card():
    bring_in("players", HEADER + "N/A,Ada King,n/a,n/a\nNULL,Bo Null,-,-")
    assert players() == {("", "Ada King", False), ("", "Bo Null", False)}


def test_the_command_tries_a_file_imports_it_and_names_bad_rows(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(schema, "open_for_use", lambda: None)
    (file := tmp_path / "members.csv").write_text(LIST)
    call_command("import", "players", file, "--dry-run")
    assert ("Row 4: Zed Zero (8) is excluded." in capsys.readouterr().out, players()) == (
        True,
        set(),
    )
    call_command("import", "players", file)
    assert "Imported: 4 added" in capsys.readouterr().out
    file.write_text(HEADER + "9,Fine\n10,")
    with pytest.raises(CommandError, match="Nothing was imported"):
        call_command("import", "players", file)
    assert ("Row 3: The name is missing." in capsys.readouterr().err, len(players())) == (True, 4)
