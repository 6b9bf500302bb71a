"""A player's limits, set and read by another system."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.core.actor import SYSTEM, Role
from tables.models import Event, PlayerLimit
from tables.players import merging, records
from tests.api.system import System
from tests.players.limits.guest import buy_in, limit, play


@pytest.fixture
def system(ada):
    return System(Role.PROGRAM, grants=["change_players"])


def patch(system, player, **limits):
    status, answer = system.ask("patch", f"/api/players/{player.id}", {"limits": limits})
    assert status == 200, answer
    return answer


def test_tightening_is_immediate_and_loosening_waits(system, ada, server):
    shown = patch(system, ada, loss_per_day="500", buy_in_per_day=800, minutes_per_day=120)
    held = {"loss_per_day": "500.00", "buy_in_per_day": "800.00", "minutes_per_day": 120}
    assert (shown["limits"], shown["pending_limits"]) == (held, {})

    shown = patch(system, ada, loss_per_day="900.50", minutes_per_day=None)
    assert shown["limits"] == held
    assert shown["pending_limits"] == {"loss_per_day": "900.50", "minutes_per_day": None}
    assert shown["pending_limits_from"]["loss_per_day"] == "2026-04-03T20:00:00Z"

    server.wait(hours=24)
    shown = system.get(f"/api/players/{ada.id}")
    assert shown["limits"] == {"loss_per_day": "900.50", "buy_in_per_day": "800.00"}
    assert shown["pending_limits"] == shown["pending_limits_from"] == {}


def test_a_new_player_may_have_limits(system):
    _, bo = system.ask("post", "/api/players", {"name": "Bo", "limits": {"loss_per_week": "70"}})
    assert bo["limits"] == {"loss_per_week": "70.00"}


BAD = {
    "loss_per_day": ["-5", -5, 0, "0", "", "NaN", "1e3", "5.001", 5.5, True, [], "9" * 14, 10**30],
    "minutes_per_day": [0, -1, 1441, 90.5, "90", True, 10**30],
    "cash_cap": ["5"],
}


def test_a_bad_limit_is_named_and_changes_nothing(system, ada):
    address, events = f"/api/players/{ada.id}", Event.objects.count()
    before = system.get(address)
    bad = [({"loss_per_week": "5", name: it}, name) for name in BAD for it in BAD[name]]
    for limits, name in [*bad, (None, "limits"), ([], "limits")]:
        body = {"name": "Bo", "excluded": True, "limits": limits}
        for status, answer in (
            system.ask("patch", address, body),
            system.ask("post", "/api/players", body),
        ):
            assert (status, name in answer["error"]) == (400, True), limits
    assert (system.get("/api/players")["items"], Event.objects.count()) == ([before], events)


def test_only_a_token_that_may_change_players_sets_them(ada):
    address, body = f"/api/players/{ada.id}", {"limits": {"loss_per_day": "5"}}
    for reader in (System(), System(Role.PROGRAM, grants=["players"])):
        assert reader.ask("patch", address, body)[0] == 403
        assert reader.get(address)["limits"] == {}
    assert not PlayerLimit.objects.exists()


def test_every_record_of_a_person_has_their_limits(system, ada):
    twin = records.save_player(SYSTEM, None, {"name": "A. Nunez"})
    limit(twin, loss_per_day=100)
    merging.merge(SYSTEM, twin.id, ada.id)
    patch(system, twin, minutes_per_day=60)
    both = {"loss_per_day": "100.00", "minutes_per_day": 60}
    assert [it["limits"] for it in system.get("/api/players")["items"]] == [both, both]


def test_a_list_takes_no_query_for_each_player(system, ada):
    def queries():
        with CaptureQueriesContext(connection) as made:
            system.get("/api/players")
        return sum("tables_player" in it["sql"] for it in made)

    few = queries()
    for name in ("Bo", "Cy", "Di"):
        limit(records.save_player(SYSTEM, None, {"name": name}), loss_per_day=5)
    assert queries() == few


def test_the_dealer_is_told_at_once(system, ada, chip, django_capture_on_commit_callbacks):
    buy_in(chip)
    play(chip, 50)
    with django_capture_on_commit_callbacks(execute=True):
        patch(system, ada, loss_per_day="50")
    assert chip.view()["asks_to_stop"] == ["Quietly ask seat 1 to stop."]
