"""A player is found by every name that they have gone by, and no swipe becomes a name."""

import pytest

from tables.core.actor import SYSTEM, Role
from tables.core.refusal import Refusal
from tables.models import Alert, Player, Sitting
from tables.players import finding
from tables.players.records import identify, save_player
from tables.wording.sentences import say
from tests.api.system import System
from tests.audit.history import report
from tests.importing.files import bring_in
from tests.pit.supervisor import Supervisor

pytestmark = pytest.mark.django_db
GARBLED = ["ş12345,", "%A NAME,ş12345,", "ů+ěščř_"]


def test_cash_under_a_former_name_adds_up_with_the_identified_one(free_bet, classic):
    free_bet.send("buy_in", box=1, amount="6000", player="Big Red")
    identify(SYSTEM, Player.objects.get().id, "passport", {"name": "Ada King"})
    classic.send("buy_in", box=1, amount="4500", player="big red")
    assert Player.objects.get().all_names == ["Ada King", "Big Red"]
    told = [say(alert.message) for alert in Alert.objects.filter(kind="cash", table="T2")]
    assert any("10,500.00 today. This must be reported." in each for each in told)


def test_every_door_that_renames_keeps_the_name_and_none_makes_a_twin_of_it(free_bet):
    system = System(Role.PROGRAM, grants=["change_players"])
    id_ = system.ask("post", "/api/players", {"name": "Red", "card_number": "7"})[1]["id"]
    system.ask("patch", f"/api/players/{id_}", {"name": "Ada Byron"})
    bring_in("players", "card number,name\n7,Ada King\n")
    Supervisor().book(f"/pit/players/{id_}", name="Ada Lovelace")
    assert Player.objects.get().other_names == ["Red", "Ada Byron", "Ada King"]

    assert system.ask("post", "/api/players", {"name": "Ada Byron"})[0] == 409
    bring_in("players", "card number,name\n,Ada Byron\n")
    assert [each["id"] for each in system.get("/api/players?name=ada+king")["items"]] == [id_]
    for found in (finding.search("red"), finding.near_matches("Ada Biron")):
        assert [each.id for each in found] == [id_]
    assert Player.objects.count() == 1


def test_a_supervisor_gives_a_player_other_names_and_takes_a_wrong_one_away(free_bet):
    ada, boss = Player.objects.create(name="Ada King"), Supervisor()
    boss.book(f"/pit/players/{ada.id}", other_names="Red\nthe Countess\nADA KING")
    boss.book(f"/pit/players/{ada.id}", other_names="the Countess")
    for box, given in enumerate(("The Countess", "Red"), 1):
        free_bet.send("seat_player", box=box, player=given)
    assert [each.player.name for each in Sitting.objects.order_by("id")] == ["Ada King", "Red"]


def test_did_you_mean_offers_a_variant_a_word_and_a_beginning():
    for name in ("Robert Smith", "Roberta Flack", "Ann Lee"):
        Player.objects.create(name=name)
    offered = {
        text: [each.name for each in finding.near_matches(text)]
        for text in ("Bob Smith", "smith", "Robe", "Zoe")
    }
    assert offered == {
        "Bob Smith": ["Robert Smith"],
        "smith": ["Robert Smith"],
        "Robe": ["Robert Smith", "Roberta Flack"],
        "Zoe": [],
    }


def test_a_swipe_seats_its_holder_however_long_or_garbled(free_bet):
    ada = Player.objects.create(name="Ada", card_number="12345")
    for box, swipe in enumerate(("%E?;12345?", f"%{'A' * 77}?;12345?", "ş12345,"), 1):
        free_bet.send("seat_player", box=box, player=swipe)
    assert [each.player for each in Sitting.objects.all()] == [ada] * 3
    assert "Swipe it again" in free_bet.refusal("seat_player", box=4, player="%E?;E?")


@pytest.mark.parametrize("swipe", GARBLED)
def test_no_door_makes_a_name_of_a_garbled_swipe(free_bet, swipe):
    ada, boss = Player.objects.create(name="Ada"), Supervisor()
    system = System(Role.PROGRAM, grants=["change_players"])
    free_bet.refusal("buy_in", box=1, amount="100", player=swipe)
    boss.refused("/pit/tables/T1/seat", box=1, player=swipe, choice=f"new:{swipe}")
    boss.refused("/pit/players/new", name=swipe)
    assert system.ask("post", "/api/players", {"name": swipe})[0] == 400
    assert bring_in("players", f'card number,name\n,"{swipe}"\n').faults
    with pytest.raises(Refusal, match="not a name"):
        save_player(SYSTEM, ada.id, {"other_names": [swipe]})
    assert [each.all_names for each in Player.objects.all()] == [["Ada"]]


def test_a_name_stays_while_it_bears_on_the_days_cash_and_then_goes_as_an_exception(
    credit_table, clock
):
    clock(1, "12:00")
    credit_table.send("seat_player", box=1, player="Ned Short")
    ned, boss = Player.objects.get(), Supervisor()
    identify(SYSTEM, ned.id, "passport", {"name": "Edward Longname"})
    page = f"/pit/players/{ned.id}"
    assert "“Ned Short” stays" in boss.refused(page, other_names="")
    credit_table.buy_in(1, 6000)
    credit_table.send("cash_out", box=1)
    assert "“Ned Short” stays" in boss.refused(page, other_names="")
    clock(2, "12:00")
    Supervisor().book(page, other_names="")
    told = [row["what"] for row in report("exceptions")]
    assert "Edward Longname no longer goes by “Ned Short”" in told
