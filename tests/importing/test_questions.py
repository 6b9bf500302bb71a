"""Saying which column is which, what a word means and the encoding, on the page and by command."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from casino.storage import schema
from tables.core.actor import Role
from tables.models import Chip, Player, Staff, Table
from tests.importing.files import bring_in, left_open, said
from tests.importing.workbooks import workbook
from tests.office.visitor import Visitor

GERMAN = (
    "Gäste, Stand März\n\nKarte;Vorname;Name;Gesperrt;Bis\n"
    "1;Zoë;Müller;ja;01.02.2067\n2;Jörg;Weiß;nein;\n3;Ute;Roth;Nein;\n"
).encode("cp1252")
COLUMNS = {
    "card number": "Karte",
    "first name": "B",
    "excluded": "gesperrt",
    "excluded until": "Bis",
}
WORDS = {"ja": "yes", "nein": "no"}
GUESTS = {("1", "Zoë Müller", True), ("2", "Jörg Weiß", False), ("3", "Ute Roth", False)}

pytestmark = pytest.mark.django_db


def players():
    return {(each.card_number, each.name, each.is_barred) for each in Player.objects.all()}


def test_each_question_is_asked_until_it_is_answered():
    given = {}
    for answer, questions in [
        ({"encoding": "cp1252"}, [("encoding", "")]),
        ({"column": COLUMNS}, [("column", "card number")]),
        ({"word": WORDS}, [("word", "ja"), ("word", "nein")]),
        ({"dates": "dmy"}, [("dates", "")]),
    ]:
        assert (left_open(bring_in("players", GERMAN, **given)), players()) == (questions, set())
        given |= answer
    assert bring_in("players", GERMAN, **given).is_done
    assert players() == GUESTS


def test_a_word_is_asked_about_once_however_many_rows_have_it():
    plan = bring_in("staff", "name,role\nAl,Floor Manager\nBo,floor manager\nCy,dealer")
    assert said(plan.faults) == {2: "“Floor Manager” is not a role. Say which it means."}
    assert plan.summary == "Nothing was imported. Bad rows: 2."


def test_every_list_takes_words():
    bring_in("staff", "name,role\nAl,Floor Manager", word={"floor manager": "Supervisor"})
    bring_in("tables", "code,kind,game\nT1,Jetons,BJ", word={"Jetons": "chip", "BJ": "free_bet"})
    bring_in("chips", f"tag,value,status\n{'E' * 16},5,weg", word={"weg": "withdrawn"})
    assert Staff.objects.get().role == "pit"
    assert (Table.objects.get().kind, Table.objects.get().rule_set.game) == ("chip", "free_bet")
    assert Chip.objects.get().is_withdrawn


def test_a_file_with_no_header_loses_no_row():
    content = "1,Ada King\n2,Bo Diddley"
    assert left_open(bring_in("players", content)) == [
        ("column", "card number"),
        ("column", "name"),
    ]
    assert bring_in("players", content, column={"card number": "A", "name": "B"}).added == 2
    columns = {"name": "A", "role": "B"}
    assert bring_in("staff", "Al,pit\nBo,pit", column=columns, header="none").added == 2


def test_a_list_may_have_no_cards_once_no_column_could_be_them():
    assert bring_in("players", "name,excluded\nAda King,yes").is_done
    content = "Member,name,excluded\n7,Bo Diddley,yes"
    assert left_open(bring_in("players", content)) == [("column", "card number")]
    assert bring_in("players", content, column={"card number": "none"}).is_done
    assert players() == {("", "Ada King", True), ("", "Bo Diddley", True)}


def test_one_of_two_columns_or_sheets_that_are_alike_is_chosen():
    content = workbook(["Card", "Name", "Name"], [1, "Ada King", "Bo Diddley"], copies=2)
    assert left_open(bring_in("players", content)) == [("sheet", "")]
    assert left_open(bring_in("players", content, sheet="Sheet")) == [("column", "name")]
    bring_in("players", content, sheet="Sheet", column={"name": "C"})
    assert players() == {("1", "Bo Diddley", False)}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"encoding": "klingon"}, "is not an encoding"),
        ({"encoding": "zip"}, "is not an encoding"),
        ({"column": {"tier": "A"}}, "This list has no column “tier”"),
        ({"column": {"name": "Z"}}, "The file has no column “Z”"),
        ({"column": {"name": "A", "card number": "A"}}, "is given for two"),
        ({"header": "99"}, "The header is a row"),
    ],
)
def test_an_answer_that_cannot_be_right_is_refused(answer, cause):
    assert cause in bring_in("players", "card,name\n1,Ada", **answer).summary


def test_the_command_names_the_option_that_is_needed_and_takes_it(tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "open_for_use", lambda: None)
    (file := tmp_path / "gäste.csv").write_bytes(GERMAN)
    options = []
    for hint, further in {
        "--encoding NAME": ["--encoding=cp1252"],
        "--column 'card number=TITLE'": [f"--column={it}={COLUMNS[it]}" for it in COLUMNS],
        "--word nein=MEANING": ["--word=ja=yes", "--word=nein=no"],
        "--dates dmy": ["--dates=dmy"],
    }.items():
        with pytest.raises(CommandError, match=hint):
            call_command("import", "players", file, *options)
        options += further
    call_command("import", "players", file, *options)
    assert players() == GUESTS


def test_the_page_imports_only_under_the_answers_that_it_showed():
    admin = Visitor.as_(Role.ADMINISTRATOR)
    given = {f"column:{name}": title for name, title in COLUMNS.items()}
    given |= {"encoding:": "cp1252", "word:ja": "self", "word:nein": "no", "column:name": ""}

    def send(order, **typed):
        file = SimpleUploadedFile("guests.csv", GERMAN)
        data = {"subject": "players", "file": file, "dates:": order, **given, **typed}
        return admin.post("/office/import", data).context["plan"]

    agreed = {"agreed": send("dmy").digest, "grave_agreed": "on"}
    assert not send("mdy", **agreed).is_done
    assert send("dmy", **agreed).is_done
    assert players() == GUESTS
