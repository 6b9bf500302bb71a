from datetime import date, timedelta
from hashlib import sha256

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from casino.commands import check_bundle
from tables.audit.exports import orders
from tables.audit.proof import nightly
from tables.audit.proof.sealing import seal
from tables.core.actor import SYSTEM, Role
from tables.jobs.tasks import discard_old_jobs
from tables.jobs.worker import run_due_jobs
from tables.log import seal_folder
from tables.models import Event, Job, Player, Round
from tables.office.casino_settings import configure_casino
from tables.players import excluding
from tests.audit.exports.test_jobs import content_of
from tests.audit.history import WIN, excel_rows, put_right, words_of
from tests.audit.inspection.reading import OpenedPack
from tests.audit.proof.tampering import alter, event, undone
from tests.dealt_table import DealtTable, acting, hire
from tests.office.visitor import Visitor, logged
from tests.players.limits.guest import house, limit

PAGE = "/audit/inspection"
MARCH = {"from": "2026-03-01", "to": "2026-03-31"}
FAILS = "The proof does not hold"


@pytest.fixture(autouse=True)
def _own_folders(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    settings.SEALS_DIR, settings.SEAL_KEY = tmp_path / "seals", tmp_path / "seal_key.pem"


@pytest.fixture
def table(clock):
    """On the last of March, a player whose name is a formula buys in, and has a round voided."""
    clock("2026-03-31 20:00")
    table = DealtTable(kind="credit")
    table.send("buy_in", box=1, amount="4000", player="=1+1")
    table.round(WIN)
    table.round(WIN)
    put_right(table, "void", round=2)
    return table


@pytest.fixture
def pack(auditor):
    return lambda days=MARCH: OpenedPack(auditor.post(PAGE, days).content)


def test_one_click_gives_the_reports_and_a_proof_that_passes(table, auditor, tmp_path):
    answer = auditor.post(PAGE, auditor.fill(PAGE))
    pack = OpenedPack(answer.content)

    assert "inspection_2026-03-02_2026-03-31.zip" in answer["Content-Disposition"]
    assert "Made by Auditor at 2026-03-31 20:00" in pack.contents
    assert "The period was not over" in pack.contents
    assert "T1: ok." in pack.contents
    assert FAILS not in pack.contents
    assert [row["cash_in"] for row in pack.rows("cash")] == ["4000.00"]
    assert any("Seen on camera" in row["reason"] for row in pack.rows("exceptions"))
    for name in pack.files.keys() - {"contents.html"}:
        assert f"{name} {sha256(pack.files[name]).hexdigest()}" in pack.contents
        (tmp_path / name).write_bytes(pack.files[name])
    arguments = [tmp_path / "evidence.zip", "--public-key", tmp_path / "public_key.pem"]
    assert check_bundle.main(list(map(str, arguments))) == 0
    assert [it["by"] for it in logged("exported")] == ["Auditor"]


def test_what_people_typed_stays_text(table, pack):
    configure_casino(SYSTEM, {"name": "<script>Lucky"})
    made = pack()

    assert b"<script>" not in made.files["contents.html"]
    assert made.rows("cash")[0]["player"] == "'=1+1"
    cell = excel_rows(made.files["cash.xlsx"])[0]["Player"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_an_empty_part_says_so_and_a_finished_period_has_no_caution(table, pack, clock):
    clock("2026-04-05 12:00")
    made = pack({"from": "2026-04-01", "to": "2026-04-02"})

    assert made.contents.count("None in this period") == sum(".csv" in it for it in made.files)
    assert "locked by an auditor: 0 of 2" in made.contents
    assert "not over" not in made.contents
    assert FAILS not in made.contents


@pytest.mark.parametrize(
    ("first_day", "last_day", "lifted", "is_listed"),
    [
        ("2026-01-01", None, None, True),
        ("2026-01-01", "2026-02-28", None, False),
        ("2026-01-01", "2026-03-01", None, True),
        ("2026-03-10", "2026-03-11", None, True),
        ("2026-01-01", None, "2026-03-01 05:59", False),
        ("2026-01-01", None, "2026-03-01 06:01", True),
        ("2026-03-10", None, "2026-03-09 12:00", False),
        # From midnight, with six hours of the gaming day to go.
        ("2026-04-01", None, None, True),
        ("2026-04-02", None, None, False),
    ],
)
def test_an_exclusion_is_listed_if_it_held_at_any_time(
    clock, pack, first_day, last_day, lifted, is_listed
):
    clock("2026-01-01 12:00")
    one, other = (acting(hire(name, Role.PIT)) for name in ("one", "other"))
    ada = Player.objects.create(name="Ada", born=date(1971, 7, 17))
    days = {"first_day": date.fromisoformat(first_day), "last_day": last_day}
    exclusion = excluding.exclude(one, ada, kind="self", reason="Her own words", **days)
    if lifted:
        clock(lifted)
        excluding.ask_to_lift(one, exclusion.id, "A year has passed")
        excluding.answer_lift(other, exclusion.id, is_lifted=True)
    clock("2026-05-01 12:00")
    rows = pack().rows("exclusions")

    assert [(row["player"], row["kind"]) for row in rows] == [("Ada", "Self-exclusion")] * is_listed
    assert "1971" not in str(rows)
    assert "own words" not in str(rows)


def test_the_rules_are_those_of_the_period(clock, pack):
    for day, cents in (("02-01", 100_000), ("03-15", 200_000), ("04-15", 250_000)):
        clock(f"2026-{day} 12:00")
        configure_casino(SYSTEM, {"cash_log_over": cents})
    contents = pack().contents

    assert "Log one person's cash over: 2,000.00" in contents
    assert "At 2026-03-15 12:00, Cutcard changed “log one person's cash over: 1,000.00”" in contents
    assert "2,500" not in contents


def test_the_pack_has_players_limits_and_the_houses(table, pack):
    limit(Player.objects.get(), loss_per_day=500)
    house(break_after_minutes=180)
    made = pack()

    assert [(it["amount"], it["status"]) for it in made.rows("limits")] == [("500.00", "In force")]
    assert "A break is due after, in minutes: 180" in made.contents
    assert "Most hours in 24: none" in made.contents


def test_an_altered_log_is_said_at_the_top(table, pack):
    seal("T1")
    alter(event("money_moved", 1), "400000", "300000")
    top = pack().contents.partition("Reports")[0]

    assert FAILS in top
    assert "T1" in top


@pytest.mark.parametrize("kind", ["round_voided", "casino_configured"])
def test_an_event_that_cannot_be_read_does_not_stop_the_pack(table, pack, kind):
    house(break_after_minutes=180)
    for log in ("T1", "office"):
        seal(log)
    with undone():
        alter(Event.objects.filter(kind=kind).last(), '"data":{', '"data":[')
        made = pack()

    assert FAILS in made.contents
    assert "could not be made" in made.contents
    assert "exceptions.csv" not in made.files
    assert "incidents.csv" in made.files


def test_a_row_that_failed_the_servers_own_check_is_said(table, pack):
    assert "It has not yet checked: T1, office." in pack().contents
    Round.objects.filter(number=1).update(house_win=1)
    nightly.check_and_record("T1")

    assert "The server's last check of its own records failed." in pack().contents


def test_what_could_not_be_sealed_is_said(table, pack, clock, monkeypatch):
    def full_disk(_seal):
        raise OSError("No space left")

    seal("T1")
    clock("2026-03-31 21:00")
    table.round(WIN)
    monkeypatch.setattr(seal_folder, "append", full_disk)
    contents = pack().contents

    assert FAILS in contents
    assert "T1 is not sealed from 2026-03-31 21:00:00 on" in contents


def test_with_no_key_the_reports_still_come_and_say_that_there_is_no_proof(table, pack, settings):
    seal("T1")
    settings.SEAL_KEY.unlink()
    made = pack()

    assert "No proof could be made." in made.contents
    assert "evidence.zip" not in made.files
    assert made.rows("cash")


def test_a_quiet_days_pack_is_a_job_if_its_proof_runs_on_through_much_play(
    table, auditor, monkeypatch
):
    quiet_day = {"from": "2026-01-05", "to": "2026-01-05"}
    seal("T1")
    assert auditor.post(PAGE, quiet_day).status_code == 200

    monkeypatch.setattr(orders, "SMALL_PROOF", 10)
    assert auditor.post(PAGE, quiet_day).url == "/audit/exports/"


def test_a_large_pack_is_a_job_for_an_auditor_of_every_table(table, auditor, monkeypatch):
    steps = []
    monkeypatch.setattr(orders, "SMALL", 1)
    monkeypatch.setattr(orders, "report_progress", lambda *progress: steps.append(progress))
    assert auditor.post(PAGE, MARCH).url == "/audit/exports/"
    run_due_jobs()
    job = Job.objects.get()
    address = f"/audit/exports/{job.id}"

    assert steps == [(done + 1, len(steps)) for done in range(len(steps))]
    assert "T1: ok." in OpenedPack(content_of(auditor.get(address))).contents
    assert len(logged("exported")) == 1
    assert Visitor.as_(Role.AUDITOR, "other").get(address).status_code == 404
    auditor.staff.tables.set(["T1"])
    assert auditor.get(address).status_code == auditor.post(PAGE, MARCH).status_code == 403
    assert "For an inspector" not in words_of(auditor.get("/audit/exports/"))
    Job.objects.update(asked_at=timezone.now() - timedelta(days=8))
    discard_old_jobs()
    assert not list(Job.folder().iterdir())


@pytest.mark.parametrize(
    ("days", "why"),
    [
        ({"from": "2026-03-31", "to": "2026-03-01"}, "before the first day"),
        ({"from": "2026-04-01", "to": "2026-04-30"}, "has not begun"),
        ({"from": "soon"}, "2026"),
    ],
)
def test_bad_days_are_refused_and_nothing_is_logged(table, auditor, days, why):
    answer = auditor.post(PAGE, days)

    assert answer.status_code == 400
    assert why in str(answer.context["form"].errors)
    assert not logged("exported")


def test_the_command_writes_the_same_pack(table, tmp_path):
    call_command("inspection", tmp_path / "march.zip", "--to", "2026-03-31")
    pack = OpenedPack((tmp_path / "march.zip").read_bytes())

    assert "Gaming days 2026-03-02 to 2026-03-31" in pack.contents
    assert [it["by"] for it in logged("exported")] == ["Command line"]
    with pytest.raises(CommandError, match="--from"):
        call_command("inspection", tmp_path / "march.zip", "--from", "soon")
