"""Everything that read a month before it was archived reads the same afterwards."""

from datetime import date
from io import BytesIO
from zipfile import ZipFile

import pytest

from casino.commands import check_bundle
from tables.audit.proof import nightly
from tables.audit.proof.bundling import BundleOrder, write_bundle
from tables.audit.proof.offline.bundle import check_stretch
from tables.audit.reports.catalogue import REPORTS
from tables.core.refusal import Refusal
from tables.log import archive_folder, seal_folder
from tables.log.events import CardKeyed
from tables.log.reading import entries_of_kind
from tables.models import Archive, Event, Player
from tables.wording.sentences import say
from tests.api.system import System
from tests.audit.archive.months import archive
from tests.audit.history import report, story_of, words_of, written
from tests.audit.proof.tampering import alter, check, drop_triggers, event

WINTER = {"first_day": date(2026, 1, 1), "last_day": date(2026, 2, 28)}


def bundled(first_day, last_day):
    file = BytesIO()
    (stretch,) = write_bundle(BundleOrder(["T1"], first_day, last_day), file).logs
    with ZipFile(file) as bundle:
        assert check_stretch(bundle, stretch, seal_folder.public_key()).fault is None
        return bundle.read(stretch.events_file), stretch.later_rounds


def all_that_is_read(floor, auditor):
    stories = [story_of(floor, number) for number in range(1, 7)]
    return {
        "replays": [(it.journal, it.steps, it.last_hash, it.limits, it.fault) for it in stories],
        "search": words_of(auditor.get("/audit/?markers=1")),
        "export": written("rounds", "jsonl"),
        "reports": {
            (name, by): report(name, by, player_id=Player.objects.earliest("id").id, **WINTER)
            for name in REPORTS.keys() - {"access"}
            for by in REPORTS[name].layouts
        },
        "bundles": [bundled(None, date(2026, 1, 30)), bundled(date(2026, 2, 1), date(2026, 2, 28))],
        "feed": System().news(limit=2),
    }


def test_replay_search_export_reports_bundles_and_the_feed_are_as_they_were(floor, auditor):
    before = all_that_is_read(floor, auditor)
    assert len(before["reports"]["exceptions", "keyed"]) == 20
    assert len(archive("--to", "2026-02")) > 2
    assert all_that_is_read(floor, auditor) == before
    assert auditor.get("/audit/rounds/T1/2.pdf").content.startswith(b"%PDF")


def test_a_cursor_from_before_goes_on_where_it_was(floor):
    everything, follower = System().news(), System()
    first = follower.page(2)
    archive()
    more = follower.page(1)
    archive("--to", "2026-02")
    assert first + more + follower.news(3) == everything


def test_a_report_that_archiving_overtakes_misses_nothing(floor):
    everything, reading = list(entries_of_kind(CardKeyed)), entries_of_kind(CardKeyed)
    first = next(reading)
    archive()
    assert [first, *reading] == everything


def lose(path):
    path.unlink()
    return "is missing"


def alter_a_card(path):
    with ZipFile(BytesIO(path.read_bytes())) as old, ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'"8S"', b'"9S"'))
    return "cannot be used"


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-300])
    return "cannot be used"


def swap_for_another(path):
    path.write_bytes(
        (archive_folder.folder() / Archive.objects.order_by("upto")[1].file).read_bytes()
    )
    return "cannot be used"


@pytest.mark.parametrize("harm", [lose, alter_a_card, cut_short, swap_for_another])
def test_whatever_needs_a_missing_or_damaged_file_names_it(floor, auditor, harm):
    name = archive()[0].file
    whole = (path := archive_folder.folder() / name).read_bytes()
    said = f"The archive file {name} {harm(path)}"

    assert said in say(check().fault)
    assert said in words_of(auditor.get("/audit/rounds/T1/1"))
    assert said in words_of(auditor.get("/audit/reports/exceptions?from=2026-01-01&to=2026-01-31"))
    status, answer = System().ask("get", "/api/feed")
    assert (status, said in answer["error"], "Keep your copy" in answer["error"]) == (
        503,
        True,
        True,
    )
    with pytest.raises(Refusal, match=said):
        bundled(None, None)
    assert auditor.get("/audit/rounds/T1/6").status_code == 200
    assert len(written("rounds", "jsonl").splitlines()) == 6

    path.write_bytes(whole)
    assert check().fault is None


def test_a_resent_command_whose_file_is_missing_is_refused_and_not_applied_again(floor):
    first = Event.objects.filter(kind="card_keyed").earliest("number")
    lose(archive_folder.folder() / archive()[0].file)
    length = floor.row.log_length
    verdict = floor.attempt("card", id=str(first.command_id), card="8S")
    assert (verdict.status, floor.row.log_length) == (409, length)
    assert "is missing" in verdict.error


def test_the_nightly_check_opens_no_old_file_but_misses_a_lost_one(floor, clock):
    path = archive_folder.folder() / archive()[0].file
    assert nightly.check_and_record("T1").fault is None
    cut_short(path)
    assert nightly.check_and_record("T1").fault is None
    lose(path)
    assert "is missing" in say(nightly.check_and_record("T1").fault)


def test_verify_holds_the_rows_that_stayed_to_the_file(floor):
    archive()
    opened = event("table_opened", 1)
    alter(opened, "1000000", "2000000")
    assert (check().fault_event, "hash" in say(check().fault)) == (opened.number, True)
    Event.objects.filter(id=opened.id).delete()
    assert (
        say(check().fault)
        == "It is packed or archived, but its own row is missing from the database."
    )


def test_verify_holds_a_files_row_to_the_log(floor):
    archive()
    drop_triggers()
    Archive.objects.update(last_ended=0)
    assert "last ended 0 in the database" in say(check().fault)


def test_a_file_is_checked_by_itself_with_the_public_key(floor, capsys):
    path = archive_folder.folder() / archive()[0].file
    arguments = [str(path), "--public-key", str(seal_folder.folder() / "public_key.pem")]
    assert check_bundle.main(arguments) == 0
    assert "T1: ok. An archive of 40 events, 1 to 40" in capsys.readouterr().out
    alter_a_card(path)
    assert check_bundle.main(arguments) == 1
    assert "were altered" in capsys.readouterr().out
