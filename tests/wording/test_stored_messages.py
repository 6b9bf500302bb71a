"""Nothing is stored in English: words are chosen when they are shown."""

import json
import re
from contextlib import suppress
from uuid import uuid4

import msgspec
import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from django.apps import apps
from django.utils import translation

from casino.storage import disk
from tables.access.tokens import issue_token
from tables.api.feed.alerts import log_new_alerts
from tables.audit.proof.nightly import check_and_record
from tables.audit.proof.sealing import _log_gap
from tables.audit.proof.verify import all_logs
from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.core.actor import SYSTEM, Role
from tables.core.event import Event
from tables.core.message import SENTENCES
from tables.core.sentences import Why
from tables.log import seal_folder
from tables.log.findings import Gap
from tables.log.reading import entries_after
from tables.models import Alert, Job, Player, RuleSet, Sitting, Table
from tables.office.rule_sets import versions
from tables.pit import alerts, timed_checks
from tables.pit.players import seats
from tables.play.store.change import changing
from tables.play.store.submit import submit
from tables.wording.sentences import say
from tests.audit.conftest import clock  # noqa: F401
from tests.audit.history import report
from tests.audit.proof.tampering import check
from tests.dealt_table import DealtTable, acting
from tests.forms.test_stale_pages import Floor
from tests.pit.supervisor import Supervisor
from tests.simulation.pure_table import PureTable
from tests.simulation.shifts import Shift

#: English has a word in lower case after another word. Codes, keywords and names have none.
ENGLISH = re.compile(r"[^\W\d]{2}[,.:]? [a-z]{2}|⟦")


def strings_in(stored):
    if isinstance(stored, str):
        with suppress(ValueError):
            if stored[:1] in ("{", "["):
                yield from strings_in(json.loads(stored))
                return
        yield stored
    elif isinstance(stored, dict | list | tuple):
        for each in stored.values() if isinstance(stored, dict) else stored:
            yield from strings_in(each)


#: A rule set keeps its side bets whole: their names, and their lines' names and conditions.
DEFINITIONS = set(strings_in(msgspec.json.encode(LIBRARY).decode()))


def english_in(stored):
    as_json = msgspec.json.encode(stored, enc_hook=str).decode()
    strings = set(strings_in(as_json)) - DEFINITIONS
    return {it for it in strings if ENGLISH.search(it) or (" " in it and it in SENTENCES.values())}


def everything_stored():
    models = apps.get_app_config("tables").get_models()
    rows = [list(model._base_manager.values()) for model in models]
    entries = [list(entries_after(log, 0, Event)) for log in all_logs()]
    checks = [path.read_text().split("\n")[1] for path in seal_folder.folder().glob("*.check")]
    return rows, entries, checks


def in_brackets(english):
    return f"⟦{english}⟧" if translation.get_language() else english


@pytest.fixture
def floor(clock, monkeypatch):  # noqa: F811
    """A busy floor, on which every translation comes out in ⟦brackets⟧."""
    monkeypatch.setattr(translation._trans, "gettext", in_brackets)
    clock("2026-03-01 12:00")
    floor = Floor(lambda day, time: clock(f"2026-03-0{day} {time}"))
    floor.buy_in(3, 11_000)
    floor.refusal("seat_player", box=4, player="Zed Zero")
    for _try in range(5):
        floor.refusal("hit")
    floor.correct()
    floor.tie_bo()
    floor.ask_to_lift()
    floor.issue()
    floor.spot(100)
    issue_token(SYSTEM, Role.PROGRAM, "Ledger", grants=["round", "reports"])
    options = {"paytables": {"any_pair": {"pair": 15}}}
    rule_set = RuleSet(name="Generous", game="free_bet", options=options)
    versions.decline(floor.pit, versions.save_or_propose(acting(floor.signer), rule_set))

    # A large bet, a double for less that is put right, and then an impossible card.
    for_less = {"paid_doubles": True, "free_double_totals": [], "double_for_less": True}
    other = DealtTable(code="T2", options=for_less | {"decks": 1}, max_bet=500_000)
    other.bet(1, 2000)
    other.deal("5S 9D 6H")
    other.send("double", amount="1500")
    other.deal("TS TC next")
    edit = {"edit": "decision", "action": "change", "index": 0, "decision": "double", "amount": "6"}
    other.send("correct", round=1, edits=[edit], reason="Six")
    other.send("approve", other.pit, request=other.view()["console"]["request"]["request"])
    with changing("T1", floor.pit) as here, changing("T2", floor.pit) as there:
        seats.move_player(here, there, Sitting.objects.get(player=None, ended_at=None).id, 5)
    other.bet(1)
    other.deal("5S")
    # The impossible card explains why that round waits. Nothing explains this one.
    stalled = DealtTable(code="T3")
    stalled.bet(1)
    stalled.deal("5S")
    floor.bet(1, by=floor.seat(1))
    floor.send("clear_bets")
    floor.send("undo")
    clock("2026-03-02 13:00")
    timed_checks.check_tables()
    monkeypatch.setattr(disk.Room, "is_low", True)
    disk.alert_if_low()
    alerts.acknowledge(Alert.objects.get(kind=Alert.Kind.LARGE_BET), floor.pit)
    log_new_alerts()
    return floor


def test_a_busy_floor_stores_no_english_but_what_was_typed(floor):
    _log_gap(Gap("T2", 1, 2, None))
    Table.objects.filter(code="T1").update(tray=5)
    assert check_and_record("T1").fault
    assert Alert.objects.values("kind").distinct().count() >= 14
    assert Player.objects.exclude(moved_from=None).exists()
    typed, keys = {"Known by sight", "Seen on camera"}, {"keyed_card corrected"}
    assert english_in(everything_stored()) == typed | keys


def test_the_simulation_stores_no_english():
    stored = []

    class Recording(PureTable):
        def _feed(self, *arguments):
            self.told = []
            is_taken = super()._feed(*arguments)
            stored.extend([self.state, self.told, self.last_refusal and self.last_refusal.message])
            return is_taken

    for shift in map(Shift.of, range(1, 9)):
        shift.play(Recording(shift.venue))
    strings = set(strings_in(msgspec.json.encode(stored).decode()))
    assert len(strings & SENTENCES.keys()) > 40
    assert "uncoded.refusal" not in strings
    assert english_in(stored) == {"Other pit", "Checked against the felt"}


def test_rewording_every_sentence_changes_nothing_that_is_stored(floor, monkeypatch):
    command = json.dumps({"id": str(uuid4()), "type": "stand"}).encode()
    assert "No round is in play." in submit("T1", floor.dealer, command).error
    assert "Undone" in str(floor.view())
    before = msgspec.json.encode(everything_stored(), enc_hook=str)

    for code, english in list(SENTENCES.items()):
        monkeypatch.setitem(SENTENCES, code, f"Reworded: {english}")

    assert [check(log).fault for log in all_logs()] == [None] * 4
    assert "Reworded: No round is in play." in submit("T1", floor.dealer, command).error
    assert msgspec.json.encode(everything_stored(), enc_hook=str) == before
    assert "Reworded: Undone" in str(floor.view())
    assert "Reworded: 3 actions refused" in Supervisor().read("/pit/")
    assert "Reworded: No round is in play." in str(report("log", "play"))


def test_one_process_says_a_message_in_each_readers_language(db, settings, tmp_path):
    for language, words in {"es": "No hay ronda.", "zh_Hans": "没有牌局。"}.items():
        catalog, folder = Catalog(), tmp_path / language / "LC_MESSAGES"
        catalog.add(str(Why.NO_ROUND), words)
        folder.mkdir(parents=True)
        with (folder / "django.mo").open("wb") as file:
            write_mo(file, catalog)
    settings.LOCALE_PATHS = [tmp_path]
    said = []
    for language in ("es", "zh-hans", "en", "es"):
        with translation.override(language):
            said.append(say(Why.NO_ROUND()))
    assert said == ["No hay ronda.", "没有牌局。", "No round is in play.", "No hay ronda."]


def test_a_row_refuses_english_in_place_of_a_message(db):
    with pytest.raises(msgspec.ValidationError):
        Job.objects.create(kind="export", fault="It failed.")
