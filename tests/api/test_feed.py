import json
import os
import re
import shutil
import subprocess
import sys
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from tables.core.actor import Role
from tables.core.sentences import Phrase
from tables.models import Alert, Player, Sitting
from tables.models.token import FEED_ITEMS
from tables.pit.players import seats
from tests.api.system import System
from tests.audit.history import report, written
from tests.audit.proof.tampering import check
from tests.cage.counted_table import PLAYER_WINS
from tests.dealt_table import DealtTable
from tests.office.visitor import Visitor
from tests.pit.rated.rated_table import RatedTable
from tests.running_casino import ROOT, RunningCasino


def of(items, *types):
    return [item for item in items if item["type"] in types]


def total(things, key):
    return sum(Decimal(each[key] or 0) for each in things)


def test_it_has_every_type_and_adds_up_to_the_reports_and_the_export(evening):
    items = System().news()
    assert {item["type"] for item in items} == set(FEED_ITEMS)
    told = of(items, "round", "correction", "void")
    latest = {item["round"]["id"]: item["round"] for item in told}
    exported = map(json.loads, written("rounds", "jsonl").splitlines())
    assert latest == {line["id"]: line for line in exported}
    assert told[0]["round"]["house_win"] == "-10.00" != latest["T1-1"]["house_win"]

    win = report("win")
    assert total(told, "house_win_change") == total(win, "dealt_win") == 30
    assert total(of(items, "slip"), "total_change") == total(win, "fills") == 500
    assert total(of(items, "drop"), "amount_change") == 4_000
    cash = [(item["kind"], item["amount"]) for item in of(items, "cash")]
    assert cash == [("buy_in", "4000.00"), ("cash_out", "3990.00")]
    (rated,), stay = report("ratings"), told[-1]["sittings"][0]
    figures = ("hands", "theoretical_win", "actual_win")
    assert [stay["rating"][name] for name in figures] == [rated[name] for name in figures]
    assert stay["player_id"] == rated["player_id"] == Player.objects.get().id
    assert [check(log).fault for log in ("T1", "office")] == [None, None]

    for limit in (1, 3):
        assert System().news(limit) == items


def test_what_commits_late_with_an_earlier_time_or_id_is_not_missed(free_bet, monkeypatch):
    follower = System()
    free_bet.round(PLAYER_WINS)
    Alert.objects.create(
        id=9_000, kind="call", key="later", message=Phrase.AS_IS(text="Given its id later")
    )
    assert len(follower.news()) == 2
    Alert.objects.create(
        id=8_000, kind="call", key="earlier", message=Phrase.AS_IS(text="Committed later")
    )
    earlier = timezone.now() - timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    DealtTable(code="T3").round(PLAYER_WINS)
    assert sorted(item["type"] for item in follower.news()) == ["alert", "round"]
    assert follower.news() == []


def test_a_round_appears_once_paid_and_a_burned_card_never(classic):
    follower = System()
    classic.send("shuffle")
    classic.send("card", card="2D")
    classic.bet(1, 10)
    classic.deal("TS 9D QH 8C stand next")
    assert (classic.awaiting, follower.news()) == ("pay", [])
    classic.send("next")
    classic.send("shuffle")
    (item,) = follower.news()
    assert (item["round"]["cards"], "2D" in json.dumps(item)) == ("TS 9D QH 8C", False)


def test_a_sitting_is_told_again_when_it_gets_another_player_or_rating(db):
    table, follower = RatedTable(), System(Role.PROGRAM, grants=["sitting"])
    seat = table.rate_in(9, 25)
    table.boss.book(f"{seat}/out", chips_out="0")
    assert follower.news()[0]["sitting"]["player"] is None
    with table.change() as change:
        seats.tie(change, Sitting.objects.get().id, Player.objects.create(name="Bo"), "")
    table.boss.book(f"{seat}/rating", average_bet="50", reason="Misjudged")
    _tied, amended = (item["sitting"] for item in follower.news())
    assert amended["player"] == "Bo"
    assert amended["rating"].items() >= {"average_bet": "50.00", "is_estimate": True}.items()


def test_a_token_from_the_office_is_held_to_its_tables_and_types(evening):
    Alert.raise_once(Alert.Kind.LOW_DISK, None, "disk", Phrase.AS_IS(text="Of no table"))
    Alert.raise_once(Alert.Kind.CALL, "T2", "call", Phrase.AS_IS(text="At T2"))
    typed = {"label": "Warehouse", "items": ["round", "alert"], "tables": ["T2"]}
    issued = Visitor.as_(Role.ADMINISTRATOR).post("/office/tokens/new?for=system", typed)
    system = System(secret=issued.context["secret"])
    seen = [(item["table"], item["type"]) for item in system.news(1)]
    assert (seen, "T1" in system.cursor) == ([("T2", "round"), ("T2", "alert")], False)
    for address in ("/api/reports/win", "/api/players"):
        assert system.ask("get", address)[0] == 403
    assert any("Rounds, Alerts" in row["after"] for row in report("access", "changes"))


def test_a_bad_question_gets_400(db):
    for query in ("after=nonsense", "limit=0", "limit=many", "afetr=x", "after=%00"):
        assert System().ask("get", f"/api/feed?{query}")[0] == 400


def test_the_manuals_example_gives_the_dealt_win_of_an_earlier_releases_history(tmp_path):
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/feed.md").read_text(), re.DOTALL)[1]
    shutil.unpack_archive(ROOT / "tests/releases/0.1.0.tar.xz", tmp_path)
    with RunningCasino(tmp_path, DATABASE_URL="") as casino:
        token = casino.start_demo("--robots", 0).directory["auditor"]
        given = os.environ | {"SERVER": casino.url, "TOKEN": token, "no_proxy": "*"}

        def compare():
            command = [sys.executable, "-c", example]
            printed = subprocess.check_output(command, env=given, cwd=tmp_path, text=True)
            rows = [row for row in casino.request("/api/reports/win", token)[1] if row["rounds"]]
            assert printed.splitlines() == [
                f"{day} {total([row for row in rows if row['day'] == day], 'dealt_win')}"
                for day in sorted({row["day"] for row in rows})
            ]
            return printed

        before = compare()
        # T2 was left in mid-round.
        casino.deal("T2", "stand next next")
        assert "" != before != compare()
