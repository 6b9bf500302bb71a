import json
from datetime import date, datetime

import msgspec
import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from tables.audit.exports import stored
from tables.audit.search import paging
from tables.audit.sheets import excel_file
from tables.blackjack.rules.roundfile import RoundLine, settle
from tables.core.refusal import Refusal
from tables.models import Player, Wager
from tests.audit.history import (
    FREE_SPLIT,
    LOSS,
    WIN,
    change_card,
    csv_rows,
    excel_rows,
    put_right,
    set_up_casino,
    written,
)
from tests.dealt_table import DealtTable
from tests.office.visitor import logged

TRICKY_NAMES = ["=1+1", "+1", "-1", "@SUM(A1)", "<r>x</r>", 'a;=1,"b"', "王\x07"]


def exported(capsys, *options):
    call_command("export", *options)
    return capsys.readouterr().out.splitlines()


def test_settle_accepts_every_kind_of_round_that_is_exported(
    free_bet, classic, capsys, monkeypatch
):
    monkeypatch.setattr(paging, "BATCH", 2)
    free_bet.send("bet", box=3, bet="5.50", side_bets={"any_pair": "2"}, for_dealer="5")
    free_bet.deal(f"{FREE_SPLIT} next")
    classic.bet(1, 10, flush_em_out=5)
    classic.deal("AH AD 9H KS 2H 3H 4C")
    classic.send("insure", box=1, amount="5")
    classic.deal("next next next")
    free_bet.round(LOSS)
    change_card(free_bet, 2, 2, "KH")
    free_bet.bet(1)
    free_bet.bet(2)
    free_bet.deal("TS")
    free_bet.send("correct", edits=[{"edit": "skipped", "box": 2, "skipped": "both"}])
    free_bet.deal("9D QH stand 8C next")
    free_bet.bet()
    free_bet.deal("8S 7D")
    put_right(free_bet, "void", "Card jam")
    classic.shuffle_if_due()
    classic.bet()
    classic.deal("TS 9D QH 8C")

    lines = [msgspec.json.decode(line, type=RoundLine) for line in exported(capsys)]
    assert [line.id for line in lines] == ["T1-1", "T2-1", "T1-2", "T1-3", "T1-4"]
    assert (lines[-1].void, lines[-1].result) == ("Card jam", None)
    assert [settle(line) for line in lines[:-1]] == [line.result for line in lines[:-1]]
    assert [str(line.result.boxes[0].net) for line in lines[:-1]] == [
        "43.50", "45.00", "10.00", "10.00",
    ]  # fmt: skip


def test_settle_refuses_an_export_whose_stored_payout_was_altered(free_bet, capsys):
    free_bet.round(WIN)
    Wager.objects.update(net=F("net") + 100)
    with pytest.raises(Refusal):
        settle(msgspec.json.decode(exported(capsys)[0], type=RoundLine))


def test_a_correction_made_during_an_export_is_taken_whole(free_bet, monkeypatch):
    free_bet.round(LOSS)
    read_hands = stored._hands_of

    def correct_first(ids):
        monkeypatch.undo()
        change_card(free_bet, 1, 2, "KH")
        return read_hands(ids)

    monkeypatch.setattr(stored, "_hands_of", correct_first)
    line = msgspec.json.decode(written("rounds", "jsonl"), type=RoundLine)
    assert (line.cards, settle(line)) == ("TS 9D KH QC", line.result)


def test_the_command_picks_tables_and_gaming_days_and_is_logged(clock, capsys):
    clock("2026-03-31 05:59")
    one, two = DealtTable(), DealtTable(code="T2")
    one.round(WIN)
    clock("2026-03-31 06:00")
    one.round(WIN)
    two.round(WIN)

    def ids(*options):
        return [json.loads(line)["id"] for line in exported(capsys, *options)]

    assert ids("--to", "2026-03-30") == ["T1-1"]
    assert ids("--from", "2026/03/31") == ["T1-2", "T2-1"]
    assert ids("--table", "t1", "--from", "today") == ["T1-2"]
    assert logged("exported")[-1]["data"]["file"] == "rounds_T1_2026-03-31.jsonl"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--table T9", "--table: There is no table T9."),
        ("--from 01/02/2026", "--from: Write the day like"),
        ("--rows wagers", "needs --format csv or xlsx"),
        ("--output {folder}", "is not a file"),
        ("--output {folder}/missing/rounds.csv", "No such file or directory"),
    ],
)
def test_a_wrong_call_says_why(db, tmp_path, options, reason):
    with pytest.raises(CommandError, match=reason) as refusal:
        call_command("export", *options.format(folder=tmp_path).split())
    assert refusal.value.returncode == 2


def test_in_excel_text_stays_text_and_amounts_are_numbers(clock, tmp_path):
    set_up_casino(time_zone="Asia/Tokyo")
    clock("2026-03-31 21:40")
    table = DealtTable()
    table.send("seat_player", box=1, player="Ada")
    table.round("AS 9D KH", {1: 25})
    for name in TRICKY_NAMES:
        Player.objects.update(name=name)
        call_command("export", "--rows", "wagers", "--output", tmp_path / "wagers.XLSX")
        (row,) = excel_rows((tmp_path / "wagers.XLSX").read_bytes())
        assert row["Player"].data_type == "s"
        assert row["Player"].value == name.replace("\x07", "_x0007_")
    assert (row["Player's result"].value, row["Player's result"].number_format) == (
        37.5,
        "#,##0.00",
    )
    assert row["Started"].value == datetime.fromisoformat("2026-03-31 21:40")
    assert row["Gaming day"].value.date() == date(2026, 3, 31)


def test_in_csv_no_name_can_be_a_formula_and_a_loss_is_still_a_number(free_bet):
    free_bet.send("seat_player", box=1, player="Ada")
    free_bet.round(LOSS)
    names = []
    for name in TRICKY_NAMES:
        Player.objects.update(name=name)
        (row,) = csv_rows(written("wagers", "csv"))
        names.append(row["player"])
    assert names == ["'=1+1", "'+1", "'-1", "'@SUM(A1)", *TRICKY_NAMES[4:]]
    assert row["net"] == "-10.00"


def test_rows_beyond_a_worksheets_limit_go_on_to_the_next(free_bet, monkeypatch):
    monkeypatch.setattr(excel_file, "MOST_ROWS", 2)
    for _round in range(3):
        free_bet.round(WIN)
    workbook = written("rounds", "xlsx")
    numbers = [[row["Round"].value for row in excel_rows(workbook, sheet)] for sheet in (0, 1)]
    assert numbers == [[1, 2], [3]]


def test_the_browser_exports_what_a_search_found_and_logs_who(auditor, free_bet):
    free_bet.round(WIN)
    free_bet.round(FREE_SPLIT)
    answer = auditor.post("/audit/exports/", {"markers": 1, "file": "rounds.csv"})
    assert [(row["round"], row["house_win"]) for row in csv_rows(answer.content)] == [
        ("2", "-30.00")
    ]
    assert answer.content.startswith(b"\xef\xbb\xbf")
    (event,) = logged("exported")
    assert (event["by"], event["data"]["order"]["criteria"]) == ("Auditor", {"least_markers": 1})


def test_an_auditor_of_one_table_exports_no_other(auditor, free_bet):
    DealtTable(code="T2").round(WIN)
    free_bet.round(WIN)
    auditor.staff.tables.set(["T2"])
    answer = auditor.post("/audit/exports/", {"file": "rounds.csv"})
    assert [row["table"] for row in csv_rows(answer.content)] == ["T2"]
    assert auditor.post("/audit/exports/", {"file": "rounds.csv", "table": "T1"}).status_code == 400
