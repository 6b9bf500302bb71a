"""The adjusted win's columns add up, across and down, wherever they are shown."""

import re
from decimal import Decimal

import pytest

from tables.core.actor import Role
from tables.models import Player
from tables.surveillance.assessor import catch_up
from tests.audit.history import WIN, csv_rows, excel_rows, report, set_up_casino, written
from tests.dealt_table import DealtTable
from tests.office.visitor import Visitor

HEADINGS = {
    "theoretical_win": "Theoretical win",
    "mistakes": "Cost of mistakes",
    "timing": "Timing and insurance",
    "adjusted_win": "Worth to the casino",
    "luck": "Lost beyond that",
    "actual_win": "Player's loss",
}


@pytest.fixture
def played(free_bet):
    """Ada raises once small cards are out, errs and insures. Bo's shoe is still in use."""
    set_up_casino(assesses_play=True)
    free_bet.send("seat_player", box=1, player="Ada")
    free_bet.round("2S 6D 3H hit 4C hit 5C stand 5D 6C", {1: 10})
    free_bet.round("TS 9D 2H stand 8C", {1: 500})
    free_bet.bet(1, 100)
    free_bet.deal("TS AD QH")
    free_bet.send("insure", box=1, amount="50")
    free_bet.deal("next stand 8C next")
    free_bet.send("cash_out", box=1)
    free_bet.send("shuffle")
    free_bet.shuffle_if_due()
    for name in ("Ada", "Bo"):
        free_bet.send("seat_player", box=1, player=name)
        free_bet.round(WIN, {1: 100})
        free_bet.send("cash_out", box=1)
    catch_up()


def figures(row):
    """A row's amounts by key, from keys or headings. A blank or a dash is nothing."""
    if "Player's result" in row:
        row = row | {"actual_win": -Decimal(row["Player's result"])}
    cells = {key: row[key if key in row else title] for key, title in HEADINGS.items()}
    for name in row.keys() & {"played_by_others", "Others' play"}:
        cells["played_by_others"] = row[name]
    return {key: Decimal(str(it or 0).replace("–", "0").strip() or 0) for key, it in cells.items()}


def rows_on(role, address):
    page = Visitor.as_(role).get(address).content.decode().replace("&#x27;", "'")
    assert "worth to the casino = theoretical win + cost of mistakes + timing and" in page.lower()
    table = next(each for each in page.split("<table") if ">Worth to the casino<" in each)
    headings, *rows = (
        [re.sub("<.*?>|,", "", it).strip() for it in re.findall("(?s)<t[dh].*?>(.*?)</t[dh]>", row)]
        for row in re.findall("(?s)<tr.*?>(.*?)</tr>", table.partition("</table>")[0])
    )
    in_order = "Cost of mistakes.Timing and insurance.(Others' play.)?Worth to the casino"
    assert re.search(in_order, "|".join(headings))
    return [figures(dict(zip(headings, row, strict=True))) for row in rows]


def test_the_columns_add_up_on_the_pages_and_in_the_files(played):
    workbook = excel_rows(written("ratings", "xlsx", "play"))
    *reported, total = rows_on(Role.AUDITOR, "/audit/reports/ratings?by=play")
    in_all, *sittings = rows_on(Role.PIT, f"/pit/players/{Player.objects.get(name='Ada').id}")
    ada, _bo = reported
    assert ada["timing"] < 0 < ada["mistakes"]
    assert in_all == ada
    for same in (
        rows_on(Role.PIT, "/pit/players/"),
        map(figures, report("ratings", "play")),
        map(figures, csv_rows(written("ratings", "csv", "play"))),
        (figures({title: cell.value for title, cell in row.items()}) for row in workbook),
    ):
        assert list(same) == reported
    for row in (*reported, total, *sittings):
        assert row["theoretical_win"] + row["mistakes"] + row["timing"] == row["adjusted_win"]
        assert row["adjusted_win"] + row["luck"] == row["actual_win"]
    for whole, parts in ((total, reported), (in_all, sittings)):
        assert whole == {key: sum(part[key] for part in parts) for key in HEADINGS}


def test_others_play_has_a_column_only_where_there_are_bets_behind(played):
    def places():
        pages = {
            "/audit/reports/ratings?by=play": Role.AUDITOR,
            "/pit/players/": Role.PIT,
            f"/pit/players/{Player.objects.get(name='Bo').id}": Role.PIT,
        }
        return [rows_on(role, address) for address, role in pages.items()]

    assert "played_by_others" not in report("ratings", "play")[0]
    assert not any("played_by_others" in row for rows in places() for row in rows)
    table = DealtTable(code="T2", options={"bets_per_box": 2})
    table.send("seat_player", box=1, place=2, player="Bo")
    table.bet(1, 10)
    table.send("bet", box=1, place=2, bet="100")
    table.deal("TS 9D 2H stand 8C")
    while table.awaiting == "pay":
        table.send("next")
    table.send("shuffle")
    table.shuffle_if_due()
    catch_up()
    for rows in (*places(), [figures(row) for row in report("ratings", "play")]):
        assert 20 < max(row["played_by_others"] for row in rows) < 25
        for row in rows:
            parts = ("theoretical_win", "mistakes", "timing", "played_by_others")
            assert sum(row[key] for key in parts) == row["adjusted_win"]
