"""A new spelling, a namesake or an edit must not part a person from their limits."""

from datetime import date

import pytest

from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.models import Alert, Incident, Player, Sitting
from tables.pit.alerts import acknowledge
from tables.play.store.alert_facts import review_standing
from tables.play.store.limit_watch import review_seats_of
from tables.players import records
from tests.importing.files import bring_in
from tests.pit.rated.rated_table import RatedTable
from tests.pit.supervisor import Supervisor
from tests.players.limits.guest import THEIR_LIMIT, alerts, buy_in, limit, play

pytestmark = pytest.mark.database
BORN = date(1970, 4, 9)
MAY_BE = (
    "“{}”, at seat 1, may be Robert Smith, who has limits. "
    "Merge them or, if they are two people, record their birth dates."
)
SPELLINGS = ("Smith, Robert", "Bob Smith", "Robert Smiht", "Роберт Смит")


def save(player=None, **details):
    return records.save_player(SYSTEM, player and player.id, details)


@pytest.fixture
def robert(ada):
    player = save(name="Robert Smith", born=BORN, card_number="77", other_names=["Milo Grant"])
    limit(player, loss_per_day=100, buy_in_per_day=800)
    return player


@pytest.fixture
def stopped(robert, credit):
    buy_in(credit, player="77")
    play(credit, 100)
    Alert.objects.all().delete()
    return robert


@pytest.mark.parametrize("name", [*SPELLINGS, "Mylo Grant"])
def test_a_near_name_leads_the_pit_to_the_merge_which_brings_the_limits(robert, chip, name):
    buy_in(chip, player=name)
    assert alerts("limit") == [MAY_BE.format(name)]
    Supervisor().book(Alert.objects.get(kind="limit").link)
    assert alerts("limit") == []
    assert chip.refusal("buy_in", box=1, amount="500") == THEIR_LIMIT


def test_a_new_spelling_is_refused_as_the_limit_would_refuse_it(stopped, chip):
    for name in SPELLINGS:
        assert chip.refusal("seat_player", box=1, player=name) == THEIR_LIMIT
        assert chip.refusal("buy_in", box=1, amount="5", player=name) == THEIR_LIMIT
    assert not Player.objects.filter(name__in=SPELLINGS)
    assert alerts("limit") == [
        "“Smith, Robert” may be Robert Smith, and was refused, because of their limit on a day's "
        "loss. If it is somebody else, add them as a player, with a card or birth date."
    ]
    chip.send("seat_player", box=2, player="Roberta Jones")


def test_a_new_spelling_buys_only_what_is_left(robert, credit, chip):
    buy_in(credit, player="77")
    assert chip.refusal("buy_in", box=1, amount="305", player="Bob Smith") == THEIR_LIMIT
    buy_in(chip, 300, player="Bob Smith")


def test_a_spelling_that_got_a_seat_shares_what_is_left(robert, credit, chip):
    buy_in(credit, 300, player="Bob Smith")
    buy_in(chip, 300, player="77")
    assert credit.refusal("buy_in", box=1, amount="205") == THEIR_LIMIT
    play(chip, 30)
    play(credit, 50)
    for alert in Alert.objects.filter(kind="limit"):
        acknowledge(alert, chip.pit)
    assert "cannot bet now" in credit.refusal("bet", credit.seat(1), box=1, bet="25")
    assert "was refused, because of their limit on a day's loss" in alerts("limit")[0]
    play(credit, 20)
    credit.send("cash_out", box=1)
    assert credit.refusal("seat_player", box=1, player="Bob Smith") == THEIR_LIMIT


@pytest.mark.parametrize("mark", [{"card_number": "88"}, {"born": date(1981, 1, 1)}])
def test_a_card_or_birth_date_lets_somebody_else_play(stopped, chip, mark):
    save(stopped, born=None)
    bob, boss, address = save(name="Bob Smith"), Supervisor(), "/pit/tables/T1/seat"
    answer = boss.post(address, boss.typed(address, box=1, player="Bob Smith"))
    assert "with a card or birth date" in str(answer.context["form"].errors)
    save(bob, **mark)
    buy_in(chip, player="Bob Smith")
    assert alerts("limit")[1:] == [MAY_BE.format("Bob Smith")]


def test_a_name_given_to_somebody_seated_is_recorded_but_their_buy_in_is_refused(stopped, chip):
    chip.send("seat_player", box=1)
    assert chip.refusal("buy_in", box=1, amount="5", player="Bob Smith") == THEIR_LIMIT
    chip.send("seat_player", box=1, player="Bob Smith")
    assert alerts("limit")[1:] == [MAY_BE.format("Bob Smith")]
    assert chip.refusal("buy_in", box=1, amount="5") == THEIR_LIMIT


@pytest.mark.parametrize(
    ("born", "is_told"), [(None, True), (date(1970, 9, 4), True), (date(1981, 1, 1), False)]
)
def test_only_birth_dates_tell_a_namesake_apart(robert, chip, born, is_told):
    save(name="Robert Smith", card_number="88", born=born)
    chip.send("seat_player", box=1, player="88")
    assert alerts("limit") == [MAY_BE.format("Robert Smith")] * is_told


def test_the_alert_outlasts_the_sitting_until_a_birth_date_settles_it(robert):
    rated = RatedTable()
    bob = save(name="Bob Smith")
    rated.boss.book(f"{rated.rate_in(1, 25, player='Bob Smith')}/out", chips_out="0")
    review_standing()
    assert alerts("limit") == [MAY_BE.format("Bob Smith")]
    save(bob, born=date(1981, 1, 1))
    assert alerts("limit") == []


def test_the_pit_is_told_once_in_a_sitting(robert, chip):
    buy_in(chip, player="Bob Smith")
    acknowledge(Alert.objects.get(kind="limit"), chip.pit)
    save(robert, description="Tall")
    assert alerts("limit") == []


def test_acknowledging_a_near_name_does_not_say_that_anybody_was_asked_to_stop(stopped, chip):
    chip.refusal("seat_player", box=1, player="Smith, Robert")
    chip.send("seat_player", box=1, player=save(name="Bob Smith", card_number="88").name)
    boss = Supervisor()
    assert "asked them to stop" not in boss.read("/pit/")
    for alert in Alert.objects.filter(kind="limit"):
        boss.tap(f"/pit/alerts/{alert.id}/acknowledge")
    assert Alert.objects.filter(kind="limit", closed_by="Pit").count() == 2
    assert not Incident.objects.exists()


def test_limits_or_names_that_come_after_the_seating_are_noticed(ada, chip):
    robert = save(name="Robert Smith")
    buy_in(chip, player="Bob Smith")
    assert alerts("limit") == []
    limit(robert, loss_per_day=100)
    review_seats_of(robert)
    assert alerts("limit") == [MAY_BE.format("Bob Smith")]
    buy_in(chip, box=2, player="Milo Grant")
    save(robert, other_names=["Grant, Milo"])
    assert len(alerts("limit")) == 2


def test_the_alert_follows_who_the_pit_says_it_was(robert, chip):
    buy_in(chip, player="Bob Smith")
    chip.send("cash_out", box=1)
    path = f"/pit/tables/T1/sittings/{Sitting.objects.get().id}/player"
    Supervisor().book(path, player="Ada Núñez", reason="Seen on camera")
    assert alerts("limit") == []
    Supervisor().book(path, player="Bob Smith", reason="Seen again")
    assert alerts("limit") == [MAY_BE.format("Bob Smith")]


@pytest.mark.parametrize("lost", [{"other_names": []}, {"card_number": ""}])
def test_a_name_or_card_goes_only_after_the_limits(server, robert, lost):
    limit(robert, loss_per_day=None, buy_in_per_day=None)
    with pytest.raises(Refusal, match="who has limits keeps"):
        save(robert, **lost)
    server.wait(hours=25)
    save(robert, **lost)


def test_a_new_name_or_card_keeps_the_old_names_and_the_limits(stopped, chip):
    save(stopped, name="Carl Young", card_number="99")
    bring_in("players", "Name,Card\nDev Patel,99\n")
    for text in ("Robert Smith", "Milo Grant", "Carl Young", "Dev Patel", "99", "Bob Smith"):
        assert chip.refusal("seat_player", box=1, player=text) == THEIR_LIMIT
