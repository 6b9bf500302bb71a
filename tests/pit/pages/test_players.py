from datetime import date

import pytest

from tables.core.actor import SYSTEM
from tables.models import Alert, Event, LedgerEntry, Merge, Player, Sitting
from tables.pit.players.ratings import ratings_between
from tables.players import merging
from tables.players.cash import cash_between
from tables.wording.sentences import say
from tests.cage.counted_table import PLAYER_LOSES
from tests.pit.supervisor import text_of
from tests.queries import queries_of

NEW = "/pit/players/new"
SEAT = "/pit/tables/T1/seat"
DAY = date(2026, 3, 1)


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


def page_of(name):
    return f"/pit/players/{Player.objects.get(name=name).id}"


def merge(boss, name, into):
    return boss.book(f"{page_of(into)}/merge/{Player.objects.get(name=name).id}")


def cash_today():
    return [(str(each.player), each.cash_in // 100) for each in cash_between(DAY, DAY)]


def test_two_people_may_share_a_name_if_a_card_or_birth_date_tells_them_apart(boss):
    boss.book(NEW, name="Ada Byron", card_number="1234 5678")
    namesake = {"name": "ada byron", "offered_for": "ada byron"}
    assert "Give a card number or birth date" in boss.refused(NEW, **namesake)
    assert "Ada Byron has this card" in boss.refused(NEW, name="Bo", card_number=";12345678?")
    boss.book(NEW, **namesake, born="1980-05-17")
    assert "Give a card number or birth date" in boss.refused(NEW, **namesake, born="1980-05-17")
    assert "born 1980-05-17" in boss.read("/pit/players/?q=+BYRON")
    assert "card number, not a name" in boss.refused(NEW, name="1234 9999")


def test_adding_a_player_offers_near_matches_first(boss):
    boss.book(NEW, name="John Smith")
    offer = boss.post(NEW, boss.typed(NEW, name="Jon Smyth"))
    assert page_of("John Smith") in text_of(offer)
    assert Player.objects.count() == 1
    boss.post(NEW, offer.context["form"].data)
    assert Player.objects.count() == 2


def test_seating_never_makes_a_player_without_saying_so(table, boss):
    john = Player.objects.create(name="John Smith")
    asked = boss.post(SEAT, boss.typed(SEAT, box=1, player="Jon Smyth"))
    offered = [choice.choice_label for choice in asked.context["form"]["choice"]]
    assert offered == ["John Smith", "Make a new player named “Jon Smyth”"]
    assert "Is it spelt right?" in boss.refused(SEAT, box=1, player="Bo", choice="new:Jon Smyth")
    boss.book(SEAT, box=1, player="Jon Smyth", choice=f"@{john.id}")
    boss.book(SEAT, box=2, player="Jon Smyth", choice="new:Jon Smyth")
    assert [each.player.name for each in Sitting.objects.order_by("id")] == [john.name, "Jon Smyth"]


def test_an_unnamed_player_is_picked_again_so_that_small_buy_ins_add_up(table, credit_table, boss):
    boss.book(SEAT, box=1, description="Red cap, about fifty")
    assert "Red cap, about fifty" in boss.read("/pit/tables/T3/seat")
    player = Player.objects.get()
    boss.book("/pit/tables/T3/seat", box=1, choice=f"@{player.id}")
    for each in (table, table, credit_table):
        each.buy_in(1, 2_900)
    assert "8,700.00 today. Ask to see" in say(Alert.objects.get(kind="identify").message)
    boss.book(
        f"/pit/players/{player.id}/identification",
        document="passport",
        name="Bo Li",
        born="1975-01-02",
    )
    credit_table.buy_in(1, 2_900)
    assert cash_today() == [("Bo Li", 11_600)]
    assert not Alert.objects.filter(kind="identify", closed_at=None).exists()
    assert "must be reported" in say(Alert.objects.latest("id").message)
    for alert in Alert.objects.filter(closed_at=None):
        boss.tap(f"/pit/alerts/{alert.id}/acknowledge")
    log = " ".join(Event.objects.values_list("text", flat=True))
    assert "Red cap" not in log
    assert "1975" not in log


def test_a_sum_kept_just_under_the_limit_is_flagged(table, boss):
    table.buy_in(1, 10_000, player="Ada")
    assert "just under the reporting limit" in say(Alert.objects.get(kind="cash").message)
    assert "Just under the limit" in boss.read("/pit/cash")


def test_cash_and_ratings_follow_a_merge_and_its_undoing(table, credit_table, boss):
    table.buy_in(1, 6_000, player="Bill Gray")
    credit_table.buy_in(1, 6_000, player="William Gray")
    for each in (table, credit_table):
        each.round(PLAYER_LOSES)
    ledger = list(LedgerEntry.objects.values())
    merge(boss, "Bill Gray", into="William Gray")
    assert cash_today() == [("William Gray", 12_000)]
    assert [each.hands for each in ratings_between(DAY, DAY)] == [2]
    assert "12,000.00 today. This must be reported" in say(Alert.objects.latest("id").message)
    table.buy_in(1, 100, player="william gray")
    assert table.view()["console"]["players"][0]["name"] == "William Gray"
    boss.book(f"/pit/players/merges/{Merge.objects.get().id}/undo", reason="Brothers")
    assert cash_today() == [("Bill Gray", 6_100), ("William Gray", 6_000)]
    assert list(LedgerEntry.objects.values())[: len(ledger)] == ledger
    assert Event.objects.filter(kind__in=("players_merged", "merge_undone")).count() == 2


def test_undoing_one_merge_of_a_chain_keeps_the_other(boss):
    for name in ("Al", "Bo", "Cy"):
        Player.objects.create(name=name)
    merge(boss, "Al", into="Bo")
    merge(boss, "Bo", into="Cy")
    assert {each.person.name for each in Player.objects.all()} == {"Cy"}
    boss.book(f"/pit/players/merges/{Merge.objects.latest('id').id}/undo", reason="Wrong one")
    assert [each.person.name for each in Player.objects.all()] == ["Bo", "Bo", "Cy"]


def test_likely_twins_are_listed_until_they_are_merged_or_told_apart(boss):
    for name, card in (("ÉMILE", ""), ("Emile", ""), ("Al", "12345678"), ("1234 5678", "")):
        Player.objects.create(name=name, card_number=card)
    Player.objects.create(name="Bo", card_number="1")
    Player.objects.create(name="BO", card_number="2")
    assert "2 pairs" in boss.read("/pit/players/")
    merge(boss, "ÉMILE", into="Emile")
    pairs = boss.get("/pit/players/twins").context["pairs"]
    assert [(one.name, other.name) for one, other in pairs] == [("Al", "1234 5678")]


@pytest.mark.parametrize("page", ["?q=ada", "twins", "{id}/merge/?q=ada"])
def test_a_list_of_players_marks_the_excluded_with_no_query_for_each(boss, page):
    ada, _twin, former = (Player.objects.create(name=it) for it in ("Ada", "ADA", "Byron"))
    former.exclusions.create(kind="self", first_day=DAY, set_by="Pat")
    merging.merge(SYSTEM, former.id, ada.id)
    address = "/pit/players/" + page.format(id=Player.objects.create(name="Cy").id)
    assert boss.read(address).count(">Excluded<") == 1
    few = queries_of(lambda: boss.get(address))

    for name in ("Adam", "ADAM", "Adair", "ADAIR"):
        Player.objects.create(name=name)
    assert queries_of(lambda: boss.get(address)) == few
