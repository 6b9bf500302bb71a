from tables.models import Event, Player
from tests.pit.counted_table import PLAYER_LOSES

NEW = "/pit/players/new"


def test_a_player_is_seated_by_card_and_rated(table, boss):
    boss.book(NEW, name="Ada <b>", card_number="A-100")
    boss.book("/pit/tables/T1/seat", box=1, player="a-100")
    table.buy_in(1, 3_500)
    table.round(PLAYER_LOSES, {1: 75})
    page = boss.get(f"/pit/players/{Player.objects.get().id}")
    assert b"Ada <b>" not in page.content
    assert page.context["total"].average_bet == 7_500
    assert "75.00" in boss.read("/pit/players/")
    assert '3,500.00</td> <td class="number">0.00</td> <td> <span class="badge">Log' in boss.read(
        "/pit/cash"
    )


def test_an_excluded_player_cannot_be_seated_and_the_exclusion_is_logged(table, boss):
    boss.book(NEW, name="Ada")
    boss.book(f"/pit/players/{Player.objects.get().id}", is_excluded="on")
    assert "cannot be seated" in boss.refused("/pit/tables/T1/seat", box=1, player="ada")
    logged = Event.objects.get(kind="player_changed").content
    assert (logged["by"], logged["data"]["after"]) == ("Pit", {"is_excluded": True})


def test_two_players_can_always_be_told_apart(boss):
    boss.book(NEW, name="Ada Byron", card_number="A1")
    assert "Give a card number" in boss.refused(NEW, name="ada byron")
    assert "Ada Byron has this card number" in boss.refused(NEW, name="Bo", card_number="a1")
    assert "Ada Byron" in boss.read("/pit/players/?q=+byron")
