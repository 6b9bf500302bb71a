"""Opening incidents, adding to them, finding them, and who may."""

import re
from datetime import date

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.audit.archiving import archive_table
from tables.core.actor import Role
from tables.incidents.writing import Addition, add_note, open_incident
from tables.models import Event, Incident, IncidentNote, Player
from tables.pit.live.floor import FloorPage
from tables.players import merging
from tests.audit.proof.tampering import check
from tests.cage.counted_table import PLAYER_LOSES, CountedTable
from tests.pit.supervisor import Supervisor, text_of

pytestmark = pytest.mark.database
LIST, NEW, FIRST, ROUND = (
    "/pit/incidents/",
    "/pit/incidents/new",
    "/pit/incidents/1",
    "/audit/rounds/T1/1",
)
Kind = Incident.Kind


@pytest.fixture
def ada(table):
    table.buy_in(1, 100, player="Ada King")
    table.round(PLAYER_LOSES)
    return Player.objects.get()


def numbers_on(page):
    return [int(it) for it in re.findall(r'href="/pit/incidents/(\d+)"', page)]


def test_a_dispute_goes_from_its_round_to_a_ruling_that_is_changed(ada, boss):
    from_the_round = f"{NEW}?table=T1&round=1"
    assert from_the_round in boss.read(ROUND)
    boss.book(from_the_round, text="Says <b>she</b> {stood}", camera="Camera 4, 12:00")
    dispute = Incident.objects.get()
    assert (str(dispute), dispute.player, dispute.round_number) == ("Dispute 1", ada, 1)
    boss.book(FIRST, outcome="The hand stands")
    page = Supervisor("manager").book(FIRST, text="Saw the footage", outcome="Upheld")
    assert re.search("Pit.*since changed:</span> The hand stands.*Manager.*Upheld", page)
    assert b"&lt;b&gt;she&lt;/b&gt; {stood}" in boss.get(FIRST).content
    for address in (ROUND, f"/pit/players/{ada.id}"):
        assert numbers_on(boss.read(address)) == [1]
    assert check("office").fault is None
    logged = " ".join(Event.objects.values_list("text", flat=True)).lower()
    assert not re.search("stood|camera 4|upheld|footage|dispute", logged)


def test_a_note_cannot_be_edited_even_by_sql(table):
    table.dispute()
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        IncidentNote.objects.update(text="Never said")


def test_a_form_sent_twice_makes_one(table, boss):
    typed = boss.typed(NEW, text="The shoe sticks")
    assert [boss.post(NEW, typed).url for _ in range(2)] == [FIRST, FIRST]
    other = boss.post(NEW, typed | {"text": "Something else"})
    assert "saved once, with other words" in text_of(other)
    again = typed | {"text": "Something else", "form_id": other.context["form"]["form_id"].value()}
    assert boss.post(NEW, again).url == "/pit/incidents/2"
    note = boss.typed(FIRST, outcome="Mended")
    assert [boss.post(FIRST, note).status_code for _ in range(2)] == [302, 302]
    assert IncidentNote.objects.count() == 3


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"text": " "}, "required"),
        ({"text": "a\0b"}, "Null"),
        ({"text": "x" * 4001}, "at most"),
        ({"round": "1"}, "round's table"),
        ({"table": "T1", "round": "9"}, "no round 9"),
        ({"table": "T1", "round": "9" * 30}, "less than"),
        ({"table": "T9"}, "valid choice"),
        ({"follow_up_on": "2026-02-28"}, "has passed"),
        ({"player": "4242"}, "4242"),
        ({"choice": "@\0", "text": ""}, "required"),
        ({"player": "Nobody Known"}, "spelt right"),
    ],
)
def test_bad_input_is_refused_and_uses_no_number(table, boss, typed, why):
    answer = boss.post(NEW, boss.typed(NEW, **{"text": "Said so"} | typed))
    assert (answer.status_code, why in text_of(answer)) == (422, True)
    assert table.dispute().number == 1


def test_bad_addresses_find_nothing(table, boss):
    table.dispute()
    for query in ("table=T9", "table=%00", "table=T1&round=x", "player=²", "alert=" + "9" * 30):
        assert boss.get(f"{NEW}?{query}").status_code == 404
    for query in ("q=%00", "q=" + "9" * 30, "q=²", "kind=%00", "page=x", "page=99"):
        assert boss.get(f"{LIST}?{query}").status_code == 200
    assert boss.get("/pit/incidents/" + "9" * 30).status_code == 404
    assert "nothing to add" in boss.refused(FIRST)


def test_a_player_who_leaves_while_it_is_written_is_still_its_player(table, ada, boss):
    typed = boss.typed(f"{NEW}?table=T1", text="Rude dealer", choice=f"@{ada.id}")
    table.send("cash_out", box=1)
    boss.post(f"{NEW}?table=T1", typed)
    assert Incident.objects.get().player == ada


def test_it_follows_a_merge_and_its_undoing(table, ada, boss):
    twin = Player.objects.create(name="Adeline")
    boss.book(f"{NEW}?player={twin.id}", text="Looked tired")
    assert Incident.objects.get().kind == Kind.CONVERSATION
    merge = merging.merge(table.pit, twin.id, ada.id)
    pages = (f"/pit/players/{ada.id}", f"{LIST}?q=ada+king")
    assert [numbers_on(boss.read(it)) for it in pages] == [[1], [1]]
    merging.undo_merge(table.pit, merge.id, "Sisters")
    assert [numbers_on(boss.read(it)) for it in pages] == [[], []]
    assert "Ada King" in boss.book(f"{FIRST}/player", player="Ada King")
    assert [note.player for note in IncidentNote.objects.all()] == [twin, ada]


def test_it_outlives_the_archiving_of_its_round(table, ada, boss, clock):
    boss.book(f"{NEW}?table=T1&round=1", text="Says that she stood")
    table.goodwill(Incident.objects.get(), 25)
    clock(1, "13:00")
    assert list(archive_table("T1", timezone.now()))
    assert "Goodwill paid" in boss.read(FIRST)
    assert numbers_on(boss.read(ROUND)) == [1]
    assert check().fault is None


def test_each_role_reads_and_writes_only_its_own(table, ada):
    CountedTable("T2")
    for kind in Kind:
        open_incident(
            table.pit, kind, Addition("Said", player=ada), table_code="T1", round_number=1
        )
    open_incident(table.pit, Kind.HANDOVER, Addition("For all"))
    watcher, auditor = Supervisor("eye", Role.SURVEILLANCE), Supervisor("auditor", Role.AUDITOR)
    elsewhere = Supervisor("elsewhere")
    elsewhere.staff.tables.set(["T2"])
    for reader, numbers in ((watcher, [2]), (auditor, [4, 3, 2, 1]), (elsewhere, [4])):
        assert numbers_on(reader.read(LIST)) == numbers
        opened = [it for it in (4, 3, 2, 1) if reader.get(f"{LIST}{it}").status_code == 200]
        assert opened == numbers
    assert numbers_on(watcher.read(f"{LIST}?kind=conversation&q=Ada")) == [2]
    assert numbers_on(watcher.read(ROUND)) == [2]
    assert numbers_on(elsewhere.read(f"/pit/players/{ada.id}")) == []
    assert numbers_on(elsewhere.read("/pit/")) == [4]
    assert elsewhere.post(f"{LIST}3/take-over").status_code == 404

    typed = watcher.typed(f"{LIST}2", camera="Camera 9", outcome="Upheld")
    auditor.post(f"{LIST}2", typed)
    assert IncidentNote.objects.count() == 4
    watcher.post(f"{LIST}2", typed)
    dispute = Incident.objects.get(number=2)
    assert (dispute.cameras, dispute.outcome) == (["Camera 9"], "")


def test_due_follow_ups_and_open_ones_come_first_and_are_found(table, boss, clock):
    table.dispute(outcome="Upheld", follow_up_on=date(2026, 3, 3))
    table.dispute(camera="Dome 7")
    table.dispute(outcome="Refused", follow_up_on=date(2026, 3, 2))
    table.dispute(outcome="Refused")
    assert (numbers_on(boss.read(LIST)), numbers_on(boss.read("/pit/"))) == ([2, 4, 3, 1], [])
    clock(3, "12:00")
    boss = Supervisor()
    assert (numbers_on(boss.read(LIST)), numbers_on(boss.read("/pit/"))) == ([3, 1, 2, 4], [3, 1])
    boss.book(FIRST, text="Rang her", ends_follow_up="on")
    assert numbers_on(boss.read("/pit/")) == [3]
    assert numbers_on(boss.read("/pit/tables/T1/")) == [3, 2]
    for wanted, numbers in (("dome", [2]), ("RANG", [1]), ("4", [4]), ("t1", [3, 2, 4, 1])):
        assert numbers_on(boss.read(f"{LIST}?q={wanted}")) == numbers


def test_the_next_shift_meets_the_handover_however_many_follow_ups_are_due(table, boss, clock):
    floor = FloorPage(None)
    assert floor.draw()["incidents"] == {}
    boss.book(f"{NEW}?kind=handover", text="The shoe at T1 sticks")
    for _ in range(8):
        table.dispute(follow_up_on=date(2026, 3, 1))
    drawn = floor.draw()["incidents"]
    assert (list(drawn)[::6], "T1 sticks" in drawn["1"]) == (["1", "more"], True)
    add_note(table.pit, 1, Addition("So does T2's"))
    assert "So does" in floor.draw()["incidents"]["1"]
    assert Supervisor("next").tap(f"{FIRST}/take-over") == "Taken over by Next."
    assert "already has an outcome" in boss.tap(f"{FIRST}/take-over")
    assert "Taken over by Next." in floor.draw()["incidents"]["1"]
    clock(1, "14:01")
    assert "1" not in floor.draw()["incidents"]


def test_a_long_list_turns_pages_with_no_query_for_each_row(table, ada, boss):
    for _ in range(52):
        table.dispute(player=ada)
    with CaptureQueriesContext(connection) as queries:
        assert len(numbers_on(boss.read(LIST))) == 50
    assert len(queries) < 25
    assert numbers_on(boss.read(f"{LIST}?page=2")) == [2, 1]


def test_readers_see_no_way_to_incidents_until_there_is_one_for_them(table):
    pages = {
        Supervisor("auditor", Role.AUDITOR): "/audit/days/",
        Supervisor("eye", Role.SURVEILLANCE): "/surveillance/",
    }
    assert [LIST in reader.read(page) for reader, page in pages.items()] == [False, False]
    open_incident(table.pit, Kind.CONVERSATION, Addition("Tired"))
    assert [LIST in reader.read(page) for reader, page in pages.items()] == [True, False]
