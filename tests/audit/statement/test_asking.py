"""Who gets a statement, by which door, and what is printed for the player."""

import json
import re
from io import BytesIO

import pytest
from django.core.management import CommandError, call_command
from pypdf import PdfReader

from tables.core.actor import SYSTEM, Role
from tables.models import Goodwill, Player
from tables.models.player_limit import Limit
from tables.players.limits.setting import set_limits
from tables.players.records import save_player
from tests.api.system import System
from tests.audit.history import LOSS, WIN, csv_rows, set_up_casino, words_of
from tests.cage.counted_table import CountedTable
from tests.dealt_table import DealtTable
from tests.office.visitor import Visitor, logged
from tests.pit.rated.rated_table import RatedTable

PAGE = "/audit/reports/statement"


@pytest.fixture
def wang(clock):
    """He loses 200 at T1 and wins 10 at T2, over 95 minutes."""
    clock("2026-03-14 12:00")
    save_player(SYSTEM, None, {"name": "王伟", "card_number": "0042"})
    tables = [DealtTable(code=code, kind="credit") for code in ("T1", "T2", "T3")]
    for table, steps, bet in zip(tables, (LOSS, WIN), (200, 10), strict=False):
        table.send("buy_in", box=1, amount="300", player="0042")
        table.round(steps, {1: bet})
    clock("2026-03-14 13:35")
    return Player.objects.get()


def printed(visitor, player, **asked):
    answer = visitor.get(f"/audit/players/{player.id}/statement.pdf", asked)
    pages = PdfReader(BytesIO(answer.content)).pages
    return " ".join(word for page in pages for word in page.extract_text().split())


def test_the_command_the_api_and_the_page_agree(wang, auditor, capsysbinary):
    call_command("report", "statement", "--player", "00-42", "--format", "json")
    (row,) = rows = json.loads(capsysbinary.readouterr().out)
    wanted = {"day": "2026-03-14", "buy_ins": "600.00", "staked": "210.00", "net": "-190.00"}
    assert row.items() >= (wanted | {"minutes": 95, "only_tables": ""}).items()
    assert System().get("/api/reports/statement?player=%E7%8E%8B%E4%BC%9F") == rows
    assert "600.00 210.00 -190.00 95" in words_of(auditor.get(PAGE, {"player": "王伟"}))
    (in_csv,) = csv_rows(auditor.post(PAGE, {"player": "0042", "format": "csv"}).content)
    assert in_csv.items() >= wanted.items()


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (["statement"], "--player: Give the player's card number or name."),
        (["statement", "--player", "王"], "No player has the card or the whole name “王”."),
        (["statement", "--player", "0043"], "No player has the card or the whole name “0043”."),
        (["statement", "--player", "王伟"], r"Several players go by “王伟”.* one of: @\d+, @\d+\."),
        (["win", "--player", "0042"], "--player: This report is not of one player."),
    ],
)
def test_a_player_who_cannot_be_told_is_refused_with_the_cause(wang, asked, cause):
    save_player(SYSTEM, None, {"name": "王伟", "card_number": "77"})
    with pytest.raises(CommandError, match=cause):
        call_command("report", *asked)


def test_the_page_asks_for_a_player_before_it_finds_fault(wang, auditor):
    assert auditor.get(PAGE).status_code == 200
    assert "Give the player's card" in words_of(auditor.post(PAGE, {"format": "csv"}))
    assert "No player has" in words_of(auditor.get(PAGE, {"player": "Nobody"}))


@pytest.mark.parametrize(("table", "net"), [("T2", "10.00"), ("T3", "0.00")])
def test_a_statement_of_some_tables_says_so_in_every_form(wang, auditor, table, net):
    program = System(Role.PROGRAM, grants=["reports"], only_tables=[table])
    (row,) = program.get("/api/reports/statement?player=0042")
    assert (row["net"], row["only_tables"]) == (net, table)
    warning = f"This covers only these tables: {table}."
    assert warning in words_of(auditor.get(PAGE, {"player": "0042", "table": table}))
    pit = Visitor.as_(Role.PIT, "kept")
    pit.staff.tables.set([table])
    text = printed(pit, wang)
    assert warning in text
    assert "190" not in text


def test_the_printed_statement_has_totals_limits_and_help(wang):
    set_up_casino(name="The Grand", help_message="Call 1800 858 858.")
    set_limits(SYSTEM, wang, {Limit.LOSS_PER_WEEK: 50_000, Limit.MINUTES_PER_DAY: 150})
    set_limits(SYSTEM, wang, {Limit.LOSS_PER_WEEK: 80_000}, may_loosen=True)
    text = printed(Visitor.as_(Role.PIT), wang)
    for fact in (
        "The Grand Statement of play 王伟 Card 0042 From March 1, 2026 to March 14, 2026",
        "In all, you lost $190.00.",
        "Total 600.00 210.00 -190.00 1 h 35 min",
        "Loss in a week: at most $500.00. It rises to $800.00 on March 15, 2026, 13:35.",
        "at most 2 h 30 min.",
        "Call 1800 858 858.",
    ):
        assert fact in text
    assert "only these tables" not in text
    assert "estimate" not in text
    assert logged("exported")[-1]["data"]["order"] == {"player": wang.id}


def test_an_estimate_is_printed_as_one(wang, clock):
    table = RatedTable()
    table.boss.book(f"{table.rate_in(1, 25, player='0042', cash='500')}/out", chips_out="350")
    text = printed(Visitor.as_(Role.PIT), wang)
    assert "you lost $340.00.*" in text
    assert "* This is an estimate" in text


def test_the_players_page_offers_it_in_their_language_and_the_pit_may_choose_another(wang):
    Player.objects.update(language="zh-hans")
    pit = Visitor.as_(Role.PIT)
    assert '<option value="zh-hans" selected>' in pit.get(f"/pit/players/{wang.id}").text
    text = printed(pit, wang)
    assert "游戏对账单 王伟" in text
    assert "2026年3月14日 600.00 210.00 -190.00" in text
    assert not re.search("[A-Za-z]", text.replace("Cutcard", "").replace("USD", ""))
    assert "14 de marzo de 2026" in printed(pit, wang, language="es")


def test_days_that_make_no_sense_are_asked_for_again(wang):
    pit, address = Visitor.as_(Role.PIT), f"/audit/players/{wang.id}/statement.pdf"
    assert "before the first day" in words_of(pit.get(address, {"from": "2026-04-01"}))
    assert pit.get(address, {"language": "xx"}).status_code == 400
    assert "No play is recorded" in printed(pit, wang, **{"from": "1970-01-01", "to": "2026-03-13"})


def test_goodwill_is_printed_apart_from_play(db, clock):
    table = CountedTable()
    table.buy_in(1, 100, player="Ada")
    ada, pit = Player.objects.get(), Visitor.as_(Role.PIT)
    table.goodwill(table.dispute(), 7)
    assert "goodwill" not in printed(pit, ada)
    dispute = table.dispute(player=ada)
    table.goodwill(dispute, 25)
    table.goodwill(dispute, 10)
    table.void_goodwill(Goodwill.objects.get(amount=1_000))
    text = printed(pit, ada)
    assert "you neither won nor lost" in text
    assert "the casino paid you $25.00 as goodwill" in text


def test_the_help_message_is_in_the_readers_language_if_the_casino_wrote_it(wang):
    set_up_casino(help_message="Call us.", help_translations={"es": "Llámenos."})
    pit = Visitor.as_(Role.PIT)
    assert "Llámenos." in printed(pit, wang, language="es")
    assert "Call us." in printed(pit, wang, language="zh-hans")
