import json

import pytest

from tables.models import Alert, Event, Exclusion, Merge, Player, Sitting
from tables.wording.sentences import say
from tests.pit.supervisor import Supervisor, text_of

SEAT = "/pit/tables/T1/seat"


@pytest.fixture
def emile(table, boss):
    player = Player.objects.create(name="Émile Durand", card_number="4400 12", born="1970-04-09")
    boss.book(
        f"/pit/players/{player.id}/exclude",
        kind="self",
        last_day="2026-03-10",
        reason="Asked us to, in tears",
        other_names="Milo Grant\n\n",
    )
    return player


def lift_page():
    return f"/pit/players/exclusions/{Exclusion.objects.earliest('id').id}/lift"


@pytest.mark.parametrize(
    "given", ["EMILE DURAND", ";440012?", "milo grant", "Emil Durant", "Durand, Emile"]
)
def test_an_excluded_person_or_a_near_match_is_stopped_and_the_pit_is_told(table, emile, given):
    verdict = table.attempt("buy_in", box=1, amount="100", player=given)
    assert (verdict.status, verdict.error) == (
        409,
        "This player cannot be seated. The pit has been told.",
    )
    assert "Émile Durand" in say(Alert.objects.get(kind="excluded", table="T1").message)
    assert (Player.objects.count(), Sitting.objects.count()) == (1, 0)


def test_a_supervisor_is_told_why_and_not_to_call_a_supervisor(boss, emile):
    reason = boss.refused(SEAT, box=1, player="emile durand")
    assert reason == "Émile Durand is excluded, and cannot be seated."


def test_a_supervisor_may_vouch_for_a_near_match_who_is_then_seated_anywhere(table, boss, emile):
    typed = boss.typed(SEAT, box=1, player="Emil Durant", choice="new:Emil Durant")
    stopped = boss.post(SEAT, typed)
    assert "it is not: Émile Durand · card 4400 12 · born 1970-04-09" in text_of(stopped)
    (vouch,) = stopped.context["form"]["somebody_else"]
    assert boss.post(SEAT, typed | {"somebody_else": vouch.data["value"]}).status_code == 302
    table.send("seat_player", box=2, player="emil durant")
    assert json.loads(Event.objects.get(kind="near_match_cleared").text)["by"] == "Pit"
    assert "cannot be seated" in table.refusal("seat_player", box=3, player="Emile Durant")


def test_an_exclusion_holds_from_its_first_day_through_its_last(table, emile, clock):
    for day, time, status in ((11, "05:59", 409), (11, "06:00", 200)):
        clock(day, time)
        assert table.attempt("seat_player", box=1, player="440012").status == status
    emile.exclusions.create(kind="house", first_day="2026-03-12")
    table.buy_in(1, 100)
    clock(12, "00:00")
    assert "cannot be seated" in table.refusal("buy_in", box=1, amount="100")


def test_excluding_somebody_who_is_seated_tells_the_pit_where(table, boss):
    table.send("seat_player", box=4, player="Ada")
    boss.book(f"/pit/players/{Player.objects.get().id}/exclude", kind="house", reason="Cheating")
    assert say(Alert.objects.get().message) == "Ada is excluded, and is at seat 4."


def test_lifting_takes_two_supervisors(table, boss, emile):
    boss.book(lift_page(), reason="His year is up")
    assert lift_page() in boss.read("/pit/")
    assert "two people" in boss.refused(lift_page(), answer="lift")
    table.refusal("seat_player", box=1, player="440012")
    Supervisor("supervisor").book(lift_page(), answer="lift")
    table.send("seat_player", box=1, player="440012")
    lifted = json.loads(Event.objects.get(kind="exclusion_lifted").text)
    assert (lifted["data"]["asked_by"], lifted["by"]) == ("Pit", "Supervisor")
    log = " ".join(Event.objects.values_list("text", flat=True))
    assert not [secret for secret in ("tears", "1970", "year is up", '"self"') if secret in log]


def test_neither_a_new_name_nor_an_undone_merge_shakes_an_exclusion_off(table, boss, emile):
    twin = Player.objects.create(name="Big Red")
    boss.book(f"/pit/players/{twin.id}/merge/{emile.id}")
    assert "cannot be seated" in table.refusal("seat_player", box=1, player="big red")
    boss.book(f"/pit/players/merges/{Merge.objects.get().id}/undo", reason="Not him")
    boss.book(f"/pit/players/{emile.id}", name="Somebody Else")
    for given in ("big red", "Emile Durand"):
        assert "cannot be seated" in table.refusal("seat_player", box=1, player=given)


def test_naming_a_seat_afterwards_does_not_slip_a_near_match_past(table, boss, emile):
    table.buy_in(1, 100)
    tie = f"/pit/tables/T1/sittings/{Sitting.objects.get().id}/player"
    boss.book(tie, player="Emil Durant", choice="new:Emil Durant")
    boss.book(SEAT, box=2, description="Green scarf")
    boss.book(f"/pit/players/{Player.objects.get(name='').id}", name="Mylo Grant")
    assert [say(alert.message) for alert in Alert.objects.order_by("id")] == [
        "“Emil Durant”, at seat 1, may be Émile Durand, who is excluded.",
        "“Mylo Grant”, at seat 2, may be Émile Durand, who is excluded.",
    ]
