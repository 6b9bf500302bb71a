import json
import subprocess
import sys
from datetime import timedelta
from zipfile import ZipFile

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.core.management import CommandError, call_command
from django.utils import timezone

from casino.commands.check_bundle import main
from tables.audit.proof.sealing import seal
from tables.core.event import FIRST_HEAD
from tables.log import seal_folder
from tables.log.entries import link
from tables.models import Event
from tests.audit.proof.tampering import LOSS, alter, event, rechain
from tests.dealt_table import DealtTable


@pytest.fixture
def path(tmp_path):
    return tmp_path / "evidence.zip"


@pytest.fixture
def verdict(path, capsys):
    def check(key=None):
        status = main(
            [str(path), "--public-key", str(key or seal_folder.folder() / "public_key.pem")]
        )
        return status, capsys.readouterr().out

    return check


def files_in(path):
    with ZipFile(path) as bundle:
        return {name: bundle.read(name).decode() for name in bundle.namelist()}


def repack(path, files):
    with ZipFile(path, "w") as bundle:
        for name, text in files.items():
            bundle.writestr(name, text)


def test_a_bundle_verifies_with_the_public_key_and_no_django(evening, path):
    call_command("bundle", path)
    without_django = (
        "import sys; sys.modules['django'] = None; from casino.commands.check_bundle import main;"
        "sys.exit(main(sys.argv[1:]))"
    )
    key = seal_folder.folder() / "public_key.pem"
    done = subprocess.run(
        [sys.executable, "-c", without_django, path, "--public-key", key],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert f"T1: ok. Events: {evening.row.log_length}. Rounds: 3." in done.stdout
    assert json.loads(Event.objects.get(kind="exported").text)["data"]["file"] == "evidence.zip"


def test_a_bundle_made_in_mid_round_has_no_face_down_card(classic, path, verdict):
    classic.bet()
    classic.deal("TS 9D 7H QC")
    call_command("bundle", path)
    everything = "".join(files_in(path).values())
    assert ('"7H"' in everything, '"QC"' in everything) == (True, False)
    assert verdict()[0] == 0


def test_one_day_verifies_alone_though_it_corrects_an_earlier_one(
    evening, path, verdict, monkeypatch
):
    def days_pass(days):
        later = timezone.now() + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: later)

    days_pass(1)
    evening.round(LOSS)
    for number in (1, 4):
        evening.send("call")
        evening.send("void", evening.pit, round=number, reason="Misdeal")
        if request := evening.view()["console"]["request"]:
            evening.send("approve", evening.other_pit, request=request["request"])
    days_pass(1)
    sealed = seal("T1").number
    evening.round(LOSS)
    call_command("bundle", path, "--table", "t1", "--from", "yesterday", "--to", "yesterday")
    events = sealed - event("round_finished", 3).number
    assert verdict() == (0, f"T1: ok. Events: {events}. Rounds: 1. Not yet sealed: 0.\n")
    assert files_in(path)["T1.events.txt"].count('"round_voided"') == 2


def test_a_round_sealed_in_play_at_the_rollover_is_whole_in_its_own_day(clock, path, verdict):
    clock("2026-03-02 05:59")
    table = DealtTable()
    table.bet()
    table.deal("TS 9D")
    clock("2026-03-02 06:01")
    seal("T1")
    table.deal("7H stand TC next")
    ended = seal("T1").number
    table.round(LOSS)
    call_command("bundle", path, "--table", "T1", "--to", "2026-03-01")
    assert verdict() == (0, f"T1: ok. Events: {ended}. Rounds: 1. Not yet sealed: 0.\n")


def test_a_bundle_of_a_rewritten_log_is_made_and_shows_it(evening, path, verdict):
    seal("T1")
    alter(event("decision", 1), "Dealer", "Nobody")
    rechain()
    call_command("bundle", path)
    status, said = verdict()
    assert (status, "rewritten between events" in said) == (1, True)


def rechained(events):
    head, lines = FIRST_HEAD, []
    for line in events.splitlines():
        head = link(head, text := line[65:])
        lines.append(f"{head} {text}\n")
    return "".join(lines)


def test_every_change_to_a_bundle_is_caught(evening, path, verdict):
    call_command("bundle", path, "--table", "T1")
    files = files_in(path)
    events, card = files["T1.events.txt"], event("card_keyed", 2).number
    lines = events.splitlines(keepends=True)
    for name, text, complaint in [
        ("T1.events.txt", events.replace('"5S"', '"AS"', 1), f"FAULT at event {card}, round 2"),
        ("T1.events.txt", "".join(lines[:9] + lines[10:]), "FAULT at event 10"),
        ("T1.events.txt", "".join(lines[:-1]), "cut off"),
        ("T1.events.txt", rechained(events.replace("Dealer", "Nobody")), "rewritten"),
        ("T1.events.txt", "x" * 3_000_000, "FAULT at event 1"),
        ("T1.events.txt", "[" * 100_000, "FAULT at event 1"),
        ("T1.seals.jsonl", "", "seals were altered"),
        ("manifest.json", files["manifest.json"].replace("Cutcard", "Other"), "manifest was alt"),
        ("T2.events.txt", events, "added after"),
    ]:
        repack(path, files | {name: text})
        status, said = verdict()
        assert (status, complaint in said) == (1, True), said
    for name in files:
        repack(path, {other: text for other, text in files.items() if other != name})
        assert verdict()[0] == 1
    path.write_bytes(path.read_bytes()[:500])
    assert verdict()[0] == 1


def test_a_bundle_fails_under_another_key(free_bet, path, verdict, tmp_path):
    call_command("bundle", path)
    other = tmp_path / "other.pem"
    other.write_bytes(seal_folder.public_pem(Ed25519PrivateKey.generate().public_key()))
    status, said = verdict(other)
    assert (status, "not made with this key" in said) == (1, True)


def test_wrong_calls_exit_2_and_overwrite_nothing(free_bet, path, verdict, settings):
    path.write_text("precious")
    for options in ([], ["--table", "T9"], ["--from", "soon"]):
        with pytest.raises(CommandError) as refusal:
            call_command("bundle", path, *options)
        assert refusal.value.returncode == 2
    assert path.read_text() == "precious"
    seal("T1")
    for not_a_public_key in (settings.SEAL_KEY, path.with_name("missing.pem")):
        with pytest.raises(SystemExit, match="2"):
            verdict(not_a_public_key)


def test_a_bundle_says_how_many_rounds_it_holds_beyond_its_days(clock, path, capsys):
    clock("2026-03-01 12:00")
    table = DealtTable()
    table.round(LOSS)
    clock("2026-03-02 12:00")
    table.round(LOSS)
    call_command("bundle", path, "--to", "2026-03-01")
    remark = "T1 also holds 1 round(s) begun after 2026-03-01"
    assert remark in capsys.readouterr().err
    assert main([str(path), "--public-key", str(seal_folder.folder() / "public_key.pem")]) == 0
    assert remark in capsys.readouterr().err
