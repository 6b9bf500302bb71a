"""An exclusion holds at every door, and every stop reaches the pit."""

from datetime import date

import pytest
from django.utils import timezone

from tables.core.actor import SYSTEM, Role
from tables.core.refusal import Refusal
from tables.importing import player_parts
from tables.importing.player_parts import PlannedPlayer, Terms
from tables.log.events import Imported
from tables.models import Alert, Event, Identification, LedgerEntry, Player, Sitting
from tables.players import excluding, merging, records
from tables.players.stopping import Stopped, atomic_with_alerts, check_may_play
from tables.players.tasks import watch_the_seated
from tables.wording.sentences import say
from tests.api.system import System
from tests.audit.proof.tampering import check
from tests.importing.files import bring_in
from tests.pit.rated.rated_table import RatedTable
from tests.pit.supervisor import Supervisor

pytestmark = pytest.mark.database
BORN = date(1970, 4, 9)
STOPPED = "This player cannot be seated. The pit has been told."
MAY_BE_SEATED = "“Milo Grant”, at seat 1, may be Robert Smith, who is excluded."


@pytest.fixture
def robert(table):
    details = {"name": "Robert Smith", "card_number": "4400", "born": BORN}
    return records.save_player(SYSTEM, None, details)


def exclude(player, **terms):
    terms = {"kind": "house", "first_day": timezone.localdate()} | terms
    return excluding.exclude(SYSTEM, player, **terms)


def alerts():
    standing = Alert.objects.filter(kind="excluded", closed_at=None).order_by("id")
    return [(alert.table_id, say(alert.message)) for alert in standing]


def milo():
    return Player.objects.get(name="Milo Grant")


def by_import(*step, **more):
    player_parts.apply(SYSTEM, [PlannedPlayer(*step, **more)], Imported("players", "", 0, 0))


LISTINGS = {
    "an exclusion": lambda robert: exclude(robert, other_names=["Milo Grant"]),
    "added names": lambda robert: excluding.add_names(SYSTEM, exclude(robert).id, ["Mylo Grant"]),
    "the player's page": lambda robert: (
        exclude(robert),
        Supervisor().book(f"/pit/players/{robert.id}", other_names="Grant, Milo"),
    ),
    "a merge": lambda robert: (
        exclude(robert),
        merging.merge(SYSTEM, Player.objects.create(name="Mylo Grant").id, robert.id),
    ),
    "an imported exclusion": lambda robert: by_import(
        robert.id, "4400", robert.name, False, Terms("house", None), other_names=("Mylo Grant",)
    ),
    "imported names": lambda robert: (
        exclude(robert),
        by_import(robert.id, "4400", robert.name, False, None, other_names=("Mylo Grant",)),
    ),
}


@pytest.mark.parametrize("listing", LISTINGS.values(), ids=LISTINGS)
def test_somebody_seated_under_a_name_that_is_then_listed_buys_in_no_more(table, robert, listing):
    table.buy_in(1, 100, player="Milo Grant")
    listing(robert)
    assert alerts() == [("T1", MAY_BE_SEATED)]
    assert table.refusal("buy_in", box=1, amount="100") == STOPPED
    assert LedgerEntry.objects.count() == 1


def another_record_of_milos(**details):
    record = Player.objects.create(**details)
    merging.merge(SYSTEM, record.id, milo().id)
    return record


BARRINGS = LISTINGS | {
    "their own exclusion": lambda _robert: exclude(milo()),
    "a nameless record's": lambda _robert: exclude(another_record_of_milos(description="Red cap")),
    "merged into the excluded": lambda robert: (
        exclude(robert),
        merging.merge(SYSTEM, milo().id, robert.id),
    ),
    "another record's name": lambda robert: (
        exclude(robert),
        another_record_of_milos(name="Rupert Ash", other_names=["Robert Smyth"]),
    ),
    "renamed": lambda robert: (
        exclude(robert),
        records.save_player(SYSTEM, milo().id, {"name": "Robert Smyth"}),
    ),
    "renamed by an import": lambda robert: (
        exclude(robert),
        by_import(milo().id, "", "Robert Smyth", True, None),
    ),
}


@pytest.mark.parametrize("barring", BARRINGS.values(), ids=BARRINGS)
def test_whatever_bars_a_seated_player_stops_their_next_bet(credit_table, robert, barring):
    seat = credit_table.seat(1)
    credit_table.buy_in(1, 100, player="Milo Grant")
    credit_table.bet(1, 10, seat)
    barring(robert)
    assert "cannot bet" in credit_table.refusal("bet", by=seat, box=1, bet="20")


def test_an_exclusion_that_comes_into_force_is_told_once(table, robert, clock):
    table.buy_in(1, 100, player="Milo Grant")
    exclude(robert, first_day=date(2026, 3, 2), other_names=["Milo Grant"])
    watch_the_seated()
    assert alerts() == []
    clock(2, "00:00")
    watch_the_seated()
    assert alerts() == [("T1", MAY_BE_SEATED)]
    Alert.objects.update(closed_at=timezone.now(), closed_by="Pit")
    watch_the_seated()
    assert alerts() == []


def test_an_excluded_player_finishes_the_round_and_bets_no_more_of_a_balance(credit_table, robert):
    seat = credit_table.seat(1)
    credit_table.buy_in(1, 100, player="4400")
    credit_table.send("bet", by=seat, box=1, bet="10")
    credit_table.deal("next 5S 9H 4D")
    exclude(robert)
    credit_table.send("double", by=seat)
    credit_table.deal("TS 8C next")
    for by in (seat, credit_table.dealer):
        assert "cannot bet" in credit_table.refusal("bet", by=by, box=1, bet="10")
    assert "cannot bet" in credit_table.refusal("rebet", by=seat)
    assert ("T3", "Robert Smith is excluded, and cannot be seated.") in alerts()
    credit_table.send("cash_out", box=1)


def test_a_stopped_player_is_not_moved_and_can_always_cash_out(table, credit_table, robert):
    credit_table.buy_in(1, 100, player="Milo Grant")
    exclude(robert, other_names=["Milo Grant"])
    move = f"/pit/tables/T3/sittings/{Sitting.objects.get().id}/move"
    assert "may be Robert Smith" in Supervisor().refused(move, to="T1", box=2)
    assert [code for code, _message in alerts()] == ["T3", "T1"]
    credit_table.send("cash_out", box=1)
    assert LedgerEntry.objects.get(kind="cash_out").amount == 100_00


def test_a_rated_table_stops_a_buy_in_and_tells_the_pit(robert):
    rated = RatedTable()
    seat = rated.rate_in(1, 25, player="4400")
    exclude(robert)
    Alert.objects.all().delete()
    assert "Robert Smith is excluded" in rated.boss.refused(f"{seat}/buy-in", amount="100")
    assert alerts() == [("R1", "Robert Smith is excluded, and cannot be seated.")]
    rated.boss.book(f"{seat}/out", chips_out="50")


def test_a_stop_raises_its_alert_though_it_is_swallowed_or_all_is_undone(table, robert):
    exclude(robert)

    def swallow_and_undo():
        with table.change():
            with pytest.raises(Stopped), atomic_with_alerts():
                check_may_play(robert, "T1")
            raise Refusal("Something else.")

    with pytest.raises(Refusal, match="Something else"):
        swallow_and_undo()
    assert len(alerts()) == 1
    with pytest.raises(LookupError):
        check_may_play(robert, "T1")


@pytest.mark.parametrize("is_seated", [True, False])
def test_identification_as_an_excluded_person_is_recorded_and_told(table, robert, is_seated):
    exclude(robert)
    table.buy_in(1, 100, player="Milo Grant")
    if not is_seated:
        table.send("cash_out", box=1)
    boss, page = Supervisor(), f"/pit/players/{milo().id}"
    boss.book(f"{page}/identification", document="passport", name="Robert Smith", born=BORN)
    ((_table, told),) = alerts()
    assert "has the birth date of Robert Smith, who is excluded" in told
    assert Identification.objects.count() == 1
    assert "stays stopped" in boss.refused(f"{page}/somebody-else")
    assert "keeps their card, birth date" in boss.refused(page, born="1971-01-01")
    by_import(Identification.objects.get().player_id, "", "", False, None, born=date(1971, 1, 1))
    assert table.refusal("buy_in", box=1, amount="100", player="Milo Grant") == STOPPED


@pytest.mark.parametrize(
    ("born", "status"), [(date(1985, 2, 3), 200), (BORN, 409), (date(1970, 9, 4), 409), (None, 409)]
)
def test_a_birth_date_clears_a_namesake(table, robert, born, status):
    exclude(robert)
    records.save_player(SYSTEM, None, {"name": "Robert Smith", "card_number": "77", "born": born})
    assert table.attempt("buy_in", box=1, amount="100", player="77").status == status
    assert table.refusal("buy_in", box=2, amount="100", player="Robert Smith") == STOPPED


def test_a_common_name_that_is_only_like_a_listed_one_is_seated_with_an_alert(table, robert):
    exclude(robert)
    for family in ("Adams", "Baker", "Clark", "Davis", "Evans"):
        for name in (f"Bob {family}", f"{family} Smith"):
            exclude(Player.objects.create(name=name))
    table.buy_in(1, 100, player="Bob Smith")
    assert alerts() == [("T1", MAY_BE_SEATED.replace("Milo Grant", "Bob Smith"))]
    for given in ("Adams Bob", "Bobby Smith"):
        assert table.refusal("seat_player", box=2, player=given) == STOPPED


def test_a_supervisor_clears_somebody_seated_until_they_take_another_name(table, robert):
    table.buy_in(1, 100, player="Milo Grant")
    exclude(robert, other_names=["Milo Grant"])
    boss, page = Supervisor(), f"/pit/players/{milo().id}"
    assert f"{page}/somebody-else" in boss.read(page)
    boss.book(f"{page}/somebody-else")
    assert (alerts(), Event.objects.filter(kind="near_match_cleared").count()) == ([], 1)
    table.buy_in(1, 100)
    boss.book(page, name="Bob Smith")
    assert alerts() == [("T1", MAY_BE_SEATED.replace("Milo Grant", "Bob Smith"))]
    assert table.refusal("buy_in", box=1, amount="100") == STOPPED


def test_an_excluded_persons_card_birth_date_and_names_stay_theirs(table, robert):
    exclude(robert)
    system, boss = System(Role.PROGRAM, grants=["change_players"]), Supervisor()
    for card in ("", "5500"):
        assert system.ask("patch", f"/api/players/{robert.id}", {"card_number": card})[0] == 409
    assert system.ask("post", "/api/players", {"name": "Al", "card_number": "44-00"})[0] == 409
    bring_in("players", "card number,name\n4400,Al New\n")
    by_import(robert.id, "4400", "Al New", False, None, born=date(1999, 1, 1))
    for change in ({"card_number": ""}, {"born": "1999-01-01"}, {"other_names": ""}):
        assert "keeps their card" in boss.refused(f"/pit/players/{robert.id}", **change)
    assert Player.objects.get().born == BORN
    for given in ("4400", "Al New", "Bob Smith"):
        assert table.refusal("seat_player", box=1, player=given) == STOPPED
    assert check("office").fault is None
