"""An incident that begins with an alert."""

import pytest

from tables.models import Alert, Event, Incident, Player
from tables.wording.sentences import say
from tests.cage.counted_table import PLAYER_LOSES, CountedTable
from tests.pit.supervisor import Supervisor, text_of
from tests.players.limits.guest import limit

pytestmark = pytest.mark.database


def ada_loses(table, amount):
    table.buy_in(1, 500, player="Ada")
    limit(Player.objects.get(), loss_per_day=100)
    table.round(PLAYER_LOSES, bets={1: amount})
    return Alert.objects.get(kind__in=Alert.PRIVATE_KINDS)


def test_a_dealers_call_is_answered_and_becomes_a_dispute(table, boss):
    table.send("call")
    alert = Alert.objects.get()
    assert say(alert.message) in boss.book(f"/pit/incidents/new?alert={alert.id}")
    dispute = Incident.objects.get()
    assert (dispute.kind, dispute.table_id) == ("dispute", "T1")
    assert Alert.objects.get().closed_by == "Pit"


def test_a_supervisor_is_told_that_another_has_seen_to_the_alert_meanwhile(table, boss):
    table.send("call")
    address = f"/pit/incidents/new?alert={Alert.objects.get().id}"
    typed = boss.typed(address)
    Supervisor("other").book(address)
    assert "who has seen to the alert" in text_of(boss.post(address, typed))
    assert Incident.objects.count() == 1


def test_asking_somebody_to_stop_is_one_conversation(table, boss):
    alert = ada_loses(table, 100)
    assert "I have asked them to stop" in boss.read("/pit/")
    address = f"/pit/alerts/{alert.id}/acknowledge"
    assert "Asked to stop, after the alert “Ada" in text_of(boss.post(address, follow=True))
    assert Supervisor("other").tap(address) == "Pit has seen to that."
    talk = Incident.objects.get()
    assert (talk.kind, talk.player.name, talk.table_id) == ("conversation", "Ada", "T1")
    logged = " ".join(Event.objects.values_list("text", flat=True))
    assert "asked_to_stop" not in logged
    assert "conversation" not in logged


def test_a_refused_buy_in_records_nobody_as_asked_to_stop(table, boss):
    table.buy_in(1, 100, player="Ada")
    limit(Player.objects.get(), buy_in_per_day=500)
    table.refusal("buy_in", box=1, amount="450")
    alert, page = Alert.objects.get(kind="limit"), boss.read("/pit/")
    assert "asked them to stop" not in page
    assert f"/pit/incidents/new?alert={alert.id}" in page
    boss.tap(f"/pit/alerts/{alert.id}/acknowledge")
    assert not Incident.objects.exists()


def test_a_private_alerts_words_go_only_into_a_conversation_at_its_table(table, boss):
    CountedTable("T2")
    address = f"/pit/incidents/new?alert={ada_loses(table, 80).id}"
    for typed in ({"kind": "dispute"}, {"kind": "handover"}, {"table": "T2"}, {"table": ""}):
        assert boss.post(address, boss.typed(address, **typed)).status_code == 422
    elsewhere = Supervisor("elsewhere")
    elsewhere.staff.tables.set(["T2"])
    assert elsewhere.get(address).status_code == 404
    boss.book(address, outcome="Took a break")
    assert Incident.objects.get().player.name == "Ada"


def test_another_tables_cash_is_kept_from_whoever_lacks_that_table(table, boss):
    CountedTable("T2").buy_in(1, 2_777, player="Ada")
    table.buy_in(1, 1_000, player="Ada")
    alert = Alert.objects.get(kind="cash")
    boss.staff.tables.set([alert.table_id])
    page = boss.book(f"/pit/incidents/new?alert={alert.id}", table=alert.table_id)
    assert "3,777" in say(alert.message)
    assert "3,777" not in page
    assert Incident.objects.get().player.name == "Ada"
