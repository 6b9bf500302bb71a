import json
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from tables.access.tokens import issue_token, revoke_token
from tables.audit.pages import reports as pages
from tables.audit.reports.catalogue import REPORTS
from tables.core.actor import SYSTEM, Role
from tables.log import reading
from tables.models import Count, Player, Token
from tables.play.store.change import changing
from tables.play.store.setup import configure
from tests.audit.history import (
    FREE_SPLIT,
    LOSS,
    WIN,
    about_somebody,
    change_card,
    csv_rows,
    excel_rows,
    put_right,
    report,
    words_of,
    written,
)
from tests.cage.counted_table import CountedTable
from tests.dealt_table import DealtTable
from tests.office.visitor import Visitor, logged


def picked(rows, keys):
    return [tuple(row[key] for key in keys.split()) for row in rows]


@pytest.fixture
def counted_day(clock):
    """Opener 35,000, fills 10,000, credits 2,000, drop 20,000 and closer 27,000."""
    clock("2026-03-31 10:00")
    table = CountedTable()
    table.fill(10_000)
    table.credit(2_000)
    table.void_slip(table.fill(500, cashier="=1+1"))
    table.buy_in(1, 20_000, player="=1+1")
    table.buy_in(2, 100)
    table.bet(1, 20, any_pair=2)
    table.deal(f"{FREE_SPLIT} next")
    table.drop(table.close(27_000, "Short"), 20_000)
    return table


def test_every_report_has_the_same_rows_on_its_page_in_csv_and_in_excel(counted_day, auditor):
    empty = set()
    for name, each in REPORTS.items():
        for by in each.layouts:
            address = f"/audit/reports/{name}?by={by}{about_somebody(name)}"
            lines = auditor.get(address).context["lines"]
            in_csv = csv_rows(auditor.post(address, {"format": "csv"}).content)
            in_excel = excel_rows(auditor.post(address, {"format": "xlsx"}).content)
            assert all(cell.data_type != "f" for row in in_excel for cell in row.values())
            if by not in ("exports", "office"):
                assert len(lines) == len(in_csv) == len(in_excel), address
            if not lines:
                empty.add(by)
    assert empty == {
        "limit",
        "stretch",
        "corrections",
        "overrides",
        "changes",
        "refusals",
        "players",
        "player",
        "balance",
        "sensors",
        "sign-ins",
        "incident",
        "note",
        "conversation",
        # The plan and a month's explanation need a past.
        "month",
        "written",
        "block",
        "minimum",
        "forecast",
    }
    assert len(logged("exported")) == 2 * sum(len(each.layouts) for each in REPORTS.values())


def test_win_and_hold_tie_out_by_day_month_and_year(counted_day, clock):
    clock("2026-04-01 10:00")
    counted_day.open(27_000)
    counted_day.round(LOSS)

    assert picked(report("win"), "day win hold dealt_win variance") == [
        ("2026-03-31", "4000.00", 0.2, "-82.00", "4082.00"),
        ("2026-04-01", None, None, "10.00", None),
    ]
    assert picked(report("win", "month"), "month win uncounted_dealt_win") == [
        ("2026-03", "4000.00", "0.00"),
        ("2026-04", None, "10.00"),
    ]
    assert picked(report("win", "to-date"), "span table win dealt_win")[2::2] == [
        ("Month to date", "T1", None, "10.00"),
        ("Year to date", "T1", "4000.00", "-72.00"),
    ]
    auditor = Visitor.as_(Role.AUDITOR)
    page = words_of(auditor.get("/audit/reports/win?from=2026-03-01&to=2026-04-30"))
    assert "Total 2 10,000.00 2,000.00 20,000.00 4,000.00 20.0% -72.00 4,082.00" in page


def test_a_void_slip_keeps_its_number_and_moves_nothing(counted_day):
    assert picked(report("slips"), "number fill credit voided voided_by") == [
        (1, "10000.00", "0.00", "0.00", None),
        (2, "0.00", "2000.00", "0.00", None),
        (3, "0.00", "0.00", "500.00", "Pit, Dealer"),
    ]


def test_a_void_slip_and_a_drop_entered_again_are_exceptions(counted_day):
    counted_day.drop(Count.objects.get(kind="closer"), 20_100, "A note was stuck")
    assert picked(report("exceptions", "voids"), "before after") == [("Fill 3: 500.00", "Void")]
    assert picked(report("exceptions", "overrides"), "before after reason") == [
        ("20,000.00", "20,100.00", "A note was stuck")
    ]


def test_the_cash_log_lists_only_those_over_a_threshold(counted_day):
    assert picked(report("cash"), "player cash_in duty") == [("=1+1", "20000.00", "Report")]
    assert picked(report("cash", "person"), "player duty")[1] == ("Unnamed, T1 seat 2", "")


def test_another_tables_cash_counts_towards_the_duty_but_is_not_listed(free_bet, classic):
    free_bet.send("buy_in", box=1, amount="100", player="Ada")
    classic.send("buy_in", box=1, amount="5000", player="Ada")
    entries = report("cash", "entry", tables=frozenset({"T1"}))
    assert picked(entries, "table cash_in duty") == [("T1", "100.00", "Log")]


def test_markers_ratings_and_side_bets_show_one_round(counted_day):
    assert picked(report("markers"), "issued won worth cost") == [(2, 2, "40.00", "40.00")]
    assert picked(report("ratings"), "hands bets side_bets actual_win") == [
        (1, "20.00", "2.00", "-82.00")
    ]
    (any_pair,) = report("side-bets")
    assert (any_pair["staked"], any_pair["returned"], any_pair["actual"]) == ("2.00", "24.00", 12)
    assert any_pair["expected"] == pytest.approx(12 * 23 / 311, abs=1e-6)
    assert any_pair["verdict"] == "Within chance"


def test_a_run_of_pairs_is_above_the_range_and_a_void_round_is_left_out(free_bet):
    for suit in "SHDC":
        free_bet.bet(1, 10, any_pair=5)
        free_bet.deal(f"T{suit} 9D T{suit} stand 8C next")
    put_right(free_bet, "void", round=4)
    assert picked(report("side-bets"), "bets wins verdict") == [(3, 3, "Above the range")]


def test_each_exception_has_who_when_before_and_after(clock, monkeypatch):
    monkeypatch.setattr(reading, "BATCH", 2)
    clock("2026-03-31 10:00")
    table = DealtTable()
    table.round(LOSS)
    clock("2026-04-01 10:00")
    change_card(table, 1, 2, "KH", reason="Misread king")
    with changing("T1", table.pit) as change:
        configure(change, max_bet=100_000)

    assert picked(report("exceptions", last_day=date(2026, 3, 31)), "what") == [
        ("Table created",),
        *((f"Card {card}, keyed",) for card in ("10♠", "9♦", "7♥", "Q♣")),
    ]
    later = report("exceptions", first_day=date(2026, 4, 1))
    assert picked(later, "at round by approved_by before after reason") == [
        (
            "2026-04-01 10:00:00+00:00", 1, "Pit", "Supervisor",
            "Card 3: 7H; Dealt win: 10.00", "Card 3: KH; Dealt win: -10.00", "Misread king",
        ),
        (
            "2026-04-01 10:00:00+00:00", None, "Pit", "",
            "maximum bet: 500.00", "maximum bet: 1,000.00", "",
        ),
    ]  # fmt: skip


def test_no_report_or_export_depends_on_a_face_down_card(clock):
    clock("2026-03-31 21:40")
    tables = {code: DealtTable("classic", code) for code in ("TA", "TB")}
    ada = Player.objects.create(name="Ada")

    def everything_after(code, burn, hole):
        table = tables[code]
        table.deal(f"shuffle {burn}")
        table.bet(1, 10, crimson_aces=5)
        table.deal(f"TS 9D QH {hole}")
        files = [
            written(name, "csv", by, tables=frozenset({code}), player_id=ada.id)
            for name, each in REPORTS.items()
            for by in each.layouts
        ]
        files.append(written("rounds", "jsonl"))
        return b"".join(files).replace(code.encode(), b"")

    first = everything_after("TA", "2C", "AH")
    assert b"Card face down, keyed" in first
    assert first == everything_after("TB", "3D", "8C")


def test_a_dealers_pace_leaves_out_an_empty_table(clock):
    clock("2026-03-31 10:00")
    table = DealtTable()
    for start, end in (("10:00:00", "10:00:30"), ("10:01:00", "10:01:30"), ("15:00", "15:00:30")):
        clock(f"2026-03-31 {start}")
        table.bet()
        table.deal("TS 9D QH stand")
        if start == "15:00":
            table.deal("undo stand")
            table.refusal("split")
        clock(f"2026-03-31 {end}")
        table.deal("8C next")
    keys = "dealer rounds minutes rounds_an_hour seconds_a_round slips undo keyed_card refused"
    assert picked(report("dealers"), keys) == [("Dealer", 3, 4, 45, 30, 1, 1, 3, 1)]


def test_the_dealers_report_adds_up_what_changed_decisions_gave_and_to_whom(db):
    table, saved_from_a_bust = DealtTable("classic"), "TS 6H 6D TC KH undo stand next"
    table.round("5S 9H 6D TC 2H undo double")
    table.send("seat_player", box=1, player="Ann Lee")
    for amount in (25, 50, 100):
        table.round(saved_from_a_bust, bets={1: amount})
    table.round("TS 6H 6D TC KH undo hit")
    table.send("void", round=4, reason="Misdeal")
    table.send("approve", table.pit, request=table.view()["console"]["request"]["request"])

    assert picked(report("dealers"), "dealer changed_hands changes_gave") == [
        ("Dealer", 3, "140.00")
    ]
    keys = "dealer player changed_hands for_player against_player changes_gave"
    assert picked(report("dealers", "player"), keys) == [
        ("Dealer", "Ann Lee", 2, 2, 0, "150.00"),
        ("Dealer", "Unnamed, T1 box 1", 1, 0, 1, "-10.00"),
    ]


def test_the_access_list_has_staff_and_live_tokens_and_no_secret(free_bet):
    secret = issue_token(SYSTEM, Role.SEAT, "Seat screen", "T1", 3)
    issue_token(SYSTEM, Role.AGENT, "Old agent", "T1")
    revoke_token(SYSTEM, Token.objects.get(label="Old agent"))
    holders = picked(report("access"), "name role tables box")
    assert ("Dealer", "Dealer", "All", None) in holders
    assert holders[4:] == [("Seat screen", "Seat", "T1", 3)]
    assert report("access", "changes")[-1]["what"] == "Token “Old agent” revoked"
    assert secret not in json.dumps([report("access"), report("access", "changes")])


def test_a_long_report_turns_pages(auditor, free_bet, monkeypatch):
    monkeypatch.setattr(pages, "PAGE", 3)
    free_bet.round(WIN)
    first, second = (auditor.get(f"/audit/reports/exceptions?page={page}") for page in (1, 2))
    assert (len(first.context["lines"]), first.context["has_more"]) == (3, True)
    assert "Card 8♣, keyed" in words_of(second)
    assert not second.context["has_more"]


def test_the_command_prints_a_table_and_names_a_reports_layouts(counted_day, capsys):
    call_command("report", "cash", "--table", "t1")
    assert capsys.readouterr().out.splitlines()[1].split() == [
        "2026-03-31", "=1+1", "T1", "20,000.00", "0.00", "Report",
    ]  # fmt: skip
    with pytest.raises(CommandError, match="only: player, play, sitting"):
        call_command("report", "ratings", "--by", "moon")


def test_side_bets_that_share_the_dealers_cards_count_as_one_larger_bet(db):
    def most_by_chance(code, stakes):
        table = DealtTable("classic", code)
        for box, stake in enumerate(stakes, start=1):
            table.bet(box, 10, lucky_for_sum=stake, sweetheart_16=stake)
        hands = "TS " * len(stakes)
        table.deal(f"{hands} 9D {hands.replace('TS', 'QH')} 8C {'stand ' * len(stakes)} next next")
        return {row["side_bet"]: row["high"] for row in report("side-bets", tables={code})}

    one_box, three_boxes = most_by_chance("TA", [15]), most_by_chance("TB", [5, 5, 5])
    assert three_boxes["Lucky For Sum"] == one_box["Lucky For Sum"]
    assert three_boxes["Sweetheart 16"] < one_box["Sweetheart 16"]


@pytest.mark.parametrize("day", ["today", "31 March 2026", "2026/3/31"])
def test_the_form_keeps_a_day_in_the_one_spelling_that_a_browser_takes(counted_day, day):
    page = Visitor.as_(Role.AUDITOR).get("/audit/reports/win", {"from": "2026-03-01", "to": day})
    assert 'name="to" value="2026-03-31"' in page.text
